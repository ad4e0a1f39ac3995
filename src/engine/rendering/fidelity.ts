import type { Findings } from "../../model/diagnostics/findings";
import type { RenderReport } from "../../model/report";
import type { Inputs } from "./inputs";

/** How far the result can be trusted to be upstream's, and why. */
export function judgeFidelity(
  { options, templates, payload: { release } }: Inputs,
  { caveats }: Findings,
): Pick<RenderReport, "fidelity" | "fidelityReasons"> {
  if (!templates && !options.operatorOnly) {
    const reason = "The built-in templates were used, so the rendered names are not the cluster's.";
    const fix = "Pass --release or --templates to get upstream's bytes.";
    return { fidelity: "preview", fidelityReasons: [{ reason, fix }] };
  }
  if (caveats.length > 0) return { fidelity: "approximate", fidelityReasons: caveats };
  const source = templates ? "The release's templates were used" : "Only the operator's step ran";
  const reason = `${source}, commit ${release.commit.slice(0, 9)} is known, and no input was made up.`;
  return { fidelity: "release", fidelityReasons: [{ reason }] };
}
