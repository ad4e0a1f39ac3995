// The type that go-yaml v2 gives to unquoted text. It is neither YAML 1.1's nor 1.2's.
import { SyntaxProblem } from "../document";
import { fitsIn64Bits, formatFloat, shortestFloat32 } from "../numbers";
import type { Node } from "../tree";
import { narrowInteger } from "../value";

export type Scalar = null | boolean | number | bigint | string;

const MAY_NOT_BE_TEXT = /^(?:[-+.\d~]|[yYnNtTfFoO][a-zA-Z]{0,4}$|$)/;
const TRUE = /^(?:[yY]|[yY]es|YES|[tT]rue|TRUE|[oO]n|ON)$/;
const FALSE = /^(?:[nN]|[nN]o|NO|[fF]alse|FALSE|[oO]ff|OFF)$/;
const NULL = /^(?:|~|[nN]ull|NULL)$/;
const INTEGER = /^([-+]?)(0x[\da-f]+|0o?[0-7]+|0b[01]+|[1-9]\d*|0)$/i;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;

/** Timestamps stay text, as they do on the way to JSON. */
export function resolvePlain(text: string): Scalar {
  if (!MAY_NOT_BE_TEXT.test(text)) return text;
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  if (TRUE.test(text)) return true;
  if (FALSE.test(text)) return false;
  if (NULL.test(text)) return null;
  if (/^[-+]?\.(?:inf|Inf|INF)$/.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  if (/^\.(?:nan|NaN|NAN)$/.test(text)) return NaN;
  // After a leading point Go's own rule holds: underscores only between digits.
  const digits = text.replace(text.startsWith(".") ? /(?<=\d)_(?=\d)/g : /_/g, "");
  return parseInteger(digits) ?? parseDecimal(digits) ?? text;
}

export function parseInteger(digits: string): number | bigint | undefined {
  const [, sign, body] = INTEGER.exec(digits.replace(/^0b([-+])(?=[01]+$)/, "$10b")) ?? [];
  if (body === undefined || body.replace(/^0[xob]?0*/i, "").length > 64) return undefined;
  const magnitude = BigInt(body.replace(/^0(?=\d)/, "0o"));
  const integer = sign === "-" ? -magnitude : magnitude;
  return fitsIn64Bits(integer) && !(sign === "+" && integer >= 2n ** 63n) ? narrowInteger(integer) : undefined;
}

function parseDecimal(digits: string): number | undefined {
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : undefined;
}

export function scalarNode(value: Scalar, text: string, offset: number): Node {
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new SyntaxProblem("infinity and not-a-number have no JSON form; quote the value if it is text", offset);
  }
  return { value, offset, text };
}

/** JSON has only text keys, so `on: 1` becomes `"true": 1` (sigs.k8s.io/yaml's convertToJSONableObject). */
export function keyText(key: Scalar, text: string, offset: number): string {
  if (key === null) throw new SyntaxProblem("a key is empty or null; quote it if it is text", offset);
  if (typeof key === "bigint" && key >= 2n ** 63n)
    throw new SyntaxProblem("a key is too large a number; quote it", offset);
  if (typeof key !== "number" || parseInteger(text.replaceAll("_", "")) !== undefined) return String(key);
  const single = shortestFloat32(key);
  if (Number.isFinite(single)) return formatFloat(Object.is(key, -0) ? key : single);
  return Number.isNaN(single) ? ".nan" : single < 0 ? "-.inf" : ".inf";
}

const TIMESTAMP = /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt]| +)(\d\d?):(\d\d?):(\d\d?)(?:[.,]\d+)?(Z|[-+](\d\d):(\d\d))?)?$/;

export function isTimestamp(text: string): boolean {
  const match = TIMESTAMP.exec(text);
  if (!match) return false;
  const within = (group: number, min: number, max: number): boolean =>
    match[group] === undefined || (Number(match[group]) >= min && Number(match[group]) <= max);
  // The calendar repeats every 400 years, and Date.UTC misreads years below 100.
  const daysInMonth = new Date(Date.UTC(Number(match[1]) + 400, Number(match[2]), 0)).getUTCDate();
  const needsZone = match[4]?.toUpperCase() === "T";
  const validDate = within(2, 1, 12) && within(3, 1, daysInMonth);
  const validTime = within(5, 0, 23) && within(6, 0, 59) && within(7, 0, 59);
  return validDate && validTime && needsZone === (match[8] !== undefined) && within(9, 0, 24) && within(10, 0, 60);
}
