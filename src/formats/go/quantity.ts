// Kubernetes' resource.Quantity: 100Mi, 1.5, 500m, 1e3.
import type { CustomType } from "./types";
import type { Value } from "./value";

export interface Quantity {
  /** As Go writes it back. */
  readonly text: string;
  readonly sign: -1 | 0 | 1;
  /** Rounded away from zero to a whole number, as Go's `Value()`. */
  readonly value: bigint;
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
  };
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
