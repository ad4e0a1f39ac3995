// The modules that carry `templates/` and `schemas/` inside the program, compiled ahead of time.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join, sep } from "node:path";
import Ajv from "ajv";
import standaloneCode from "ajv/dist/standalone";
import addFormats from "ajv-formats";
import { transformSync } from "esbuild";
import Handlebars from "handlebars";
import type { GoType } from "../src/formats/go/types";

const ROOT = join(import.meta.dirname, "..");
const SCHEMA = ".schema.json";

function filesIn(folder: string, suffix: string): (readonly [name: string, text: string])[] {
  return readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(suffix))
    .sort()
    .map((file) => [
      file.slice(0, -suffix.length).replaceAll(sep, "/"),
      readFileSync(join(ROOT, folder, file), "utf8"),
    ]);
}

/** Each member is a function, so that a run pays only for what it uses. */
function lazyTable(members: readonly (readonly [name: string, body: string])[]): string {
  return `export default {${members.map(([name, body]) => `${JSON.stringify(name)}: () => {${body}}`).join(",\n")}};`;
}

function templates(): string {
  return lazyTable(
    filesIn("templates", ".hbs")
      .filter(([name]) => !name.startsWith("html/"))
      .map(([name, text]) => [
        name,
        `return ${Handlebars.precompile(text, { strict: true, noEscape: true }) as string};`,
      ]),
  );
}

/** Unlike the other templates, the page's escape what they print. Their indentation would be a third of a large page. */
function page(): string {
  const compiled = filesIn("templates/html", ".hbs").map(([name, text]) => {
    const code = Handlebars.precompile(text.replace(/^ +/gm, ""), { strict: true }) as string;
    return `${JSON.stringify(name)}: ${code}`;
  });
  const minified = (file: string, loader: "css" | "ts"): string => {
    const text = readFileSync(join(ROOT, "templates/html", file), "utf8");
    return JSON.stringify(transformSync(text, { loader, minify: true }).code);
  };
  const [style, script] = [minified("style.css", "css"), minified("script.ts", "ts")];
  return `export default () => ({ templates: {${compiled.join(",")}}, style: ${style}, script: ${script} });`;
}

interface Schema {
  readonly $ref?: string;
  readonly type?: string | readonly string[];
  readonly allOf?: readonly Schema[];
  readonly items?: Schema;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | false;
  readonly definitions?: Readonly<Record<string, Schema>>;
}

/** A schema with each reference replaced by what it names, and without its prose. `file` is the one that holds it. */
function inlined(schema: Schema, file: string, files: ReadonlyMap<string, Schema>): Schema {
  return JSON.parse(JSON.stringify(schema), (key, part: Schema | string | null) => {
    if (["$id", "$schema", "definitions", "examples"].includes(key)) return undefined;
    if (typeof part === "string") return key === "title" || key === "description" ? undefined : part;
    if (part?.$ref === undefined) return part;
    const { $ref, ...beside } = part;
    const [, other, name] = /^([^#]*)(?:#\/definitions\/(\w+))?$/.exec($ref) ?? [];
    const whole = files.get(other || file);
    const target = name === undefined ? whole : whole?.definitions?.[name];
    if (other === undefined || !target) throw new Error(`${file}: ${$ref} is neither a schema nor a definition`);
    const named = inlined(target, other || file, files);
    return Object.keys(beside).length === 0 ? named : { ...named, allOf: [...(named.allOf ?? []), beside] };
  }) as Schema;
}

/** The type into which Go decodes what a schema describes. */
function goTypeOf(schema: Schema): GoType {
  const { items = {}, properties = {}, additionalProperties } = schema;
  const types = [schema.type].flat();
  // A number in an IntOrString is decoded as an integer. Its text is kept for the schema to judge.
  switch (types.includes("integer") ? "integer" : types.filter((type) => type !== "null").join()) {
    case "string":
      return { kind: "string" };
    case "boolean":
      return { kind: "bool" };
    case "integer":
      return { kind: "int", bits: 64, unsigned: false };
    case "array":
      return { kind: "slice", of: goTypeOf(items) };
    case "object": {
      if (additionalProperties) return { kind: "map", of: goTypeOf(additionalProperties) };
      const fields = Object.entries(properties).map(([key, part]) => ({ key, type: goTypeOf(part) }));
      return { kind: "struct", fields, open: additionalProperties !== false };
    }
    default:
      return { kind: "any" };
  }
}

const AJV_OPTIONS = { allowUnionTypes: true, code: { source: true } };

function schemaFiles(): Map<string, Schema> {
  return new Map(filesIn("schemas", ".schema.json").map(([name, text]) => [name + SCHEMA, JSON.parse(text) as Schema]));
}

function validatorCode(ajv: Ajv, file: string): string {
  return `const exports = {}; ${standaloneCode(ajv, { validate: file })};`;
}

/** The whole validators, which say what is wrong. Their code is large, so they are loaded only after a no. */
function explainers(): string {
  const ajv = addFormats(new Ajv({ ...AJV_OPTIONS, allErrors: true, verbose: true, inlineRefs: false }));
  const files = schemaFiles();
  for (const [file, schema] of files) ajv.addSchema(schema, file);
  return lazyTable(
    [...files.keys()].map((file) => [basename(file, SCHEMA), `${validatorCode(ajv, file)} return exports.validate;`]),
  );
}

/** Inside a `not`, Ajv lists an empty object for each error, and takes them back later. It decides by their count. */
const ERROR_LIST =
  /const (err\d+) = \{\};if\(vErrors === null\)\{vErrors = \[\1\];\}else \{vErrors\.push\(\1\);\}|if\(vErrors !== null\)\{if\((_errs\d+)\)\{vErrors\.length = \2;\}else \{vErrors = null;\}\}/g;

/** What a schema asks of a value that has been decoded into its Go type: `true` if decoding has seen to all of it. */
function beyondDecoding(schema: Schema, isMember = false): Schema | true {
  const { type, items, properties = {}, additionalProperties, ...rules } = schema;
  const { kind } = goTypeOf(schema);
  if (kind === "any" || kind === "int" || (kind === "map" && schema.properties)) return schema;
  const asking = (key: string, part: Schema | true): object => (part === true ? {} : { [key]: part });
  const fields = Object.entries(properties).flatMap(([key, part]) => Object.entries(asking(key, beyondDecoding(part))));
  const rest = {
    ...rules,
    ...(items && asking("items", beyondDecoding(items, true))),
    ...(additionalProperties && asking("additionalProperties", beyondDecoding(additionalProperties, true))),
    ...(fields.length > 0 && { properties: Object.fromEntries(fields) }),
  };
  // Inside a list or a map, a nil list stays null.
  return Object.keys(rest).length > 0 || (isMember && kind === "slice") ? { type, ...rest } : true;
}

/** Each schema's Go type, and a plain yes or no for the rest of it. That is a fraction of the whole validators' code. */
function schemas(): string {
  const ajv = addFormats(new Ajv(AJV_OPTIONS));
  const files = schemaFiles();
  return lazyTable(
    [...files.keys()].map((file) => {
      const whole = inlined({ $ref: file }, file, files);
      ajv.addSchema({ not: { not: beyondDecoding(whole) } }, file);
      const body = `${validatorCode(ajv, file).replace(ERROR_LIST, "")}
        const goType = JSON.parse(${JSON.stringify(JSON.stringify(goTypeOf(whole)))});
        return { goType, keepsOtherRules: exports.validate };`;
      return [basename(file, SCHEMA), body];
    }),
  );
}

export const EMBEDDED: Readonly<Record<string, () => string>> = {
  "virtual:templates": templates,
  "virtual:page": page,
  "virtual:schemas": schemas,
  "virtual:explainers": explainers,
};
