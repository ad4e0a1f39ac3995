import { isDeepStrictEqual } from "node:util";
import { refuse } from "../diagnostics/findings";
import { named } from "../diagnostics/location";
import { SyntaxProblem } from "../../formats/go/document";
import { isMapping, type Mapping } from "../../formats/go/value";
import { parseYaml } from "../../formats/go/yaml/read";
import { toYaml } from "../../formats/go/yaml/write";
import { findOversized } from "../../formats/ignition/contents";
import { parseIgnition } from "../../formats/ignition/parse";
import { SPEC_VERSIONS, type SpecVersion } from "../../formats/ignition/types";
import { REDACTED_ANNOTATION } from "../machine-config";
import type { OutputFile } from "../output-file";
import { digestOf } from "./digest";
import { redactContents } from "./redact-text";
import { redact } from "./redact-value";

function manifestsIn({ path, content }: OutputFile): Mapping[] | undefined {
  if (!path.endsWith(".yaml")) return undefined;
  try {
    const values = parseYaml(content.toString())
      .map(({ value }) => value)
      .filter((value) => value !== null);
    return values.length > 0 && values.every(isMapping) ? values : undefined;
  } catch (error) {
    if (error instanceof SyntaxProblem) return undefined;
    throw error;
  }
}

/** The mark stays with a file that is copied out of its folder. */
function marked(manifest: Mapping): Mapping {
  const metadata = isMapping(manifest.metadata) ? manifest.metadata : {};
  const annotations = isMapping(metadata.annotations) ? metadata.annotations : {};
  return { ...manifest, metadata: { ...metadata, annotations: { ...annotations, [REDACTED_ANNOTATION]: "true" } } };
}

/** The search for secrets unpacks every file. */
function requireUnpackable({ path, content }: OutputFile, manifests: readonly Mapping[]): void {
  if (!content.includes("gzip")) return;
  const newest = SPEC_VERSIONS.at(-1) as SpecVersion;
  const found = findOversized(
    manifests.map(({ spec }) =>
      isMapping(spec) && spec.config ? parseIgnition(spec.config, newest).config : undefined,
    ),
  );
  if (!found) return;
  const message = `${found.problem.about(found.path)} It cannot be searched for secrets.`;
  refuse("limit-exceeded", named(path), message, found.problem.fix);
}

/** An output file that is safe to commit. A secret one that is no manifest is replaced whole. */
export function redactFile(file: OutputFile): OutputFile {
  const { path, content, secret } = file;
  const manifests = manifestsIn(file);
  if (!manifests)
    return { path, content: secret ? `${digestOf(content)}\n` : redactContents("", Buffer.from(content)) };
  requireUnpackable(file, manifests);
  const redacted = redact(manifests);
  if (!secret && isDeepStrictEqual(redacted, manifests)) return file;
  return { path, content: redacted.map((manifest) => toYaml(marked(manifest))).join("---\n") };
}
