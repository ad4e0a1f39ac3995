import type { TemplateFolder } from "../../inputs/template-folder";
import type { NodeTemplates, TemplateContext } from "../context";

/** Fills a release's own templates for one cluster. */
export function releaseTemplates(_folder: TemplateFolder, _context: TemplateContext): NodeTemplates {
  return { components: [], file: () => undefined };
}
