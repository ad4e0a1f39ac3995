// Which of a finding's places are files, for the CI systems that can point only at a file.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function filesIn(folder: string): string[] {
  try {
    const names = readdirSync(folder).filter((name) => /\.(ya?ml|json)$/i.test(name));
    return names.sort().map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** The first of `paths` that is a file, or a manifest directly in it. */
export function firstFileOf(paths: readonly string[]): string | undefined {
  return paths.flatMap((path) => [path, ...filesIn(path)]).find(isFile);
}
