// A second build of the command, without the node checks, to time beside the real one.
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import fs from "fs-extra";
import { LAUNCHED, ROOT } from "../bundle";
import { saveBytecode } from "../bytecode";
import type { Job } from "./measure";

const LAUNCHER = "bin/mco-render.js";

const noRules: Plugin = {
  name: "no-rules",
  setup(bundler) {
    bundler.onLoad({ filter: /node-rules\.ts$/ }, () => ({ contents: "export function checkNodes() {}" }));
  },
};

/** Builds it in `home`, and gives the means to run one of our jobs with it. */
export async function buildWithoutChecks(home: string): Promise<(job: Job) => Job> {
  const outdir = join(home, "dist");
  for (const bundle of LAUNCHED) await build({ ...bundle, outdir, plugins: [noRules, ...bundle.plugins] });
  fs.copySync(join(ROOT, LAUNCHER), join(home, LAUNCHER));
  saveBytecode(ROOT, home);
  return (job) => (out) => [...job(out)].map(([node, , ...args]) => [node, join(home, LAUNCHER), ...args]);
}
