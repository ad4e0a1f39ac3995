// What a run finds, and the refusal that ends it.
import type { StoredDiagnostic } from "../report";
import { type Code, allCodes } from "./codes";
import { maskQuoted } from "../secrets/shapes";
import { formatLocation, type Location, named } from "./location";
import { nearest, printable } from "./wording";

export interface Diagnostic {
  /** A note is for what may well be meant. It counts only under `--strict`. */
  readonly severity: "error" | "warning" | "note";
  readonly code: Code;
  /** The cause. It is stored in the report, so it holds no secret and no path of this machine. */
  readonly message: string;
  /** What to do about it. */
  readonly fix: string;
  readonly location?: Location;
  /** Another program's own words, shown under the message. Unlike the message, they may take several lines. */
  readonly quote?: string;
}

/** A reason why the result may not be upstream's bytes, even from the release's own templates. */
export interface Caveat {
  readonly reason: string;
  /** The flag or step that removes it. */
  readonly fix: string;
}

function describe({ code, message, fix, location, quote }: Diagnostic): string {
  const first = printable(`${location ? `${formatLocation(location)}: ` : ""}${message} [${code}]`);
  return [first, ...quotedLines(quote), `  fix: ${printable(fix)}`].join("\n");
}

/** As a command's JSON has it. `file` is the path as it was given. */
export function flattened({ severity, code, message, fix, location }: Diagnostic): StoredDiagnostic {
  return { severity, code, message, fix, file: location?.file, line: location?.line, column: location?.column };
}

/** For an error that is no `Refusal`. */
export function internalError(error: unknown): StoredDiagnostic {
  const message = String(error instanceof Error && process.env.MCO_RENDER_DEBUG ? error.stack : error);
  const fix = "This is a bug in mco-render. Run again with MCO_RENDER_DEBUG=1 and report what it prints.";
  return { severity: "error", code: "internal-error", message, fix };
}

export function quotedLines(quote: string | undefined): string[] {
  return quote?.split("\n").map((line) => `  | ${printable(line)}`) ?? [];
}

/** A message may name an address or an argument from the input, and either may hold a password. */
function masked(diagnostic: Diagnostic): Diagnostic {
  const [message, fix] = [maskQuoted(diagnostic.message), maskQuoted(diagnostic.fix)];
  return message === diagnostic.message && fix === diagnostic.fix ? diagnostic : { ...diagnostic, message, fix };
}

/** Ends a command with exit status 2. It carries every finding so far, warnings included. */
export class Refusal extends Error {
  constructor(readonly diagnostics: readonly Diagnostic[]) {
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    super(errors.map(describe).join("\n"));
    this.name = "Refusal";
  }
}

/** Gives up at once, where there is nothing else to report. */
export function refuse(code: Code, location: Location | undefined, message: string, fix: string): never {
  throw new Refusal([masked({ severity: "error", code, message, fix, location })]);
}

/** Collects what a run finds, so that all problems are reported together. A repeated finding counts once. */
export class Findings {
  readonly #diagnostics = new Map<string, Diagnostic>();
  readonly #caveats = new Map<string, Caveat>();
  readonly disabled: readonly string[];

  /** `disable` lists the codes of warnings and notes to leave out. An error cannot be left out. */
  constructor(disable: readonly string[] = []) {
    this.disabled = splitCodes(disable);
    const [unknown] = unknownCodes(this.disabled);
    if (unknown) refuse("flag-invalid", named("--disable"), unknown.message, unknown.fix);
  }

  get diagnostics(): readonly Diagnostic[] {
    return [...this.#diagnostics.values()];
  }

  get caveats(): readonly Caveat[] {
    return [...this.#caveats.values()];
  }

  get hasErrors(): boolean {
    return this.diagnostics.some(({ severity }) => severity === "error");
  }

  add(diagnostic: Diagnostic): void {
    const { severity, code, message, location } = diagnostic;
    if (severity !== "error" && this.disabled.includes(code)) return;
    this.#diagnostics.set(
      [code, message, location?.file, location?.line, location?.column].join("\0"),
      masked(diagnostic),
    );
  }

  error(code: Code, location: Location | undefined, message: string, fix: string): void {
    this.add({ severity: "error", code, message, fix, location });
  }

  warning(code: Code, location: Location | undefined, message: string, fix: string): void {
    this.add({ severity: "warning", code, message, fix, location });
  }

  note(code: Code, location: Location | undefined, message: string, fix: string): void {
    this.add({ severity: "note", code, message, fix, location });
  }

  /** Takes back what was found and turns out not to count. */
  drop(unwanted: (diagnostic: Diagnostic) => boolean): void {
    for (const [key, diagnostic] of this.#diagnostics) if (unwanted(diagnostic)) this.#diagnostics.delete(key);
  }

  approximate(reason: string, fix: string): void {
    this.#caveats.set(reason, { reason, fix });
  }

  /** A warning that also costs fidelity, which switching it off does not give back. */
  warnAndApproximate(code: Code, location: Location | undefined, reason: string, fix: string): void {
    this.warning(code, location, reason, fix);
    this.approximate(reason, fix);
  }

  /** Of warnings that come after the report is made, those that were not switched off. */
  enabled(warnings: readonly Diagnostic[]): Diagnostic[] {
    return warnings.filter(({ code }) => !this.disabled.includes(code));
  }

  /** Runs a step that may refuse. Its refusal is recorded, and the run goes on to find other problems. */
  attempt<T>(step: () => T): T | undefined {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      for (const diagnostic of error.diagnostics) this.add(diagnostic);
      return undefined;
    }
  }

  /** Runs a step that the run cannot do without. If it refuses, the run ends with all that was found. */
  guard<T extends object>(step: () => T): T {
    return this.attempt(step) ?? this.stop();
  }

  /** Ends the run with all that was found. */
  stop(): never {
    throw new Refusal(this.diagnostics);
  }

  stopOnErrors(): void {
    if (this.hasErrors) this.stop();
  }
}

// The codes that a user switches off.

/** Each entry may hold several codes, with commas between. */
export function splitCodes(entries: readonly string[]): string[] {
  return entries.flatMap((entry) => entry.split(/[,\s]+/)).filter(Boolean);
}

/** The cause and the fix, for each that is no code. */
export function unknownCodes(codes: readonly string[]): { message: string; fix: string }[] {
  return codes
    .filter((code) => !Object.hasOwn(allCodes(), code))
    .map((code) => {
      const known = Object.keys(allCodes());
      const meant = nearest(code, known) ?? known.find((candidate) => candidate.includes(code.toLowerCase()));
      return {
        message: `There is no diagnostic with the code ${JSON.stringify(code)}.`,
        fix: meant ? `Did you mean ${meant}?` : "Use the code in brackets after a message.",
      };
    });
}
