// Built by scripts/embedded.mts.

declare module "virtual:templates" {
  /** Precompiled Handlebars templates, by their path in `templates/` without `.hbs`. */
  const templates: Readonly<Record<string, () => TemplateSpecification>>;
  export default templates;
}

declare module "virtual:page" {
  /** All of `templates/html/`: the precompiled templates by their names, the style sheet and the script. */
  const page: () => { templates: Record<string, TemplateSpecification>; style: string; script: string };
  export default page;
}

declare module "virtual:schemas" {
  import type { ValidateFunction } from "ajv";
  type Schema = ValidateFunction & { readonly goType: import("./formats/go/types").GoType };
  /** Compiled validators, each with the Go type that it describes, by their name in `schemas/` without `.schema.json`. */
  const schemas: Readonly<Record<string, () => Schema>>;
  export default schemas;
}
