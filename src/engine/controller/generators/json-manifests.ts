// YAML reaches upstream's decoders as compact JSON, but a JSON manifest reaches them as it was typed.
import { toJson } from "../../../formats/go/json";
import { isList, type Path, type Value } from "../../../formats/go/value";
import type { Manifest } from "../../../model/manifests";
import type { Findings } from "../../../model/diagnostics/findings";
import type { KubeletConfig } from "../../../model/node-settings";

/** The numbers in `value`, the part at `path`, that a JSON manifest spells as Go would not: 100.0 or 1e3. */
export function oddlySpeltNumbers(manifest: Manifest, path: Path, value: Value | undefined): Path[] {
  if (typeof value === "number") {
    const typed = manifest.isJson ? manifest.scalarText?.(path) : undefined;
    return typed === undefined || typed === toJson(value) ? [] : [path];
  }
  if (typeof value !== "object" || value === null) return [];
  const members = isList(value) ? [...value.entries()] : Object.entries(value);
  return members.flatMap(([step, member]) => oddlySpeltNumbers(manifest, [...path, step], member));
}

// protectKernelDefaults is the one setting that a KubeletConfig can turn off, though the merge passes over `false`.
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
