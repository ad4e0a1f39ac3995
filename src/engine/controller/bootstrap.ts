// Upstream's second step: from the manifests to each pool's rendered config.
import type { Payload } from "../../load/payload";
import type { TemplateFolder } from "../../load/template-folder";
import type { Cluster } from "../../model/cluster";
import type { ControllerConfig } from "../../model/cluster-config";
import type { Findings } from "../../model/diagnostics/findings";
import type { Images, OsStreams } from "../../model/images";
import type { Component } from "../../model/machine-config";
import { copyTogether, type Manifest, ofKind } from "../../model/manifests";
import { nameOf } from "../../model/object";
import { findTuning } from "../../releases/behaviour/tuning";
import { lintRender } from "../checks";
import { resolveFeatureGates } from "../installer/feature-gates";
import { withPayloadManifests } from "../installer/payload-manifests";
import { type OsConfig, readOsConfigs } from "../layering/os-configs";
import { preBuiltImages } from "../layering/pre-built";
import type { OperatorStep } from "../operator/operator-step";
import { tuningStep } from "../tuning/render-step";
import { generateAtBootstrap } from "./bootstrap-generators";
import { collectPools, renderPools } from "./bootstrap-pools";
import { builtInTemplates } from "./generators/built-in";
import type { NodeTemplates } from "./generators/context";
import { releaseTemplates } from "./generators/release-templates";
import { poolImages, resolveOsStreams, withDefaultStream } from "./os-streams";
import type { RenderedPool } from "./pools/rendered-pool";
import { withNamesInCluster } from "./running/drift";

interface ControllerInputs {
  readonly payload: Payload;
  readonly cluster: Cluster;
  readonly images: Images;
  readonly operator: OperatorStep;
  /** Absent for a preview. */
  readonly templates?: TemplateFolder;
  readonly buildOnly?: boolean;
}

export interface ControllerStep {
  readonly manifests: readonly Manifest[];
  readonly controllerConfig: ControllerConfig;
  readonly osStreams: OsStreams | undefined;
  readonly osConfigs: readonly OsConfig[];
  readonly components: readonly Component[];
  readonly rendered: readonly RenderedPool[];
  readonly preview: boolean;
}

export function controllerStep(inputs: ControllerInputs, findings: Findings): ControllerStep {
  const { payload, cluster, images, operator, templates: folder, buildOnly } = inputs;
  const { release } = payload;
  const infrastructure = cluster.infrastructure.value;

  const tuning = findTuning(release, payload.imageStream);
  const tuned = tuningStep({ ...cluster, release, tuning, assets: payload.tuningAssets }, findings);
  const manifests = copyTogether(operator.pools, withPayloadManifests(payload, tuned, findings));
  const gates = resolveFeatureGates(manifests, release, findings);
  const pools = collectPools(manifests, release, findings);
  const osStreams = resolveOsStreams({ payload, manifests, pools, gates, infrastructure, images, findings });
  const controllerConfig = withDefaultStream(operator.controllerConfig, osStreams);
  const context = { release, controllerConfig, pullSecret: cluster.pullSecret.json, manifests, gates, pools, findings };

  const templatesFor = (config: ControllerConfig): NodeTemplates => {
    const own = { ...context, controllerConfig: config };
    return folder ? releaseTemplates(folder, own) : builtInTemplates(own);
  };
  const templates = templatesFor(controllerConfig);
  const osConfigs = readOsConfigs(manifests, release, findings);
  const poolNames = [...new Set(pools.map(({ value }) => nameOf(value)))];
  const components = [
    ...givenComponents(manifests),
    ...templates.components,
    ...generateAtBootstrap(controllerConfig.spec.releaseImage, { ...context, templates }),
    ...preBuiltImages({ ...context, osConfigs, poolNames, buildOnly }),
  ];

  const preview = !folder;
  const atInstall = renderPools({ ...context, components, osStreams, preview });
  const rendered = withNamesInCluster(
    {
      ...context,
      fillTemplates: (config) => templatesFor(config).components,
      osImagesOf: (pool) => poolImages(pool, controllerConfig, osStreams),
      components,
      rendered: atInstall,
    },
    findings,
  );
  lintRender({ ...context, installConfig: cluster.installConfig, components, rendered });
  return { manifests, controllerConfig, osStreams, osConfigs, components, rendered, preview };
}

/** The MachineConfigs of the user and the installer. */
function givenComponents(manifests: readonly Manifest[]): Component[] {
  return ofKind(manifests, "MachineConfig").map(({ producer = { kind: "manifest" }, ...manifest }) => ({
    producer,
    ...manifest,
  }));
}
