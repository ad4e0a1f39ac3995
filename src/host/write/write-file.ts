import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { refuse } from "../../model/diagnostics/findings";
import { named } from "../../model/diagnostics/location";
import { systemCause } from "../../model/diagnostics/wording";
import type { OutputFile } from "../../model/report";
import { makeFolders } from "./file-system";
import { modeOf } from "./plan";
import { withWorkFolder } from "./work-folder";

/**
 * Replaces one file of a folder whole or not at all, while no other run writes there.
 * `update` gets the file's present text, if it exists. `obsolete` names files that the new one supersedes.
 */
export function replaceFile(
  folder: string,
  file: Omit<OutputFile, "content">,
  update: (earlier: string | undefined) => string,
  obsolete: readonly string[],
): void {
  const target = join(folder, file.path);
  try {
    makeFolders(folder);
    withWorkFolder(folder, (work) => {
      const content = update(existsSync(target) ? readFileSync(target, "utf8") : undefined);
      writeFileSync(join(work, "new"), content, { mode: modeOf({ ...file, content }) });
      renameSync(join(work, "new"), target);
      for (const name of obsolete) rmSync(join(folder, name), { force: true });
    });
  } catch (error) {
    refuse(
      "write-failed",
      named(target),
      `Cannot write this file: ${systemCause(error)}.`,
      "Mend that, and run again.",
    );
  }
}
