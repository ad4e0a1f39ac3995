// protectKernelDefaults is the one setting that a KubeletConfig can turn off, though the merge passes over `false`.
import type { Findings } from "../../../../model/diagnostics/findings";
import { toJson } from "../../../../formats/go/json";
import type { KubeletConfig } from "../../../../model/node-settings";
import type { Manifest } from "../../../../model/manifests";

const PROTECTION_OFF = '"protectKernelDefaults":false';
const PROTECTION_OFF_AS_TYPED = /"protectKernelDefaults"\s*:\s*false/g;

/** Upstream's generateKubeletIgnFiles searches the raw JSON for it, so a space in a JSON manifest hides it. */
export function turnsOffKernelProtection(source: Manifest<KubeletConfig>, findings: Findings): boolean {
  if (!toJson(source.value.spec?.kubeletConfig ?? null).includes(PROTECTION_OFF)) return false;
  if (!source.isJson) return true;
  const spellings = new Set<string>(source.jsonText?.match(PROTECTION_OFF_AS_TYPED));
  if (spellings.has(PROTECTION_OFF) && spellings.size > 1) {
    findings.approximate(
      `${source.fileName} spaces "protectKernelDefaults": false in two ways, and only one of them takes effect.`,
      "Write it as YAML, or give each KubeletConfig a file of its own.",
    );
  }
  return spellings.has(PROTECTION_OFF);
}
