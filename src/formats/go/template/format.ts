// One value under one verb of Go's fmt.
import { type ByteString, canBackquote, isPrintable, quote, runeOf, runesOf } from "./byte-string";
import { byteAt, type Datum, fieldOf, goNameOf, indirect, intDatum, stringDatum, typeName } from "./datum";
import { checkLimit, unsupported } from "./error";

export interface Directive {
  readonly verb: ByteString;
  /** Any of `+`, `-`, `#`, `0` and space. */
  readonly flags: string;
  readonly width?: number;
  readonly precision?: number;
}

type Of<Kind> = Extract<Datum, { kind: Kind }>;

const PLAIN: Directive = { verb: "v", flags: "" };
const BASES: Readonly<Record<string, number>> = { v: 10, d: 10, b: 2, o: 8, O: 8, x: 16, X: 16 };
const ALTERNATE_PREFIXES: Readonly<Record<string, string>> = { b: "0b", x: "0x", X: "0x" };

/** With `%v`, the flags `+` and `#` pick a style for composite values and lose their usual meaning. */
function has({ verb, flags }: Directive, flag: string): boolean {
  return flags.includes(flag) && !(verb === "v" && "+#".includes(flag));
}

function isGoSyntax({ verb, flags }: Directive): boolean {
  return verb === "v" && flags.includes("#");
}

function fillsWithZeros(directive: Directive): boolean {
  return has(directive, "0") && !has(directive, "-");
}

function pad(text: ByteString, directive: Directive, fill = fillsWithZeros(directive) ? "0" : " "): ByteString {
  if (!directive.width || text.length >= 4 * directive.width) return text;
  const padding = fill.repeat(Math.max(0, directive.width - runesOf(text).length));
  return has(directive, "-") ? text + padding : padding + text;
}

function signOf(isNegative: boolean, directive: Directive): string {
  return isNegative ? "-" : has(directive, "+") ? "+" : has(directive, " ") ? " " : "";
}

function formatRune(value: bigint, directive: Directive): ByteString {
  const rune = runeOf(Number(value));
  if (directive.verb === "c") return pad(rune, directive);
  if (directive.verb === "q") return pad(quote(rune, "'", has(directive, "+")), directive);
  const digits = BigInt.asUintN(64, value).toString(16).toUpperCase();
  const isShown = has(directive, "#") && isPrintable(rune) && (rune !== runeOf(0xfffd) || value === 0xfffdn);
  const text = `U+${digits.padStart(Math.max(4, directive.precision ?? 0), "0")}${isShown ? ` '${rune}'` : ""}`;
  return pad(text, directive, " ");
}

function formatInteger({ value, typeName }: Of<"int">, directive: Directive): ByteString | undefined {
  const { verb, width, precision } = directive;
  if ("cqU".includes(verb)) return formatRune(value, directive);
  if (isGoSyntax(directive) && typeName.startsWith("u")) {
    return format(intDatum(value), { ...directive, verb: "x", flags: directive.flags.replaceAll("+", "") });
  }
  const base = BASES[verb];
  if (!base) return undefined;
  if (precision === 0 && value === 0n) return pad("", directive, " ");

  const sign = signOf(value < 0n, directive);
  const leastDigits = precision ?? (width && fillsWithZeros(directive) ? width - sign.length : 0);
  let text = (value < 0n ? -value : value).toString(base).padStart(leastDigits, "0");
  if (has(directive, "#")) text = base === 8 ? text.replace(/^0?/, "0") : (ALTERNATE_PREFIXES[verb] ?? "") + text;
  return pad(sign + (verb === "O" ? `0o${text}` : verb === "X" ? text.toUpperCase() : text), directive, " ");
}

function formatFloat({ value }: Of<"float">, directive: Directive): ByteString | undefined {
  const { verb, width = 0, precision } = directive;
  if (!"veEfFgGbxX".includes(verb)) return undefined;
  if ("bxX".includes(verb)) unsupported("printing a float in binary or hexadecimal");
  const form = "eE".includes(verb) ? "e" : "fF".includes(verb) ? "f" : "g";
  const sign = signOf(value < 0 || Object.is(value, -0), directive);
  const plain = digitsOf(Math.abs(value), form, precision);
  const digits = has(directive, "#") ? withPoint(plain, form === "g" ? (precision ?? 6) : 0) : plain;
  const filled = fillsWithZeros(directive) ? digits.padStart(width - sign.length, "0") : digits;
  return pad(sign + ("EG".includes(verb) ? filled.toUpperCase() : filled), directive);
}

function formatHex(bytes: ByteString, directive: Directive): ByteString {
  const prefix = has(directive, "#") && bytes ? "0x" : "";
  const digits = Buffer.from(bytes, "latin1").toString("hex");
  const text = prefix + (has(directive, " ") ? digits.replace(/..(?!$)/g, `$& ${prefix}`) : digits);
  return pad(directive.verb === "X" ? text.toUpperCase() : text, directive);
}

function formatString(whole: ByteString, directive: Directive): ByteString | undefined {
  const { verb, precision } = directive;
  if (verb === "x" || verb === "X") return formatHex(whole.slice(0, precision), directive);
  const text =
    precision === undefined
      ? whole
      : runesOf(whole.slice(0, 4 * precision))
          .slice(0, precision)
          .join("");
  if (verb === "q" || isGoSyntax(directive)) {
    const isRaw = has(directive, "#") && canBackquote(text);
    return pad(isRaw ? `\`${text}\`` : quote(text, '"', has(directive, "+")), directive);
  }
  return verb === "s" || verb === "v" ? pad(text, directive) : undefined;
}

/** Joins what `write` makes of each item, giving up as soon as the whole is too large. */
export function joinLimited<T>(items: Iterable<T>, separator: string, write: (item: T) => ByteString): ByteString {
  let size = 0;
  return Array.from(items, (item) => {
    const text = write(item);
    checkLimit("output", (size += text.length + separator.length));
    return text;
  }).join(separator);
}

function formatCollection(datum: Of<"bytes" | "slice" | "map">, directive: Directive, depth: number): ByteString {
  const inner = (item: Datum): ByteString => format(item, directive, depth + 1);
  const separator = isGoSyntax(directive) ? ", " : " ";
  const items =
    datum.kind === "map"
      ? joinLimited(datum.entries, separator, ([key, item]) => `${inner(stringDatum(key))}:${inner(item)}`)
      : datum.kind === "slice"
        ? joinLimited(datum.items, separator, inner)
        : joinLimited(datum.value, separator, (byte) => inner(byteAt(byte, 0)));
  if (!isGoSyntax(directive)) return `${datum.kind === "map" ? "map" : ""}[${items}]`;
  return `${datum.kind === "bytes" && depth === 0 ? "[]byte" : typeName(datum)}${datum.isNil ? "(nil)" : `{${items}}`}`;
}

function formatStruct(struct: Of<"struct">, directive: Directive, depth: number): ByteString {
  if (isGoSyntax(directive)) unsupported("printing a struct with %#v");
  const isNamed = directive.verb === "v" && directive.flags.includes("+");
  const fields = joinLimited(struct.type.fields, " ", (field) => {
    return (isNamed ? `${goNameOf(field)}:` : "") + format(fieldOf(struct, field), directive, depth + 1);
  });
  return `{${fields}}`;
}

function formatPointer(pointer: Of<"pointer">, directive: Directive, depth: number): ByteString | undefined {
  const { target } = pointer;
  if (target) {
    const isFollowed = depth === 0 && ["struct", "slice", "map", "bytes"].includes(target.kind);
    return isFollowed ? `&${format(target, directive, 1)}` : unsupported("printing a memory address");
  }
  if (isGoSyntax(directive)) return `(${typeName(pointer)})(nil)`;
  if (directive.verb === "v") return pad("<nil>", directive);
  return "bodxX".includes(directive.verb) ? format(intDatum(0), directive) : undefined;
}

/** Undefined if the verb does not suit the value. */
function formatByKind(datum: Datum, directive: Directive, depth: number): ByteString | undefined {
  switch (datum.kind) {
    case "nil":
      if (depth > 0) return isGoSyntax(directive) ? "interface {}(nil)" : "<nil>";
      return directive.verb === "v" ? pad("<nil>", directive) : `%!${directive.verb}(<nil>)`;
    case "bool":
      return "tv".includes(directive.verb) ? pad(String(datum.value), directive) : undefined;
    case "int":
      return formatInteger(datum, directive);
    case "float":
      return formatFloat(datum, directive);
    case "string":
      return formatString(datum.value, directive);
    case "bytes":
      if ("sqxX".includes(directive.verb)) return formatString(datum.value, directive);
      return formatCollection(datum, directive, depth);
    case "slice":
    case "map":
      return formatCollection(datum, directive, depth);
    case "struct":
      return formatStruct(datum, directive, depth);
    case "pointer":
      return formatPointer(datum, directive, depth);
    case "opaque":
      return unsupported("printing a value that has its own JSON form");
  }
}

export function format(datum: Datum, directive = PLAIN, depth = 0): ByteString {
  const { verb } = directive;
  if (verb === "p" || verb === "w") unsupported(`the verb %${verb}`);
  if (verb === "T" && datum.kind !== "nil") return format(stringDatum(typeName(datum)), { ...directive, verb: "s" });
  return formatByKind(datum, verb === "T" ? { ...directive, verb: "v" } : directive, depth) ?? misfit(datum, directive);
}

/** Go prints a complaint in place of a value that does not suit its verb, keeping the flags' usual meaning. */
function misfit(datum: Datum, directive: Directive): ByteString {
  const verb = { string: "s", int: "d", float: "g" }[datum.kind as string] ?? "v";
  const flags = verb === "v" ? directive.flags.replaceAll("#", "") : directive.flags;
  return `%!${directive.verb}(${typeName(datum)}=${format(datum, { ...directive, verb, flags })})`;
}

/** What an action prints for a value. */
export function printable(datum: Datum): Datum {
  return datum.kind === "nil" ? stringDatum("<no value>") : indirect(datum);
}

// The digits of a float that is not negative, as Go's strconv writes them.

/** The value 0.digits × 10^point. Zero has no digits. */
interface Decimal {
  readonly digits: string;
  readonly point: number;
}

function decimal(digits: string, point: number): Decimal {
  const significant = digits.replace(/0+$/, "");
  return { digits: significant, point: significant ? point : 1 };
}

function shortest(value: number): Decimal {
  const [mantissa = "", exponent] = value.toExponential().split("e");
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

function general(value: number, precision: number | undefined): string {
  const count = precision === undefined ? undefined : Math.max(precision, 1);
  const number = count === undefined ? shortest(value) : round(exact(value), count);
  const { digits, point } = number;
  const isLarge = point > (count ?? 6);
  return point < -3 || isLarge ? scientific(number, digits.length - 1) : fixed(number, digits.length - point);
}

function digitsOf(value: number, form: "e" | "f" | "g", precision?: number): string {
  if (form === "g") return general(value, precision);
  const [number, places] = [exact(value), precision ?? 6];
  if (form === "e") return scientific(round(number, places + 1), places);
  return fixed(round(number, number.point + places), places);
}

/** The form that the flag `#` asks for: always a decimal point, and zeros up to a count of significant digits. */
function withPoint(text: string, significant: number): string {
  const [mantissa = "", exponent = ""] = text.split(/(?=e)/);
  const written = mantissa.replace(".", "").replace(/^0+(?=.)/, "").length;
  return mantissa + (mantissa.includes(".") ? "" : ".") + "0".repeat(Math.max(0, significant - written)) + exponent;
}
