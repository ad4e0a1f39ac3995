// Our verdicts beside a real program's, on inputs drawn from a seed.
import fc from "fast-check";
import { expect } from "vitest";

export interface Verdicts {
  readonly input: unknown;
  /** Our warnings, and what the program objects to. Empty where there is nothing. */
  readonly ours: string;
  readonly theirs: string;
}

export function drawn<T>(arbitrary: fc.Arbitrary<T>, count: number): T[] {
  const { FUZZ_SEED = 14, FUZZ_RUNS = count } = process.env;
  return fc.sample(fc.noBias(arbitrary), { seed: Number(FUZZ_SEED), numRuns: Number(FUZZ_RUNS) });
}

/** No warning of what the program takes, and one for at least 95% of what it refuses. */
export function expectAgreement(program: string, all: readonly Verdicts[], least: number) {
  const refused = all.filter(({ theirs }) => theirs);
  const missed = refused.filter(({ ours }) => !ours);
  const falseAlarms = all.filter(({ ours, theirs }) => ours && !theirs);
  console.log(
    `${program}: ${all.length} inputs, ${refused.length} refused, ${missed.length} missed, ${falseAlarms.length} false alarms`,
  );
  for (const one of missed) console.log(`missed: ${JSON.stringify(one)}`);
  expect(falseAlarms.map((one) => JSON.stringify(one))).toEqual([]);
  expect(missed.length).toBeLessThanOrEqual(refused.length * 0.05);
  expect(all.length).toBeGreaterThanOrEqual(least);
  // Both kinds must be well represented.
  expect(Math.min(refused.length, all.length - refused.length)).toBeGreaterThan(all.length / 5);
}

/** Two at a time. */
export async function inPairs<T, R>(items: readonly T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const [queue, results] = [items.entries(), [] as R[]];
  const worker = async () => {
    for (const [index, item] of queue) results[index] = await work(item);
  };
  await Promise.all([worker(), worker()]);
  return results;
}
