import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import { onTestFinished } from "vitest";

export const ROOT = join(import.meta.dirname, "../..");
export const BIN = join(ROOT, "bin/mco-render.js");
export const CORPUS = join(ROOT, "test/corpus");

type Options = { cwd?: string; input?: string | Buffer; env?: object };
type Result = { status: number | null; stdout: string; stderr: string };

const PATIENCE_MS = 120_000;

const environment = ({ env }: Options) => ({ ...process.env, NO_COLOR: "1", ...env }) as NodeJS.ProcessEnv;

/** Runs the built command in a process of its own. */
export function runProcess(args: string[], options: Options = {}): Result {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], {
    cwd: options.cwd ?? ROOT,
    input: options.input,
    env: environment(options),
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  return { status, stdout, stderr };
}

function startThread() {
  const { port1: port, port2 } = new MessageChannel();
  const answered = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(join(import.meta.dirname, "command-thread.cjs"), {
    workerData: { bundle: join(ROOT, "dist/cli.cjs"), port: port2, answered },
    transferList: [port2],
    execArgv: [],
    // As much stack as a process has, and no more.
    resourceLimits: { stackSizeMb: 1.15 },
  });
  worker.unref();
  return { worker, port, answered };
}

let thread: ReturnType<typeof startThread> | undefined;

function runInThread(args: string[], options: Options): Result {
  const { worker, port, answered } = (thread ??= startThread());
  const earlier = process.cwd();
  // Threads share their working folder. This one only waits meanwhile.
  process.chdir(options.cwd ?? ROOT);
  try {
    Atomics.store(answered, 0, 0);
    port.postMessage({ argv: [process.execPath, BIN, ...args], env: environment(options) });
    if (Atomics.wait(answered, 0, 0, PATIENCE_MS) !== "timed-out") return receiveMessageOnPort(port)!.message;
    void worker.terminate();
    thread = undefined;
    throw new Error(`mco-render ${args.join(" ")} did not end`);
  } finally {
    process.chdir(earlier);
  }
}

/**
 * Runs the built command, as a user would. A thread costs a fraction of a process, so it stands in unless the run has
 * standard input or Node options of its own. MCO_RENDER_TEST_PROCESSES=1 makes every run a process.
 */
export function run(args: string[], options: Options = {}): Result {
  const usesInput = options.input !== undefined || args.some((arg) => /(^|=)(-|\/dev\/std\w+)$/.test(arg));
  const needsProcess = usesInput || "NODE_OPTIONS" in (options.env ?? {}) || process.env.MCO_RENDER_TEST_PROCESSES;
  return needsProcess ? runProcess(args, options) : runInThread(args, options);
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
