// Runs a program that turns the user's files into manifests, such as Butane. Loading waits for it.
import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fs from "fs-extra";
import { type Invocation, MAX_FILE_BYTES, type Ran } from "../../load/file-cache";
import { refuse } from "../../model/diagnostics/findings";
import { systemCause, systemCode } from "../../model/diagnostics/wording";

const PATIENCE_SECONDS = 120;
const OWN_CAUSES: Readonly<Record<string, string>> = {
  ETIMEDOUT: `it did not end in ${PATIENCE_SECONDS} seconds`,
  ENOBUFS: `it printed more than ${MAX_FILE_BYTES >> 20} MiB`,
};

function spawn({ program, args, input }: Invocation, root: string): Ran | undefined {
  const { error, status, stdout, stderr } = spawnSync(program, args(root), {
    input: input ?? "",
    // Kustomize clones with git. No remote base is handed to it, and with this git would refuse one.
    env: { ...process.env, NO_COLOR: "1", GIT_ALLOW_PROTOCOL: "none" },
    encoding: "utf8",
    timeout: PATIENCE_SECONDS * 1000,
    maxBuffer: MAX_FILE_BYTES,
  });
  const code = systemCode(error);
  if (code === "ENOENT") return undefined;
  // A program that refuses its flags ends without reading its input.
  if (error && code !== "EPIPE") throw error;
  return { succeeded: status === 0, stdout, stderr, root };
}

function spawnOnCopies(invocation: Invocation, files: ReadonlyMap<string, Buffer>): Ran | undefined {
  // Only this user can enter it: the files may hold secrets.
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "mco-render-")));
  try {
    for (const [path, bytes] of files) fs.outputFileSync(join(root, path), bytes);
    return spawn(invocation, root);
  } finally {
    fs.removeSync(root);
  }
}

export function translate(invocation: Invocation): Ran | undefined {
  try {
    return invocation.files ? spawnOnCopies(invocation, invocation.files) : spawn(invocation, "");
  } catch (error) {
    const message = `Cannot run ${invocation.program}: ${OWN_CAUSES[systemCode(error) ?? ""] ?? systemCause(error)}.`;
    refuse("program-failed", undefined, message, "Check that it runs by itself, and that TMPDIR can be written.");
  }
}
