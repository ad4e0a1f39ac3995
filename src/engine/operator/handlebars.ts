// Fills the templates in templates/, which the build has compiled.
import Handlebars from "handlebars/runtime";
import templates from "virtual:templates";
import { type Location, named } from "../../model/diagnostics/location";
import { quoteEnv, quoteShell, quoteString, quoteSystemd } from "../../formats/quoting";

/** Strict mode checks only what is printed directly, so a helper must notice a missing value itself. */
function quoting(quote: (text: string) => string): (value: unknown) => string {
  return (value) => {
    if (typeof value !== "string") throw new TypeError(`A template quotes ${typeof value}, not text`);
    return quote(value);
  };
}

const HELPERS = {
  yaml: quoting(quoteString),
  toml: quoting(quoteString),
  env: quoting(quoteEnv),
  shell: quoting(quoteShell),
  systemd: quoting(quoteSystemd),
  include: (name: string, data: object) => fill(name, data).trimEnd(),
};

const loaded = new Map<string, HandlebarsTemplateDelegate>();

/** `name` is a template's path in templates/, without `.hbs`. In a template, `\{{` writes Go's `{{`. */
export function fill(name: string, data: object): string {
  let template = loaded.get(name);
  if (!template) {
    const compiled = templates[name];
    if (!compiled) throw new Error(`There is no template ${name}`);
    template = Handlebars.template(compiled());
    loaded.set(name, template);
  }
  return template(data, { helpers: HELPERS });
}

export function templateLocation(name: string): Location {
  return named(`templates/${name}.hbs`);
}
