// Writes a node's files under a folder. It replaces nothing, and follows no link that it finds there.
import { dirname, join } from "node:path";
import fs from "fs-extra";
import { refuse } from "../../model/diagnostics/findings";
import { named } from "../../model/diagnostics/location";
import type { Placed } from "../../views/show/entries";
import { changeFolder, checkDestination, moveAllOrNone, Survey, swapMoves } from "./safe-write";

/** Refuses if something else is in the entry's place. */
function isThere(survey: Survey, placed: Placed): boolean {
  const conflict = (path: string, message: string): never =>
    refuse("output-conflict", named(join(survey.root, path)), message, "Move it, or give --root an empty folder.");
  const obstacle = survey.obstacleTo(placed.path);
  if (obstacle !== undefined) conflict(obstacle, "A folder belongs here, and links are not followed.");
  const found = survey.stat(placed.path);
  if (!found) return false;
  const isSame =
    placed.kind === "file"
      ? survey.holds(placed.path, placed.bytes)
      : placed.kind === "link"
        ? found.isSymbolicLink() && fs.readlinkSync(join(survey.root, placed.path)) === placed.target
        : found.isDirectory();
  return isSame || conflict(placed.path, "Something else is here already, and nothing is overwritten.");
}

function stage(work: string, entries: readonly Placed[]): void {
  // Every folder comes first: where letter case is ignored, one of our own links could otherwise be written through.
  for (const { kind, path } of entries) fs.ensureDirSync(join(work, kind === "directory" ? path : dirname(path)));
  for (const placed of entries) {
    const path = join(work, placed.path);
    if (placed.kind === "file") fs.writeFileSync(path, placed.bytes, { flag: "wx", mode: placed.mode });
    if (placed.kind === "link") fs.symlinkSync(placed.target, path);
    else fs.chmodSync(path, placed.mode);
  }
}

export function writeRoot(root: string, layout: readonly Placed[]): void {
  checkDestination(root, "--root");
  // The config's own modes may be wide open, so a new root is its owner's alone.
  changeFolder({ folder: root, flag: "--root", mode: 0o700 }, (work) => {
    const survey = new Survey(root);
    const missing = layout.filter((placed) => !isThere(survey, placed));
    stage(work, missing);
    moveAllOrNone(swapMoves(root, work, [], survey.firstNewSteps(missing)));
  });
}
