import { isUtf8 } from "node:buffer";
import { compactJson, jsonOrUndefined } from "../../../../formats/go/json";
import { datumOf } from "../../../../formats/go/template/datum";
import { Budget } from "../../../../formats/go/template/error";
import type { Environment, Filled } from "../../../../formats/go/template/evaluate";
import { field, map, pointer, slice, string, struct, type StructType } from "../../../../formats/go/types";
import type { Mapping } from "../../../../formats/go/value";
import type { TemplateFile } from "../../../../load/template-folder";
import { refuse } from "../../../../model/diagnostics/findings";
import { named } from "../../../../model/diagnostics/location";
import { singleton } from "../../../../model/manifests";
import { controllerConfigSpecType } from "../../../../releases/api/objects";
import type { Release } from "../../../../releases/release";
import type { TemplateContext } from "../context";
import { tlsSettings } from "../tls-profile";
import { checkResaving, fill } from "./fill";
import { templateFunctions } from "./functions";
import { transpileFile, transpileUnit } from "./transpile";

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
const PARTS = { files: transpileFile, units: transpileUnit, extensions: (): null => null } as const;

export type Part = keyof typeof PARTS;

/** Undefined for a template that gives nothing. */
export type Filler = (template: TemplateFile, part: Part) => Filled | undefined;

/** The fields that each template names, of those that were asked about. Searching its text takes longer than filling it. */
const mentions = new WeakMap<TemplateFile, Map<string, boolean>>();

function names(template: TemplateFile, field: string): boolean {
  const known = mentions.get(template) ?? new Map<string, boolean>();
  if (!known.has(field)) mentions.set(template, known.set(field, template.source.includes(field)));
  return known.get(field) === true;
}

/** Fills each template once, however many roles use it. */
export function fillerOf(context: TemplateContext): (blankFields: readonly string[]) => Filler {
  const { release, findings } = context;
  const type = dataType(release);
  const data = templateData(context);
  const shared = { functions: templateFunctions(context, type), embedded: EMBEDDED_STRUCTS, budget: new Budget() };
  const fillings = new Map<string, { environment: Environment; done: Map<TemplateFile, Filled | undefined> }>();

  return (blankFields) => (template, part) => {
    // Only a template that names a field can tell that it is blank.
    const blank = blankFields.filter((name) => names(template, name));
    let filling = fillings.get(blank.join());
    if (!filling) {
      const fields = Object.entries(data).filter(([name]) => !blank.includes(name));
      filling = { environment: { ...shared, data: datumOf(type, Object.fromEntries(fields)) }, done: new Map() };
      fillings.set(blank.join(), filling);
    }
    const { environment, done } = filling;
    if (!done.has(template)) {
      checkResaving(template, environment, PARTS[part], findings);
      done.set(template, fill(template, environment, findings));
    }
    return done.get(template);
  };
}
