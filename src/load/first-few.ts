const MOST_SHOWN = 100;

/** The problems worth showing, each with an ending for its message. The last one's counts those that are left out. */
export function firstFew<T>(problems: readonly T[]): (readonly [problem: T, andMore: string])[] {
  const rest = problems.length - MOST_SHOWN;
  const andMore = rest > 0 ? ` Further problems of this kind, not shown: ${rest}.` : "";
  return problems.slice(0, MOST_SHOWN).map((problem, index) => [problem, index === MOST_SHOWN - 1 ? andMore : ""]);
}
