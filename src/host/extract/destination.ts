// Puts a release folder in place whole, or not at all.
import { dirname, join, resolve } from "node:path";
import fs from "fs-extra";
import { refuse } from "../../model/diagnostics/findings";
import { jsonOrUndefined } from "../../formats/go/json";
import { isMapping } from "../../formats/go/value";
import { RELEASE_FOLDER } from "../../load/release-folder";
import {
  changeFolder,
  checkDestination,
  type Destination,
  firstMissing,
  moveAllOrNone,
  refuseWrite,
  swapMoves,
} from "../write/safe-write";
import { isWorkFolder } from "../write/work-folder";

const WORK_PREFIX = ".mco-render-extract-";
/** release.json comes last, so a folder that has it is complete. */
const ENTRIES: readonly string[] = Object.values(RELEASE_FOLDER);

/** The subfolder of the work folder that becomes the release folder. */
export const RESULT = "result";

/** Runs `fill` on a work folder, then moves its RESULT to `folder`. The work folder goes in any case. */
export async function buildReleaseFolder<T>(folder: string, fill: (workFolder: string) => Promise<T>): Promise<T> {
  checkDestination(folder, "--to");
  const destination: Destination = { folder, flag: "--to", failureCode: "extract-destination" };
  let downloads: string | undefined;
  try {
    refuseUnlessReplaceable(folder);
    // A download is too slow to hold the folder's lock. It stays on the same file system, where a move is a rename.
    const missing = firstMissing(resolve(folder));
    downloads = fs.mkdtempSync(join(missing === undefined ? resolve(folder) : dirname(missing), WORK_PREFIX));
    const [result, staged] = [await fill(downloads), join(downloads, RESULT)];
    changeFolder(destination, () => {
      refuseUnlessReplaceable(folder);
      const entriesIn = (parent: string): string[] => ENTRIES.filter((name) => fs.pathExistsSync(join(parent, name)));
      moveAllOrNone(swapMoves(folder, staged, entriesIn(folder).reverse(), entriesIn(staged)));
    });
    return result;
  } catch (error) {
    return refuseWrite(destination, error);
  } finally {
    if (downloads) fs.removeSync(downloads);
  }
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
  if (!fs.pathExistsSync(destination)) return;
  if (!fs.statSync(destination).isDirectory()) refuseDestination(destination, "This is a file, not a folder.");
  const entries = fs.readdirSync(destination).filter((name) => !name.startsWith(WORK_PREFIX) && !isWorkFolder(name));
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
  const facts = fs.pathExistsSync(path) ? jsonOrUndefined(fs.readFileSync(path, "utf8")) : undefined;
  return isMapping(facts) && typeof facts.formatVersion === "number" && typeof facts.releaseImage === "string";
}
