// The stages of a render, in order. Nothing here reads or writes a file.
import { controllerFiles } from "../bootstrap/controller-files";
import { operatorStep } from "../bootstrap/operator-step";
import { userDataFiles } from "../bootstrap/user-data";
import { resolveFeatureGates } from "../cluster/feature-gates";
import { resolveCluster } from "../cluster/resolve";
import type { Findings } from "../diagnostics/findings";
import { generate } from "../generators";
import { builtInTemplates } from "../generators/built-in";
import { releaseTemplates } from "../generators/release-templates";
import { withPayloadManifests } from "../images/payload-manifests";
import { resolveImages } from "../images/resolve";
import { resolveOsStreams } from "../images/streams";
import { buildContexts } from "../layering/contexts";
import { readOsConfigs } from "../layering/os-configs";
import { preBuiltImages } from "../layering/pre-built";
import { lintRender } from "../lint";
import type { ControllerConfig } from "../model/cluster-config";
import { copyTogether } from "../model/manifests";
import { nameOf } from "../model/object";
import type { OsStreams } from "../model/os-image-stream";
import { collectPools } from "../pools/collect";
import { poolFiles } from "../pools/files";
import { renderPools } from "../pools/render";
import { givenComponents, injectedFiles } from "./components";
import { disruptionPolicyFiles } from "./disruption-policy";
import { finish, type Rendering } from "./finish";
import type { Inputs } from "./inputs";
import { checkOptions } from "./option-checks";

export function render(inputs: Inputs, findings: Findings): Rendering {
  const { payload, options } = inputs;
  const { release, releaseImage, operatorVersion } = payload;
  checkOptions(inputs, findings);

  // What the installer and upstream's operator do.
  const cluster = resolveCluster(inputs.cluster, release, findings);
  const infrastructure = cluster.infrastructure.value;
  const images = resolveImages(payload, infrastructure, findings);
  const operator = operatorStep({ cluster, images, release, releaseImage, operatorVersion, findings });
  if (options.operatorOnly) return finish(inputs, { infrastructure, files: operator.files }, findings);

  // What upstream's controller does.
  const manifests = copyTogether(operator.pools, withPayloadManifests(payload, cluster.manifests, findings));
  const gates = resolveFeatureGates(manifests, release, findings);
  const pools = collectPools(manifests, release, findings);
  const osStreams = resolveOsStreams({ payload, manifests, pools, gates, infrastructure, images, findings });
  const controllerConfig = withDefaultStream(operator.controllerConfig, osStreams);
  const context = { release, controllerConfig, pullSecret: cluster.pullSecret.json, manifests, gates, findings };
  const templates = inputs.templates ? releaseTemplates(inputs.templates, context) : builtInTemplates(context);
  const layering = { osConfigs: readOsConfigs(manifests, release, findings), buildOnly: options.buildOnly };
  const poolNames = [...new Set(pools.map(({ value }) => nameOf(value)))];
  const components = [
    ...givenComponents(manifests),
    ...generate({ ...context, pools, templates }),
    ...preBuiltImages({ ...context, ...layering, poolNames }),
  ];
  const preview = !inputs.templates;
  const rendered = renderPools({ ...context, pools, components, osStreams, preview });
  lintRender({ manifests, pools, components, rendered, release, findings });
  findings.stopOnErrors();

  const builds = buildContexts({ ...context, ...layering, rendered, images, osStreams, preview });
  if (options.buildOnly) return finish(inputs, { infrastructure, files: builds, components, rendered }, findings);
  const files = [
    ...builds,
    ...operator.files,
    ...controllerFiles(controllerConfig, manifests, release),
    ...poolFiles(rendered, components, release),
    ...userDataFiles(poolNames, cluster, release),
    ...disruptionPolicyFiles(manifests),
    ...(options.inject ? injectedFiles(rendered) : []),
  ];
  return finish(inputs, { infrastructure, files, components, rendered }, findings);
}

function withDefaultStream(config: ControllerConfig, streams: OsStreams | undefined): ControllerConfig {
  if (!streams) return config;
  const { os, osExtensions } = streams.default;
  return {
    ...config,
    spec: { ...config.spec, baseOSContainerImage: os, baseOSExtensionsContainerImage: osExtensions },
  };
}
