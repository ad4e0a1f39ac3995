import type { Findings } from "../diagnostics/findings";
import { type ClusterInputs, readClusterInputs } from "../inputs/cluster-inputs";
import type { RenderOptions } from "../inputs/options";
import { type Payload, readPayload } from "../inputs/payload";
import { readTemplateFolder, type TemplateFolder } from "../inputs/template-folder";

/** Every file of a render, read and checked. */
export interface Inputs {
  readonly options: RenderOptions;
  readonly payload: Payload;
  readonly cluster: ClusterInputs;
  /** Absent for a preview. */
  readonly templates?: TemplateFolder;
}

export function readInputs(options: RenderOptions, findings: Findings): Inputs {
  const payload = findings.attempt(() => readPayload(options, findings));
  const cluster = findings.attempt(() => readClusterInputs(options, findings));
  if (!payload || !cluster) return findings.stop();
  const folder = options.operatorOnly ? undefined : payload.templates;
  const templates = folder === undefined ? undefined : readTemplateFolder(folder);
  return { options, payload, cluster, templates };
}
