import { TemplateError } from "./error";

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
