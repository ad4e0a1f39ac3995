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

const MIB = 1024 * 1024;

const LIMITS = {
  size: { most: MIB, name: "1 MiB for one template" },
  nesting: { most: 200, name: "200 levels of nested actions and parentheses" },
  variables: { most: 500, name: "500 variables in scope" },
  recursion: { most: 1000, name: "1,000 levels of template recursion" },
  steps: { most: 250_000, name: "250,000 steps and iterations" },
  output: { most: 4 * MIB, name: "4 MiB of output" },
  work: { most: 24 * MIB, name: "24 MiB of text passed through functions" },
} as const;

export function checkLimit(limit: keyof typeof LIMITS, amount: number, offset?: number): void {
  const { most, name } = LIMITS[limit];
  if (amount > most) throw new TemplateError("limit", `the limit of ${name} is passed`, offset);
}

/** What has been spent so far. Templates that share one are limited as a whole. */
export class Budget {
  readonly #spent = { steps: 0, output: 0, work: 0 };

  spend(limit: "steps" | "output" | "work", amount: number): void {
    checkLimit(limit, (this.#spent[limit] += amount));
  }
}
