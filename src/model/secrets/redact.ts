// The way in for all that shows or stores a config: the same thing, with a digest in place of each secret.
import { isDeepStrictEqual } from "node:util";
import { SyntaxProblem } from "../../formats/go/document";
import { toJsonInOrder } from "../../formats/go/json";
import { isList, isMapping, type Mapping, setMember, textAt, type Value } from "../../formats/go/value";
import { parseYaml } from "../../formats/go/yaml/read";
import { toYaml } from "../../formats/go/yaml/write";
import { contentsOf, encodeEscapedDataUrl, findOversized, UnpackedSizeProblem } from "../../formats/ignition/contents";
import { memberOf, parseIgnition } from "../../formats/ignition/parse";
import { UNIT_FOLDER, UNIT_NAME } from "../../formats/ignition/rules/nodes";
import { type Resource, SPEC_VERSIONS, type SpecVersion } from "../../formats/ignition/types";
import { refuse } from "../diagnostics/findings";
import { named } from "../diagnostics/location";
import { REDACTED_ANNOTATION } from "../machine-config";
import { manifestBehind, type OutputFile, sha256 } from "../report";
import { digestOf, memory, redactContents, redactText } from "./contents";
import { describesSecret, isSecretListName } from "./lists";
import { isMarked, type SecretMarks, secretMarksOf } from "./marks";
import { isSecretName } from "./names";

export { redactContents, redactText };

/** What a command knows about the secrets of its sources. */
export interface Secrecy {
  readonly secrets: SecretMarks;
  readonly showSecrets: boolean;
}

interface Surroundings {
  readonly marks: SecretMarks;
  /** The node's file, unit or drop-in that this part describes. */
  readonly path: string;
  /** Everything from here down is secret, whatever it looks like. */
  readonly secret: boolean;
  /** This part is an item of a list such as `tokens`, or lies in one. */
  readonly isListed?: boolean;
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
const ARGUMENT_KEYS = new Set(["kernelarguments", "shouldexist", "shouldnotexist"]);

/** One item of `kernelArguments`, which may hold several arguments. */
export function redactArgument(item: string, marks: SecretMarks): string {
  return item.replace(/(?:[^\s"]+|"[^"]*"?)+/g, (argument) => {
    const name = marks.find((mark) => mark.endsWith("=") && argument.startsWith(mark));
    return name && name !== argument ? name + digestOf(argument.slice(name.length)) : redactText(argument);
  });
}

function decode(resource: Resource): Buffer | undefined {
  try {
    return contentsOf(resource);
  } catch (error) {
    if (error instanceof UnpackedSizeProblem) return undefined;
    throw error;
  }
}

const sources = memory<string | undefined>((source) => source?.length ?? 0);

/** The data URL to put in place of one that holds a secret. */
function redactedSource(source: string, compression: string | undefined, around: Surroundings): string | undefined {
  const { path, secret, marks } = around;
  return sources([path, compression, secret, isMarked(path, marks), source].join("\0"), () => {
    const contents = decode({ source, compression });
    // What cannot be decoded cannot be searched, so all of it goes.
    const shown =
      contents && !secret ? redactContents(path, contents, marks) : Buffer.from(digestOf(contents ?? source));
    return shown === contents ? undefined : encodeEscapedDataUrl(shown);
  });
}

/** Of a marked file's address only the server is shown, since the rest may be all it takes to fetch the file. */
function redactAddress(url: string, { path, marks }: Surroundings): string {
  const [, server, rest] = (isMarked(path, marks) && /^((?:https?|tftp):\/\/[^/?#]*)\/?(.+)/i.exec(url)) || [];
  return server && rest ? `${redactText(server)}/${digestOf(rest)}` : redactText(url);
}

/** The path of the file, unit or drop-in that a mapping describes, or else that of the part around it. */
function pathOf(mapping: Mapping, outer: string): string {
  const text = (key: string): string | undefined => textAt(mapping[key] ?? memberOf(mapping, key));
  const [path, name] = [text("path"), text("name")];
  if (path !== undefined || name === undefined) return path ?? outer;
  if (UNIT_NAME.test(name)) return `${UNIT_FOLDER}/${name}`;
  return UNIT_NAME.test(outer) ? `${outer}.d/${name}` : outer;
}

function redactMember(mapping: Mapping, key: string, value: Value, around: Surroundings): Value {
  const name = key.toLowerCase();
  const { path, marks } = around;
  if (typeof value === "string" && value !== "" && !around.secret) {
    if (name === "contents" && isMarked(path, marks)) return `${digestOf(Buffer.from(value))}\n`;
    if (name === "value" && isSecretName(textAt(mapping.name) ?? "")) return digestOf(value);
  }
  if (ARGUMENT_KEYS.has(name) && isList(value) && !around.secret) {
    return value.map((item) => (typeof item === "string" ? redactArgument(item, marks) : redactIn(item, around)));
  }
  const isSecretData = mapping.kind === "Secret" && (key === "data" || key === "stringData");
  const isNamedSecret = SECRET_KEYS.has(name) || (typeof value === "string" && isSecretName(key));
  const opensList = typeof value === "object" && isSecretListName(key, isMapping(value));
  return redactIn(value, {
    marks,
    path,
    isListed: opensList || (around.isListed && !describesSecret(key)),
    secret: (around.secret && !PLAIN_KEYS.has(name)) || isSecretData || isNamedSecret,
  });
}

/** It goes by key, so it serves every Ignition version, and misplaced fields too. */
function redactMapping(mapping: Mapping, outer: Surroundings): Mapping {
  const own = mapping.metadata ? secretMarksOf([mapping]) : [];
  const marks = own.length > 0 ? [...outer.marks, ...own] : outer.marks;
  const around = { ...outer, marks, path: pathOf(mapping, outer.path) };
  const redacted: Record<string, Value | undefined> = {};
  let isReplaced = false;
  for (const [key, value] of Object.entries(mapping)) {
    let shown: Value | undefined;
    if (key.toLowerCase() !== "source" || typeof value !== "string") {
      shown = value === undefined ? value : redactMember(mapping, key, value, around);
    } else if (/^\s*data:/i.test(value)) {
      shown = redactedSource(value, textAt(memberOf(mapping, "compression")), around) ?? value;
      isReplaced ||= shown !== value || around.secret;
    } else shown = redactAddress(value, around);
    setMember(redacted, key, shown);
  }
  for (const key of isReplaced ? Object.keys(redacted) : []) {
    if (/^(?:compression|verification)$/i.test(key)) delete redacted[key];
  }
  return redacted;
}

function redactIn(value: Value, around: Surroundings): Value {
  if (typeof value === "string") {
    return (around.secret || around.isListed) && value !== "" ? digestOf(value) : redactText(value);
  }
  if (isList(value)) return value.map((item) => redactIn(item, around));
  return isMapping(value) ? redactMapping(value, around) : value;
}

/**
 * Any manifest or Ignition config, or a part of one: a spec, a file, a unit. A manifest's own annotation counts by
 * itself. `marks` are those of the configs that it was merged from, or is compared with.
 */
export function redact<T>(object: T, marks: SecretMarks): T {
  return redactIn(object as Value, { marks, path: "", secret: false }) as T;
}

/** Stands between a config and its reader. */
export type Veil = <T>(value: T) => T;

/** What a command puts all that it shows through: `redact`, unless the user asked for the secrets. */
export function veilOf({ secrets, showSecrets }: Secrecy): Veil {
  return (value) => (showSecrets ? value : redact(value, secrets));
}

function manifestsIn({ path, content }: OutputFile): Mapping[] | undefined {
  if (!path.endsWith(".yaml")) return undefined;
  try {
    const values = parseYaml(content.toString(), { unlimited: true })
      .map(({ value }) => value)
      .filter((value) => value !== null);
    return values.length > 0 && values.every(isMapping) ? values : undefined;
  } catch (error) {
    if (error instanceof SyntaxProblem) return undefined;
    throw error;
  }
}

/** The annotation stays with a file that is copied out of its folder. */
function labelled(manifest: Mapping): Mapping {
  const metadata = isMapping(manifest.metadata) ? manifest.metadata : {};
  const annotations = isMapping(metadata.annotations) ? metadata.annotations : {};
  return { ...manifest, metadata: { ...metadata, annotations: { ...annotations, [REDACTED_ANNOTATION]: "true" } } };
}

/** The search for secrets unpacks every file. */
function requireUnpackable(path: string, manifests: readonly Mapping[]): void {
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

const files = memory<string | Buffer | undefined>((content) => content?.length ?? 0);

/** Undefined if the file can stay as it is. */
function redactedContent(file: OutputFile, text: string | Buffer, marks: SecretMarks): string | Buffer | undefined {
  const { path, secret } = file;
  const manifest = manifestBehind(file);
  const manifests = manifest ? [manifest] : manifestsIn(file);
  if (!manifests) return secret ? `${digestOf(file.content)}\n` : redactContents("", Buffer.from(file.content), marks);
  if (text.includes("gzip")) requireUnpackable(path, manifests);
  const redacted = redact(manifests, marks);
  if (!secret && isDeepStrictEqual(redacted, manifests)) return undefined;
  return redacted.map((manifest) => toYaml(labelled(manifest))).join("---\n");
}

/** An output file that is safe to commit. A secret one that is no manifest is replaced whole. */
export function redactFile(file: OutputFile, marks: SecretMarks): OutputFile {
  const { path, secret } = file;
  const manifest = manifestBehind(file);
  // JSON is much quicker to write than YAML, and tells two manifests apart as well.
  const text = manifest ? toJsonInOrder(manifest) : file.content;
  const content = files([path, secret, ...marks, sha256(text)].join("\0"), () => redactedContent(file, text, marks));
  return content === undefined ? file : { path, content };
}
