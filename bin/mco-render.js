#!/usr/bin/env node
// Starts the bundle with the bytecode that the build saved, since compiling it would take longer than a render.
// V8 ignores bytecode from another version of Node, and compiles as usual.
"use strict";
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const bundle = join(__dirname, "../dist/cli.cjs");
const cache = join(__dirname, "../dist/cli.cache");

if (existsSync(bundle)) {
  // The build sees to it that the bundle is ASCII, which is the quickest to read as Latin-1.
  const script = new Script(`(function (require) {${readFileSync(bundle, "latin1")}\n})`, {
    filename: bundle,
    cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
  });
  // Saved at exit, the bytecode covers all that the run called. Only scripts/build.ts asks for it.
  if (process.env.MCO_RENDER_SAVE_BYTECODE) process.on("exit", () => writeFileSync(cache, script.createCachedData()));
  script.runInThisContext()(require);
} else {
  process.stderr.write("error: mco-render has not been built.\n  fix: Run `npm ci` in its folder.\n");
  process.exitCode = 2;
}
