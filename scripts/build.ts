// Writes dist/: the command and the library, each as one bundle, which starts faster than a tree of modules.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, type BuildOptions, type Plugin } from "esbuild";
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

/** Renders with each kind of templates, so that the launcher's bytecode covers both. A failure only costs speed. */
function saveBytecode(): void {
  const out = mkdtempSync(join(tmpdir(), "mco-render-build-"));
  const render = [
    "bin/mco-render.js",
    "render",
    "--image-references=examples/image-references.yaml",
    "--install-config=examples/baremetal-disconnected/install-config.yaml",
    "--manifests=examples/custom-pool/manifests",
    "--root-ca=examples/root-ca.crt",
    `--dest-dir=${out}`,
  ];
  for (const templates of [[], ["--templates=test/corpus/stand-in-templates"]]) {
    const env = { ...process.env, MCO_RENDER_SAVE_BYTECODE: "1" };
    spawnSync(process.execPath, [...render, ...templates], { cwd: ROOT, env });
  }
  rmSync(out, { recursive: true });
}

async function main(): Promise<void> {
  // V8 matches bytecode to a source by its length alone.
  rmSync(join(ROOT, "dist/cli.cache"), { force: true });
  const [{ metafile }] = await Promise.all([
    build({ ...SHARED, entryPoints: { cli: "src/cli/start.ts", index: "src/library/index.ts" } }),
    build(MATCHER),
  ]);
  writeFileSync(join(ROOT, "dist/third-party-licences.txt"), licencesOf(ROOT, metafile));
  saveBytecode();
}

void main();
