import { refuse } from "../model/diagnostics/findings";

/** The second reader would find it empty, and blame the input. */
export function checkStandardInput(paths: readonly unknown[]): void {
  if (paths.filter((path) => path === "-").length < 2) return;
  const fix = 'Keep one "-", and name files for the others.';
  refuse("flag-invalid", undefined, "Standard input is named twice, but can be read only once.", fix);
}
