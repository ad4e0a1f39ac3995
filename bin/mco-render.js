#!/usr/bin/env node
// Starts the bundle with the bytecode that the build saved, since compiling it would take longer than a render.
// V8 ignores bytecode from another version of Node, and compiles as usual.
"use strict";
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

/** Bytecode takes time to load too, so each kind of work has its own. The wrong one only costs speed. */
function kindOfWork([command, ...args]) {
  const has = (...flags) => args.some((arg) => flags.includes(arg.split("=")[0]));
  if (command === "fleet" || has("--redact", "--snapshot")) return "redacted";
  if (command !== "render" && command !== "bootstrap") return "views";
  return has("--templates", "--release") ? "install" : "preview";
}

const work = kindOfWork(process.argv.slice(2));
const bundle = join(__dirname, "../dist/cli.cjs");
const cache = join(__dirname, `../dist/${work}.cache`);

// A render ends before most of the code that Node 20 would optimize has paid for it. Later versions lack this flag.
if (process.versions.node.startsWith("20.") && (work === "install" || work === "preview")) {
  require("node:v8").setFlagsFromString("--interrupt-budget=2000000");
}

if (existsSync(bundle)) {
  // The build sees to it that the bundle is ASCII, which is the quickest to read as Latin-1.
  const script = new Script(readFileSync(bundle, "latin1"), {
    filename: bundle,
    cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
  });
  // Saved at exit, the bytecode covers all that the run called. Only scripts/bytecode.ts asks for it.
  if (process.env.MCO_RENDER_SAVE_BYTECODE) process.on("exit", () => writeFileSync(cache, script.createCachedData()));
  // All is written by then. Left to itself, Node would go on to free its heap piece by piece.
  process.once("beforeExit", () => process.exit());
  // The bundle is one closed function, since wrapping its text here would copy it.
  globalThis.require = require;
  script.runInThisContext();
} else {
  process.stderr.write("error: mco-render has not been built.\n  fix: Run `npm ci` in its folder.\n");
  process.exitCode = 2;
}
