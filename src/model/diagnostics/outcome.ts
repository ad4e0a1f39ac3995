// A step's result together with what it found, for a caller that decides later whether that counts.
import { perObject } from "../../formats/memo";
import { type Caveat, type Diagnostic, Findings, Refusal } from "./findings";

export interface Outcome<T> {
  /** Undefined if the step refused. */
  readonly value?: T;
  readonly diagnostics: readonly Diagnostic[];
  readonly caveats: readonly Caveat[];
}

export function outcomeOf<T>(step: (findings: Findings) => T): Outcome<T> {
  const findings = new Findings();
  const value = findings.attempt(() => step(findings));
  return { value, diagnostics: findings.diagnostics, caveats: findings.caveats };
}

/** For a look at something whose faults are reported elsewhere, or do not matter. */
export function unlessRefused<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

export function errorsOf({ diagnostics }: Outcome<unknown>): Diagnostic[] {
  return diagnostics.filter(({ severity }) => severity === "error");
}

/** Makes what the step found count, and gives its value. */
export function accept<T>({ value, diagnostics, caveats }: Outcome<T>, findings: Findings): T | undefined {
  for (const diagnostic of diagnostics) findings.add(diagnostic);
  for (const { reason, fix } of caveats) findings.approximate(reason, fix);
  return value;
}

/** Runs a step once for each object that it is given, so that many renders share the work on one file. */
export function onceEach<K extends object, T>(step: (key: K, findings: Findings) => T): (key: K) => Outcome<T> {
  return perObject((key: K) => outcomeOf((findings) => step(key, findings)));
}
