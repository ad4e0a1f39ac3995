// How the sources become a bundle.
import { join } from "node:path";
import fs from "fs-extra";
import { type BuildOptions, type Plugin, transformSync } from "esbuild";
import { EMBEDDED } from "./embedded.mts";

export const ROOT = join(__dirname, "..");

/** Compiled once for all the bundles. */
const modules = new Map<string, string | undefined>();

const embedded: Plugin = {
  name: "embedded",
  setup(bundler) {
    bundler.onResolve({ filter: /^virtual:/ }, ({ path }) => ({ path, namespace: "embedded" }));
    bundler.onLoad({ filter: /^/, namespace: "embedded" }, ({ path }) => {
      if (!modules.has(path)) modules.set(path, transformSync(EMBEDDED[path]?.() ?? "", { minify: true }).code);
      return { contents: modules.get(path), resolveDir: ROOT };
    });
  },
};

/** Loading these takes longer than reading an input, and most runs call neither. */
const loadedOnUse: Plugin = {
  name: "loaded-on-use",
  setup(bundler) {
    const filter = /^node:(child_process|zlib)$/;
    bundler.onResolve({ filter }, ({ path, namespace }) =>
      namespace === "on-use" ? { path, external: true } : { path, namespace: "on-use" },
    );
    bundler.onLoad({ filter, namespace: "on-use" }, async ({ path }) => {
      const names = Object.keys((await import(path)) as object).filter((name) => /^[a-z]\w*Sync$|^spawn$/.test(name));
      const forward = (name: string): string =>
        `export const ${name} = (...args) => require("${path}").${name}(...args);`;
      return { contents: names.map(forward).join("\n") };
    });
  },
};

/**
 * fs-extra's graceful-fs only retries asynchronous calls, of which we make none, and it patches `process`. In its
 * place stand Node's synchronous calls alone, since fs-extra copies and wraps all that it finds. It looks for `realpath`.
 */
const plainFs: Plugin = {
  name: "plain-fs",
  setup(bundler) {
    bundler.onResolve({ filter: /^graceful-fs$/ }, ({ path }) => ({ path, namespace: "plain-fs" }));
    bundler.onLoad({ filter: /^/, namespace: "plain-fs" }, () => ({
      contents: `const fs = require("node:fs");
        for (const name of Object.keys(fs)) if (name.endsWith("Sync") || name === "realpath") exports[name] = fs[name];`,
    }));
  },
};

export const TINYPOOL = join(ROOT, "node_modules/tinypool/dist");

/** tinypool starts its threads from our bundle, and never a process. */
const bundledThreads: Plugin = {
  name: "bundled-threads",
  setup(bundler) {
    bundler.onLoad({ filter: /tinypool[\\/]dist[\\/]index\.js$/ }, ({ path }) => ({
      contents: fs
        .readFileSync(path, "utf8")
        .replace('"node:worker_threads"', JSON.stringify(join(ROOT, "src/host/fleet/bundled-threads.ts")))
        .replace('import { fork } from "node:child_process";', "")
        .replaceAll("import.meta.url", '"file:///"'),
    }));
  },
};

export const SHARED = {
  absWorkingDir: ROOT,
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  // Names stay for the sake of stack traces, in all but the bundle of a plain render.
  minifyWhitespace: true,
  minifySyntax: true,
  metafile: true,
  plugins: [embedded, loadedOnUse, plainFs, bundledThreads],
} satisfies BuildOptions;

/** What few runs call, by the name of its own bundle in dist/. None of it shares anything with our code. */
const RARE_PARTS = { explainers: "virtual:explainers", yaml: "yaml", dockerfile: "dockerfile-ast" };

/** Loading a bundle takes time for all that it holds, called or not. */
const rarePartsOnUse: Plugin = {
  name: "rare-parts-on-use",
  setup(bundler) {
    for (const [part, name] of Object.entries(RARE_PARTS)) {
      bundler.onResolve({ filter: new RegExp(`^${name}$`) }, () => ({ path: part, namespace: "rare" }));
    }
    // The launcher's `require` starts from bin/.
    bundler.onResolve({ filter: /^\.\.\/dist\// }, ({ path }) => ({ path, external: true }));
    bundler.onLoad({ filter: /^/, namespace: "rare" }, ({ path }) => {
      const loaded = `require("../dist/${path}.cjs")`;
      // The packages are required on use already, but the explainers' table is imported.
      const table = `export default new Proxy({}, { get: (_, name) => ${loaded}.default[name] });`;
      return { contents: path === "explainers" ? table : `module.exports = ${loaded};` };
    });
  },
};

const RENDER_ACTION = 'await import("./render-action")';

/**
 * Leaves out the other commands, and all that `render` imports only for --check or --snapshot. Its action is imported
 * at once, since esbuild wraps each module that is loaded later in a function.
 */
const renderOnly: Plugin = {
  name: "render-only",
  setup(bundler) {
    bundler.onLoad({ filter: /src[\\/]cli[\\/][\w-]+\.ts$/ }, ({ path }) => {
      const text = fs.readFileSync(path, "utf8");
      const adder = /^export const (\w+): AddCommand/m.exec(text)?.[1];
      if (adder === undefined) return undefined;
      if (adder !== "addRender") return { contents: `export function ${adder}() {}` };
      return {
        contents: `import * as renderAction from "./render-action";${text.replace(RENDER_ACTION, "renderAction")}`,
        loader: "ts",
      };
    });
    bundler.onResolve({ filter: /^\./ }, ({ path, kind }) =>
      kind === "dynamic-import" ? { path, external: true } : undefined,
    );
  },
};

/** The command in one file. It is run as a script, so it must declare no globals. */
export const WHOLE_COMMAND = {
  ...SHARED,
  entryPoints: { cli: "src/cli/start.ts" },
  format: "iife",
} satisfies BuildOptions;

/** What the launcher needs. */
export const LAUNCHED = [
  { ...WHOLE_COMMAND, plugins: [rarePartsOnUse, ...SHARED.plugins] },
  {
    ...WHOLE_COMMAND,
    plugins: [renderOnly, rarePartsOnUse, ...SHARED.plugins],
    entryPoints: { render: "src/cli/start.ts" },
    // Short names load quicker. The launcher takes the other bundle when a stack trace is asked for.
    minifyIdentifiers: true,
  },
  { ...SHARED, entryPoints: RARE_PARTS },
] satisfies BuildOptions[];
