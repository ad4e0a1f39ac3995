// `import "mco-render/vitest"` adds the matchers `toMatchGoldenFolder` and `toMatchGoldenSnapshot`.
import { dirname, resolve } from "node:path";
import { expect } from "vitest";
import { checkTree, formatTreeDifference, type TreeDifference } from "../views/diff/check-tree";
import { isFolder, plainFilesOf } from "../host/disk";
import { writeTree } from "../host/write/write-tree";
import { storedSnapshot, unrecorded, writeSnapshot } from "../host/golden";
import { checkSnapshot } from "../views/snapshot/check";
import type { Source } from "../load/source";
import { printable } from "../model/diagnostics/wording";
import type { RenderResult } from "./index";

declare module "vitest" {
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- the parameter must be declared as vitest has it
  interface Matchers<T = any> {
    /** Compares the result of `render` with a folder, whose path is relative to the test file. */
    toMatchGoldenFolder: (folder: string) => T;
    /** The same with a snapshot file. */
    toMatchGoldenSnapshot: (file: string) => T;
  }
}

function outcome(difference: TreeDifference | undefined, path: string): { pass: boolean; message: () => string } {
  return {
    pass: difference === undefined,
    message: () =>
      difference
        ? `The render differs from ${path}. To accept it, run vitest with -u.\n\n${formatTreeDifference(difference)}`
        : `The render is the same as ${path}.`,
  };
}

/** A matcher can only pass or fail, so what an older golden file lacks goes to the console. */
function warnOfUnrecorded({ unrendered = [] }: RenderResult["report"], stored?: Source, folder?: string): void {
  const objects = unrendered.map(({ name, source, secondary }) => ({
    name,
    location: { ...source, name: source.file },
    isSecondary: secondary,
  }));
  for (const { location, message, fix } of unrecorded(stored, folder, () => objects))
    console.warn(printable(`${location?.file}:${location?.line}: ${message} ${fix}`));
}

expect.extend({
  toMatchGoldenFolder(received: Partial<RenderResult> | undefined, folder: string) {
    const files = received?.files;
    if (!files || !received.report) throw new TypeError("toMatchGoldenFolder takes the result of render().");
    const destination = resolve(dirname(this.testPath ?? "."), folder);

    // As with snapshots: `vitest -u` rewrites the folder, and outside CI a missing one is written.
    const update = this.isNot ? "none" : this.snapshotState.snapshotUpdateState;
    if (update === "all" || (update === "new" && !isFolder(destination))) writeTree(destination, files);

    warnOfUnrecorded(received.report, undefined, destination);
    return outcome(checkTree(destination, files, plainFilesOf(destination)), folder);
  },

  toMatchGoldenSnapshot(received: Partial<RenderResult> | undefined, file: string) {
    const { snapshot, report } = received ?? {};
    if (!snapshot || !report) throw new TypeError("toMatchGoldenSnapshot takes the result of render(), not a copy.");
    const path = resolve(dirname(this.testPath ?? "."), file);
    const update = this.isNot ? "none" : this.snapshotState.snapshotUpdateState;
    if (update === "all" || (update === "new" && !storedSnapshot(path))) writeSnapshot(path, snapshot);
    const stored = storedSnapshot(path);
    warnOfUnrecorded(report, stored);
    return outcome(checkSnapshot(file, stored, snapshot, report.release.behaviour), file);
  },
});
