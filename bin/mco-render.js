#!/usr/bin/env node
// Starts the bundle with the bytecode that the build saved, since compiling it would take longer than a render.
// V8 ignores bytecode from another version of Node, and compiles as usual.
"use strict";
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

/** Code takes time to load, so each kind of work has its own bytecode. That of another kind would only cost speed. */
function kindOfWork([command, ...args]) {
  const has = (...flags) => args.some((arg) => flags.includes(arg.split("=")[0]));
  if (command === "fleet" || has("--redact", "--snapshot")) return "redacted";
  if (command === "explain" || command === "show") return "lookup";
  if ((command !== "render" && command !== "bootstrap") || has("--check")) return "views";
  // Only the whole bundle keeps the functions' names for a stack trace.
  if (process.env.MCO_RENDER_DEBUG) return "views";
  if (has("--templates", "--release")) return "install";
  return has("--manifests", "--asset-dir") ? "preview" : "first-look";
}

const work = kindOfWork(process.argv.slice(2));
// cli.cjs can do everything. render.cjs is smaller.
const isPlainRender = ["install", "preview", "first-look"].includes(work);
const bundle = join(__dirname, isPlainRender ? "../dist/render.cjs" : "../dist/cli.cjs");
const cache = join(__dirname, `../dist/${work}.cache`);

/** Node 20's optimizer takes more of the cores' time than its code gives back. Later versions lack some of these flags. */
const OPTIMIZE_LESS = "--interrupt-budget=300000 --max-inlined-bytecode-size-cumulative=200";
/** Every command but `fleet` also ends before most of the profiling and collecting has paid. */
const SHORT_RUN =
  "--interrupt-budget-factor-for-feedback-allocation=16 --no-regexp-tier-up " +
  "--semi-space-growth-factor=8 --no-minor-gc-task --no-incremental-marking";

function tuneV8(command) {
  // Once a flag has changed, V8 refuses all saved bytecode, Node's own too. So what a render uses is loaded first.
  for (const name of ["node:crypto", "node:os"]) require(name);
  require("node:util").isDeepStrictEqual(0, 0);
  require("node:v8").setFlagsFromString(command === "fleet" ? OPTIMIZE_LESS : `${OPTIMIZE_LESS} ${SHORT_RUN}`);
}

if (existsSync(bundle)) {
  // The build sees to it that the bundle is ASCII, which is the quickest to read as Latin-1.
  const script = new Script(readFileSync(bundle, "latin1"), {
    filename: bundle,
    cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
  });
  // Saved at exit, the bytecode covers all that the run called. Only scripts/bytecode.ts asks for it.
  if (process.env.MCO_RENDER_SAVE_BYTECODE) process.on("exit", () => writeFileSync(cache, script.createCachedData()));
  else if (process.versions.node.startsWith("20.")) tuneV8(process.argv[2]);
  // All is written by then. Left to itself, Node would go on to free its heap piece by piece.
  process.once("beforeExit", () => process.exit());
  // The bundle is one closed function, since wrapping its text here would copy it.
  globalThis.require = require;
  script.runInThisContext();
} else {
  process.stderr.write("error: mco-render has not been built.\n  fix: Run `npm ci` in its folder.\n");
  process.exitCode = 2;
}
