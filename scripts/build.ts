// Writes dist/: the command and the library as bundles, which start faster than a tree of modules.
import { isAscii } from "node:buffer";
import { createRequire } from "node:module";
import { join } from "node:path";
import fs from "fs-extra";
import { build, type BuildOptions } from "esbuild";
import { LAUNCHED, ROOT, SHARED, TINYPOOL } from "./bundle";
import { removeBytecode, saveBytecode } from "./bytecode";
import { licencesOf } from "./licences";

/** vitest can only be imported, and the CommonJS packages in the bundle need a `require`. */
const MATCHER = {
  ...SHARED,
  entryPoints: ["src/library/vitest.mts"],
  external: ["vitest"],
  format: "esm",
  outExtension: { ".js": ".mjs" },
  banner: { js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);' },
} satisfies BuildOptions;

/** What a fleet's threads run: our task, then tinypool's loop that waits for work. */
const THREAD = {
  ...SHARED,
  stdin: {
    contents: `import "./src/host/fleet/thread"; import ${JSON.stringify(join(TINYPOOL, "entry/worker.js"))};`,
    resolveDir: ROOT,
  },
  outdir: undefined,
  outfile: "dist/thread.cjs",
} satisfies BuildOptions;

/** For `import`, Node finds a CommonJS file's exports by scanning its text, and a large bundle can defeat that scan. */
function writeLibraryEntry(): void {
  const names = Object.keys(createRequire(__filename)("../dist/library.cjs") as object);
  const lines = ['const library = require("./library.cjs");', "module.exports = library;"];
  fs.writeFileSync(
    join(ROOT, "dist/index.cjs"),
    `${lines.join("\n")}\n0 && (module.exports = { ${names.join(", ")} });\n`,
  );
}

async function main(): Promise<void> {
  removeBytecode(ROOT);
  const bundles = [...LAUNCHED, { ...SHARED, entryPoints: { library: "src/library/index.ts" } }, MATCHER, THREAD];
  const built = await Promise.all(bundles.map((bundle) => build(bundle)));
  const inputs = built.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  fs.writeFileSync(join(ROOT, "dist/third-party-licences.txt"), licencesOf(ROOT, inputs));
  if (!["cli", "render"].every((name) => isAscii(fs.readFileSync(join(ROOT, `dist/${name}.cjs`)))))
    throw new Error("Escape what is not ASCII in regular expressions");
  writeLibraryEntry();
  saveBytecode(ROOT);
}

void main();
