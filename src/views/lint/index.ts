// `lint`: the stages of a render that judge manifests, around stand-ins for all else. Nothing is written.
import { operatorStep } from "../../engine/operator/operator-step";
import { type Diagnostic, Findings, refuse } from "../../model/diagnostics/findings";
import { compareStrings } from "../../formats/go/strings";
import { resolveImages } from "../../engine/operator/images";
import { type Payload, readPayload } from "../../load/payload";
import { checkStandardInput } from "../../load/snapshot";
import type { TemplateFolder } from "../../load/template-folder";
import { readReleaseTemplates } from "../../load/release-folder";
import { takeSnapshot } from "../../host/disk";
import { type LintInputs, readLintInputs } from "./read";
import { type LintOptions, type LintResult, lintResult } from "./result";
import { STAND_IN_IMAGES, standInCluster, standInPayload } from "./stand-ins";
import { waivedIn } from "./waivers";
import { validateMachineConfig } from "../../engine/controller/pools/validate";
import { givenComponents } from "../../engine/rendering/components";
import { controllerStep } from "../../engine/controller/bootstrap";

interface Target {
  readonly payload: Payload;
  /** Present with a release folder, whose images are real too. */
  readonly templates?: TemplateFolder;
}

/** Checks manifests: files, folders, or `-` for standard input. Throws a `Refusal` only if it cannot check them. */
export function lintPaths(paths: readonly string[], options: LintOptions = {}): LintResult {
  return lint(paths, options).result;
}

/** The result, and its diagnostics with the lines that they quote. */
export function lint(
  paths: readonly string[],
  options: LintOptions,
): { result: LintResult; diagnostics: Diagnostic[] } {
  if (paths.length === 0) refuse("flag-missing", undefined, "There is nothing to lint.", "Name a file or a folder.");
  checkStandardInput(paths);
  const findings = new Findings(options.disable);
  const inputs = readLintInputs(paths, findings);
  const target = options.release
    ? readRelease(options)
    : { payload: standInPayload(options.payloadVersion, inputs.manifests, findings) };
  findings.attempt(() => renderStandIn(inputs, target, findings));

  // Here an error can be switched off too: what an install refuses may be fine on a running cluster.
  const isWaived = waivedIn(inputs.manifests, findings);
  findings.drop(
    (found) => found.code === "not-known-offline" || findings.disabled.includes(found.code) || isWaived(found),
  );
  const diagnostics = findings.diagnostics
    .map((found): Diagnostic => (options.strict ? { ...found, severity: "error" } : found))
    .sort(byPlace);
  return { result: lintResult(diagnostics, target.payload.release, inputs.manifests.length), diagnostics };
}

/** A fault in the release folder is no finding about the manifests. */
function readRelease({ release, payloadVersion }: LintOptions): Target {
  const own = new Findings();
  const payload = own.guard(() => readPayload({ release, payloadVersion }, takeSnapshot(), own));
  own.stopOnErrors();
  return { payload, templates: readReleaseTemplates({ path: release ?? "", snapshot: takeSnapshot() }) };
}

function renderStandIn(inputs: LintInputs, { payload, templates }: Target, findings: Findings): void {
  const { release, releaseImage } = payload;
  const cluster = standInCluster(inputs, release, findings);
  const images = templates ? resolveImages(payload, cluster.infrastructure.value, findings) : STAND_IN_IMAGES;
  const operator = operatorStep({ cluster, images, release, releaseImage, findings });
  // A render leaves alone what no pool selects, but the pool may be in manifests that we were not shown.
  for (const component of givenComponents(cluster.manifests)) validateMachineConfig(component, release, findings);
  controllerStep({ payload, cluster, images, operator, templates }, findings);
}

function byPlace({ location: a }: Diagnostic, { location: b }: Diagnostic): number {
  return compareStrings(a?.file ?? "", b?.file ?? "") || (a?.line ?? 0) - (b?.line ?? 0);
}
