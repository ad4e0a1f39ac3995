// The digits of a float that is not negative, as Go's strconv writes them.
import { shortestFloat32 } from "../numbers";

/** The value 0.digits × 10^point. Zero has no digits. */
interface Decimal {
  readonly digits: string;
  readonly point: number;
}

function decimal(digits: string, point: number): Decimal {
  const significant = digits.replace(/0+$/, "");
  return { digits: significant, point: significant ? point : 1 };
}

function shortest(value: number, bits: 32 | 64): Decimal {
  const [mantissa = "", exponent] = (bits === 32 ? shortestFloat32(value) : value).toExponential().split("e");
  return decimal(mantissa.replace(".", ""), Number(exponent) + 1);
}

function exact(value: number): Decimal {
  let [whole, halvings] = [value, 0];
  for (; !Number.isInteger(whole); whole *= 2) halvings++;
  const digits = String(BigInt(whole) * 5n ** BigInt(halvings));
  return decimal(digits, digits.length - halvings);
}

/** Keeps `count` digits. A tie goes to the even digit, where JavaScript's own methods round up. */
function round({ digits, point }: Decimal, count: number): Decimal {
  if (count >= digits.length) return { digits, point };
  if (count < 0) return decimal("", 0);
  const [kept, rest] = [BigInt(digits.slice(0, count)), digits.slice(count)];
  const rounded = String(rest > "5" || (rest === "5" && kept % 2n === 1n) ? kept + 1n : kept);
  return decimal(rounded, point + rounded.length - count);
}

function withFraction(whole: string, fraction: string, places: number): string {
  return places > 0 ? `${whole}.${fraction.padEnd(places, "0")}` : whole;
}

function fixed({ digits, point }: Decimal, places: number): string {
  if (point <= 0) return withFraction("0", "0".repeat(-point) + digits, places);
  return withFraction(digits.slice(0, point).padEnd(point, "0"), digits.slice(point), places);
}

function scientific({ digits, point }: Decimal, places: number): string {
  const exponent = `${point < 1 ? "-" : "+"}${String(Math.abs(point - 1)).padStart(2, "0")}`;
  return `${withFraction(digits.charAt(0) || "0", digits.slice(1), places)}e${exponent}`;
}

function general(value: number, bits: 32 | 64, precision: number | undefined): string {
  const count = precision === undefined ? undefined : Math.max(precision, 1);
  const number = count === undefined ? shortest(value, bits) : round(exact(value), count);
  const { digits, point } = number;
  const isLarge = point > (count ?? 6);
  return point < -3 || isLarge ? scientific(number, digits.length - 1) : fixed(number, digits.length - point);
}

export function formatFloat(value: number, bits: 32 | 64, form: "e" | "f" | "g", precision?: number): string {
  if (form === "g") return general(value, bits, precision);
  const [number, places] = [exact(value), precision ?? 6];
  if (form === "e") return scientific(round(number, places + 1), places);
  return fixed(round(number, number.point + places), places);
}

/** The form that the flag `#` asks for: always a decimal point, and zeros up to a count of significant digits. */
export function withPoint(text: string, significant: number): string {
  const [mantissa = "", exponent = ""] = text.split(/(?=e)/);
  const written = mantissa.replace(".", "").replace(/^0+(?=.)/, "").length;
  return mantissa + (mantissa.includes(".") ? "" : ".") + "0".repeat(Math.max(0, significant - written)) + exponent;
}
