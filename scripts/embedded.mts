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
  readonly items?: Schema;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | false;
  readonly definitions?: Readonly<Record<string, Schema>>;
}

/** The type into which Go decodes what a schema describes. `file` is the one that holds it. */
function goTypeOf(schema: Schema, file: string, files: ReadonlyMap<string, Schema>): GoType {
  const { $ref, items = {}, properties = {}, additionalProperties } = schema;
  const inner = (part: Schema): GoType => goTypeOf(part, file, files);
  if ($ref !== undefined) {
    const [, other, name] = /^([^#]*)(?:#\/definitions\/(\w+))?$/.exec($ref) ?? [];
    const whole = files.get(other || file);
    const target = name === undefined ? whole : whole?.definitions?.[name];
    if (other === undefined || !target) throw new Error(`${file}: ${$ref} is neither a schema nor a definition`);
    return goTypeOf(target, other || file, files);
  }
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
      return { kind: "slice", of: inner(items) };
    case "object": {
      if (additionalProperties) return { kind: "map", of: inner(additionalProperties) };
      const fields = Object.entries(properties).map(([key, part]) => ({ key, type: inner(part) }));
      return { kind: "struct", fields, open: additionalProperties !== false };
    }
    default:
      return { kind: "any" };
  }
}

function schemas(): string {
  const ajv = new Ajv({
    allErrors: true,
    verbose: true,
    allowUnionTypes: true,
    inlineRefs: false,
    code: { source: true },
  });
  addFormats(ajv);
  const all = filesIn("schemas", ".schema.json");
  const files = new Map(all.map(([name, text]) => [`${name}.schema.json`, JSON.parse(text) as Schema]));
  for (const [file, schema] of files) ajv.addSchema(schema, file);
  return lazyTable(
    all.map(([name]) => {
      const code = standaloneCode(ajv, { validate: `${name}.schema.json` });
      const goType = JSON.stringify(goTypeOf({ $ref: `${name}.schema.json` }, name, files));
      return [name, `const exports = {}; ${code}; return Object.assign(exports.validate, { goType: ${goType} });`];
    }),
  );
}

export const EMBEDDED: Readonly<Record<string, () => string>> = {
  "virtual:templates": templates,
  "virtual:page": page,
  "virtual:schemas": schemas,
};
