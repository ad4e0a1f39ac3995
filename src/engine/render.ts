// The stages of a render, in order. Nothing here reads or writes a file.
import { controllerFiles } from "./operator/controller-files";
import { operatorStep } from "./operator/operator-step";
import { userDataFiles } from "./operator/user-data";
import { resolveCluster } from "./installer/resolve";
import type { Findings } from "../model/diagnostics/findings";
import { resolveImages } from "./operator/images";
import { buildContexts } from "./layering/contexts";
import { poolFiles } from "./controller/bootstrap-pools";
import { injectedFiles } from "./rendering/components";
import { controllerStep } from "./controller/bootstrap";
import { disruptionPolicyFiles } from "./rendering/disruption-policy";
import { finish, type Rendering } from "./rendering/finish";
import type { Inputs } from "./rendering/inputs";
import { checkOptions } from "./rendering/option-checks";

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
