/* eslint-disable @typescript-eslint/no-require-imports */
/* global require, process, Buffer */
// Runs the built command on request. Each run evaluates the bundle anew, so it shares only compiled code with the last.
const { readFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { Script } = require("node:vm");
const { workerData } = require("node:worker_threads");

const { bundle, port, answered } = workerData;
const start = new Script(`(function (require, process) {${readFileSync(bundle, "latin1")}\n})`, {
  filename: bundle,
}).runInThisContext();

function answer(result) {
  port.postMessage(result);
  Atomics.store(answered, 0, 1);
  Atomics.notify(answered, 0);
}

function collector() {
  const chunks = [];
  return { write: (data) => chunks.push(Buffer.from(data)), on() {}, text: () => Buffer.concat(chunks).toString() };
}

port.on("message", ({ argv, env }) => {
  for (const name of Object.keys(process.env)) delete process.env[name];
  for (const [name, value] of Object.entries(env)) if (value !== undefined) process.env[name] = value;
  const [stdout, stderr] = [collector(), collector()];
  const own = {
    argv,
    stdout,
    stderr,
    on() {},
    off() {},
    // src/cli/start.ts sets it last of all.
    set exitCode(status) {
      answer({ status, stdout: stdout.text(), stderr: stderr.text() });
    },
  };
  start(createRequire(bundle), Object.setPrototypeOf(own, process));
});

process.on("uncaughtException", (error) => answer({ status: 1, stdout: "", stderr: String(error?.stack ?? error) }));
