// What the templates and the generators are given, and how a generator's object names its pools.
import type { ControllerConfig, FeatureGates } from "../../../model/cluster-config";
import type { Findings } from "../../../model/diagnostics/findings";
import type { Component, MachineConfigPool } from "../../../model/machine-config";
import type { Manifest } from "../../../model/manifests";
import type { ContainerRuntimeConfig, KubeletConfig } from "../../../model/node-settings";
import { isEmptySelector, kindAndName } from "../../../model/object";
import type { Release } from "../../../releases/release";

/** Where a KubeletConfig or a ContainerRuntimeConfig names its pools. */
export const POOL_SELECTOR = ["spec", "machineConfigPoolSelector"] as const;
export const SELECT_A_POOL =
  'Select a label of the pool itself, such as pools.operator.machineconfiguration.openshift.io/worker: "".';

/** Why such an object selects no pool, as the start of a sentence. */
export function whyNoPool(config: KubeletConfig | ContainerRuntimeConfig): string {
  const selector = config.spec?.machineConfigPoolSelector;
  return !selector || isEmptySelector(selector)
    ? `${kindAndName(config)} has ${selector ? "an empty" : "no"} machineConfigPoolSelector`
    : `No pool has the labels that ${kindAndName(config)} selects`;
}

/** What node templates are filled from. */
export interface TemplateContext {
  readonly release: Release;
  readonly controllerConfig: ControllerConfig;
  /** The pull secret's JSON. */
  readonly pullSecret: Buffer;
  /** Everything in the controller's folder, in the order that upstream reads it. */
  readonly manifests: readonly Manifest[];
  readonly gates: FeatureGates;
  readonly findings: Findings;
}

/** The release's templates or the built-in ones, filled for one cluster. */
export interface NodeTemplates {
  /** `00-<role>`, `01-<role>-container-runtime` and `01-<role>-kubelet`, for each role that the cluster has. */
  readonly components: readonly Component[];
  /** What the templates put at a path, for a generator to start from. A custom pool gets the worker's. */
  readonly file: (pool: string, path: string) => Buffer | undefined;
}

/** What the generators read, at bootstrap and in a running cluster alike. */
export interface GeneratorContext extends Pick<TemplateContext, "release" | "manifests" | "gates" | "findings"> {
  readonly pools: readonly Manifest<MachineConfigPool>[];
  readonly templates: Pick<NodeTemplates, "file">;
}
