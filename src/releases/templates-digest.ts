// Tells a commit's own templates from any others.
import { createHash } from "node:crypto";
import { compareStrings } from "../formats/go/strings";
import type { Findings } from "../model/diagnostics/findings";
import type { Release } from "./release";

/** It guards against mistakes, not forgery, and every listed commit has one. */
const DIGEST_LENGTH = 12;

interface TemplateFile {
  /** Relative to the folder of templates, with `/` between its parts. */
  readonly path: string;
  readonly bytes: Buffer;
}

/** Files at the top of the folder do not count, as the controller never reads them. */
export function templatesDigest(files: readonly TemplateFile[]): string {
  const hash = createHash("sha256");
  const read = files.filter(({ path }) => path.includes("/")).sort((a, b) => compareStrings(a.path, b.path));
  for (const { path, bytes } of read) hash.update(`${path}\0${bytes.length}\0`).update(bytes);
  return hash.digest("hex").slice(0, DIGEST_LENGTH);
}

/** For templates that came apart from the release. An unknown commit has a reason of its own. */
export function checkTemplates(files: () => readonly TemplateFile[], release: Release, findings: Findings): void {
  if (!release.templatesDigest || release.templatesDigest === templatesDigest(files())) return;
  findings.approximate(
    `The folder given in --templates is not templates/ of the operator's commit ${release.commit.slice(0, 9)}.`,
    "Pass --release, or that commit's folder with no file added or changed, line endings included.",
  );
}
