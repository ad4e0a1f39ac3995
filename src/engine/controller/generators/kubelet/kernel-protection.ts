// protectKernelDefaults is the one setting that a KubeletConfig can turn off, though the merge passes over `false`.
import type { Findings } from "../../../../model/diagnostics/findings";
import { toJson } from "../../../../formats/go/json";
import type { KubeletConfig } from "../../../../model/node-settings";
import type { Manifest } from "../../../../model/manifests";

const KEY = '"protectKernelDefaults":';

/** Upstream's generateKubeletIgnFiles searches the raw JSON for it, so a space in a JSON manifest hides it. */
export function turnsOffKernelProtection(source: Manifest<KubeletConfig>, findings: Findings): boolean {
  if (!toJson(source.value.spec?.kubeletConfig ?? null).includes(`${KEY}false`)) return false;
  if (!source.isJson) return true;

  const { excerpt = "", column = 1 } = source.at("spec", "kubeletConfig", "protectKernelDefaults");
  const isShown = excerpt.startsWith("false", column - 1);
  // The end of a long line is not kept, so its first key stands in for this one.
  const isCompact = isShown ? excerpt.slice(0, column - 1).endsWith(KEY) : /^[^:]*":\S/.test(excerpt);
  if (!isShown) {
    findings.approximate(
      `Whether protectKernelDefaults in ${source.fileName} takes effect depends on how its JSON is spaced.`,
      "Write this KubeletConfig as YAML.",
    );
  }
  return isCompact;
}
