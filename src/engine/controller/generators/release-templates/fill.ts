// From one template to the file or unit that it describes.
import { type Findings, refuse } from "../../../../model/diagnostics/findings";
import { SyntaxProblem } from "../../../../formats/go/document";
import { toJson } from "../../../../formats/go/json";
import { TemplateError } from "../../../../formats/go/template/error";
import { type Environment, type Filled, fillTemplate } from "../../../../formats/go/template/evaluate";
import { isBlank, parseTemplate } from "../../../../formats/go/template/parser";
import type { Value } from "../../../../formats/go/value";
import type { TemplateFile } from "../../../../load/template-folder";

export type Transpile<T> = (output: string) => T;

const RIGHT_RELEASE = "Check that the templates are unchanged, and from the release that --image-references names.";

const REPORTS = {
  syntax: { code: "template-syntax", cause: "The template does not parse", fix: RIGHT_RELEASE },
  evaluation: {
    code: "template-failed",
    cause: "The template cannot be filled",
    fix: `Supply what it reads. ${RIGHT_RELEASE}`,
  },
  unsupported: { code: "template-unsupported", cause: "The template cannot be filled", fix: RIGHT_RELEASE },
  limit: { code: "limit-exceeded", cause: "The template cannot be filled", fix: RIGHT_RELEASE },
} as const;

/** The last result of each template. In a fleet, most templates fill the same for every cluster. */
const lastTranspiled = new WeakMap<TemplateFile, { readonly output: string; readonly entry: unknown }>();

/** Undefined if it comes out blank, or fails. Only a limit ends the run at once. */
export function fill(template: TemplateFile, environment: Environment, findings: Findings): Filled | undefined {
  try {
    const filled = fillTemplate(template.parsed(), environment);
    return isBlank(filled.output) ? undefined : filled;
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error;
    const { code, cause, fix } = REPORTS[error.kind];
    findings.error(code, template.at(error.offset), `${cause}: ${error.message}.`, fix);
    return error.kind === "limit" ? findings.stop() : undefined;
  }
}

/** Refuses at the template's line. */
export function entryOf<T>(template: TemplateFile, { output, originOf }: Filled, transpile: Transpile<T>): T {
  const last = lastTranspiled.get(template);
  if (last?.output === output) return last.entry as T;
  try {
    const entry = transpile(output);
    lastTranspiled.set(template, { output, entry });
    return entry;
  } catch (error) {
    if (!(error instanceof SyntaxProblem)) throw error;
    const code = error.kind === "limit" ? "limit-exceeded" : "template-output";
    const message = `The filled template cannot be read: ${error.message}.`;
    return refuse(code, template.at(originOf(error.offset)), message, `Check what is filled in here. ${RIGHT_RELEASE}`);
  }
}

/** What a template's text comes to, in a form that can be compared. */
function outcomeOf(source: string, environment: Environment, transpile: Transpile<Value>): string {
  try {
    const { output } = fillTemplate(parseTemplate(source), environment);
    return isBlank(output) ? `blank ${source === ""}` : toJson(transpile(output));
  } catch (error) {
    if (error instanceof TemplateError || error instanceof SyntaxProblem) return "refused";
    throw error;
  }
}

/** YAML hides most of what a checkout on Windows does to a template. This warns of the rest. */
export function checkResaving(
  template: TemplateFile,
  environment: Environment,
  transpile: Transpile<Value>,
  findings: Findings,
): void {
  const saved = template.source;
  if (!saved.startsWith("\xef") && !saved.includes("\r")) return;
  const clean = saved.replace(/^\xef\xbb\xbf|\r(?=\n)/g, "");
  if (outcomeOf(saved, environment, transpile) === outcomeOf(clean, environment, transpile)) return;
  const message = "CRLF line ends or a byte-order mark change what this template gives. It is used as it is.";
  const fix = "Extract the templates again, or check them out with core.autocrlf=false.";
  findings.warning("template-resaved", template.at(0), message, fix);
  findings.approximate("The templates were saved with CRLF line ends or a byte-order mark.", fix);
}
