// All that a render reads, from files to checked values.
import type { Findings } from "../model/diagnostics/findings";
import { checkTemplates } from "../releases/identify";
import { type ClusterInputs, readClusterInputs } from "./cluster-inputs";
import type { RenderOptions } from "./options";
import { type Payload, readPayload, releasePlace } from "./payload";
import { readReleaseTemplates } from "./release-folder";
import { checkStandardInput, type FileCache } from "./file-cache";
import { readTemplateFolder, type TemplateFolder } from "./template-folder";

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

export function loadInputs(given: RenderOptions, fileCache: FileCache, findings: Findings): Inputs {
  const options = withoutEmpty(given);
  checkStandardInput([...Object.values(options).flat(), ...Object.values(options.pointerIgnition ?? {})]);
  const payload = findings.attempt(() => readPayload(options, fileCache, findings));
  const cluster = findings.attempt(() => readClusterInputs(options, fileCache, findings));
  const templates = findings.attempt(() => {
    const release = payload && releasePlace(options, fileCache);
    if (options.operatorOnly) return {};
    if (options.templates) return { templates: readTemplateFolder(options.templates, fileCache) };
    return { templates: release && readReleaseTemplates(release) };
  });
  if (!payload || !cluster || !templates) return findings.stop();
  if (templates.templates && !payload.templatesAreTrusted)
    checkTemplates(templates.templates.everyFile, payload.release, findings);
  return { options, payload, cluster, ...templates };
}
