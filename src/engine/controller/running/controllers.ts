// A running cluster's rules for the generators. What they made is state: each runs only on its own events, and none
// watches the pools.
import { isDeepStrictEqual } from "node:util";
import { type Caveat, type Diagnostic, Findings } from "../../../model/diagnostics/findings";
import type { Location } from "../../../model/diagnostics/location";
import { accept, errorsOf, outcomeOf } from "../../../model/diagnostics/outcome";
import {
  BUILT_IN_LABEL,
  type Component,
  CONTROLLER_VERSION_ANNOTATION,
  controllerVersionOf,
  type MachineConfigPool,
} from "../../../model/machine-config";
import type { Manifest } from "../../../model/manifests";
import { kindAndName, type KubeObject, nameOf } from "../../../model/object";
import type { GeneratorContext } from "../generators/context";
import { type Baseline, baselines } from "../generators/kubelet/baseline";
import {
  autoSizingComponents,
  cgroupArguments,
  featureGateComponent,
  nodeConfigComponent,
} from "../generators/kubelet/pool-configs";
import { registryComponents } from "../generators/runtime/registry-files";
import { type ClusterFacts, haveSameContents, kubeletSettingsIn, templateFile } from "./cluster";
import { asStored, type ClusterObjects, type PoolSettings, type StoredConfig, syncStateOf } from "./objects";
import {
  checkSelection,
  chooseSuffix,
  configName,
  givenSuffix,
  poolsSelectedBy,
  settingsComponents,
  SUFFIX_ANNOTATION,
} from "./pool-settings";

export const REGISTRY_KINDS = [
  "ImageDigestMirrorSet",
  "ImageTagMirrorSet",
  "ImageContentSourcePolicy",
  "ClusterImagePolicy",
  "ImagePolicy",
] as const;
/** The syncs that can fail and belong to no one object. */
export const CLUSTER_SYNCS = ["registries", "Node config", "feature gates"];
const CGROUP_ARGUMENT = /^(systemd\.(unified_cgroup_hierarchy|legacy_systemd_cgroup_controller)|cgroup_no_v1|psi)=/;

type PoolManifest = Manifest<MachineConfigPool>;

/** A generated MachineConfig that has changed. */
export interface Write {
  readonly component: Component;
  readonly previous?: Component;
  /** The manifest whose event led to it. */
  readonly cause?: Manifest;
}

/** For a MachineConfig that we do not reproduce: what we make from the dump's objects, and what the cluster has. */
export type Substitutes = ReadonlyMap<string, { readonly ours: Component; readonly theirs: StoredConfig }>;

interface ControllerOptions {
  readonly substitutes?: Substitutes;
  /** Write even what the controller takes to be up to date, to compare it. */
  readonly rewrites?: boolean;
}

/** Acts on `objects`. Warnings go to `findings`; an error only fails its sync, as in the cluster. */
export class Controllers {
  readonly writes = new Map<string, Write>();
  /** Why the last sync failed, by the `kindAndName` of its object or by one of `CLUSTER_SYNCS`. */
  readonly failures = new Map<string, readonly Diagnostic[]>();
  /** The manifest whose event is being handled. */
  cause?: Manifest;

  constructor(
    public facts: ClusterFacts,
    readonly objects: ClusterObjects,
    readonly findings = new Findings(),
    private readonly options: ControllerOptions = {},
  ) {}

  /** All that the controller does when it starts. */
  start(): void {
    this.syncTemplates();
    const sizing = this.#run("auto-sizing", autoSizingComponents) ?? [];
    for (const component of sizing) if (!this.objects.component(nameOf(component.value))) this.#write(component);
    for (const config of this.objects.poolSettings()) this.syncSettings(config);
    this.#writeNodeConfigs();
    if (this.objects.get("FeatureGate") ?? this.objects.get("Node")) this.syncFeatureGates();
    this.syncRegistries();
  }

  /** Replaces the contents of a MachineConfig. Its labels stay, and so does a field that the generator does not set. */
  #write(component: Component): void {
    const { release } = this.facts;
    const name = nameOf(component.value);
    const existing = this.objects.component(name);
    if (existing?.value === component.value) return;
    const { metadata, spec } = component.value;
    const value = {
      ...component.value,
      metadata: { ...metadata, labels: existing?.value.metadata?.labels ?? metadata?.labels },
      spec: { ...existing?.value.spec, ...spec },
    };
    const made = asStored({ ...component, value });
    const substitute = this.options.substitutes?.get(name);
    const next = substitute && haveSameContents(substitute.ours, made, release) ? substitute.theirs : made;
    const version = controllerVersionOf(next.value);
    const isCurrent =
      existing &&
      haveSameContents(existing, next, release) &&
      (controllerVersionOf(existing.value) ?? version) === version;
    if (isCurrent) return;
    const previous = this.writes.has(name) ? this.writes.get(name)?.previous : existing;
    this.writes.set(name, { component: next, previous, cause: this.cause });
    this.objects.put(next);
  }

  /** syncControllerConfig. */
  syncTemplates(): void {
    for (const component of this.facts.templateConfigs) this.#write(component);
  }

  /** syncNodeConfigHandler. It gives up at a KubeletConfig that fails, before it comes to the `98-` configs. */
  syncNodeConfig(): void {
    if (!this.#writeNodeConfigs()) return;
    const states = this.objects.all("KubeletConfig").map((config) => this.syncSettings(config));
    if (states.every(Boolean)) this.syncFeatureGates();
  }

  /** syncFeatureHandler. */
  syncFeatureGates(): void {
    const made = this.#run("feature gates", (context) =>
      this.#baselines(context).map((baseline) => featureGateComponent(baseline, context)),
    );
    for (const component of made ?? []) this.#write(component);
    this.#sweep(/^98.*generated-kubelet/);
  }

  /** syncImageConfig. It only logs an error, and the MachineConfigs stay as they are. */
  syncRegistries(): void {
    const image = this.objects.get("Image");
    if (!image) return;
    const pools = this.objects
      .all("MachineConfigPool")
      .filter(({ value }) => value.metadata?.labels?.[BUILT_IN_LABEL] === "");
    const manifests = [image, ...REGISTRY_KINDS.flatMap((kind): Manifest[] => this.objects.all(kind))];
    const roles = pools.map(({ value }) => nameOf(value));
    const made = this.#run("registries", (context) =>
      registryComponents(roles, this.facts.releaseImage, { ...context, manifests }),
    );
    const annotations = { [CONTROLLER_VERSION_ANNOTATION]: this.facts.release.commit };
    for (const { value, ...rest } of made ?? [])
      this.#write({ ...rest, value: { ...value, metadata: { ...value.metadata, annotations } } });
    for (const { reason, fix } of contestedScopes(this.objects)) this.findings.approximate(reason, fix);
  }

  /** syncKubeletConfig and syncContainerRuntimeConfig. True if it succeeds. */
  syncSettings(config: PoolSettings): boolean {
    const { kind, metadata } = config.value;
    const pools = poolsSelectedBy(config, this.objects);
    const suffix = chooseSuffix(config, pools, this.objects, this.findings);
    const nameIn = (pool: Manifest): string => configName(kind, nameOf(pool.value), suffix ?? "");
    const due = this.#duePools(config, pools, nameIn);
    if (pools.length > 0 && due.length === 0) return true;

    const made = this.#run(kindAndName(config.value), (context) => {
      const components = settingsComponents(config, this.objects.get("Node"), { ...context, pools: due });
      checkSelection(config, pools.length, suffix, context.findings);
      return components;
    });
    const ownerReferences = [{ kind, name: nameOf(config.value) }];
    const names = made ? due.map(nameIn) : [];
    made?.forEach(({ value, ...rest }, index) =>
      this.#write({
        ...rest,
        value: { ...value, metadata: { ...value.metadata, name: names[index], ownerReferences } },
      }),
    );
    if (made) this.#sweep(kind === "KubeletConfig" ? /^99.*generated-kubelet/ : /generated-containerruntime/);

    // addAnnotation replaces all annotations, and with them what `oc apply` remembers of the manifest.
    const annotations =
      made && givenSuffix(config) === undefined ? { [SUFFIX_ANNOTATION]: suffix ?? "" } : metadata?.annotations;
    const finalizers = [...new Set([...(metadata?.finalizers ?? []), ...names])];
    const status = { observedGeneration: metadata?.generation, conditions: [{ type: made ? "Success" : "Failure" }] };
    const value: KubeObject & { status: object } = {
      ...config.value,
      metadata: { ...metadata, annotations, finalizers },
      status,
    };
    this.objects.put({ ...config, value });
    return made !== undefined;
  }

  /** cascadeDelete. */
  deleteSettings({ value }: Manifest): void {
    this.failures.delete(kindAndName(value));
    for (const name of value.metadata?.finalizers ?? []) {
      const component = this.objects.component(name);
      if (component) this.objects.remove(component.value);
    }
  }

  #run<T>(subject: string, generator: (context: GeneratorContext) => T): T | undefined {
    const { release, gates } = this.facts;
    const file = (pool: string, path: string): Buffer | undefined => templateFile(this.facts, pool, path);
    const pools = this.objects.all("MachineConfigPool");
    const outcome = outcomeOf((findings) =>
      generator({ release, gates, pools, manifests: [], templates: { file }, findings }),
    );
    const errors = errorsOf(outcome);
    if (errors.length > 0) {
      this.failures.set(subject, errors);
      return undefined;
    }
    this.failures.delete(subject);
    return accept(outcome, this.findings);
  }

  #baselines(context: GeneratorContext): Baseline[] {
    return baselines(context, this.objects.get("Node"));
  }

  #writeNodeConfigs(): boolean {
    const node = this.objects.get("Node");
    const { release } = this.facts;
    const made =
      node &&
      this.#run("Node config", (context) => {
        const wanted = cgroupArguments(node, release, context.findings);
        return this.#baselines(context).map((baseline) => {
          // updateMachineConfigwithCgroup leaves the arguments that are there in their places.
          const present =
            this.objects.component(`97-${baseline.role}-generated-kubelet`)?.value.spec?.kernelArguments ?? [];
          const isModeKept = present.includes(wanted[0] ?? "");
          const kept = present.filter((argument) => isModeKept || !CGROUP_ARGUMENT.test(argument));
          const all = [...kept, ...wanted.filter((argument) => !kept.includes(argument))];
          return nodeConfigComponent(
            baseline,
            node,
            release.running.cgroupPools.includes(baseline.role) ? all : undefined,
            release,
          );
        });
      });
    for (const component of made ?? []) this.#write(component);
    if (made) this.#sweep(/^97.*generated-kubelet/);
    return made !== undefined;
  }

  /** The pools whose MachineConfig the sync writes. It takes one that it wrote from this spec to be up to date. */
  #duePools(
    config: PoolSettings,
    pools: readonly PoolManifest[],
    nameIn: (pool: Manifest) => string,
  ): readonly PoolManifest[] {
    const { release, gates } = this.facts;
    const { kind } = config.value;
    if (syncStateOf(config) !== "done") return pools;
    const due = pools.filter((pool) => {
      const existing = this.objects.component(nameIn(pool));
      if (this.options.rewrites) return existing?.producer.detail === kindAndName(config.value);
      if (!existing || controllerVersionOf(existing.value) !== release.commit) return true;
      if (kind !== "KubeletConfig" || !release.running.refreshesKubeletGates) return false;
      const written = new Map(Object.entries(kubeletSettingsIn(existing, release)?.featureGates ?? {}));
      return [...gates.states].some(([name, state]) => written.get(name) !== state);
    });
    const goesOn = kind === "KubeletConfig" ? release.running.kubeletSyncGoesOn : release.running.runtimeSyncGoesOn;
    const [first] = due;
    if (first && due.length < pools.length && !goesOn && !this.options.rewrites) {
      this.findings.approximate(
        `${kindAndName(config.value)} may or may not reach the pool ${nameOf(first.value)}: the controller stops at the first of its pools that is up to date, and takes them in no fixed order.`,
        `Change the spec of the ${kind}, so that it is written for every pool.`,
      );
    }
    return due;
  }

  /** cleanUpDuplicatedMC deletes whatever has such a name and is not from this controller, even a user's own. */
  #sweep(names: RegExp): void {
    for (const { value } of this.objects.components()) {
      const isOwn = controllerVersionOf(value) === this.facts.release.commit;
      if (!isOwn && names.test(nameOf(value))) this.objects.remove(value);
    }
  }
}

/** The scopes that have different policies. getValidScopePolicies lists those in the order of a Go map. */
export function contestedScopes(objects: ClusterObjects): (Caveat & { readonly location: Location })[] {
  const seen = new Map<string, unknown>();
  return [...objects.all("ClusterImagePolicy"), ...objects.all("ImagePolicy")].flatMap(({ value, at }) =>
    (value.spec?.scopes ?? []).flatMap((scope, index) => {
      const key = [value.kind === "ImagePolicy" && value.metadata?.namespace, scope].join(" ");
      const isContested = seen.has(key) && !isDeepStrictEqual(seen.get(key), value.spec?.policy);
      seen.set(key, value.spec?.policy);
      const reason = `Several policies have the scope ${JSON.stringify(scope)}. The cluster lists them in random order, which changes the name.`;
      return isContested ? [{ reason, fix: "Give each scope one policy.", location: at("spec", "scopes", index) }] : [];
    }),
  );
}
