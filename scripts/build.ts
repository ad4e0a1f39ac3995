// Writes dist/: the command and the library, each as one bundle, which starts faster than a tree of modules.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, type BuildOptions, type Plugin } from "esbuild";
import { saveBytecode } from "./bytecode";
import { EMBEDDED } from "./embedded.mts";
import { licencesOf } from "./licences";

const ROOT = join(__dirname, "..");

const embedded: Plugin = {
  name: "embedded",
  setup(bundler) {
    const modules = new Map<string, string | undefined>();
    bundler.onResolve({ filter: /^virtual:/ }, ({ path }) => ({ path, namespace: "embedded" }));
    bundler.onLoad({ filter: /^/, namespace: "embedded" }, ({ path }) => {
      if (!modules.has(path)) modules.set(path, EMBEDDED[path]?.());
      return { contents: modules.get(path), resolveDir: ROOT };
    });
  },
};

const SHARED = {
  absWorkingDir: ROOT,
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  minifyWhitespace: true,
  minifySyntax: true,
  metafile: true,
  plugins: [embedded],
} satisfies BuildOptions;

/** vitest can only be imported, and the CommonJS packages in the bundle need a `require`. */
const MATCHER = {
  ...SHARED,
  entryPoints: ["src/library/vitest.mts"],
  external: ["vitest"],
  format: "esm",
  outExtension: { ".js": ".mjs" },
  banner: { js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);' },
} satisfies BuildOptions;

async function main(): Promise<void> {
  // V8 matches bytecode to a source by its length alone.
  rmSync(join(ROOT, "dist/cli.cache"), { force: true });
  const [{ metafile }] = await Promise.all([
    build({ ...SHARED, entryPoints: { cli: "src/cli/start.ts", index: "src/library/index.ts" } }),
    build(MATCHER),
  ]);
  writeFileSync(join(ROOT, "dist/third-party-licences.txt"), licencesOf(ROOT, metafile));
  saveBytecode(ROOT);
}

void main();
