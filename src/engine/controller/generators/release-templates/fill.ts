// Fills a release's templates for one cluster, and reads the file or unit that each then describes.
import { isUtf8 } from "node:buffer";
import { perKey, perObject } from "../../../../formats/memo";
import { SyntaxProblem } from "../../../../formats/go/document";
import { compactJson, jsonOrUndefined, toJson } from "../../../../formats/go/json";
import { datumOf } from "../../../../formats/go/template/datum";
import { Budget, TemplateError } from "../../../../formats/go/template/error";
import { type Environment, type Filled, fillTemplate } from "../../../../formats/go/template/evaluate";
import { isBlank, parseTemplate } from "../../../../formats/go/template/parser";
import { field, map, pointer, slice, string, struct, type StructType } from "../../../../formats/go/types";
import type { Mapping, Value } from "../../../../formats/go/value";
import type { TemplateFile } from "../../../../load/template-folder";
import { type Findings, refuse } from "../../../../model/diagnostics/findings";
import { named } from "../../../../model/diagnostics/location";
import { singleton } from "../../../../model/manifests";
import { controllerConfigSpecType } from "../../../../releases/api/objects";
import type { Release } from "../../../../releases/release";
import type { TemplateContext } from "../context";
import { tlsSettings } from "../tls-profile";
import { templateFunctions } from "./functions";
import { transpileFile, transpileUnit } from "./transpile";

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
function fill(template: TemplateFile, environment: Environment, findings: Findings): Filled | undefined {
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
export function transpiled<T>(template: TemplateFile, { output, originOf }: Filled, transpile: Transpile<T>): T {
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
function comparableResult(source: string, environment: Environment, transpile: Transpile<Value>): string {
  try {
    const { output } = fillTemplate(parseTemplate(source), environment);
    return isBlank(output) ? `blank ${source === ""}` : toJson(transpile(output));
  } catch (error) {
    if (error instanceof TemplateError || error instanceof SyntaxProblem) return "refused";
    throw error;
  }
}

/** YAML hides most of what a checkout on Windows does to a template. This warns of the rest. */
function checkResaving(
  template: TemplateFile,
  environment: Environment,
  transpile: Transpile<Value>,
  findings: Findings,
): void {
  const saved = template.source;
  if (!saved.startsWith("\xef") && !saved.includes("\r")) return;
  const clean = saved.replace(/^\xef\xbb\xbf|\r(?=\n)/g, "");
  if (comparableResult(saved, environment, transpile) === comparableResult(clean, environment, transpile)) return;
  const message = "CRLF line ends or a byte-order mark change what this template gives. It is used as it is.";
  const fix = "Extract the templates again, or check them out with core.autocrlf=false.";
  findings.warning("template-resaved", template.at(0), message, fix);
  findings.approximate("The templates were saved with CRLF line ends or a byte-order mark.", fix);
}

// What the dot is in a release's template: upstream's RenderConfig.

const EMBEDDED_STRUCTS = ["ControllerConfigSpec", "ObjectMeta"];

function dataType(release: Release): StructType {
  const { hasTlsFields, hidesRegistryPullSecret } = release.templates;
  return struct(
    field("ControllerConfigSpec", pointer(controllerConfigSpecType(release))),
    field("PullSecret", string),
    ...(hidesRegistryPullSecret ? [field("InternalRegistryPullSecret", string)] : []),
    ...(hasTlsFields ? [field("TLSMinVersion", string), field("TLSCipherSuites", slice(string))] : []),
    field("Constants", map(string)),
  );
}

function compact(pullSecret: Buffer): string {
  if (!isUtf8(pullSecret) || jsonOrUndefined(pullSecret.toString()) === undefined) {
    const fix = "Download the pull secret again, and pass it unchanged.";
    refuse("template-data", named("pull secret"), "The pull secret is not valid JSON.", fix);
  }
  return compactJson(pullSecret.toString());
}

function templateData({ controllerConfig, pullSecret, manifests, release }: TemplateContext): Mapping {
  const tls = tlsSettings(singleton(manifests, "APIServer")?.value, release);
  return {
    ControllerConfigSpec: controllerConfig.spec as unknown as Mapping,
    PullSecret: compact(pullSecret),
    TLSMinVersion: tls.minVersion,
    TLSCipherSuites: tls.cipherSuites,
    Constants: { APIServerURLFile: "/etc/kubernetes/apiserver-url.env" },
  };
}

/** The folders of an overlay, and how each one's templates are read. An extension is only its template's name. */
const TRANSPILERS = { files: transpileFile, units: transpileUnit, extensions: (): null => null } as const;

export type OverlayFolder = keyof typeof TRANSPILERS;

/** Undefined for a template that gives nothing. */
export type Filler = (template: TemplateFile, folder: OverlayFolder) => Filled | undefined;

/** The fields that each template names, of those that were asked about. Searching its text takes longer than filling it. */
const mentions = perObject((template: TemplateFile) => perKey((field: string) => template.source.includes(field)));

/** Fills each template once, however many roles use it. */
export function fillerOf(context: TemplateContext): (blankFields: readonly string[]) => Filler {
  const { release, findings } = context;
  const type = dataType(release);
  const data = templateData(context);
  const shared = { functions: templateFunctions(context, type), embedded: EMBEDDED_STRUCTS, budget: new Budget() };
  const fillingWithout = perKey((blank: string) => {
    const fields = Object.entries(data).filter(([name]) => !blank.split(",").includes(name));
    const environment: Environment = { ...shared, data: datumOf(type, Object.fromEntries(fields)) };
    return { environment, done: new Map<TemplateFile, Filled | undefined>() };
  });

  return (blankFields) => (template, folder) => {
    // Only a template that names a field can tell that it is blank.
    const blank = blankFields.length > 0 ? blankFields.filter(mentions(template)).join() : "";
    const { environment, done } = fillingWithout(blank);
    if (!done.has(template)) {
      checkResaving(template, environment, TRANSPILERS[folder], findings);
      done.set(template, fill(template, environment, findings));
    }
    return done.get(template);
  };
}
