import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export const ROOT = join(import.meta.dirname, "../..");
export const BIN = join(ROOT, "bin/mco-render.js");
export const CORPUS = join(ROOT, "test/corpus");

/** Runs the built command, as a user would. */
export function run(args: string[], options: { cwd?: string; input?: string | Buffer; env?: object } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], {
    cwd: options.cwd ?? ROOT,
    input: options.input,
    env: { ...process.env, NO_COLOR: "1", ...options.env },
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  return { status, stdout, stderr };
}

/** A folder with these files in it, removed when the test ends. */
export function scratch(files: Record<string, string | Buffer> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "mco-render-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Every file under a folder, by its relative path. */
export function readTree(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(folder, path), "utf8")]));
}

/** The flags that render a case of the corpus from its install-config. `templates: false` gives a preview. */
export function caseFlags(name: string, { release = "4.20", templates = true } = {}) {
  const inCase = (path: string) => join(CORPUS, "cases", name, path);
  const ifPresent = (flag: string, path: string) =>
    statSync(path, { throwIfNoEntry: false }) ? [`--${flag}=${path}`] : [];
  return [
    `--install-config=${inCase("install-config.yaml")}`,
    `--image-references=${join(CORPUS, "releases", release, "image-references")}`,
    `--root-ca=${join(CORPUS, "tls/root-ca.crt")}`,
    `--kube-ca=${join(CORPUS, "tls/kube-ca.crt")}`,
    `--release-image=registry.example.com/ocp/release@sha256:${"ab".repeat(32)}`,
    `--operator-version=v${release.slice(0, 4)}`,
    ...ifPresent("cloud-config-file", inCase("cloud-config.yaml")),
    ...ifPresent("manifests", inCase("day0")),
    `--manifests=${join(CORPUS, "releases", release, "manifests")}`,
    ...(templates ? [`--templates=${join(CORPUS, "stand-in-templates")}`] : []),
  ];
}
