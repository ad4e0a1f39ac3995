// What `lint -o json` prints. Programs read it: add fields, but never change or remove one within a format version.
import type { Diagnostic } from "../../model/diagnostics/findings";
import type { StoredDiagnostic } from "../../model/report";
import type { Release } from "../../releases/release";

export interface LintResult {
  readonly formatVersion: 1;
  /** There is no error and no warning. */
  readonly ok: boolean;
  readonly release: {
    readonly version: string;
    /** The minor release whose rules were used. */
    readonly behaviour: string;
  };
  /** How many manifests were read. */
  readonly manifests: number;
  /** By file and line. `file` is the path as it was given. */
  readonly diagnostics: readonly StoredDiagnostic[];
}

export function lintResult(diagnostics: readonly Diagnostic[], release: Release, manifests: number): LintResult {
  return {
    formatVersion: 1,
    ok: diagnostics.every(({ severity }) => severity === "note"),
    release: { version: release.version, behaviour: release.minor },
    manifests,
    diagnostics: diagnostics.map(({ severity, code, message, fix, location }) => ({
      severity,
      code,
      message,
      fix,
      ...(location && { file: location.file }),
      ...(location?.line && { line: location.line, column: location.column }),
    })),
  };
}
