/** `unsupported` is for what Go accepts and this interpreter cannot reproduce, such as printing an address. */
export type TemplateErrorKind = "syntax" | "evaluation" | "limit" | "unsupported";

/** The only error that parsing or filling a template throws. Its message never holds a value of the data. */
export class TemplateError extends Error {
  constructor(
    readonly kind: TemplateErrorKind,
    message: string,
    /** In bytes from the start of the template. Functions leave it to the evaluator. */
    readonly offset = 0,
  ) {
    super(message);
    this.name = "TemplateError";
  }
}

export function syntaxError(message: string, offset: number): never {
  throw new TemplateError("syntax", message, offset);
}

export function fail(message: string): never {
  throw new TemplateError("evaluation", message);
}

export function unsupported(what: string): never {
  throw new TemplateError("unsupported", `${what} is not supported`);
}
