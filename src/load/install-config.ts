// The two forms of --install-config: the user's file, and the ConfigMap in which the installer keeps a copy.
import { isDeepStrictEqual } from "node:util";
import { type Findings, refuse } from "../model/diagnostics/findings";
import { madeAt, type Sourced } from "../model/diagnostics/location";
import { accept, type Outcome, outcomeOf } from "../model/diagnostics/outcome";
import { isMapping, listAt, valueAt } from "../formats/go/value";
import type { InstallConfig, InstallConfigFile } from "../model/install-config";
import { type InputDocument, readDocument } from "./documents";
import { decodeDocument } from "./schema";
import { locate, type Source, sourceOf } from "./source";

const KEY = "install-config";
/** What reaches nodes, and stands in the installer's copy as the user wrote it. */
const COPIED_AS_WRITTEN = [
  "additionalTrustBundle",
  "baseDomain",
  "cpuPartitioningMode",
  "featureSet",
  "fips",
  "imageContentSources",
  "imageDigestSources",
  "proxy.httpProxy",
  "proxy.httpsProxy",
  "proxy.noProxy",
  "sshKey",
];

export interface ConfigFile {
  readonly source: Source;
  readonly form: "install-config" | "config-map";
  /** What parsing found counts only if the file is used: upstream never parses it. */
  readonly parsed: Outcome<InputDocument>;
}

function keysOf({ value }: InputDocument): string[] | undefined {
  return isMapping(value) ? Object.keys(value).map((key) => key.toLowerCase()) : undefined;
}

function hasClusterKeys(document: InputDocument): boolean {
  return keysOf(document)?.some((key) => key === "basedomain" || key === "platform") === true;
}

/** Known by what it holds, or else by its name, so that one which lacks its base domain is told so. */
export function isInstallConfig(document: InputDocument): boolean {
  const keys = keysOf(document);
  if (!keys || keys.includes("kind")) return false;
  const hasOwnKeys = keys.includes("basedomain") || (keys.includes("platform") && keys.includes("apiversion"));
  return hasOwnKeys || /^install-config\.ya?ml$/.test(document.source.name);
}

export function openConfigFile(source: Source): ConfigFile {
  const parsed = outcomeOf((findings) => readDocument(source, findings));
  // Whatever is no install-config stands for the ConfigMap, of which upstream asks only that it exists.
  const isPlain = parsed.value ? hasClusterKeys(parsed.value) : /^baseDomain\s*:/im.test(source.text);
  return { source, form: isPlain ? "install-config" : "config-map", parsed };
}

/** One that stands among other documents, in a file that has been parsed. */
export function configFileOf(document: InputDocument, form: ConfigFile["form"]): ConfigFile {
  return { source: document.source, form, parsed: { value: document, diagnostics: [], caveats: [] } };
}

/** The ConfigMap's copy. Where it is a literal block, it keeps the lines and columns that it has in the file. */
function embeddedSource(source: Source, { value, at }: InputDocument): Source {
  const text = isMapping(value) && isMapping(value.data) ? value.data[KEY] : undefined;
  if (typeof text !== "string") {
    const fix = "Pass install-config.yaml, or the installer's manifests/cluster-config.yaml.";
    refuse("missing-field", at("data"), `This ConfigMap has no ${KEY}.`, fix);
  }
  const block = /^ *install-config: *\|[+-]?\r?\n( +)/m.exec(source.text);
  if (!block || /^---/m.test(text)) return sourceOf(`${source.name} (${KEY})`, text, `${source.file} (${KEY})`);
  const linesBefore = "\n".repeat(locate(source, block.index).line ?? 0);
  return sourceOf(source.name, linesBefore + text.replace(/^(?=.)/gm, block[1] ?? ""), source.file);
}

/** Editors add or strip a file's final newline, and the installer hashes the one that ends the key. */
function checkFinalNewline(source: Source, findings: Findings): void {
  const lastKey = [...source.text.matchAll(/^[^\s#].*/gm)].at(-1);
  if (!lastKey || !/^sshKey: *[|>]\+?\s*$/i.test(lastKey[0]) || /\n\s*$/.test(source.text.slice(-80))) return;
  const message = "The file ends without a newline, so sshKey does too. That changes the rendered names.";
  findings.warning(
    "ssh-key-newline",
    locate(source, lastKey.index),
    message,
    "Pass the very file that the install uses.",
  );
}

function checkKind(document: InputDocument): void {
  if (hasClusterKeys(document) || keysOf(document)?.includes("kind") === false) return;
  const message = "This is neither an install-config nor the ConfigMap that holds one.";
  refuse("wrong-kind", document.at("kind"), message, "Check that --install-config names the right file.");
}

/** Undefined if it is too broken to check any further. Lesser errors leave a value, so that all are found at once. */
export function readInstallConfig(file: ConfigFile, findings: Findings): InstallConfigFile | undefined {
  const whole = accept(file.parsed, findings);
  if (!whole) return undefined;
  checkFinalNewline(file.source, findings);
  const isConfigMap = isMapping(whole.value) && whole.value.kind === "ConfigMap";
  const document = isConfigMap ? readDocument(embeddedSource(file.source, whole), findings) : whole;
  checkKind(document);
  const outcome = outcomeOf((own) =>
    decodeDocument<InstallConfig>(KEY, document, own, { ignoreCase: true, coerceStrings: true }),
  );
  const checked = accept(outcome, findings);
  if (outcome.diagnostics.some(({ code }) => code === "wrong-type")) return undefined;
  const hasUnknownKeys = outcome.diagnostics.some(({ code }) => code === "unknown-key");
  return checked && { value: checked.value, at: checked.at, hasUnknownKeys };
}

/** Once the installer has run, its manifests count, and an edit to the install-config is lost. */
export function warnIfEditedSince(file: ConfigFile, configMap: Source, findings: Findings): void {
  const given = file.parsed.value;
  const copy = outcomeOf((own) => readDocument(embeddedSource(configMap, readDocument(configMap, own)), own)).value;
  if (!given || !copy) return;
  // An installer drops the keys of a mirror that it does not know.
  const known = (value: unknown): unknown =>
    Array.isArray(value) ? value.map((entry) => [valueAt(entry, "source"), ...listAt(entry, "mirrors")]) : value;
  const edited = COPIED_AS_WRITTEN.map((field) => field.split(".")).find((path) => {
    const value = valueAt(given.value, ...path);
    const isSet = Array.isArray(value) ? value.length > 0 : Boolean(value);
    return isSet && !isDeepStrictEqual(known(value), known(valueAt(copy.value, ...path)));
  });
  if (!edited) return;
  const message = `The installer's manifests were made with another ${edited.join(".")}. They are used, so this one has no effect.`;
  findings.warning("flag-unused", given.at(...edited), message, "Create the manifests again, or render without them.");
}

/** The pull secret of a file that is not checked otherwise. The ConfigMap's copy is always blank. */
export function uncheckedPullSecret({ source, parsed: { value: document } }: ConfigFile): Sourced<string | undefined> {
  const entries = isMapping(document?.value) ? Object.entries(document.value) : [];
  const [key = "", text] = entries.findLast(([name]) => name.toLowerCase() === "pullsecret") ?? [];
  return madeAt(typeof text === "string" ? text : undefined, document?.at(key) ?? locate(source, 0));
}
