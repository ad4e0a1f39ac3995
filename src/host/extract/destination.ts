// Puts a release folder in place whole, or not at all.
import { existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { refuse } from "../../model/diagnostics/findings";
import { systemCause } from "../../model/diagnostics/wording";
import { jsonOrUndefined } from "../../formats/go/json";
import { isMapping } from "../../formats/go/value";
import { RELEASE_FOLDER } from "../../load/release-folder";
import { makeFolders, moveAllOrNone } from "../write/file-system";
import { isFolder } from "../disk";

const WORK_PREFIX = ".mco-render-extract-";
/** release.json comes last, so a folder that has it is complete. */
const ENTRIES: readonly string[] = Object.values(RELEASE_FOLDER);

/** The subfolder of the work folder that becomes the release folder. */
export const RESULT = "result";

/** Runs `fill` on a work folder, then moves its RESULT to `destination`. The work folder goes in any case. */
export async function buildReleaseFolder<T>(destination: string, fill: (workFolder: string) => Promise<T>): Promise<T> {
  const target = resolve(destination);
  let workFolder: string | undefined;
  try {
    refuseUnlessReplaceable(destination);
    // On the destination's own file system, where a rename cannot stop half-way.
    workFolder = mkdtempSync(join(nearestExisting(target), WORK_PREFIX));
    const result = await fill(workFolder);
    refuseUnlessReplaceable(destination);
    moveIntoPlace(workFolder, target);
    return result;
  } catch (error) {
    return refuseDestination(destination, `Cannot write this folder: ${systemCause(error)}.`);
  } finally {
    if (workFolder) rmSync(workFolder, { recursive: true, force: true });
  }
}

function nearestExisting(path: string): string {
  return existsSync(path) ? path : nearestExisting(dirname(path));
}

function refuseDestination(destination: string, message: string): never {
  refuse(
    "extract-destination",
    { file: destination, name: "--to" },
    message,
    "Give --to a new or empty folder that you can write.",
  );
}

function refuseUnlessReplaceable(destination: string): void {
  if (!existsSync(destination)) return;
  if (!isFolder(destination)) refuseDestination(destination, "This is a file, not a folder.");
  const entries = readdirSync(destination).filter((name) => !name.startsWith(WORK_PREFIX));
  const stranger = isReleaseFolder(destination) ? entries.find((name) => !ENTRIES.includes(name)) : entries[0];
  if (stranger !== undefined) {
    refuseDestination(
      destination,
      `This folder holds ${JSON.stringify(stranger)}, which an earlier extract did not write.`,
    );
  }
}

function isReleaseFolder(folder: string): boolean {
  const path = join(folder, RELEASE_FOLDER.facts);
  const facts = existsSync(path) ? jsonOrUndefined(readFileSync(path, "utf8")) : undefined;
  return isMapping(facts) && typeof facts.formatVersion === "number" && typeof facts.releaseImage === "string";
}

function moveIntoPlace(workFolder: string, target: string): void {
  const result = join(workFolder, RESULT);
  if (!existsSync(target)) {
    makeFolders(dirname(target));
    return renameSync(result, target);
  }
  // The folder itself stays, since it may be a mount point or somebody's working directory.
  const earlier = mkdtempSync(join(workFolder, "earlier-"));
  const moves = [
    ...ENTRIES.toReversed()
      .map((name) => [join(target, name), join(earlier, name)] as const)
      .filter(([from]) => existsSync(from)),
    ...ENTRIES.map((name) => [join(result, name), join(target, name)] as const),
  ];
  moveAllOrNone(moves);
}
