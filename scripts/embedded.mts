// The modules that carry `templates/` and `schemas/` inside the program, compiled ahead of time.
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import Ajv from "ajv";
import standaloneCode from "ajv/dist/standalone";
import addFormats from "ajv-formats";
import Handlebars from "handlebars";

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
    filesIn("templates", ".hbs").map(([name, text]) => [
      name,
      `return ${Handlebars.precompile(text, { strict: true, noEscape: true }) as string};`,
    ]),
  );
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
  for (const [name, text] of all) ajv.addSchema(JSON.parse(text) as object, `${name}.schema.json`);
  return lazyTable(
    all.map(([name]) => {
      const code = standaloneCode(ajv, { validate: `${name}.schema.json` });
      return [name, `const exports = {}; ${code}; return exports.validate;`];
    }),
  );
}

export const EMBEDDED: Readonly<Record<string, () => string>> = {
  "virtual:templates": templates,
  "virtual:schemas": schemas,
};
