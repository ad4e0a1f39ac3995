// Go's time.Duration, in nanoseconds, and Kubernetes' metav1.Duration, which holds one as text.
import type { CustomType } from "./types";

const SECOND = 1_000_000_000n;
const MINUTE = 60n * SECOND;
const HOUR = 60n * MINUTE;
const UNITS: Readonly<Record<string, bigint>> = {
  ns: 1n,
  us: 1000n,
  "\u00b5s": 1000n,
  "\u03bcs": 1000n,
  ms: 1_000_000n,
  s: SECOND,
  m: MINUTE,
  h: HOUR,
};

export const duration: CustomType = {
  kind: "custom",
  expected: "a duration such as 30s or 1h5m",
  zero: "0s",
  normalize(value) {
    const nanoseconds = typeof value === "string" ? parseDuration(value) : undefined;
    return nanoseconds === undefined ? undefined : formatDuration(nanoseconds);
  },
};

function parseDuration(text: string): bigint | undefined {
  const terms = text.replace(/^[-+]/, "");
  if (terms === "0") return 0n;
  const term = /(?=\.?\d)(\d*)(?:\.(\d*))?([nu\u00b5\u03bcm]?s|m|h)/y;
  let total = 0n;
  do {
    const [, whole = "", fraction = "", unitName = ""] = term.exec(terms) ?? [];
    const unit = UNITS[unitName];
    if (unit === undefined) return undefined;
    total += BigInt(whole) * unit + fractionOf(unit, fraction);
  } while (term.lastIndex < terms.length);
  const signed = text.startsWith("-") ? -total : total;
  return signed === BigInt.asIntN(64, signed) ? signed : undefined;
}

/** In floating point, and from as many digits as fit in 63 bits, so as to round as Go does. */
function fractionOf(unit: bigint, digits: string): bigint {
  let numerator = 0n;
  let denominator = 1;
  for (const digit of digits) {
    const next = numerator * 10n + BigInt(digit);
    if (next > 2n ** 63n) break;
    numerator = next;
    denominator *= 10;
  }
  return BigInt(Math.trunc(Number(numerator) * (Number(unit) / denominator)));
}

function formatDuration(nanoseconds: bigint): string {
  if (nanoseconds < 0n) return `-${formatDuration(-nanoseconds)}`;
  if (nanoseconds === 0n) return "0s";
  if (nanoseconds < 1000n) return `${nanoseconds}ns`;
  if (nanoseconds < 1_000_000n) return `${withPoint(nanoseconds, 3)}\u00b5s`;
  if (nanoseconds < SECOND) return `${withPoint(nanoseconds, 6)}ms`;
  const hours = nanoseconds >= HOUR ? `${nanoseconds / HOUR}h` : "";
  const minutes = nanoseconds >= MINUTE ? `${(nanoseconds % HOUR) / MINUTE}m` : "";
  return `${hours}${minutes}${withPoint(nanoseconds % MINUTE, 9)}s`;
}

function withPoint(amount: bigint, places: number): string {
  const digits = String(amount).padStart(places + 1, "0");
  return `${digits.slice(0, -places)}.${digits.slice(-places)}`.replace(/\.?0*$/, "");
}
