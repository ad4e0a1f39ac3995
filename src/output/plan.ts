// Decides what a write will change, before it changes anything.
import { lstatSync, readFileSync, type Stats } from "node:fs";
import { join, posix } from "node:path";
import { Findings } from "../diagnostics/findings";
import { named } from "../diagnostics/location";
import { readReport } from "../inputs/rendered-folder";
import { isContainedPath, type OutputFile } from "../model/output-file";
import { JOURNAL_FILE, REPORT_FILE } from "../model/report";

export interface Plan {
  /** The files that are new or differ. */
  readonly write: readonly OutputFile[];
  /** An earlier run's files that no longer apply. */
  readonly remove: readonly string[];
  /** Every path that is ours at some moment of the change. */
  readonly owned: readonly string[];
}

export function modeOf({ secret }: OutputFile): number {
  return secret ? 0o600 : 0o644;
}

/** Looks into a folder without ever following a link. */
class Survey {
  readonly #stats = new Map<string, Stats | undefined>();

  constructor(readonly root: string) {}

  /** What stands at a path; undefined if nothing does, or if the way there is not all real folders. */
  stat(path: string): Stats | undefined {
    if (!this.#stats.has(path)) {
      const parent = posix.dirname(path);
      const isReachable = parent === "." || this.stat(parent)?.isDirectory();
      this.#stats.set(path, isReachable ? lstatSync(join(this.root, path), { throwIfNoEntry: false }) : undefined);
    }
    return this.#stats.get(path);
  }

  /** The link or file that stands where a folder on the way to `path` belongs. */
  obstacleTo(path: string): string | undefined {
    const parent = posix.dirname(path);
    if (parent === ".") return undefined;
    return this.stat(parent)?.isDirectory() === false ? parent : this.obstacleTo(parent);
  }

  read(path: string): Buffer | undefined {
    return this.stat(path)?.isFile() ? readFileSync(join(this.root, path)) : undefined;
  }

  holds({ path, content }: OutputFile): boolean {
    if (this.stat(path)?.size !== Buffer.byteLength(content)) return false;
    return this.read(path)?.equals(Buffer.from(content)) === true;
  }
}

/** The files of the last run, or of the last two if that one was cut short. */
function earlierFiles(survey: Survey): Set<string> {
  const report = survey.stat(REPORT_FILE)?.isFile() ? readReport(survey.root) : undefined;
  const reported = report ? [REPORT_FILE, ...report.files.map(({ path }) => path)] : [];
  const journalled = survey.read(JOURNAL_FILE)?.toString().split("\0") ?? [];
  return new Set([...reported, ...journalled.filter(isContainedPath)]);
}

export function planWrite(destination: string, files: readonly OutputFile[]): Plan {
  const survey = new Survey(destination);
  const earlier = earlierFiles(survey);
  const findings = new Findings();
  const conflict = (path: string, message: string): void =>
    findings.error("output-conflict", named(join(destination, path)), message, "Move it, or use another --dest-dir.");

  const write = files.filter((file) => {
    if (!isContainedPath(file.path)) throw new Error(`${JSON.stringify(file.path)} is no path inside the output`);
    const obstacle = survey.obstacleTo(file.path);
    if (obstacle !== undefined) conflict(obstacle, "A folder of the output belongs here, and links are not followed.");
    const existing = survey.stat(file.path);
    if (!existing) return true;
    if (survey.holds(file)) return file.secret === true && (existing.mode & 0o077) !== 0;
    if (existing.isDirectory() || !earlier.has(file.path)) {
      conflict(file.path, "An output file belongs here, but mco-render did not write what is here now.");
    }
    return true;
  });
  findings.stopOnErrors();

  const paths = new Set(files.map(({ path }) => path));
  const remove = [...earlier].filter((path) => !paths.has(path) && survey.stat(path)?.isDirectory() === false);
  return { write, remove, owned: [...paths, ...remove] };
}
