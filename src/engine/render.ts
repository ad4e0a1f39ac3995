// The stages of a render, in order. Nothing here reads or writes a file.
import { controllerFiles, userDataFiles } from "./operator/server-files";
import { type OperatorStep, operatorStep } from "./operator/operator-step";
import { resolveCluster } from "./installer/resolve";
import type { Findings } from "../model/diagnostics/findings";
import { resolveImages } from "./operator/images";
import { buildContexts } from "./layering/contexts";
import { poolFiles } from "./controller/bootstrap-pools";
import { disruptionPolicyFiles, injectedFiles } from "./rendering/components";
import { type ControllerStep, controllerStep } from "./controller/bootstrap";
import { finish, type Rendering, type Results, type Verdict, verdictOn } from "./rendering/finish";
import { unrenderedIn } from "./rendering/unrendered";
import type { Inputs } from "../load/inputs";
import type { Cluster } from "../model/cluster";
import type { Images } from "../model/images";
import { nameOf } from "../model/object";

interface FirstStages {
  readonly cluster: Cluster;
  readonly images: Images;
  readonly operator: OperatorStep;
}

/** Each pool's config, and all that led to it. A pool with errors is missing. */
export type Configs = FirstStages & ControllerStep;

/** What the installer and upstream's operator do. */
function firstStages({ payload, cluster: given }: Inputs, findings: Findings): FirstStages {
  const { release, releaseImage, operatorVersion } = payload;
  const cluster = resolveCluster(given, release, findings);
  const images = resolveImages(payload, cluster.infrastructure.value, findings);
  return {
    cluster,
    images,
    operator: operatorStep({ cluster, images, release, releaseImage, operatorVersion, findings }),
  };
}

/** A render up to the end of what upstream's controller does. Every view of manifests rests on this. */
export function renderConfigs(inputs: Inputs, findings: Findings): Configs {
  const { payload, templates, options } = inputs;
  const first = firstStages(inputs, findings);
  return { ...first, ...controllerStep({ ...first, payload, templates, buildOnly: options.buildOnly }, findings) };
}

/** A render that has passed. Writing out its files is much of the work, and a snapshot needs none of them. */
export interface Render extends Verdict {
  readonly inputs: Inputs;
  /** Absent where only a part was asked for. */
  readonly configs?: Configs;
  readonly tree: () => Rendering;
}

export function render(inputs: Inputs, findings: Findings): Rendering {
  return runStages(inputs, findings).tree();
}

export function runStages(inputs: Inputs, findings: Findings): Render {
  const { release } = inputs.payload;
  const { operatorOnly, buildOnly, inject } = inputs.options;
  const passed = (results: () => Results, configs?: Configs): Render => {
    const verdict = verdictOn(inputs, findings);
    let tree: Rendering | undefined;
    return { ...verdict, inputs, configs, tree: () => (tree ??= finish(inputs, results(), verdict)) };
  };
  checkOptions(inputs, findings);
  if (operatorOnly) {
    const { cluster, operator } = firstStages(inputs, findings);
    return passed(() => ({ infrastructure: cluster.infrastructure.value, files: operator.files }));
  }

  const configs = renderConfigs(inputs, findings);
  const { cluster, operator, manifests, controllerConfig, components, rendered } = configs;
  const infrastructure = cluster.infrastructure.value;
  for (const { value, at } of components.filter(({ producer }) => inject && producer.usedStandIns)) {
    const message = `Cannot inject this render: ${nameOf(value)} holds stand-ins for the Node Tuning Operator's scripts.`;
    findings.error(
      "not-installable",
      at(),
      message,
      "Pass a newly extracted release or --tuning-assets, or drop --inject.",
    );
  }
  findings.stopOnErrors();

  // What upstream leaves to a running cluster.
  const builds = buildContexts({ ...configs, release, buildOnly, findings });
  if (buildOnly) return passed(() => ({ infrastructure, files: builds, components, rendered }));

  const poolNames = rendered.map(({ name }) => name);
  const files = (): Results["files"] => [
    ...operator.files,
    ...controllerFiles(controllerConfig, manifests, release),
    ...poolFiles(rendered, components, release),
    ...userDataFiles(poolNames, cluster, release),
    ...disruptionPolicyFiles(manifests),
    ...(inject ? injectedFiles(rendered) : []),
    ...builds,
  ];
  const unrendered = (): Results["unrendered"] => unrenderedIn(configs, inputs.cluster.wrapped);
  return passed(() => ({ infrastructure, files: files(), components, rendered, unrendered: unrendered() }), configs);
}

/** Flags that are each fine, but not together or not with these inputs. */
function checkOptions({ options, payload, cluster, templates }: Inputs, findings: Findings): void {
  for (const flag of ["inject", "buildOnly"] as const) {
    if (!options[flag] || !options.operatorOnly) continue;
    const message = `${flag === "inject" ? "--inject" : "--build-only"} needs the MachineConfigs, which --operator-only leaves out.`;
    findings.error("flag-invalid", undefined, message, "Drop one of the two.");
  }
  if (options.inject && options.buildOnly) {
    const message = "--inject writes to manifests/, which --build-only leaves out.";
    findings.error("flag-invalid", undefined, message, "Drop one of the two.");
  }
  if (options.inject && !templates && !options.operatorOnly) {
    const message = "Cannot inject a preview: the built-in templates lack the release's own scripts.";
    findings.error("not-installable", undefined, message, "Pass --release or --templates, or drop --inject.");
  }
  if (options.inject && options.redact) {
    const message = "Cannot inject a redacted render: digests stand in place of its secrets.";
    findings.error("not-installable", undefined, message, "Drop --redact or --inject.");
  }
  if (cluster.form === "config-map" && !payload.operatorVersion) {
    const message = "The operator's version was not given, and the release's controller refuses any but its own.";
    const fix = "Before you install from this output, pass --operator-version or --release.";
    findings.warning("operator-version-missing", undefined, message, fix);
  }
}
