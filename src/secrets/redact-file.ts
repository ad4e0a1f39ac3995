import { isDeepStrictEqual } from "node:util";
import { SyntaxProblem } from "../go/document";
import { isMapping, type Mapping } from "../go/value";
import { parseYaml } from "../go/yaml/read";
import { toYaml } from "../go/yaml/write";
import { REDACTED_ANNOTATION } from "../model/machine-config";
import type { OutputFile } from "../model/output-file";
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

/** An output file that is safe to commit. A secret one that is no manifest is replaced whole. */
export function redactFile(file: OutputFile): OutputFile {
  const { path, content, secret } = file;
  const manifests = manifestsIn(file);
  if (!manifests)
    return { path, content: secret ? `${digestOf(content)}\n` : redactContents("", Buffer.from(content)) };
  const redacted = redact(manifests);
  if (!secret && isDeepStrictEqual(redacted, manifests)) return file;
  return { path, content: redacted.map((manifest) => toYaml(marked(manifest))).join("---\n") };
}
