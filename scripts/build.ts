// Writes dist/: the command as one CommonJS bundle, which starts faster than a tree of modules.
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import { EMBEDDED } from "./embedded";

const ROOT = join(__dirname, "..");

const embedded: Plugin = {
  name: "embedded",
  setup(bundler) {
    bundler.onResolve({ filter: /^virtual:/ }, ({ path }) => ({ path, namespace: "embedded" }));
    bundler.onLoad({ filter: /^/, namespace: "embedded" }, ({ path }) => ({
      contents: EMBEDDED[path]?.(),
      resolveDir: ROOT,
    }));
  },
};

build({
  absWorkingDir: ROOT,
  entryPoints: ["src/cli/start.ts"],
  outfile: "dist/cli.cjs",
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  plugins: [embedded],
}).catch(() => {
  process.exitCode = 1;
});
