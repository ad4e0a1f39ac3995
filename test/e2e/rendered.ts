// Rendered folders for the real components to read.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { parse } from "yaml";
import { ROOT, run, scratch } from "../support/cli";
import { requirePrograms } from "./registry";

const EXAMPLES = join(ROOT, "examples");

/** The examples that render as they are. layered-image must be built first. */
export const EXAMPLE_NAMES = readdirSync(EXAMPLES).filter(
  (name) => existsSync(join(EXAMPLES, name, "install-config.yaml")) && name !== "layered-image",
);

export function exampleFlags(name: string) {
  const manifests = join(EXAMPLES, name, "manifests");
  return [
    `--install-config=${join(EXAMPLES, name, "install-config.yaml")}`,
    `--image-references=${join(EXAMPLES, "image-references.yaml")}`,
    `--root-ca=${join(EXAMPLES, "root-ca.crt")}`,
    ...(existsSync(manifests) ? [`--manifests=${manifests}`] : []),
  ];
}

/** Renders into a scratch folder, and gives its path. */
export function rendered(flags: string[]) {
  const out = scratch();
  const { status, stderr } = run(["render", ...flags, `--dest-dir=${out}`]);
  expect(status, stderr).toBe(0);
  return out;
}

/** Each pool's rendered Ignition config. */
export function poolConfigs(out: string): Record<string, any> {
  const read = (path: string) => parse(readFileSync(join(out, path), "utf8"));
  const configOf = (name: string) => read(`machine-configs/${name}.yaml`).spec.config;
  return Object.fromEntries(
    read("render-report.json").pools.map((pool: any) => [pool.name, configOf(pool.renderedConfig)]),
  );
}

/** Debian's Ignition reads specs up to 3.3. It still warns of any field that is newer than that. */
export function asSpec33(config: any) {
  return JSON.stringify({ ...config, ignition: { ...config.ignition, version: "3.3.0" } });
}

/** Runs a real program, and gives all that it printed. */
export function runProgram(
  program: string,
  args: string[],
  options: { cwd?: string; input?: string; env?: object } = {},
) {
  requirePrograms(program);
  const env = { ...process.env, ...options.env };
  const { status, stdout, stderr } = spawnSync(program, args, { ...options, env, encoding: "utf8", timeout: 150_000 });
  return { status, output: stdout + stderr };
}

/** A scratch root, after Ignition has written a config's files and units to it. It makes no users. */
export function appliedRoot(config: string) {
  // Ignition sets each file's owner. In a user namespace anyone may do so, but only to user 0.
  const root = scratch({
    "etc/passwd": "root:x:0:0::/root:/bin/sh\ncore:x:0:0::/home/core:/bin/sh\n",
    "etc/group": "root:x:0:\ncore:x:0:\n",
  });
  requirePrograms("ignition-apply");
  const apply = ["ignition-apply", "--root", root, "--offline", "--ignore-unsupported", "-"];
  const { status, output } = runProgram("unshare", ["--map-root-user", ...apply], { input: config });
  expect(status, output).toBe(0);
  return root;
}
