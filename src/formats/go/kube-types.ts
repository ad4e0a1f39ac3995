import type { CustomType } from "./types";
import type { Value } from "./value";

// Go's time.Duration, in nanoseconds, and Kubernetes' metav1.Duration, which holds one as text.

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
  refusesNull: true,
  normalize(value) {
    const nanoseconds = typeof value === "string" ? parseDuration(value) : undefined;
    return nanoseconds === undefined ? undefined : formatDuration(nanoseconds);
  },
};

export function parseDuration(text: string): bigint | undefined {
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

// Kubernetes' resource.Quantity: 100Mi, 1.5, 500m, 1e3.

export interface Quantity {
  /** As Go writes it back. */
  readonly text: string;
  readonly sign: -1 | 0 | 1;
  /** Rounded away from zero to a whole number, as Go's `Value()`. */
  readonly value: bigint;
  /** The exact amount, in billionths. */
  readonly nanos: bigint;
}

const SYNTAX = /^([-+]?)(\d*)(?:\.(\d*))?(?:([KMGTPE]i)|([numkMGTPE]?)|[eE]([-+]?\d+))$/;
const DECIMAL_SUFFIXES = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY_SUFFIXES = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const ONE = 1_000_000_000n;
const LARGEST_BINARY = (2n ** 63n - 1n) * ONE;
/** Go has no such limit, but nothing real comes near it, and huge powers are slow. */
const MAX_DIGITS = 1000;

export const quantity: CustomType = {
  kind: "custom",
  expected: "a quantity such as 500m, 2 or 100Mi",
  zero: "0",
  normalize: (value: Value) => (typeof value === "object" ? undefined : parseQuantity(String(value).trim())?.text),
};

export function parseQuantity(text: string): Quantity | undefined {
  const match = text !== "" && text.length <= MAX_DIGITS && SYNTAX.exec(text);
  if (!match) return undefined;
  const [, sign, whole = "", fraction = "", binarySuffix, decimalSuffix = "", exponent] = match;
  const power = BINARY_SUFFIXES.indexOf(binarySuffix ?? "");
  const scale = (exponent ? Number(exponent) : DECIMAL_SUFFIXES.indexOf(decimalSuffix) * 3 - 9) - fraction.length;
  const digits = (whole.replace(/^0+/, "") || "0") + fraction;
  // ParseQuantity has a short cut for small numbers. It forgives a lack of digits, and keeps a spelling that looks canonical.
  const isSmall = power ? !fraction && digits.length + 3 * power <= 14 : digits.length <= 18 && scale >= -9;
  if (Math.abs(scale) > MAX_DIGITS || (!isSmall && whole + fraction === "")) return undefined;
  const looksCanonical = power ? BigInt(digits) % 8n !== 0n : scale % 3 === 0 && !/^0|000$/.test(digits);

  const exact = shiftRoundingUp(BigInt(digits) << BigInt(10 * power), scale + 9);
  const nanos = power && exact > LARGEST_BINARY ? LARGEST_BINARY : exact;
  const direction = nanos === 0n ? 0 : sign === "-" ? -1 : 1;
  const canonical = (power && binaryText(nanos)) || decimalText(nanos, exponent !== undefined);
  return {
    text: isSmall && looksCanonical ? text : (direction < 0 ? "-" : "") + canonical,
    sign: direction,
    value: BigInt(direction) * shiftRoundingUp(nanos, -9),
    nanos: BigInt(direction) * nanos,
  };
}

/** As Go's `Quantity.Add`, a sum takes the notation of the term that was added while it was still zero. */
export function sumOfQuantities(terms: readonly Quantity[]): string {
  let [sum, model] = [0n, ""];
  for (const { nanos, text } of terms) {
    if (sum === 0n) model = text;
    sum += nanos;
  }
  const size = sum < 0n ? -sum : sum;
  const text = (model.endsWith("i") && binaryText(size)) || decimalText(size, /[eE][-+]?\d/.test(model));
  return (sum < 0n ? "-" : "") + text;
}

function shiftRoundingUp(amount: bigint, places: number): bigint {
  const factor = 10n ** BigInt(Math.abs(places));
  return places >= 0 ? amount * factor : (amount + factor - 1n) / factor;
}

function binaryText(nanos: bigint): string | undefined {
  if (nanos < 1024n * ONE || nanos % ONE !== 0n) return undefined;
  const [mantissa, power] = removeFactors(nanos / ONE, 1024n);
  return `${mantissa}${BINARY_SUFFIXES[power]}`;
}

function decimalText(nanos: bigint, withExponent: boolean): string {
  if (nanos === 0n) return "0";
  const [mantissa, power] = removeFactors(nanos, 1000n);
  const exponent = power * 3 - 9;
  return `${mantissa}${withExponent && exponent !== 0 ? `e${exponent}` : (DECIMAL_SUFFIXES[power] ?? "")}`;
}

function removeFactors(amount: bigint, factor: bigint): [rest: bigint, count: number] {
  let count = 0;
  for (; amount % factor === 0n; count++) amount /= factor;
  return [amount, count];
}

// Kubernetes' metav1.Time: read as RFC 3339, written in UTC to the second.

const RFC_3339 = /^(\d{4}-\d\d-\d\d)T(\d\d?)(:\d\d:\d\d)(?:[.,]\d+)?(?:Z|([-+])([01]\d|2[0-4]):([0-5]\d|60))$/;
const ZERO_TIME = "0001-01-01T00:00:00Z";

function formatTime(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace(".000", "");
}

export const timestamp: CustomType = {
  kind: "custom",
  expected: "a time such as 2025-01-31T12:00:00Z",
  zero: null,
  normalize(value) {
    const match = typeof value === "string" ? RFC_3339.exec(value) : null;
    if (!match) return undefined;
    const [, date, hour = "", rest, sign, offsetHours = 0, offsetMinutes = 0] = match;
    const local = `${date}T${hour.padStart(2, "0")}${rest}Z`;
    const milliseconds = Date.parse(local);
    // JavaScript rolls 30 February over into March, where Go refuses it.
    if (Number.isNaN(milliseconds) || formatTime(milliseconds) !== local) return undefined;
    const offset = (Number(offsetHours) * 60 + Number(offsetMinutes)) * (sign === "-" ? -60_000 : 60_000);
    const utc = formatTime(milliseconds - offset);
    return utc === ZERO_TIME ? null : utc;
  },
};
