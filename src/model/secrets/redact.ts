import { isUtf8 } from "node:buffer";
import { gunzipSync } from "node:zlib";
import { digestOf } from "./digest";
import { isSecretName, redactShapes } from "./shapes";
import { isDeepStrictEqual } from "node:util";
import { refuse } from "../diagnostics/findings";
import { named } from "../diagnostics/location";
import { SyntaxProblem } from "../../formats/go/document";
import { isList, isMapping, type Mapping, type Value } from "../../formats/go/value";
import { parseYaml } from "../../formats/go/yaml/read";
import { toYaml } from "../../formats/go/yaml/write";
import {
  contentsOf,
  encodeEscapedDataUrl,
  findOversized,
  isDataUrl,
  UnpackedSizeProblem,
} from "../../formats/ignition/contents";
import { parseIgnition } from "../../formats/ignition/parse";
import { type Resource, SPEC_VERSIONS, type SpecVersion } from "../../formats/ignition/types";
import { REDACTED_ANNOTATION } from "../machine-config";
import type { OutputFile } from "../report";

// Finds secrets by their shape, however they are wrapped, so that it works on a config from any source.

/** Files that are secret from end to end, by name: credentials, keys, and configs nested in a config. */
const SECRET_PATH =
  /(?:\/kubelet\/config\.json|pull-secret[^/]*\.json|\/auth\.json|kubeconfig|\.key|\.keytab|\/(?:chrony\.keys|ntp\/keys|\.netrc)|\.secrets|shadow|htpasswd|machine-config-content\.json|\/currentconfig)$/;
const SECRET_CONTENT = /^[ \t]*\{\s*"auths"\s*:|^[ \t]*(?:- )?"?client-key-data"?:|^[ \t]*"?kind"?: *"?Secret"?,?\r?$/m;

/** On one line, or wrapped over whole lines. */
const BASE64 = /[A-Za-z0-9+/]{16}[A-Za-z0-9+/]*(?:\r?\n[ \t]*[A-Za-z0-9+/]+(?==*\r?$)){0,20000}={0,2}/gm;
const PERCENT_ESCAPED = /(?<=\bdata:[^\s,"']{0,80},)[^\s"\\]+/g;
const PRINTABLE_RUN = /[\t\n -~]{12}[\t\n -~]*/g;

const DEEPEST_WRAPPING = 6;
const LARGEST_UNPACKED = 16 * 1024 * 1024;

function unescaped(text: string): Buffer {
  const bytes = text.replace(/%([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return Buffer.from(bytes, "latin1");
}

/** Undefined if it is broken or too large, and so cannot be searched. */
function unpacked(bytes: Buffer): Buffer | undefined {
  try {
    return gunzipSync(bytes, { maxOutputLength: LARGEST_UNPACKED });
  } catch {
    return undefined;
  }
}

function holdsSecret(bytes: Buffer, depth: number): boolean {
  if (depth > DEEPEST_WRAPPING) return true;
  if (bytes[0] === 0x1f && bytes[1] === 0x8b && bytes[2] === 8) {
    const inside = unpacked(bytes);
    return !inside || holdsSecret(inside, depth + 1);
  }
  // Without its zero bytes UTF-16 reads as text. Short runs are left out: in a binary, they match by chance.
  const readable = bytes.toString("latin1").replaceAll("\0", "");
  const text = isUtf8(bytes) ? readable : (readable.match(PRINTABLE_RUN) ?? []).join("\n");
  return SECRET_CONTENT.test(text) || redactAt(text, depth + 1) !== text;
}

function redactAt(text: string, depth: number): string {
  const unlessClean = (wrapped: string, bytes: Buffer): string =>
    holdsSecret(bytes, depth) ? digestOf(wrapped) : wrapped;
  return redactShapes(text)
    .replace(PERCENT_ESCAPED, (run) => (run.includes("%") ? unlessClean(run, unescaped(run)) : run))
    .replace(BASE64, (run) => unlessClean(run, Buffer.from(run, "base64")));
}

/** The text with a digest in place of each password, token, key and URL's credentials, and of what wraps one. */
export function redactText(text: string): string {
  return redactAt(text, 0);
}

/** The contents of a node's file without its secrets. The same buffer comes back if it holds none. */
export function redactContents(path: string, contents: Buffer): Buffer {
  if (contents.length === 0) return contents;
  const text = isUtf8(contents) && !contents.includes(0) ? contents.toString() : undefined;
  if (SECRET_PATH.test(path) || (text === undefined ? holdsSecret(contents, 0) : SECRET_CONTENT.test(text))) {
    const digest = `${digestOf(contents)}\n`;
    return digest === text ? contents : Buffer.from(digest);
  }
  const redacted = text && redactText(text);
  return redacted === undefined || redacted === text ? contents : Buffer.from(redacted);
}

function manifestsIn({ path, content }: OutputFile): Mapping[] | undefined {
  if (!path.endsWith(".yaml")) return undefined;
  try {
    const values = parseYaml(content.toString())
      .map(({ value }) => value)
      .filter((value) => value !== null);
    return values.length > 0 && values.every(isMapping) ? values : undefined;
  } catch (error) {
    if (error instanceof SyntaxProblem) return undefined;
    throw error;
  }
}

/** The mark stays with a file that is copied out of its folder. */
function marked(manifest: Mapping): Mapping {
  const metadata = isMapping(manifest.metadata) ? manifest.metadata : {};
  const annotations = isMapping(metadata.annotations) ? metadata.annotations : {};
  return { ...manifest, metadata: { ...metadata, annotations: { ...annotations, [REDACTED_ANNOTATION]: "true" } } };
}

/** The search for secrets unpacks every file. */
function requireUnpackable({ path, content }: OutputFile, manifests: readonly Mapping[]): void {
  if (!content.includes("gzip")) return;
  const newest = SPEC_VERSIONS.at(-1) as SpecVersion;
  const found = findOversized(
    manifests.map(({ spec }) =>
      isMapping(spec) && spec.config ? parseIgnition(spec.config, newest).config : undefined,
    ),
  );
  if (!found) return;
  const message = `${found.problem.about(found.path)} It cannot be searched for secrets.`;
  refuse("limit-exceeded", named(path), message, found.problem.fix);
}

/** An output file that is safe to commit. A secret one that is no manifest is replaced whole. */
export function redactFile(file: OutputFile): OutputFile {
  const { path, content, secret } = file;
  const manifests = manifestsIn(file);
  if (!manifests)
    return { path, content: secret ? `${digestOf(content)}\n` : redactContents("", Buffer.from(content)) };
  requireUnpackable(file, manifests);
  const redacted = redact(manifests);
  if (!secret && isDeepStrictEqual(redacted, manifests)) return file;
  return { path, content: redacted.map((manifest) => toYaml(marked(manifest))).join("---\n") };
}

// Redacts a parsed object of any kind. It goes by key, so it serves every Ignition version, and misplaced fields too.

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
