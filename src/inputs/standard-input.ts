import { refuse } from "../diagnostics/findings";
import type { RenderOptions } from "./options";

/** The second reader would find it empty, and blame the input. */
export function checkStandardInput({ pointerIgnition = {}, ...options }: RenderOptions): void {
  const readers = [...Object.values(options).flat(), ...Object.values(pointerIgnition)].filter((path) => path === "-");
  if (readers.length < 2) return;
  const fix = 'Keep one "-", and name files for the others.';
  refuse("flag-invalid", undefined, "Standard input is named twice, but can be read only once.", fix);
}
