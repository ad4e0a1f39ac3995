// Objects that carry others to a cluster: ACM's policies, Hive's sync sets, Templates and ConfigMaps.
import { jsonOrUndefined } from "../../formats/go/json";
import {
  isList,
  isMapping,
  listAt,
  type Mapping,
  type Path,
  textAt,
  type Value,
  valueAt,
} from "../../formats/go/value";
import type { Findings } from "../../model/diagnostics/findings";
import { documentAt, type InputDocument, listItems, partOf } from "../documents";
import { groupOf, isAddOn } from "../kinds";
import { documentsOf } from "../manifest-stream";
import { routeByName } from "../reach";
import { locate, type Source } from "../source";
import { isUntranslated } from "./butane";
import { embeddedAt } from "./positions";
import {
  findText,
  isHivePatch,
  isNodeConfig,
  lackedBy,
  nodeKindsIn,
  PASS_THE_RESULT,
  type Unchecked,
  variableIn,
} from "./unchecked";

/** Node configuration that a wrapper holds whole. */
export interface Wrapped {
  readonly document: InputDocument;
  readonly within: readonly string[];
  /** The outermost wrapper that picks its own clusters. */
  readonly carrier?: InputDocument;
  /** A policy merges it into the cluster's object of that name, if there is one. */
  readonly merges?: boolean;
  /** What the outermost policy that says so does about it. */
  readonly action?: string;
}

export interface Unwrapped {
  readonly objects: Wrapped[];
  readonly unchecked: Unchecked[];
  /** Of each wrapper with such contents, the settings that decide whether and where they apply. */
  readonly settings: Wrapped[];
}

/** What the wrappers around an object mean for it. */
interface Around extends Omit<Wrapped, "document"> {
  /** Each tells whether a string has a variable that a wrapper will fill in. */
  readonly variables: readonly ((text: string) => boolean)[];
  readonly removes?: boolean;
}

interface WrapperRule {
  readonly groups: readonly string[];
  readonly open: (wrapper: InputDocument, around: Around, into: Unwrapped) => void;
  readonly settings?: readonly string[];
}

const NOTHING_AROUND: Around = { within: [], variables: [] };
const ACM = ["policy.open-cluster-management.io"];
const SYNC_SET: WrapperRule = {
  groups: ["hive.openshift.io"],
  open: openSyncSet,
  settings: ["clusterDeploymentSelector", "clusterDeploymentRefs", "resourceApplyMode", "applyBehavior"],
};

const WRAPPERS: Readonly<Record<string, WrapperRule>> = {
  Policy: { groups: ACM, open: openPolicy, settings: ["disabled", "remediationAction", "dependencies"] },
  ConfigurationPolicy: {
    groups: ACM,
    open: openConfigurationPolicy,
    settings: ["remediationAction", "pruneObjectBehavior"],
  },
  SyncSet: SYNC_SET,
  SelectorSyncSet: SYNC_SET,
  Template: { groups: ["template.openshift.io", ""], open: openTemplate },
  ConfigMap: { groups: [""], open: openConfigMap },
  PolicyGenerator: { groups: ACM, open: nameGenerator },
  PolicyGenTemplate: { groups: ["ran.openshift.io"], open: nameGenerator },
};

const kindOf = ({ value }: InputDocument): string => textAt(value, "kind") ?? "";
const nameOf = ({ value }: InputDocument): string => textAt(value, "metadata", "name") ?? textAt(value, "name") ?? "";
const hasBraces = (text: string): boolean => text.includes("{{");

function partAt(document: InputDocument, ...path: Path): InputDocument {
  // A wrapper's JSON is decoded and written again on its way, so how it was typed no longer counts.
  return { ...partOf(document, path, valueAt(document.value, ...path) ?? null), isJson: false };
}

function itemsAt(document: InputDocument, ...path: Path): InputDocument[] {
  return listAt(document.value, ...path).map((_, index) => partAt(document, ...path, index));
}

function skip(document: InputDocument, { within }: Around, cause: string, more: Partial<Unchecked> = {}): Unchecked {
  const [kind, name] = [kindOf(document) || "object", nameOf(document)];
  return { document, kind, name, within, location: document.at("kind"), cause, fix: PASS_THE_RESULT, ...more };
}

/** Text that is no YAML until its template has run. Each kind that it mentions is named. */
function skipText(holder: InputDocument, path: Path, around: Around, cause: string, into: Unwrapped): void {
  const { source, outer } = embeddedAt({ document: holder, path });
  const document = partAt(holder, ...path);
  for (const { kind, offset } of nodeKindsIn(source.text)) {
    into.unchecked.push(
      skip(document, around, cause, { kind, location: outer(locate(source, offset)), isOpaque: true }),
    );
  }
}

function withAction({ value }: InputDocument, around: Around): Around {
  const own = valueAt(value, "spec", "disabled") === true ? "disabled" : textAt(value, "spec", "remediationAction");
  return { ...around, action: around.action ?? own?.toLowerCase() };
}

function openPolicy(policy: InputDocument, outer: Around, into: Unwrapped): void {
  const around = withAction(policy, outer);
  for (const item of itemsAt(policy, "spec", "policy-templates")) visit(partAt(item, "objectDefinition"), around, into);
}

function openConfigurationPolicy(policy: InputDocument, outer: Around, into: Unwrapped): void {
  const isPlain = textAt(policy.value, "metadata", "annotations", `${ACM[0]}/disable-templates`) === "true";
  const around = withAction(policy, isPlain ? outer : { ...outer, variables: [...outer.variables, hasBraces] });
  const items = itemsAt(policy, "spec", "object-templates");
  const path = ["spec", "object-templates-raw"];
  const raw = textAt(policy.value, ...path);
  if (raw) {
    const [list] = embeddedAt({ document: policy, path }).documents ?? [];
    // Outside a quoted value, braces may add or drop any line.
    const hasLogic = !isPlain && /^[^'"\n]*\{\{/m.test(raw);
    const cause = "it is in a template that the cluster fills in";
    if (list && isList(list.value) && !hasLogic) items.push(...itemsAt(list));
    else if (/\bkind: *["']?\w/.test(raw)) skipText(policy, path, around, cause, into);
    else into.unchecked.push(skip(partAt(policy, ...path), around, cause, { isOpaque: true }));
  }
  for (const item of items) {
    const type = textAt(item.value, "complianceType")?.toLowerCase();
    const removes = around.removes || type === "mustnothave";
    visit(partAt(item, "objectDefinition"), { ...around, merges: type === "musthave", removes }, into);
  }
}

function openSyncSet(set: InputDocument, outer: Around, into: Unwrapped): void {
  const hasTemplates = valueAt(set.value, "spec", "enableResourceTemplates") === true;
  const around = { ...outer, merges: false, variables: [...outer.variables, ...(hasTemplates ? [hasBraces] : [])] };
  for (const item of [...itemsAt(set, "spec", "resources"), ...itemsAt(set, "spec", "patches")])
    visit(item, around, into);
  for (const mapping of itemsAt(set, "spec", "secretMappings")) {
    const [name = "", namespace] = ["name", "namespace"].map((key) => textAt(mapping.value, "targetRef", key));
    if (routeByName("Secret", name, namespace))
      into.unchecked.push(skip(mapping, around, "Hive copies it from its own cluster", { kind: "Secret", name }));
  }
}

function filled(value: Value, parameters: ReadonlyMap<string, string>): Value {
  const inText = (text: string): string =>
    text.replace(/\$\{(\w+)\}/g, (all, name: string) => parameters.get(name) ?? all);
  if (isList(value)) return value.map((item) => filled(item, parameters));
  if (isMapping(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, member]) => [inText(key), filled(member ?? null, parameters)]),
    );
  }
  if (typeof value !== "string") return value;
  const whole = parameters.get(/^\$\{\{(\w+)\}\}$/.exec(value)?.[1] ?? "");
  return whole === undefined ? inText(value) : (jsonOrUndefined(whole) ?? whole);
}

/** As `oc process` does without arguments. Only a declared name is a parameter: a script's `${HOME}` stays. */
function openTemplate(template: InputDocument, outer: Around, into: Unwrapped): void {
  const declared = listAt(template.value, "parameters").map(
    (one) => [textAt(one, "name") ?? "", textAt(one, "value") ?? ""] as const,
  );
  const defaults = new Map(declared.filter(([, value]) => value !== ""));
  const open = declared.flatMap(([name]) => (defaults.has(name) ? [] : [`\${${name}}`, `\${{${name}}}`]));
  const around = {
    ...outer,
    variables: [...outer.variables, (text: string) => open.some((one) => text.includes(one))],
  };
  const labels = valueAt(template.value, "labels");
  for (const item of itemsAt(template, "objects")) {
    const { value } = item;
    const metadata = valueAt(value, "metadata");
    const own = valueAt(metadata, "labels");
    const labelled =
      isMapping(value) && isMapping(metadata) && isMapping(labels)
        ? { ...value, metadata: { ...metadata, labels: { ...(isMapping(own) && own), ...labels } } }
        : value;
    const result = filled(labelled, defaults);
    const scalarText = (path: Path): string | undefined =>
      valueAt(value, ...path) === valueAt(result, ...path) ? item.scalarText(path) : undefined;
    visit({ ...item, value: result, scalarText }, around, into);
  }
}

function openConfigMap(configMap: InputDocument, outer: Around, into: Unwrapped): void {
  const data = valueAt(configMap.value, "data");
  const around = { ...outer, merges: false };
  for (const key of isMapping(data) ? Object.keys(data) : []) {
    const path = ["data", key];
    const text = textAt(data, key) ?? "";
    if (!/\bapiVersion\\?["']?:/.test(text) || nodeKindsIn(text).length === 0) continue;
    const { documents } = embeddedAt({ document: configMap, path });
    for (const document of documents ?? []) visit(document, around, into);
    if (!documents)
      skipText(configMap, path, around, `the ConfigMap's text is ${hasBraces(text) ? "a template" : "no YAML"}`, into);
  }
}

function nameGenerator(generator: InputDocument, around: Around, into: Unwrapped): void {
  const fix = "To check them, run `kustomize build` with that plugin yourself, and pass the result.";
  into.unchecked.push(skip(generator, around, "only a Kustomize plugin can make its policies", { fix }));
}

/** A kind that we do not know may carry manifests too. A bare reference to one has no contents. */
function skipInside(document: InputDocument, around: Around, into: Unwrapped): void {
  const cause = `what a ${kindOf(document) || "document without a kind"} does with it is not known`;
  const search = (value: Value | undefined, path: Path): void => {
    if (isNodeConfig(value) && ["spec", "data", "stringData"].some((key) => valueAt(value, key)))
      return void into.unchecked.push(skip(partAt(document, ...path), around, cause));
    const members = isList(value) ? value.entries() : isMapping(value) ? Object.entries(value) : [];
    for (const [key, member] of members) if (typeof member === "object") search(member, [...path, key]);
  };
  search(document.value, []);
}

/** Why an object that reaches nodes cannot be judged as it stands, if it cannot. */
function doubtOf(document: InputDocument, around: Around): Unchecked | undefined {
  const { value, at } = document;
  const isWrapped = around.within.length > 0;
  if (isHivePatch(value)) {
    return skip(document, around, "this is a Hive patch to an object that the cluster has", {
      isOpaque: ["MachineConfig", "Secret"].includes(kindOf(document)),
    });
  }
  if (around.removes) return skip(document, around, "the policy removes it, or a part of it (mustnothave)");
  const isOpen = (text: string): boolean => around.variables.some((holds) => holds(text));
  const variable = (around.variables.length > 0 && findText(value, isOpen)) || variableIn(document);
  if (variable) return skip(document, around, "it has a variable that is not filled in", { location: at(...variable) });
  const isStatusOnly =
    !isWrapped && kindOf(document) === "MachineConfigPool" && valueAt(value, "status") && !valueAt(value, "spec");
  const lacked = (around.merges || isStatusOnly) && lackedBy(document);
  return lacked ? skip(document, around, `it is partial: it has no ${lacked}`) : undefined;
}

function settingsOf(wrapper: InputDocument, keys: readonly string[]): InputDocument {
  const spec: Mapping = Object.fromEntries(
    keys.map((key) => [key, valueAt(wrapper.value, "spec", key)]).filter(([, value]) => value !== undefined),
  );
  return { ...wrapper, value: { kind: kindOf(wrapper), metadata: { name: nameOf(wrapper) }, spec } };
}

function visit(document: InputDocument, around: Around, into: Unwrapped): void {
  const { value } = document;
  const { within, carrier, merges, action } = around;
  const kind = kindOf(document);
  const rule = Object.hasOwn(WRAPPERS, kind) && !isNodeConfig(value) ? WRAPPERS[kind] : undefined;
  const items = listItems(document);
  if (items) return items.forEach((item) => visit(item, around, into));
  if (rule?.groups.includes(groupOf(textAt(value, "apiVersion") ?? ""))) {
    const count = (): number => into.objects.length + into.unchecked.length;
    const before = count();
    const isCarrier = kind !== "Template";
    const inner =
      rule.open === nameGenerator
        ? around
        : {
            ...around,
            within: [...within, `${kind}/${nameOf(document)}`],
            carrier: carrier ?? (isCarrier ? document : undefined),
          };
    rule.open(document, inner, into);
    if (rule.settings && count() > before)
      into.settings.push({ document: settingsOf(document, rule.settings), within });
  } else if (isNodeConfig(value)) {
    const doubt = doubtOf(document, around);
    if (doubt) into.unchecked.push(doubt);
    else into.objects.push({ document, within, carrier, merges, action });
  } else if (around.variables.some((holds) => holds(typeof value === "string" ? value : kind))) {
    into.unchecked.push(skip(document, around, "a variable decides what it is", { kind: "object", isOpaque: true }));
  } else skipInside(document, around, into);
}

/** The node configuration in a document: itself, with nothing `within`, or what it wraps at any depth. */
export function unwrap(document: InputDocument): Unwrapped {
  const contents: Unwrapped = { objects: [], unchecked: [], settings: [] };
  if (isUntranslated(document)) {
    const more = { kind: "Butane config", isOpaque: true, isNamed: true };
    contents.unchecked.push(skip(document, NOTHING_AROUND, "butane is not on the PATH", more));
  } else visit(document, NOTHING_AROUND, contents);
  return contents;
}

/** If a file is a template that is no manifest until it has run: the node configuration that it mentions. */
export function asTemplate(source: Source): Unchecked[] | undefined {
  if (!/\{[{%]/.test(source.text) || documentsOf(source).value) return undefined;
  const document = documentAt(source.text, source, locate(source, 0));
  return nodeKindsIn(source.text).map(({ kind, offset }) =>
    skip(document, NOTHING_AROUND, "its file is a template that is not filled in", {
      kind,
      location: locate(source, offset),
      isOpaque: true,
    }),
  );
}

/** An install takes a wrapper or a List for any other manifest, and hands it to the cluster unopened. */
export function leftWrapped(documents: readonly InputDocument[], findings: Findings): Unwrapped {
  const all: Unwrapped = { objects: [], unchecked: [], settings: [] };
  for (const document of documents) {
    if (isNodeConfig(document.value) || isUntranslated(document)) continue;
    const inList = listItems(document) !== undefined;
    const contents: Unwrapped = { objects: [], unchecked: [], settings: [] };
    visit(document, { ...NOTHING_AROUND, within: inList ? ["List"] : [] }, contents);
    all.objects.push(...contents.objects);
    // What lies in a kind that we do not know must not be named like a manifest of its own.
    const outer = [`${kindOf(document)}/${nameOf(document)}`];
    const isNested = ({ within, document: own }: Unchecked): boolean => within.length === 0 && own !== document;
    all.unchecked.push(...contents.unchecked.map((one) => (isNested(one) ? { ...one, within: outer } : one)));
    all.settings.push(...contents.settings);
    // A List has a warning of its own.
    if (!inList) warnOfWrapped(document, contents, findings);
  }
  return all;
}

function warnOfWrapped(document: InputDocument, { objects, unchecked }: Unwrapped, findings: Findings): void {
  const found = [
    ...objects.map((one) => ({ kind: kindOf(one.document), location: one.document.at("kind") })),
    ...unchecked,
  ];
  for (const { kind, location } of found.filter((one) => !isAddOn(one.kind))) {
    const what =
      kind === kindOf(document) ? `What this ${kind} makes` : `This ${kind} is inside a ${kindOf(document)}. It`;
    const message = `${what} is left out: an install does not unwrap it.`;
    const fix = "To have it from the first boot, make it a manifest of its own. lint, diff, show and plan look inside.";
    findings.warning("manifest-skipped", location, message, fix);
  }
}
