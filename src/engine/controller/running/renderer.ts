// A running cluster's rules for rendering a pool (syncMachineConfigPool): when it does, and what stops it.
import { toJson } from "../../../formats/go/json";
import type { Value } from "../../../formats/go/value";
import type { Diagnostic, Findings } from "../../../model/diagnostics/findings";
import { errorsOf, type Outcome, outcomeOf } from "../../../model/diagnostics/outcome";
import type { Component, MachineConfig, MachineConfigPool } from "../../../model/machine-config";
import type { Manifest } from "../../../model/manifests";
import { nameOf, selectorProblem, selects } from "../../../model/object";
import { type RenderedPool, renderPool } from "../pools/rendered-pool";
import { componentsOf, selectComponents } from "../pools/select";
import { validateMachineConfig } from "../pools/validate";
import { type ClusterFacts, haveSameContents, renderedConfigOf } from "./cluster";
import { type ClusterObjects, type PoolSettings, syncStateOf } from "./objects";
import { obstacles } from "./reconcile";

/** What etcd stores of one object. */
const MAX_BYTES = 1_572_864;

export interface PoolOutcome {
  readonly pool: Manifest<MachineConfigPool>;
  /** What it selects, in merge order. */
  readonly components: readonly Component[];
  /** What they merge to, whether or not the pool gets it. */
  readonly merge: Outcome<RenderedPool | undefined>;
  /** The failed objects that it waits for. */
  readonly frozenBy: readonly PoolSettings[];
  /** Why it is RenderDegraded. */
  readonly problems: readonly Diagnostic[];
  /** Absent if the pool keeps the config that it has. */
  readonly rendered?: RenderedPool;
}

/** AreMCGeneratingSubControllersCompletedForPool. Here an empty selector selects every pool, and so does a broken one. */
function freezersOf(pool: MachineConfigPool, objects: ClusterObjects): PoolSettings[] {
  return objects.poolSettings().filter((config) => {
    const selector = config.value.spec?.machineConfigPoolSelector;
    return syncStateOf(config) !== "done" && (selectorProblem(selector) ?? selects(selector, pool.metadata?.labels));
  });
}

/** isReconcilable parses the merged config, which bootstrap and a pool's first render do not. */
function unparsable({ diagnostics }: PoolOutcome["merge"]): Diagnostic[] {
  return diagnostics
    .filter(({ code }) => code === "merged-config-invalid")
    .map((found) => ({ ...found, severity: "error" }));
}

/** Remembers its merges, since a change leaves most pools alone. */
export class Renderer {
  readonly #merges: {
    readonly key: string;
    readonly components: readonly Component[];
    readonly merge: PoolOutcome["merge"];
  }[] = [];

  constructor(
    readonly facts: ClusterFacts,
    /** Merges that were made before, from the OS images that `facts` gives. */
    private readonly known: readonly RenderedPool[] = [],
  ) {}

  all(objects: ClusterObjects): Map<string, PoolOutcome> {
    return new Map(objects.all("MachineConfigPool").map((pool) => [nameOf(pool.value), this.one(pool, objects)]));
  }

  one(pool: Manifest<MachineConfigPool>, objects: ClusterObjects): PoolOutcome {
    const components = componentsOf(pool.value, objects.components());
    const merge = this.#merge(pool, components, objects);
    const frozenBy = freezersOf(pool.value, objects);
    const current = renderedConfigOf(pool.value, objects);
    const isExempt = !pool.value.spec?.configuration?.name && this.facts.release.running.firstRenderComesFirst;
    const isFrozen = frozenBy.length > 0 && !isExempt;
    const problems = [
      ...errorsOf(merge),
      ...(current ? unparsable(merge) : []),
      ...(merge.value && current ? obstacles(current, merge.value, this.facts, objects) : []),
    ];
    return {
      pool,
      components,
      merge,
      frozenBy,
      problems,
      rendered: isFrozen || problems.length > 0 ? undefined : merge.value,
    };
  }

  #merge(
    pool: Manifest<MachineConfigPool>,
    components: readonly Component[],
    objects: ClusterObjects,
  ): PoolOutcome["merge"] {
    const { facts } = this;
    const { release } = facts;
    const name = nameOf(pool.value);
    const images = facts.osImagesOf(pool.value, objects);
    const key = JSON.stringify([name, images, pool.value.spec?.machineConfigSelector, pool.value.spec?.osImageStream]);
    const areSame = (others: readonly Component[], same: (a: Component, b: Component) => boolean): boolean =>
      others.length === components.length &&
      others.every((other, index) => same(other, components[index] as Component));
    const earlier = this.#merges.find(
      (made) => made.key === key && areSame(made.components, (a, b) => a.value === b.value),
    );
    if (earlier) return earlier.merge;
    const known = this.known.find(
      (made) => made.name === name && areSame(made.components, (a, b) => haveSameContents(a, b, release)),
    );

    const merge = outcomeOf((findings) => {
      if (known) return known;
      if (!selectComponents(pool, components, findings)) return undefined;
      if (!components.map((component) => validateMachineConfig(component, release, findings)).every(Boolean))
        return undefined;
      const rendered = renderPool(pool, components, { release, images, releaseVersion: release.version, findings });
      checkFits(rendered, findings);
      return rendered;
    });
    this.#merges.push({ key, components, merge });
    return merge;
  }
}

function checkFits({ pool, components, config }: RenderedPool, findings: Findings): void {
  const sizeOf = (object: MachineConfig): number => Buffer.byteLength(toJson(object as unknown as Value));
  if (sizeOf(config) <= MAX_BYTES) return;
  const [largest] = components
    .filter(({ producer }) => producer.kind !== "template")
    .sort((a, b) => sizeOf(b.value) - sizeOf(a.value));
  const message = `The rendered config of ${nameOf(pool.value)} is larger than the 1.5 MiB that the cluster can store.`;
  findings.error(
    "config-size",
    (largest ?? pool).at(),
    message,
    "Compress large files with gzip, or move them into an OS image.",
  );
}
