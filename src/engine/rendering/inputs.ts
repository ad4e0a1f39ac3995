import type { Findings } from "../../model/diagnostics/findings";
import { type ClusterInputs, readClusterInputs } from "../../load/cluster-inputs";
import type { RenderOptions } from "../../load/options";
import { type Payload, readPayload } from "../../load/payload";
import { checkStandardInput } from "../../load/standard-input";
import { readTemplateFolder, type TemplateFolder } from "../../load/template-folder";

/** Every file of a render, read and checked. */
export interface Inputs {
  readonly options: RenderOptions;
  readonly payload: Payload;
  readonly cluster: ClusterInputs;
  /** Absent for a preview. */
  readonly templates?: TemplateFolder;
}

/** A script passes an empty value for a flag that it has nothing for, and upstream takes that as no flag. */
function withoutEmpty(options: RenderOptions): RenderOptions {
  const all = { ...options, manifests: options.manifests?.filter(Boolean) };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== ""));
}

export function readInputs(given: RenderOptions, findings: Findings, readTemplates = readTemplateFolder): Inputs {
  const options = withoutEmpty(given);
  checkStandardInput([...Object.values(options).flat(), ...Object.values(options.pointerIgnition ?? {})]);
  const payload = findings.attempt(() => readPayload(options, findings));
  const cluster = findings.attempt(() => readClusterInputs(options, findings));
  const folder = options.operatorOnly ? undefined : (payload?.templates ?? options.templates);
  const templates = folder ? findings.attempt(() => readTemplates(folder)) : undefined;
  if (!payload || !cluster || (folder && !templates)) return findings.stop();
  return { options, payload, cluster, templates };
}
