import type { Path } from "../go/value";

export interface IgnitionProblem {
  readonly severity: "error" | "warning";
  readonly kind: "version" | "type" | "unknown-key" | "duplicate" | "mode" | "missing" | "invalid";
  /** Inside the config, as it was given. */
  readonly path: Path;
  /** The cause. It never quotes contents, URLs, keys or password hashes. */
  readonly message: string;
  readonly fix: string;
  /** Ignition may read this part otherwise than we do. */
  readonly inexact?: boolean;
}

export function fatal(kind: IgnitionProblem["kind"], path: Path, message: string, fix: string): IgnitionProblem {
  return { severity: "error", kind, path, message, fix };
}

export function inexact(kind: IgnitionProblem["kind"], path: Path, message: string, fix: string): IgnitionProblem {
  return { severity: "warning", kind, path, message, fix, inexact: true };
}

export function isFatal({ severity }: IgnitionProblem): boolean {
  return severity === "error";
}
