// Objects that may reach nodes, but that are not yet what a cluster will get. They are named, and not judged.
import { isList, isMapping, type Path, textAt, type Value, valueAt } from "../../formats/go/value";
import type { Findings } from "../../model/diagnostics/findings";
import type { Location } from "../../model/diagnostics/location";
import { MCO_GROUP } from "../../model/machine-config";
import type { InputDocument } from "../documents";
import { groupOf, ruleFor } from "../kinds";
import { routeByName, routeOf } from "../reach";

export interface Unchecked {
  readonly document: InputDocument;
  readonly kind: string;
  readonly name: string;
  /** The wrappers around it, the outermost first, as `Policy/nodes`. */
  readonly within: readonly string[];
  /** Where the cause shows. */
  readonly location: Location;
  /** Follows "because". */
  readonly cause: string;
  readonly fix: string;
  /** It is text without a known structure, in which no secret could be told from the rest. */
  readonly isOpaque?: boolean;
  /** The loader has already said why. */
  readonly isNamed?: boolean;
}

export const PASS_THE_RESULT = "To check it, pass the object as the cluster gets it.";

export function sayUnchecked(unchecked: Unchecked, severity: "note" | "warning", findings: Findings): void {
  const { kind, name, location, cause, fix, isNamed } = unchecked;
  const subject = /^[\w.-]+$/.test(name) ? `${kind} ${name}` : `This ${kind}`;
  if (!isNamed) findings[severity]("unchecked", location, `${subject} is not checked, because ${cause}.`, fix);
}

/** Whether objects of a kind can change what nodes get, or how they take it. */
function reachesNodes(kind: string, apiVersion?: string): boolean {
  if (kind === "MachineConfiguration" || groupOf(apiVersion ?? "") === MCO_GROUP) return true;
  return ruleFor(kind, apiVersion === undefined ? undefined : groupOf(apiVersion))?.reach !== undefined;
}

/** It names its target beside the kind, where an object has its metadata. */
export function isHivePatch(value: Value | undefined): boolean {
  return valueAt(value, "patch") !== undefined && !valueAt(value, "metadata");
}

export function isNodeConfig(value: Value | undefined): boolean {
  const kind = textAt(value, "kind") ?? "";
  if (kind === "ClusterVersion")
    return valueAt(value, "spec", "desiredUpdate") !== undefined || !!textAt(value, "patch")?.includes("desiredUpdate");
  if (isHivePatch(value) && routeByName(kind, textAt(value, "name") ?? "", textAt(value, "namespace"))) return true;
  return routeOf(value) !== undefined || reachesNodes(kind, textAt(value, "apiVersion") ?? "");
}

/** In text that may not parse: each `kind:` that starts such an object. */
export function nodeKindsIn(text: string): { kind: string; offset: number }[] {
  return [...text.matchAll(/\bkind\\?["']?: *\\?["']?(\w+)/g)].flatMap(({ 1: kind = "", index: offset }) => {
    const near = text.slice(Math.max(offset - 100, 0), offset + 100);
    if (kind === "ConfigMap" || kind === "Secret") {
      const [name, namespace] = [/\bname: *["']?([\w.-]+)/, /\bnamespace: *["']?([\w-]+)/].map(
        (field) => field.exec(text.slice(offset, offset + 300))?.[1],
      );
      return routeByName(kind, name ?? "", namespace) ? [{ kind, offset }] : [];
    }
    if (kind === "Network" && near.includes("operator.openshift.io/")) return [{ kind, offset }];
    const versions = [...near.matchAll(/apiVersion\\?["']?: *\\?["']?([\w./-]+)/g)].map(([, version]) => version);
    return [...versions, ...(versions.length > 0 ? [] : [undefined])].some((version) =>
      reachesNodes(kind, ruleFor(kind) && version),
    )
      ? [{ kind, offset }]
      : [];
  });
}

/** The first key or string that `holds`. */
export function findText(
  value: Value | undefined,
  holds: (text: string, path: Path) => boolean,
  path: Path = [],
): Path | undefined {
  if (typeof value === "string") return holds(value, path) ? path : undefined;
  const members = isList(value) ? value.entries() : isMapping(value) ? Object.entries(value) : [];
  for (const [key, member] of members) {
    const inner = [...path, key];
    const found = typeof key === "string" && holds(key, inner) ? inner : findText(member, holds, inner);
    if (found) return found;
  }
  return undefined;
}

/** Where a shell's or TuneD's own `$name`, or a Go template's braces, may be meant as they stand. */
const FREE_TEXT = [
  "config",
  "data",
  "stringData",
  "annotations",
  "kernelArguments",
  "additionalKernelArgs",
  "profile",
  "containerFile",
  "status",
  "managedFields",
];

/** In a manifest outside any wrapper: a variable of ACM's hub, or one such as `$mcp` where no `$` can be meant. */
export function variableIn({ value }: InputDocument): Path | undefined {
  return findText(value, (text, path) => {
    if (!text.includes("$") && !text.includes("{{")) return false;
    if (/\{\{-? ?hub\b/.test(text)) return true;
    // The password in a proxy's address may hold anything.
    if (/:\/\/.*@/.test(text)) return false;
    return /\$\{?[A-Za-z_]|\{\{/.test(text) && !path.some((step) => FREE_TEXT.includes(String(step)));
  });
}

/** What an object of each kind cannot do without. One that lacks it only amends an object that the cluster has. */
const NEEDED: Readonly<Record<string, readonly Path[]>> = {
  MachineConfig: [["metadata", "labels"], ["spec"]],
  MachineConfigPool: [["spec", "machineConfigSelector"]],
  KubeletConfig: [["spec", "machineConfigPoolSelector"]],
  ContainerRuntimeConfig: [
    ["spec", "machineConfigPoolSelector"],
    ["spec", "containerRuntimeConfig"],
  ],
  PerformanceProfile: [
    ["spec", "cpu", "reserved"],
    ["spec", "cpu", "isolated"],
    ["spec", "nodeSelector"],
  ],
  MachineOSConfig: [
    ["spec", "machineConfigPool"],
    ["spec", "renderedImagePushSpec"],
  ],
  ClusterImagePolicy: [
    ["spec", "scopes"],
    ["spec", "policy"],
  ],
  ImagePolicy: [
    ["spec", "scopes"],
    ["spec", "policy"],
  ],
  Infrastructure: [["status", "apiServerInternalURI"]],
  Network: [["spec", "serviceNetwork"]],
};

/** The first such field that it lacks. */
export function lackedBy({ value }: InputDocument): string | undefined {
  const kind = textAt(value, "kind") ?? "";
  const needed = [["metadata", "name"], ...(Object.hasOwn(NEEDED, kind) ? (NEEDED[kind] ?? []) : [])];
  if (valueAt(value, "spec", "config")) needed.push(["spec", "config", "ignition", "version"]);
  return needed.find((path) => (valueAt(value, ...path) ?? undefined) === undefined)?.join(".");
}
