// What `oc apply` and the API server make of a manifest.
import { isDeepStrictEqual } from "node:util";
import { jsonOrUndefined, toJson } from "../../../formats/go/json";
import {
  formatPath,
  isList,
  isMapping,
  listAt,
  type Mapping,
  type Path,
  textAt,
  type Value,
  valueAt,
} from "../../../formats/go/value";
import type { AppliedManifest } from "../../../load/change";
import type { Diagnostic } from "../../../model/diagnostics/findings";
import { isRegistryLocation } from "../../../model/image-reference";
import { ROLE_LABEL, STANDARD_POOLS } from "../../../model/machine-config";
import type { Manifest } from "../../../model/manifests";
import {
  isSubdomain,
  type KubeObject,
  type LabelSelector,
  nameOf,
  selectorProblem,
  SUBDOMAIN_FIX,
} from "../../../model/object";
import { isMirrorSource, LOCATION_FIX } from "../generators/runtime/mirror-rules";
import { SIGSTORE_GATE } from "../generators/runtime/signature-policies";
import type { ClusterFacts } from "./cluster";
import { kindOf } from "./objects";

const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
const MAX_ANNOTATION_BYTES = 256 * 1024;

/** A JSON merge of `given` into `live` that also removes what was `last` applied and is no longer given. */
function merged(live: Value | undefined, last: Value | undefined, given: Value | undefined): Value | undefined {
  if (given === null || (given === undefined && last !== undefined)) return undefined;
  if (!isMapping(given)) return given ?? live;
  const keys = new Set([...Object.keys(isMapping(live) ? live : {}), ...Object.keys(given)]);
  const members = [...keys].map((key) => [key, merged(valueAt(live, key), valueAt(last, key), valueAt(given, key))]);
  return Object.fromEntries(members.filter(([, value]) => value !== undefined)) as Mapping;
}

function withNull(value: Value | undefined, [key, ...rest]: Path): Value {
  if (key === undefined) return null;
  return { ...(isMapping(value) ? value : {}), [key]: withNull(valueAt(value, key), rest) };
}

/** The part of a manifest that an apply can change. */
function appliedPart({ manifest, nulls = [] }: AppliedManifest): Mapping {
  const { status, metadata, ...rest } = nulls.reduce<Value>(withNull, manifest.value as unknown as Value) as Mapping;
  const { name, namespace, labels, annotations } = (metadata ?? {}) as Mapping;
  return { ...rest, metadata: { name, namespace, labels, annotations } };
}

/** The object as the server would store it. */
export function afterApply(applied: AppliedManifest, live: Manifest | undefined): Manifest {
  const given = appliedPart(applied);
  const remembered = jsonOrUndefined(live?.value.metadata?.annotations?.[LAST_APPLIED] ?? "{}") as Value | undefined;
  // kubectl always sends the annotations, so it removes none that others have added.
  const annotations = {
    ...(valueAt(given, "metadata", "annotations") as Mapping | undefined),
    [LAST_APPLIED]: toJson(given),
  };
  const sent = { ...given, metadata: { ...(given.metadata as Mapping), annotations } };
  const last =
    remembered === undefined
      ? undefined
      : appliedPart({ manifest: { ...applied.manifest, value: remembered as unknown as KubeObject } });
  // A policy only merges, and keeps no record.
  const [removable, written] = applied.merges ? [undefined, given] : [last, sent];
  const value = merged(live?.value as unknown as Value | undefined, removable, written) as unknown as KubeObject;
  const generation = (live?.value.metadata?.generation ?? 0) + (live && !differ(live.value, value, "spec") ? 0 : 1);
  // The controller reads what the server wrote, however the manifest was spelt.
  const { at, fileName, foreign, scalarText } = applied.manifest;
  return {
    value: { ...value, metadata: { ...value.metadata, generation } },
    at,
    fileName,
    foreign,
    scalarText,
    producer: live?.producer,
  };
}

export function differ(a: KubeObject | undefined, b: KubeObject | undefined, ...path: Path): boolean {
  return toJson(valueAt(a, ...path) ?? {}) !== toJson(valueAt(b, ...path) ?? {});
}

/** Whether `given` has other entries for a list that `live` has. */
export function altersAList(live: Value | undefined, given: Value | undefined): boolean {
  if (isList(live) && isList(given)) return live.length > 0 && toJson(live) !== toJson(given);
  return isMapping(given) && Object.entries(given).some(([key, member]) => altersAList(valueAt(live, key), member));
}

/** The settings that an applied object has, and its manifest does not. */
export function leftovers(stored: Value | undefined, given: Value | undefined, path: Path): Path[] {
  if (given !== undefined && !isMapping(given)) return [];
  if (isMapping(given) && isMapping(stored))
    return Object.keys(stored).flatMap((key) => leftovers(stored[key], valueAt(given, key), [...path, key]));
  const isLabel = path.at(-2) === "matchLabels";
  const isUnset = (value: Value | undefined): boolean =>
    isMapping(value) && !isLabel
      ? Object.values(value).every((member) => member !== "" && isUnset(member))
      : isList(value)
        ? value.length === 0
        : value === undefined || value === null;
  // Go writes its zero values into the top of a MachineConfig's spec.
  return isUnset(stored) || (!stored && !isLabel && path.length === 2) ? [] : [path];
}

type Objection = readonly [path: Path, cause: string, fix: string];
type ServerRule = (object: Mapping, facts: ClusterFacts, live: KubeObject | undefined) => Iterable<Objection>;

function* oneOf(object: Mapping, path: Path, allowed: readonly string[]): Iterable<Objection> {
  const value = textAt(object, ...path);
  if (value !== undefined && !allowed.includes(value))
    yield [
      path,
      `${formatPath(path)} cannot be ${JSON.stringify(value)}`,
      `Use one of ${allowed.filter(Boolean).join(", ")}.`,
    ];
}

function* required(object: Mapping, ...path: Path): Iterable<Objection> {
  if (valueAt(object, ...path) === undefined) yield [path, `${formatPath(path)} is missing`, "Add it."];
}

function* unique(object: Mapping, ...path: Path): Iterable<Objection> {
  const index = listAt(object, ...path).findIndex((item, place, list) => list.indexOf(item) < place);
  if (index >= 0) yield [[...path, index], `${formatPath(path)} has an entry twice`, "Remove one."];
}

function* scope(object: Mapping, path: Path, isValid: (text: string) => boolean): Iterable<Objection> {
  const text = textAt(object, ...path) ?? "";
  if (!isValid(text)) yield [path, `${JSON.stringify(text)} is not a registry or a repository`, LOCATION_FIX];
}

function* selector(object: Mapping, key: string): Iterable<Objection> {
  const path = ["spec", key, "matchExpressions"];
  for (const index of listAt(object, ...path).keys())
    for (const member of ["key", "operator"]) yield* required(object, ...path, index, member);
}

function* tlsProfile(object: Mapping): Iterable<Objection> {
  const path = ["spec", "tlsSecurityProfile"];
  yield* oneOf(object, [...path, "type"], ["Old", "Intermediate", "Modern", "Custom"]);
  yield* oneOf(
    object,
    [...path, "custom", "minTLSVersion"],
    ["VersionTLS10", "VersionTLS11", "VersionTLS12", "VersionTLS13"],
  );
}

function mirrorSet(key: string): ServerRule {
  return function* (object) {
    for (const index of listAt(object, "spec", key).keys()) {
      const rule = ["spec", key, index];
      yield* scope(object, [...rule, "source"], isMirrorSource);
      for (const place of listAt(object, ...rule, "mirrors").keys())
        yield* scope(object, [...rule, "mirrors", place], isRegistryLocation);
      yield* unique(object, ...rule, "mirrors");
      yield* oneOf(object, [...rule, "mirrorSourcePolicy"], ["NeverContactSource", "AllowContactingSource"]);
    }
  };
}

const ROOTS_OF_TRUST = { PublicKey: "publicKey", FulcioCAWithRekor: "fulcioCAWithRekor", PKI: "pki" };

const imagePolicy: ServerRule = function* (object, { release, gates }) {
  const { policyApiVersion, policyNamespaces } = release.runtime;
  if (!gates.states.get(SIGSTORE_GATE) || (object.kind === "ImagePolicy" && policyNamespaces === "none")) {
    yield [
      ["kind"],
      "the cluster does not have this kind",
      `Use a release and a feature set with the gate ${SIGSTORE_GATE}.`,
    ];
  } else if (object.apiVersion !== policyApiVersion) {
    yield [["apiVersion"], "the cluster does not have this API version", `Use ${policyApiVersion}.`];
  }
  yield* required(object, "spec", "scopes");
  yield* unique(object, "spec", "scopes");
  for (const [index, text] of listAt(object, "spec", "scopes").entries()) {
    const [host = ""] = String(text).split(/[/:]/);
    if (!host.includes(".") && host !== "localhost")
      yield [["spec", "scopes", index], `${toJson(text)} names no registry`, "Start it with the registry's full name."];
  }
  const root = ["spec", "policy", "rootOfTrust"];
  yield* required(object, ...root, "policyType");
  yield* oneOf(object, [...root, "policyType"], Object.keys(ROOTS_OF_TRUST));
  for (const [type, key] of Object.entries(ROOTS_OF_TRUST)) {
    const isChosen = textAt(object, ...root, "policyType") === type;
    if (isChosen) yield* required(object, ...root, key);
    else if (valueAt(object, ...root, key))
      yield [[...root, key], `${key} does not go with this policyType`, `Set ${key} to null.`];
  }
};

/** The admission policy custom-machine-config-pool-selector. */
function inheritsARole({ matchLabels, matchExpressions = [] }: LabelSelector = {}): boolean {
  const takesWorker = ({ key, operator, values = [] }: (typeof matchExpressions)[number]): boolean =>
    key === ROLE_LABEL && operator === (values.includes("worker") ? "In" : "NotIn");
  return STANDARD_POOLS.includes(matchLabels?.[ROLE_LABEL] ?? "") || matchExpressions.some(takesWorker);
}

/** What each kind's definition forbids, beyond the types that its schema has checked. */
const RULES: Readonly<Record<string, ServerRule>> = {
  APIServer: tlsProfile,
  ClusterImagePolicy: imagePolicy,
  ImagePolicy: imagePolicy,
  ImageDigestMirrorSet: mirrorSet("imageDigestMirrors"),
  ImageTagMirrorSet: mirrorSet("imageTagMirrors"),
  *ImageContentSourcePolicy(object) {
    const path = ["spec", "repositoryDigestMirrors"];
    for (const index of listAt(object, ...path).keys()) yield* required(object, ...path, index, "source");
  },
  *ContainerRuntimeConfig(object, { release }) {
    const settings = ["spec", "containerRuntimeConfig"];
    yield* required(object, ...settings);
    yield* selector(object, "machineConfigPoolSelector");
    if (release.running.refusesUnknownRuntime) yield* oneOf(object, [...settings, "defaultRuntime"], ["crun", "runc"]);
    for (const key of ["logSizeMax", "overlaySize"]) {
      const size = valueAt(object, ...settings, key) ?? 0;
      const isSize =
        typeof size === "string"
          ? /^[-+]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][-+]?[\d.]+)?$/.test(size)
          : typeof size === "bigint" || Number.isInteger(size);
      if (!isSize)
        yield [
          [...settings, key],
          `${key} is not a size`,
          "Write a whole number, or one with a suffix such as Mi or G; not MB.",
        ];
    }
  },
  *FeatureGate(object, _facts, live) {
    const present = textAt(live, "spec", "featureSet");
    if (present?.endsWith("NoUpgrade") && textAt(object, "spec", "featureSet") !== present) {
      yield [["spec", "featureSet"], `a cluster can never leave the feature set ${present}`, "Keep it."];
    }
  },
  *Image(object, { release }) {
    const lists = ["spec", "registrySources"];
    const has = (key: string): boolean => valueAt(object, ...lists, key) !== undefined;
    if (release.running.refusesBothRegistryLists && has("allowedRegistries") && has("blockedRegistries")) {
      yield [
        lists,
        "it would have both allowedRegistries and blockedRegistries",
        "Keep one. To take the other off the cluster's object, set it to null.",
      ];
    }
    const search = [...lists, "containerRuntimeSearchRegistries"];
    if (isDeepStrictEqual(valueAt(object, ...search), []))
      yield [search, "containerRuntimeSearchRegistries is empty", "Set it to null."];
    yield* unique(object, ...search);
    for (const key of release.running.refusesRegistryScopes
      ? ["allowedRegistries", "blockedRegistries", "insecureRegistries"]
      : []) {
      for (const index of listAt(object, ...lists, key).keys())
        yield* scope(object, [...lists, key, index], isMirrorSource);
    }
  },
  *KubeletConfig(object, { release }) {
    yield* selector(object, "machineConfigPoolSelector");
    yield* tlsProfile(object);
    const level = Number(valueAt(object, "spec", "logLevel") ?? 0);
    if (release.running.refusesLogLevel && (level < 0 || level > 10))
      yield [["spec", "logLevel"], "logLevel is out of range", "Use a level from 0 to 10."];
  },
  *MachineConfigPool(object, { release }) {
    yield* selector(object, "machineConfigSelector");
    yield* selector(object, "nodeSelector");
    const path = ["spec", "machineConfigSelector"];
    if (release.running.refusesLonePool && !inheritsARole(valueAt(object, ...path) as LabelSelector | undefined)) {
      const name = textAt(object, "metadata", "name");
      yield [
        path,
        "a custom pool must also select the workers' MachineConfigs",
        `Give machineConfigSelector the expression: ${ROLE_LABEL} In [worker, ${name}].`,
      ];
    }
  },
  *Node(object, { release }) {
    yield* oneOf(object, ["spec", "cgroupMode"], ["", ...(release.kubelet.supportsCgroupV1 ? ["v1"] : []), "v2"]);
    yield* oneOf(
      object,
      ["spec", "workerLatencyProfile"],
      ["Default", "MediumUpdateAverageReaction", "LowUpdateSlowReaction"],
    );
  },
};

function* metadataObjections(object: KubeObject): Iterable<Objection> {
  if (!isSubdomain(nameOf(object))) {
    yield [["metadata", "name"], nameOf(object) ? "its name is not a valid one" : "it has no name", SUBDOMAIN_FIX];
  }
  const label = selectorProblem({ matchLabels: object.metadata?.labels });
  if (label) yield [["metadata", "labels", ...label.path.slice(1)], label.message, label.fix];
  const annotations = Object.entries(object.metadata?.annotations ?? {}).flat();
  if (Buffer.byteLength(annotations.join("")) > MAX_ANNOTATION_BYTES) {
    yield [
      [],
      "`oc apply` keeps a copy of the manifest in an annotation, which may not be larger than 256 KiB",
      "Split the manifest, or use `oc apply --server-side`.",
    ];
  }
}

/** Why the API server refuses to store an object; nothing if it takes it. */
export function refusalsOf({ value, at }: Manifest, live: KubeObject | undefined, facts: ClusterFacts): Diagnostic[] {
  const kind = kindOf(value);
  const rule = Object.hasOwn(RULES, kind) ? RULES[kind] : undefined;
  const objections = [...metadataObjections(value), ...(rule?.(value as unknown as Mapping, facts, live) ?? [])];
  return objections.map(([path, cause, fix]) => ({
    severity: "error",
    code: "object-refused",
    location: at(...path),
    message: `${cause}.`,
    fix,
  }));
}
