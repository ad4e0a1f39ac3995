// Checks a document against `schemas/`, with the leniency of Go's decoders: nulls, unknown keys, letter case.
import type { ErrorObject, ValidateFunction } from "ajv";
import schemas from "virtual:schemas";
import type { Findings } from "../model/diagnostics/findings";
import type { Sourced } from "../model/diagnostics/location";
import { nearest } from "../model/diagnostics/nearest";
import { formatPath, isList, type Path, type Value } from "../formats/go/value";
import type { InputDocument } from "./documents";
import { firstFew } from "./first-few";
import { FRACTION, withFractions } from "./json-integers";
import { describeViolation } from "./schema-messages";

export interface Leniency {
  /** Keys match in any letter case, as in encoding/json. */
  readonly ignoreCase?: boolean;
  /** A number or a boolean is taken where text belongs, as sigs.k8s.io/yaml does for a typed target. */
  readonly coerceStrings?: boolean;
}

type Container = Record<string | number, Value | undefined>;

const validators = new Map<string, ValidateFunction>();

function validatorFor(name: string): ValidateFunction {
  const validator = validators.get(name) ?? schemas[name]?.();
  if (!validator) throw new Error(`schemas/${name}.schema.json does not exist`);
  validators.set(name, validator);
  return validator;
}

/** Follows one of ajv's JSON pointers, to the path and to the container that holds its last step. */
function follow(root: Value, pointer: string): { path: Path; parent?: Container } {
  const path: (string | number)[] = [];
  let parent: Container | undefined;
  let value: Value | undefined = root;
  for (const escaped of pointer.split("/").slice(1)) {
    const step: string | number = isList(value) ? Number(escaped) : escaped.replaceAll("~1", "/").replaceAll("~0", "~");
    path.push(step);
    parent = value as Container | undefined;
    value = parent?.[step];
  }
  return { path, parent };
}

function zeroOf(type: string): Value {
  return { string: "", boolean: false, array: [], object: {} }[type] ?? 0;
}

/** Whether an error only explains another, as those of each `anyOf` branch do, or is no error to Go. */
function isNoise({ keyword, schemaPath, parentSchema, data, params }: ErrorObject): boolean {
  const isInt64 = typeof data === "bigint" && BigInt.asIntN(64, data) === data && !parentSchema?.maximum;
  if (keyword === "type" && isInt64 && /integer|number/.test(String(params.type))) return true;
  return keyword === "if" || /\/(anyOf|oneOf)\/\d/.test(schemaPath);
}

/** Edits a freshly parsed document, in place, into what Go's decoder would see. */
class Repairs {
  /** The keys as the user spelt them, by the path that they have now. */
  readonly #spellings = new Map<string, string>();
  readonly #unknownKeys: { path: Path; key: string; known: readonly string[] }[] = [];

  constructor(
    readonly document: InputDocument,
    readonly leniency: Leniency,
    readonly findings: Findings,
  ) {}

  asWritten(path: Path): Path {
    if (this.#spellings.size === 0) return path;
    return path.map((step, index) => this.#spellings.get(JSON.stringify(path.slice(0, index + 1))) ?? step);
  }

  /** True if the error was one that Go forgives. */
  apply(error: ErrorObject): boolean {
    const { path, parent } = follow(this.document.value, error.instancePath);
    if (error.keyword === "additionalProperties") return this.#settleKey(error, path);
    const step = path.at(-1);
    if (!parent || step === undefined || !["type", "enum", "const"].includes(error.keyword)) return false;
    const [type = ""] = [error.parentSchema?.type as string | string[] | undefined].flat();
    if (error.data === null) {
      if (isList(parent) || /additionalProperties\/\w+$/.test(error.schemaPath)) parent[step] = zeroOf(type);
      else delete parent[step];
      return true;
    }
    if (!this.leniency.coerceStrings || type !== "string" || /object|string/.test(typeof error.data)) return false;
    parent[step] = String(error.data);
    return true;
  }

  reportUnknownKeys(): void {
    for (const [{ path, key, known }, andMore] of firstFew(this.#unknownKeys)) {
      const meant = nearest(key, known);
      this.findings.warning(
        "unknown-key",
        this.document.keyAt([...this.asWritten(path), key]),
        `Unknown key ${formatPath([...path, key])} has no effect.${andMore}`,
        meant ? `Did you mean ${meant}?` : "Remove it, or check its indentation.",
      );
    }
  }

  #settleKey(error: ErrorObject, path: Path): true {
    const object = error.data as Container;
    const key = String(error.params.additionalProperty);
    const known = Object.keys((error.parentSchema?.properties ?? {}) as object);
    const sameLetters = known.find((name) => name.toLowerCase() === key.toLowerCase());
    if (sameLetters !== undefined && this.leniency.ignoreCase) {
      this.#spellings.set(JSON.stringify([...path, sameLetters]), key);
      object[sameLetters] = object[key];
    } else {
      this.#unknownKeys.push({ path, key, known });
    }
    delete object[key];
    return true;
  }
}

function checkIntegers(validate: ValidateFunction, document: InputDocument, findings: Findings): boolean {
  const errors = validate(withFractions(document, document.value)) ? [] : (validate.errors ?? []);
  const mistyped = errors.filter(({ keyword, data }) => keyword === "type" && data === FRACTION);
  for (const [{ instancePath }, andMore] of firstFew(mistyped)) {
    const { path } = follow(document.value, instancePath);
    const message = `${formatPath(path)} must be a whole number, which in JSON has no point and no exponent.${andMore}`;
    findings.error("wrong-type", document.at(...path), message, "Write it in digits alone.");
  }
  return mistyped.length === 0;
}

/** The document as a `T`, or undefined with every violation reported. */
export function checkSchema<T>(
  schemaName: string,
  document: InputDocument,
  findings: Findings,
  leniency: Leniency = {},
): Sourced<T> | undefined {
  const validate = validatorFor(schemaName);
  const repairs = new Repairs(document, leniency, findings);
  const at: Sourced<T>["at"] = (...path) => document.at(...repairs.asWritten(path));
  // A repair can uncover more to check, such as what lies under a key in another letter case.
  for (;;) {
    const errors = validate(document.value) ? [] : (validate.errors ?? []).filter((error) => !isNoise(error));
    if (errors.filter((error) => repairs.apply(error)).length > 0) continue;
    repairs.reportUnknownKeys();
    if (errors.length === 0) {
      const isGoJson = document.isJson && !leniency.coerceStrings;
      return !isGoJson || checkIntegers(validate, document, findings) ? { value: document.value as T, at } : undefined;
    }
    for (const [error, andMore] of firstFew(errors)) {
      const { path } = follow(document.value, error.instancePath);
      const { code, message, fix } = describeViolation(error, path);
      findings.error(code, at(...path), message + andMore, fix);
    }
    return undefined;
  }
}
