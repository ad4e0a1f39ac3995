import { createHash } from "node:crypto";

export interface OutputFile {
  /** Relative to the output folder, with forward slashes. */
  readonly path: string;
  readonly content: string | Buffer;
  /** Holds a secret, so only its owner may read it. */
  readonly secret?: boolean;
}

export function sha256(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}

const digests = new WeakMap<OutputFile, string>();

/** A file as the report and the journal both list it. */
export function listed(file: OutputFile): { readonly path: string; readonly sha256: string } {
  const digest = digests.get(file) ?? sha256(file.content);
  digests.set(file, digest);
  return { path: file.path, sha256: digest };
}

/** Whether a relative path stays inside its folder on every system. */
export function isContainedPath(path: string): boolean {
  return !/[\\\0]/.test(path) && path.split("/").every((step) => !["", ".", ".."].includes(step));
}
