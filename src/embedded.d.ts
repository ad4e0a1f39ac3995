// Built by scripts/embedded.mts.

declare module "virtual:templates" {
  /** Precompiled Handlebars templates, by their path in `templates/` without `.hbs`. */
  const templates: Readonly<Record<string, () => TemplateSpecification>>;
  export default templates;
}

declare module "virtual:schemas" {
  import type { ValidateFunction } from "ajv";
  /** Compiled validators, by their name in `schemas/` without `.schema.json`. */
  const schemas: Readonly<Record<string, () => ValidateFunction>>;
  export default schemas;
}
