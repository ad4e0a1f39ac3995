// A manifest can switch codes off for itself, with an annotation. Unlike a comment, that survives kustomize and JSON.
import { type Diagnostic, type Findings, splitCodes, unknownCodes } from "../../model/diagnostics/findings";
import type { Manifest } from "../../model/manifests";

const ANNOTATION = "mco-render/disable";

function codesOf({ value, producer }: Manifest): string[] {
  const text: unknown = value.metadata?.annotations?.[ANNOTATION];
  return typeof text === "string" && !producer ? splitCodes([text]) : [];
}

/** Tells whether a finding lies in a manifest that lists its code. Warns of what is listed and is no code. */
export function waivedIn(manifests: readonly Manifest[], findings: Findings): (diagnostic: Diagnostic) => boolean {
  const waiving = manifests.filter((manifest) => codesOf(manifest).length > 0);
  for (const manifest of waiving) {
    for (const { message, fix } of unknownCodes(codesOf(manifest))) {
      findings.warning("invalid-value", manifest.at("metadata", "annotations", ANNOTATION), message, fix);
    }
  }
  const fileNames = new Set(waiving.map(({ fileName }) => fileName));
  const byFile = new Map<string, { line: number; codes: string[] }[]>();
  for (const manifest of manifests.filter(({ fileName, producer }) => fileNames.has(fileName) && !producer)) {
    const { file, line = 0 } = manifest.at();
    if (!byFile.has(file)) byFile.set(file, []);
    byFile.get(file)?.push({ line, codes: codesOf(manifest) });
  }
  return ({ code, location }) => {
    const around = location && byFile.get(location.file)?.findLast(({ line }) => line <= (location.line ?? 0));
    return around?.codes.includes(code) ?? false;
  };
}
