import type { Findings } from "../diagnostics/findings";
import { type ClusterInputs, readClusterInputs } from "../inputs/cluster-inputs";
import type { RenderOptions } from "../inputs/options";
import { type Payload, readPayload } from "../inputs/payload";
import { checkStandardInput } from "../inputs/standard-input";
import { readTemplateFolder, type TemplateFolder } from "../inputs/template-folder";

/** Every file of a render, read and checked. */
export interface Inputs {
  readonly options: RenderOptions;
  readonly payload: Payload;
  readonly cluster: ClusterInputs;
  /** Absent for a preview. */
  readonly templates?: TemplateFolder;
}

export function readInputs(options: RenderOptions, findings: Findings, readTemplates = readTemplateFolder): Inputs {
  checkStandardInput(options);
  const payload = findings.attempt(() => readPayload(options, findings));
  const cluster = findings.attempt(() => readClusterInputs(options, findings));
  const folder = options.operatorOnly ? undefined : (payload?.templates ?? options.templates);
  const templates = folder ? findings.attempt(() => readTemplates(folder)) : undefined;
  if (!payload || !cluster || (folder && !templates)) return findings.stop();
  return { options, payload, cluster, templates };
}
