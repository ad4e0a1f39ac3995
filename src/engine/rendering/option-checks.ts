import type { Findings } from "../../model/diagnostics/findings";
import type { Inputs } from "./inputs";

/** Flags that are each fine, but not together or not with these inputs. */
export function checkOptions({ options, payload, cluster, templates }: Inputs, findings: Findings): void {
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
