// Decodes a document as Go would, checks the result against `schemas/`, and puts what is wrong in words.
import type { ErrorObject } from "ajv";
import explainers from "virtual:explainers";
import schemas from "virtual:schemas";
import { perKey } from "../formats/memo";
import { decode, type Decoded, isWrittenAsFloat, spellingOf, typeAt } from "../formats/go/codec";
import type { GoType } from "../formats/go/types";
import { formatPath, isList, isMapping, type Path, type Value, valueAt } from "../formats/go/value";
import type { Diagnostic, Findings } from "../model/diagnostics/findings";
import type { Sourced } from "../model/diagnostics/location";
import { firstFew, nearest } from "../model/diagnostics/wording";
import type { InputDocument } from "./documents";

export interface Leniency {
  /** Keys match in any letter case, as in encoding/json. */
  readonly ignoreCase?: boolean;
  /** A number or a boolean is taken where text belongs, as sigs.k8s.io/yaml does for a typed target. */
  readonly coerceStrings?: boolean;
}

function madeBy<T>(table: Readonly<Record<string, () => T>>): (name: string) => T {
  return perKey((name: string): T => {
    const made = table[name]?.();
    if (!made) throw new Error(`schemas/${name}.schema.json does not exist`);
    return made;
  });
}

const schemaOf = madeBy(schemas);
const explainerOf = madeBy(explainers);

/** One of ajv's JSON pointers as a path. */
function pathOf(root: Value, pointer: string): Path {
  const path: (string | number)[] = [];
  for (const step of pointer.split("/").slice(1)) {
    path.push(isList(valueAt(root, ...path)) ? Number(step) : step.replaceAll("~1", "/").replaceAll("~0", "~"));
  }
  return path;
}

/** A path into the decoded value, with its keys as the user spelt them. */
function asSpelt(root: Value, path: Path): Path {
  const written: (string | number)[] = [];
  for (const step of path) {
    written.push(typeof step === "number" ? step : (spellingOf(valueAt(root, ...written), step) ?? step));
  }
  return written;
}

/** ajv knows no bigint. */
function isLargeInteger({ keyword, parentSchema, data, params }: ErrorObject): boolean {
  const isInt64 = typeof data === "bigint" && BigInt.asIntN(64, data) === data && !parentSchema?.maximum;
  return keyword === "type" && isInt64 && /integer|number/.test(String(params.type));
}

function violationsOf(name: string, given: Value, { value, problems }: Decoded): ErrorObject[] {
  const hasRightTypes = isMapping(given) && problems.every(({ type }) => type.kind === "int");
  if (hasRightTypes && schemaOf(name).keepsOtherRules(value)) return [];
  const validate = explainerOf(name);
  return validate(value) ? [] : (validate.errors ?? []).filter((error) => !isLargeInteger(error));
}

function reportUnknownKeys({ unknown }: Decoded, type: GoType, document: InputDocument, findings: Findings): void {
  for (const [path, andMore] of firstFew(unknown)) {
    const parent = typeAt(type, path.slice(0, -1));
    const meant = nearest(String(path.at(-1)), parent?.kind === "struct" ? parent.fields.map(({ key }) => key) : []);
    findings.warning(
      "unknown-key",
      document.keyAt(path),
      `Unknown key ${formatPath(path)} has no effect.${andMore}`,
      meant ? `Did you mean ${meant}?` : "Remove it, or check its indentation.",
    );
  }
}

/** The document as Go decodes it, with every violation reported. It is a `T` only if it is valid. */
export function decodeDocument<T>(
  schemaName: string,
  document: InputDocument,
  findings: Findings,
  { ignoreCase, coerceStrings }: Leniency = {},
): Sourced<T> & { readonly isValid: boolean } {
  const { goType } = schemaOf(schemaName);
  const given = document.value;
  const decoded = decode(goType, given, {
    ignoreCase,
    keepRefused: true,
    passesForText: coerceStrings ? () => true : undefined,
    isFloat: coerceStrings ? undefined : (path) => isWrittenAsFloat(document, path),
  });
  const { value } = decoded;
  const at: Sourced<T>["at"] = (...path) => document.at(...(ignoreCase ? asSpelt(given, path) : path));

  reportUnknownKeys(decoded, goType, document, findings);
  const errors = violationsOf(schemaName, given, decoded);
  for (const [error, andMore] of firstFew(errors)) {
    const path = pathOf(value, error.instancePath);
    const { code, message, fix } = describeViolation(error, path);
    findings.error(code, at(...path), message + andMore, fix);
  }
  const floats = decoded.problems.filter(({ isFloat }) => isFloat);
  for (const [{ path }, andMore] of firstFew(floats)) {
    const message = `${formatPath(path)} must be a whole number, which in JSON has no point and no exponent.${andMore}`;
    findings.error("wrong-type", document.at(...path), message, "Write it in digits alone.");
  }
  return { value: value as T, at, isValid: errors.length + floats.length === 0 };
}

/** The document as a `T`, or undefined with every violation reported. */
export function checkSchema<T>(name: string, document: InputDocument, findings: Findings): Sourced<T> | undefined {
  const { isValid, ...checked } = decodeDocument<T>(name, document, findings);
  return isValid ? checked : undefined;
}

type Description = Pick<Diagnostic, "code" | "message" | "fix">;

const TYPE_NAMES: Readonly<Record<string, string>> = {
  array: "a list",
  bigint: "a very large number",
  boolean: "true or false",
  integer: "a whole number",
  null: "empty",
  number: "a number",
  object: "a mapping",
  string: "text",
};

function wrongType(subject: string, wanted: readonly string[], data: unknown): Description {
  const found = Array.isArray(data) ? "array" : data === null ? "null" : typeof data;
  const names = wanted.map((type) => TYPE_NAMES[type]).join(" or ");
  const isScalar = typeof data !== "object";
  let fix = `Write ${names} here, and check the indentation.`;
  if (wanted.includes("string") && isScalar) fix = "Put the value in quotes.";
  else if (found === "bigint" && wanted.includes("integer")) fix = "Write a smaller number.";
  else if (wanted.includes("array")) fix = 'Start each item on a line of its own, with "- ".';
  else if (found === "string" && !wanted.includes("object")) fix = `Write ${names}, without quotes.`;
  const foundName = found === "boolean" ? "a boolean" : TYPE_NAMES[found];
  return { code: "wrong-type", message: `${subject} must be ${names}, but is ${foundName}.`, fix };
}

function notAllowed(subject: string, allowed: readonly unknown[], data: unknown): Description {
  const choices = allowed.filter((value) => value !== "").map(String);
  const meant = typeof data === "string" ? nearest(data, choices) : undefined;
  return {
    code: "invalid-value",
    message: `${subject} must be ${choices.length > 1 ? "one of " : ""}${choices.join(", ")}.`,
    fix: meant ? `Did you mean ${meant}?` : "Use one of those values.",
  };
}

// The offending value is never quoted: it may be a secret.
function describeViolation(error: ErrorObject, path: Path): Description {
  const subject = formatPath(path) || "The document";
  const description = error.parentSchema?.description as string | undefined;
  switch (error.keyword) {
    case "type":
      return wrongType(subject, [error.params.type as string | string[]].flat(), error.data);
    case "enum":
      return notAllowed(subject, error.params.allowedValues as unknown[], error.data);
    case "const":
      return notAllowed(subject, [error.params.allowedValue], error.data);
    case "required": {
      const key = String(error.params.missingProperty);
      return { code: "missing-field", message: `${formatPath([...path, key])} is missing.`, fix: `Add ${key} here.` };
    }
    default: {
      const cause = /^(pattern|anyOf|oneOf)$/.test(error.keyword) ? "does not have the right form" : error.message;
      return { code: "invalid-value", message: `${subject} ${cause}.`, fix: description ?? "Correct the value." };
    }
  }
}
