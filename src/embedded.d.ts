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
  export interface Schema {
    readonly goType: import("./formats/go/types").GoType;
    /** For a mapping that has been decoded into `goType`, with no problem but in its integers. */
    readonly keepsOtherRules: (decoded: unknown) => boolean;
  }
  /** By their name in `schemas/` without `.schema.json`. */
  const schemas: Readonly<Record<string, () => Schema>>;
  export default schemas;
}

declare module "virtual:explainers" {
  /** Each schema's whole validator, under the same name. */
  const explainers: Readonly<Record<string, () => import("ajv").ValidateFunction>>;
  export default explainers;
}
