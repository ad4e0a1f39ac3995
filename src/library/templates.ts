// Keeps a release's templates between renders, so that a fleet parses them once.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { readTemplateFolder, type TemplateFolder } from "../load/template-folder";

/** More than the releases that one fleet runs. */
const FOLDERS_KEPT = 16;

const kept = new Map<string, { readonly state: string; readonly templates: TemplateFolder }>();

/** Changes when any file does. Undefined if the folder cannot be listed, which reading it will explain. */
function stateOf(root: string): string | undefined {
  try {
    const paths = readdirSync(root, { recursive: true, encoding: "utf8" });
    return JSON.stringify(
      paths.map((path) => {
        const { ino, size, ctimeMs } = statSync(join(root, path), { throwIfNoEntry: false }) ?? {};
        return [path, ino, size, ctimeMs];
      }),
    );
  } catch {
    return undefined;
  }
}

export function keptTemplateFolder(root: string): TemplateFolder {
  const state = stateOf(root);
  const earlier = kept.get(root);
  if (earlier && earlier.state === state) return earlier.templates;
  const templates = readTemplateFolder(root);
  if (kept.size >= FOLDERS_KEPT) kept.clear();
  if (state !== undefined) kept.set(root, { state, templates });
  return templates;
}
