import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licence of each package that went into a bundle, which must travel with it. */
export function licencesOf(root: string, inputs: readonly string[]): string {
  const folders = inputs.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  const texts = [...new Set(folders)].sort().flatMap((folder) =>
    readdirSync(join(root, folder))
      .filter((file) => /^licen[cs]e/i.test(file))
      .map((file) => `${folder.replace(/^.*node_modules\//, "")}\n\n${readFileSync(join(root, folder, file), "utf8")}`),
  );
  return texts.join(`\n${"-".repeat(80)}\n`);
}
