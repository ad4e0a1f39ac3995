// The end of every render: the verdict on its findings, redaction, and the report.
import { type Diagnostic, type Findings, Refusal } from "../../model/diagnostics/findings";
import { compareStrings } from "../../formats/go/strings";
import type { IgnitionConfig } from "../../formats/ignition/types";
import type { Infrastructure } from "../../model/cluster-config";
import type { Component } from "../../model/machine-config";
import { nameOf } from "../../model/object";
import {
  listed,
  type OutputFile,
  type PoolReport,
  type RenderReport,
  REPORT_FILE,
  REPORT_FORMAT_VERSION,
  type StoredUnrendered,
} from "../../model/report";
import { platformName } from "../../model/platform";
import type { RenderedPool } from "../controller/pools/rendered-pool";
import { secretMarksOf } from "../../model/secrets/marks";
import { redactFile } from "../../model/secrets/redact";
import { componentFiles, componentPaths, originOf, stored } from "./components";
import { digested, type Unrendered, withoutSecrets } from "./unrendered";
import type { Inputs } from "../../load/inputs";
import { isFirstLook } from "../../load/options";

export interface Rendering {
  /** The whole tree, the report included. */
  readonly files: readonly OutputFile[];
  readonly report: RenderReport;
  readonly warnings: readonly Diagnostic[];
}

export interface Results {
  readonly infrastructure: Infrastructure;
  readonly files: readonly OutputFile[];
  readonly components?: readonly Component[];
  readonly rendered?: readonly RenderedPool[];
  readonly unrendered?: readonly Unrendered[];
}

function poolReport({ name, config, inCluster, components }: RenderedPool): PoolReport {
  const ignition = config.spec?.config as IgnitionConfig | undefined;
  return {
    name,
    renderedConfig: nameOf(config),
    inCluster,
    files: ignition?.storage?.files?.length ?? 0,
    units: ignition?.systemd?.units?.length ?? 0,
    kernelArguments: config.spec?.kernelArguments?.length ?? 0,
    components: components.map(({ value }) => nameOf(value)),
  };
}

function unrenderedReport({ name, value, location, reboots, isSecondary }: Unrendered): StoredUnrendered {
  const flags = { ...(reboots === false && { reboots }), ...(isSecondary && { secondary: true }) };
  return { name, ...digested(value), source: stored(location), ...flags };
}

/** How far the result can be trusted to be upstream's, and why. */
function judgeFidelity(
  { options, templates, payload: { release } }: Inputs,
  { caveats }: Findings,
): Pick<RenderReport, "fidelity" | "fidelityReasons"> {
  if (isFirstLook(options)) {
    const standIns = options.rootCa ? "images" : "images and a stand-in root CA";
    const reason = `The built-in templates were used, with stand-in ${standIns}, so the names are not the cluster's.`;
    return {
      fidelity: "preview",
      fidelityReasons: [{ reason, fix: "Pass --release and --root-ca for the cluster's config." }],
    };
  }
  if (!templates && !options.operatorOnly) {
    const reason = "The built-in templates were used, so the rendered names are not the cluster's.";
    const fix = "Pass --release or --templates for the cluster's config.";
    return { fidelity: "preview", fidelityReasons: [{ reason, fix }] };
  }
  if (caveats.length > 0) return { fidelity: "approximate", fidelityReasons: caveats };
  const source = templates ? "The release's templates were used" : "Only the operator's step ran";
  const reason = `${source}, commit ${release.commit.slice(0, 9)} is known, and no input was made up.`;
  return { fidelity: "release", fidelityReasons: [{ reason }] };
}

export type Verdict = Pick<RenderReport, "fidelity" | "fidelityReasons"> & Pick<Rendering, "warnings">;

/** Refuses a render whose findings do not let it stand. */
export function verdictOn(inputs: Inputs, findings: Findings): Verdict {
  findings.stopOnErrors();
  const warnings = findings.diagnostics;
  if (inputs.options.strict && warnings.length > 0) {
    throw new Refusal(warnings.map((warning) => ({ ...warning, severity: "error" })));
  }
  return { ...judgeFidelity(inputs, findings), warnings };
}

export function finish(inputs: Inputs, results: Results, { warnings, ...fidelity }: Verdict): Rendering {
  const { options, payload } = inputs;
  const { infrastructure, components = [], rendered = [], unrendered } = results;
  const paths = componentPaths(options.buildOnly ? [] : rendered);
  const secrets = secretMarksOf(components.map(({ value }) => value));
  const files = [...results.files, ...componentFiles(paths, !inputs.templates)]
    .map((file) => (options.redact ? redactFile(file, secrets) : file))
    .sort((a, b) => compareStrings(a.path, b.path));
  const { version, minor, commit } = payload.release;
  const report: RenderReport = {
    formatVersion: REPORT_FORMAT_VERSION,
    release: { version, behaviour: minor, commit },
    platform: platformName(infrastructure),
    ...fidelity,
    redacted: options.redact === true,
    ...(secrets.length > 0 && { secrets }),
    pools: rendered.map(poolReport),
    diagnostics: warnings.map(({ location, ...rest }) => ({ ...rest, ...(location && stored(location)) })),
    origins: components.map((component) => originOf(component, paths.get(component))),
    ...(unrendered && { unrendered: withoutSecrets(unrendered, secrets).map(unrenderedReport) }),
    files: files.map(listed),
  };
  const reportFile = { path: REPORT_FILE, content: `${JSON.stringify(report, undefined, 2)}\n` };
  return { files: [...files, reportFile], report, warnings };
}
