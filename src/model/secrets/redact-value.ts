// Redacts a parsed object of any kind. It goes by key, so it serves every Ignition version, and misplaced fields too.
import { isList, isMapping, type Mapping, type Value } from "../../formats/go/value";
import { contentsOf, UnpackedSizeProblem } from "../../formats/ignition/contents";
import { encodeEscapedDataUrl, isDataUrl } from "../../formats/ignition/data-url";
import type { Resource } from "../../formats/ignition/types";
import { digestOf } from "./digest";
import { redactContents, redactText } from "./redact-text";
import { isSecretName } from "./shapes";

interface Scope {
  /** The node's file that this part describes. */
  readonly path: string;
  /** Everything from here down is secret, whatever it looks like. */
  readonly secret: boolean;
}

/** In lower case. The last three hold whole configs. */
const SECRET_KEYS = new Set([
  "keyfile",
  "httpheaders",
  "merge",
  "replace",
  "kubectl.kubernetes.io/last-applied-configuration",
]);
const PLAIN_KEYS = new Set(["name", "compression"]);

function decode(resource: Resource): Buffer | undefined {
  try {
    return contentsOf(resource);
  } catch (error) {
    if (error instanceof UnpackedSizeProblem) return undefined;
    throw error;
  }
}

function redactEmbedded(resource: Mapping, key: string, source: string, { path, secret }: Scope): Mapping {
  const { compression } = resource;
  const contents = decode({ source, compression: typeof compression === "string" ? compression : undefined });
  // What cannot be decoded cannot be searched, so all of it goes.
  const redacted = contents && !secret ? redactContents(path, contents) : Buffer.from(digestOf(contents ?? source));
  if (redacted === contents) return resource;
  const { compression: _compression, verification: _verification, ...rest } = resource;
  return { ...rest, [key]: encodeEscapedDataUrl(redacted) };
}

function redactMapping(mapping: Mapping, outer: Scope): Mapping {
  const scope = typeof mapping.path === "string" ? { ...outer, path: mapping.path } : outer;
  let embedded: readonly [key: string, source: string] | undefined;
  const members = Object.entries(mapping).map(([key, value]): [string, Value | undefined] => {
    const name = key.toLowerCase();
    if (value === undefined) return [key, value];
    if (name === "source" && typeof value === "string") {
      if (!isDataUrl(value) && !/^\s*data:/i.test(value)) return [key, redactText(value)];
      embedded = [key, value];
      return [key, value];
    }
    const isSecretData = mapping.kind === "Secret" && (key === "data" || key === "stringData");
    const isNamedSecret = SECRET_KEYS.has(name) || (typeof value === "string" && isSecretName(key));
    const secret = (scope.secret && !PLAIN_KEYS.has(name)) || isSecretData || isNamedSecret;
    return [key, redactIn(value, { path: scope.path, secret })];
  });
  const redacted = Object.fromEntries(members);
  return embedded ? redactEmbedded(redacted, ...embedded, scope) : redacted;
}

function redactIn(value: Value, scope: Scope): Value {
  if (typeof value === "string") return scope.secret && value !== "" ? digestOf(value) : redactText(value);
  if (isList(value)) return value.map((item) => redactIn(item, scope));
  return isMapping(value) ? redactMapping(value, scope) : value;
}

/** A MachineConfig, an Ignition config or any manifest, with a digest in place of each secret. */
export function redact<T>(object: T): T {
  return redactIn(object as Value, { path: "", secret: false }) as T;
}
