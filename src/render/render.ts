// The stages of a render, in order. Nothing here reads or writes a file.
import { controllerFiles } from "../bootstrap/controller-files";
import { operatorStep } from "../bootstrap/operator-step";
import { userDataFiles } from "../bootstrap/user-data";
import { resolveCluster } from "../cluster/resolve";
import type { Findings } from "../diagnostics/findings";
import { resolveImages } from "../images/resolve";
import { buildContexts } from "../layering/contexts";
import { poolFiles } from "../pools/files";
import { injectedFiles } from "./components";
import { controllerStep } from "./controller-step";
import { disruptionPolicyFiles } from "./disruption-policy";
import { finish, type Rendering } from "./finish";
import type { Inputs } from "./inputs";
import { checkOptions } from "./option-checks";

export function render(inputs: Inputs, findings: Findings): Rendering {
  const { payload, templates } = inputs;
  const { release, releaseImage, operatorVersion } = payload;
  const { operatorOnly, buildOnly, inject } = inputs.options;
  checkOptions(inputs, findings);

  // What the installer and upstream's operator do.
  const cluster = resolveCluster(inputs.cluster, release, findings);
  const infrastructure = cluster.infrastructure.value;
  const images = resolveImages(payload, infrastructure, findings);
  const operator = operatorStep({ cluster, images, release, releaseImage, operatorVersion, findings });
  if (operatorOnly) return finish(inputs, { infrastructure, files: operator.files }, findings);

  // What upstream's controller does.
  const controller = controllerStep({ payload, cluster, images, operator, templates, buildOnly }, findings);
  const { manifests, controllerConfig, components, rendered } = controller;
  findings.stopOnErrors();

  // What upstream leaves to a running cluster.
  const builds = buildContexts({ ...controller, release, images, buildOnly, findings });
  if (buildOnly) return finish(inputs, { infrastructure, files: builds, components, rendered }, findings);

  const poolNames = rendered.map(({ name }) => name);
  const files = [
    ...operator.files,
    ...controllerFiles(controllerConfig, manifests, release),
    ...poolFiles(rendered, components, release),
    ...userDataFiles(poolNames, cluster, release),
    ...disruptionPolicyFiles(manifests),
    ...(inject ? injectedFiles(rendered) : []),
    ...builds,
  ];
  return finish(inputs, { infrastructure, files, components, rendered }, findings);
}
