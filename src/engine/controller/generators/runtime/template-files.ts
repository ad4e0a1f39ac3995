// The three files that the runtime generators take from the node templates.
import { refuse } from "../../../../model/diagnostics/findings";
import { named } from "../../../../model/diagnostics/location";
import { decodeToml, TomlProblem } from "../../../../formats/go/toml";
import type { StructType } from "../../../../formats/go/types";
import type { Mapping } from "../../../../formats/go/value";
import type { NodeTemplates } from "../context";

export const STORAGE_CONF = "/etc/containers/storage.conf";
export const REGISTRIES_CONF = "/etc/containers/registries.conf";
export const POLICY_JSON = "/etc/containers/policy.json";

export interface TemplateFiles {
  readonly storage: Buffer;
  readonly registries: Buffer;
  readonly policy: Buffer;
}

/** Why a template's file cannot be used. */
export class TemplateProblem {
  readonly message: string;
  readonly fix = "Pass the whole of /etc/mcc/templates from the release's machine-config-operator image, unchanged.";

  constructor(path: string, cause: string) {
    this.message = `The templates' ${path} ${cause}.`;
  }

  refuse(): never {
    return refuse("runtime-template-unusable", named("--templates"), this.message, this.fix);
  }
}

/** generateOriginalContainerRuntimeConfigs wants all three, whether or not anything changes them. */
export function templateFiles(templates: Pick<NodeTemplates, "file">, pool: string): TemplateFiles {
  const file = (path: string): Buffer => templates.file(pool, path) ?? new TemplateProblem(path, "is missing").refuse();
  return { storage: file(STORAGE_CONF), registries: file(REGISTRIES_CONF), policy: file(POLICY_JSON) };
}

export function readTomlTemplate(path: string, type: StructType, template: Buffer): Mapping | TemplateProblem {
  try {
    return decodeToml(type, template.toString());
  } catch (error) {
    if (!(error instanceof TomlProblem)) throw error;
    return new TemplateProblem(path, `cannot be read: ${error.message}`);
  }
}
