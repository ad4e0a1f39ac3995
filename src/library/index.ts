// The package's entry point. Programs depend on all that it exports, so nothing here may be removed or changed.
import { type Diagnostic, Findings, refuse } from "../model/diagnostics/findings";
import type { RenderOptions as InputOptions } from "../load/options";
import { type DiffOptions, type DiffResult as Differences, diffSources } from "../views/diff";
import type { LintOptions, LintResult } from "../views/lint/result";
import { writeTree } from "../host/write/write-tree";
import type { Rendering } from "../engine/rendering/finish";
import { readInputs } from "../engine/rendering/inputs";
import { lintPaths } from "../views/lint";
import { render as renderInputs } from "../engine/render";
import { keptTemplateFolder } from "./templates";

export { type Diagnostic, Refusal } from "../model/diagnostics/findings";
export type { Action, Change, DiffOptions, PoolDiff } from "../views/diff";
export type { LintOptions, LintResult } from "../views/lint/result";
export type { OutputFile } from "../model/output-file";
export type { Fidelity, RenderReport } from "../model/report";
export type { Rendering } from "../engine/rendering/finish";

export interface RenderOptions extends Omit<InputOptions, "imageFlags"> {
  /** Where to write the files. Default: nowhere. */
  readonly destDir?: string;
}

export interface DiffResult extends Differences {
  readonly warnings: readonly Diagnostic[];
}

/** Untyped callers may pass one string, whose characters would each be read as a path, and `-` as standard input. */
function requireLists(lists: Readonly<Record<string, unknown>>): void {
  for (const [name, list] of Object.entries(lists)) {
    if (list === undefined || Array.isArray(list)) continue;
    refuse("flag-invalid", undefined, `${name} must be a list.`, "Put it in square brackets.");
  }
}

/** Does what `mco-render render` does. Throws a `Refusal` where the command exits with status 2. */
export function render(options: RenderOptions): Rendering {
  requireLists({ manifests: options.manifests, disable: options.disable });
  const findings = new Findings(options.disable);
  const rendering = findings.guard(() => renderInputs(readInputs(options, findings, keptTemplateFolder), findings));
  if (!options.destDir) return rendering;
  return {
    ...rendering,
    warnings: [...rendering.warnings, ...findings.enabled(writeTree(options.destDir, rendering.files))],
  };
}

/** Does what `mco-render diff` does, for two paths or for one must-gather. Throws a `Refusal` if it cannot. */
export function diff(before: string, after?: string, options: DiffOptions = {}): DiffResult {
  const findings = new Findings();
  return { ...diffSources(before, after, options, findings), warnings: findings.diagnostics };
}

/** Does what `mco-render lint` does. Findings are in the result; it throws a `Refusal` only if it cannot check. */
export function lint(paths: readonly string[], options: LintOptions = {}): LintResult {
  requireLists({ paths, disable: options.disable });
  return lintPaths(paths, options);
}
