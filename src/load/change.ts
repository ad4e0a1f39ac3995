// A change to a running cluster, as `oc apply -f` and `oc delete` would be given it.
import { isMapping, type Path, type Value } from "../formats/go/value";
import { type Diagnostic, type Findings, refuse } from "../model/diagnostics/findings";
import { named } from "../model/diagnostics/location";
import { accept, errorsOf } from "../model/diagnostics/outcome";
import { nearest } from "../model/diagnostics/wording";
import type { Manifest } from "../model/manifests";
import { type KubeObject, nameOf } from "../model/object";
import { type InputDocument, listItems } from "./documents";
import { groupOf, ruleFor } from "./kinds";
import { documentsOf } from "./manifest-stream";
import { givenFiles, hiddenManifests, isObject, manifestOf } from "./manifests";
import type { FileCache } from "./file-cache";
import { sayUnchecked } from "./sources/unchecked";
import { unwrap } from "./sources/wrappers";

/** One document of a change. */
export interface AppliedManifest {
  readonly manifest: Manifest;
  /** The keys that it sets to null, which removes them. */
  readonly nulls?: readonly Path[];
  /** What its schema refuses. The API server then refuses this one object, and takes the others. */
  readonly errors?: readonly Diagnostic[];
  /** A policy merges it into the cluster's object of that name, if there is one. */
  readonly merges?: boolean;
}

function nullsIn(value: Value | undefined, path: Path): Path[] {
  if (value === null) return [path];
  return isMapping(value) ? Object.entries(value).flatMap(([key, member]) => nullsIn(member, [...path, key])) : [];
}

function applied(document: InputDocument, findings: Findings): AppliedManifest[] {
  const outcome = manifestOf(document);
  if (!isObject(document)) return (accept(outcome, findings), []);

  const value = document.value as unknown as KubeObject;
  // What an install skips, a cluster has no kind for.
  const unknown = outcome.diagnostics
    .filter(({ code }) => code === "manifest-skipped")
    .map((skipped) => ({ ...skipped, message: `it has no kind ${value.kind} in ${value.apiVersion}.` }));
  const errors = [...errorsOf(outcome), ...unknown];
  if (errors.length > 0)
    return [{ manifest: { value, at: document.at, fileName: document.source.name, foreign: true }, errors }];
  const manifest = accept(outcome, findings);
  return manifest ? [{ manifest, nulls: nullsIn(document.value, []) }] : [];
}

/** A document, or the node configuration that it wraps. */
function delivered(document: InputDocument, findings: Findings): AppliedManifest[] {
  const items = listItems(document);
  if (items) return items.flatMap((item) => delivered(item, findings));
  const { objects, unchecked } = unwrap(document);
  for (const one of unchecked) {
    sayUnchecked(one, "warning", findings);
    findings.approximate("A part of the change is not checked, and is left out of the plan.", one.fix);
  }
  const idle = objects.find(({ action = "enforce" }) => action !== "enforce");
  if (idle) {
    const message = `This policy ${idle.action === "disabled" ? "is disabled" : "only informs"}, but is planned as if it were enforced.`;
    findings.note("unchecked", document.at("kind"), message, "Expect no change until it is.");
  }
  if (objects.length + unchecked.length === 0) return applied(document, findings);
  return objects.flatMap(({ document: object, merges }) =>
    applied(object, findings).map((one) => ({ ...one, merges })),
  );
}

/** In the order of the paths, and by name within a folder. Unlike an install, this reads two files of one name. */
export function readChange(paths: readonly string[], fileCache: FileCache, findings: Findings): AppliedManifest[] {
  const sources = givenFiles(paths, fileCache, findings);
  for (const { name } of paths.flatMap((path) => hiddenManifests(path, sources, fileCache))) {
    const reason = `The hidden file ${name} is left out of the plan, but \`oc apply -f\` on its folder may apply it.`;
    findings.approximate(reason, "Remove the dot from its name, or move it away.");
  }
  return sources
    .flatMap((source) => accept(documentsOf(source), findings) ?? [])
    .flatMap((document) => findings.attempt(() => delivered(document, findings)) ?? []);
}

const SHORT_NAMES: Readonly<Record<string, string>> = {
  ContainerRuntimeConfig: "ctrcfg",
  ImageContentSourcePolicy: "icsp",
  ImageDigestMirrorSet: "idms",
  ImageTagMirrorSet: "itms",
  MachineConfig: "mc",
  MachineConfigPool: "mcp",
};

/** Whether `oc` takes this word for the object's kind. */
function isCalled(word: string, { apiVersion, kind }: KubeObject): boolean {
  const [resource, ...group] = word.toLowerCase().split(".");
  const names = [
    kind.toLowerCase(),
    `${kind.toLowerCase().replace(/y$/, "ie")}s`,
    ruleFor(kind)?.resource,
    SHORT_NAMES[kind],
  ];
  return names.includes(resource) && (group.length === 0 || group.join(".") === groupOf(apiVersion));
}

/** The object of the dump that `--delete KIND/NAME` or `KIND/NAMESPACE/NAME` means, placed at that flag. */
export function findDeleted(target: string, dump: readonly Manifest[]): Manifest {
  const location = named(`--delete ${target}`);
  const [word = "", ...rest] = target.split("/");
  const [name, namespace, excess] = rest.reverse();
  if (!word || !name || excess !== undefined) {
    refuse(
      "delete-target",
      location,
      "This is not a kind and a name.",
      "Write it as KubeletConfig/max-pods, or as KIND/NAMESPACE/NAME.",
    );
  }
  const ofKind = dump.filter(
    ({ value }) => isCalled(word, value) && (!namespace || value.metadata?.namespace === namespace),
  );
  const [found, another] = ofKind.filter(({ value }) => nameOf(value) === name);
  if (!found) {
    const meant = nearest(
      name,
      ofKind.map(({ value }) => nameOf(value)),
    );
    refuse(
      "delete-target",
      location,
      "The dump has no such object.",
      meant ? `Did you mean ${word}/${meant}?` : "Check the kind and the name, and that the dump has this kind.",
    );
  }
  if (another)
    refuse("delete-target", location, "The dump has several such objects.", "Write it as KIND/NAMESPACE/NAME.");
  return { ...found, at: () => location };
}
