// The modules that carry `templates/` and `schemas/` inside the program, compiled ahead of time.
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import Ajv from "ajv";
import standaloneCode from "ajv/dist/standalone";
import addFormats from "ajv-formats";
import { transformSync } from "esbuild";
import Handlebars from "handlebars";
import type { GoType } from "../src/formats/go/types";

const ROOT = join(import.meta.dirname, "..");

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

/** A schema with each reference replaced by what it names. `file` is the one that holds it. */
function inlined(schema: Schema, file: string, files: ReadonlyMap<string, Schema>): Schema {
  return JSON.parse(JSON.stringify(schema), (key, part: Schema | null) => {
    if (["$id", "$schema", "definitions"].includes(key)) return undefined;
    if (part?.$ref === undefined) return part;
    const { $ref, ...beside } = part;
    const [, other, name] = /^([^#]*)(?:#\/definitions\/(\w+))?$/.exec($ref) ?? [];
    const whole = files.get(other || file);
    const target = name === undefined ? whole : whole?.definitions?.[name];
    if (other === undefined || !target) throw new Error(`${file}: ${$ref} is neither a schema nor a definition`);
    const named = inlined(target, other || file, files);
    return { ...named, allOf: [...(named.allOf ?? []), beside] };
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

/**
 * Most of a validator's code builds error messages, and loading it is a good part of a render. So each schema is also
 * compiled to a plain yes or no, and the validator that says why is loaded only after a no.
 */
function schemas(): string {
  const shared = { allowUnionTypes: true, code: { source: true } };
  const explaining = new Ajv({ ...shared, allErrors: true, verbose: true, inlineRefs: false });
  const deciding = new Ajv(shared);
  for (const ajv of [explaining, deciding]) addFormats(ajv);
  const all = filesIn("schemas", ".schema.json");
  const files = new Map(all.map(([name, text]) => [`${name}.schema.json`, JSON.parse(text) as Schema]));
  for (const [file, schema] of files) explaining.addSchema(schema, file);
  const maker = (ajv: Ajv, file: string): string =>
    `() => { const exports = {}; ${standaloneCode(ajv, { validate: file })}; return exports.validate; }`;
  return lazyTable(
    all.map(([name]) => {
      const file = `${name}.schema.json`;
      const whole = inlined({ $ref: file }, file, files);
      // Ajv builds no errors inside a `not`.
      deciding.addSchema({ not: { not: whole } }, file);
      const body = `const accepts = (${maker(deciding, file)})(), makeExplaining = ${maker(explaining, file)};
        let explain;
        function validate(data) {
          const isValid = accepts(data) || (explain ??= makeExplaining())(data);
          validate.errors = isValid ? null : explain.errors;
          return isValid;
        }
        validate.goType = JSON.parse(${JSON.stringify(JSON.stringify(goTypeOf(whole)))});
        return validate;`;
      return [name, body];
    }),
  );
}

export const EMBEDDED: Readonly<Record<string, () => string>> = {
  "virtual:templates": templates,
  "virtual:page": page,
  "virtual:schemas": schemas,
};
