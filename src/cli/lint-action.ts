import { counted } from "../model/diagnostics/wording";
import type { LintResult } from "../views/lint/result";
import { takeSnapshot } from "../host/disk";
import { lint, type LintOptions } from "../views/lint";
import { printJson } from "./flags";
import { githubAnnotations, sarifLog } from "./lint-formats";
import { printDiagnostics } from "./print-diagnostics";
import type { Terminal } from "./terminal";

export interface LintFlags extends LintOptions {
  readonly output: "text" | "json" | "sarif" | "github";
}

/** Empty when there is nothing to say, as a clean run is silent. */
function summary({ diagnostics, manifests, release }: LintResult): string {
  const counts = ["error", "warning", "note"].flatMap((severity) => {
    const { length } = diagnostics.filter((diagnostic) => diagnostic.severity === severity);
    return length > 0 ? [counted(length, severity)] : [];
  });
  if (counts.length === 0) return "";
  return `\n${counts.join(", ")} in ${counted(manifests, "manifest")}, for release ${release.behaviour}.\n`;
}

export function runLint(paths: readonly string[], flags: LintFlags, terminal: Terminal): void {
  const { result, diagnostics } = lint(paths, flags, takeSnapshot());
  // GitHub finds a file by its path in the repository, whichever folder the step runs in.
  const root = process.env.GITHUB_WORKSPACE || process.cwd();
  if (flags.output === "json") printJson(terminal, result);
  else if (flags.output === "sarif") printJson(terminal, sarifLog(result, root, paths));
  else if (flags.output === "github") terminal.out.write(githubAnnotations(result, root));
  else {
    printDiagnostics(terminal.out, diagnostics);
    terminal.out.write(summary(result));
  }
  if (!result.ok) terminal.answerNo();
}
