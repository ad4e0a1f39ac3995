/** A release's templates. */
export interface TemplateFolder {
  readonly path: string;
}

export function readTemplateFolder(path: string): TemplateFolder {
  return { path };
}
