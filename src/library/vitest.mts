// `import "mco-render/vitest"` adds the matcher `toMatchGoldenFolder`.
import { dirname, resolve } from "node:path";
import { expect } from "vitest";
import { checkTree, formatTreeDifference } from "../views/diff/check-tree";
import { isFolder, plainFilesOf } from "../host/disk";
import { writeTree } from "../host/write/write-tree";
import type { Rendering } from "../engine/rendering/finish";

declare module "vitest" {
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- the parameter must be declared as vitest has it
  interface Matchers<T = any> {
    /** Compares the result of `render` with a folder, whose path is relative to the test file. */
    toMatchGoldenFolder: (folder: string) => T;
  }
}

expect.extend({
  toMatchGoldenFolder(received: Partial<Rendering> | undefined, folder: string) {
    const files = received?.files;
    if (!files || !received.report) throw new TypeError("toMatchGoldenFolder takes the result of render().");
    const destination = resolve(dirname(this.testPath ?? "."), folder);

    // As with snapshots: `vitest -u` rewrites the folder, and outside CI a missing one is written.
    const update = this.isNot ? "none" : this.snapshotState.snapshotUpdateState;
    if (update === "all" || (update === "new" && !isFolder(destination))) writeTree(destination, files);

    const difference = checkTree(destination, files, plainFilesOf(destination));
    return {
      pass: difference === undefined,
      message: () =>
        difference
          ? `The render differs from ${folder}. To accept it, run vitest with -u.\n\n${formatTreeDifference(difference)}`
          : `The render is the same as ${folder}.`,
    };
  },
});
