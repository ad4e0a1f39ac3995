import { SyntaxProblem } from "../go/document";
import { isMapping, type Mapping } from "../go/value";
import { parseYaml } from "../go/yaml/read";
import { toYaml } from "../go/yaml/write";
import { REDACTED_ANNOTATION } from "../model/machine-config";
import type { OutputFile } from "../model/output-file";
import { digestOf } from "./digest";
import { redactText } from "./redact-text";
import { redact } from "./redact-value";

function manifestIn({ path, content }: OutputFile): Mapping | undefined {
  if (!path.endsWith(".yaml")) return undefined;
  try {
    const value = parseYaml(content.toString())[0]?.value;
    return isMapping(value) ? value : undefined;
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
  if (!secret) return { path, content: redactText(content.toString()) };
  const manifest = manifestIn(file);
  return { path, content: manifest ? toYaml(marked(redact(manifest))) : `${digestOf(content)}\n` };
}
