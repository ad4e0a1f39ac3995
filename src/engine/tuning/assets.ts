// The operator's scripts and templates, or our stand-ins for them.
import { datumOf } from "../../formats/go/template/datum";
import { toByteString, toText } from "../../formats/go/template/byte-string";
import { Budget, TemplateError } from "../../formats/go/template/error";
import { fillTemplate } from "../../formats/go/template/evaluate";
import { parseTemplate } from "../../formats/go/template/parser";
import { map, string } from "../../formats/go/types";
import { refuse } from "../../model/diagnostics/findings";
import type { StringMap } from "../../model/object";
import type { TuningAssets } from "../../model/tuning";

export const RUNTIMES_ASSET = "configs/99-runtimes.conf";
export const GET_ASSETS =
  "Pass --release with a newly extracted folder, or --tuning-assets with /root/assets/performanceprofile of the Node Tuning Operator's image.";

const STAND_IN = "# A stand-in: the Node Tuning Operator's own file was not given.\n";

/** Each holds the settings that come from the profile. The two pinning files are exact. Any other is the comment alone. */
const STAND_INS: StringMap = {
  "configs/openshift-workload-pinning": '\n{\n  "management": {\n    "cpuset": "{{.ReservedCpus}}"\n  }\n}\n',
  "configs/99-workload-pinning.conf": `
[crio.runtime.workloads.management]
activation_annotation = "target.workload.openshift.io/management"
annotation_prefix = "resources.workload.openshift.io"
resources = { "cpushares" = 0, "cpuset" = "{{.ReservedCpus}}" }
`,
  [RUNTIMES_ASSET]: `${STAND_IN}[crio.runtime]
infra_ctr_cpuset = "{{.ReservedCpus}}"
{{with .SharedCpus}}shared_cpuset = "{{.}}"
{{end}}
[crio.runtime.runtimes.high-performance]
{{with .RuntimePath}}runtime_path = "{{.}}"
{{end}}{{with .ExecCPUAffinity}}exec_cpu_affinity = "{{.}}"
{{end}}`,
  "configs/99-default-rps-mask.conf": `${STAND_IN}net.core.rps_default_mask = {{.RPSMask}}\n`,
  "configs/openshift-workload-mixed-cpus": '{"shared_cpus": {"containers_limit": {{.ContainersLimit}}}}\n',
  "configs/01-use-ovs-slice.conf": `${STAND_IN}[Service]\nSlice={{.OvsSliceName}}\n`,
  "configs/ocp-tuned-one-shot.service": `${STAND_IN}[Service]\nType=oneshot\nExecStart=/usr/bin/true\n\n[Install]\nWantedBy=multi-user.target\n`,
};

/** The text of an asset: filled as a Go template if there are `variables`, and otherwise as it is. */
export function assetText(assets: TuningAssets | undefined, path: string, variables?: StringMap): string {
  const given = assets?.files.get(path);
  if (assets && !given) {
    refuse("tuning-assets-invalid", assets.location, `The Node Tuning Operator's ${path} is missing.`, GET_ASSETS);
  }
  // The operator's image has no CRLF, so any are from a checkout on Windows.
  const text = given?.text.replaceAll("\r\n", "\n") ?? STAND_INS[path] ?? STAND_IN;
  if (!variables) return text;
  try {
    const data = datumOf(map(string), variables);
    const environment = { data, functions: new Map(), embedded: [], budget: new Budget() };
    return toText(fillTemplate(parseTemplate(toByteString(text)), environment).output);
  } catch (error) {
    if (!given || !(error instanceof TemplateError)) throw error;
    const line = toByteString(text).slice(0, error.offset).split("\n").length;
    const message = `The template cannot be filled: ${error.message}.`;
    return refuse("tuning-assets-invalid", { ...given.location, line }, message, GET_ASSETS);
  }
}

/** The variables that a template's actions read. */
export function variablesIn(assets: TuningAssets | undefined, path: string): string[] {
  const actions = assets?.files.get(path)?.text.match(/\{\{[^{}]*\}\}/g) ?? [];
  return actions.filter((action) => !action.includes("/*")).flatMap((action) => action.match(/(?<=\.)[A-Z]\w+/g) ?? []);
}
