// Go's Sprint, Sprintln and Sprintf.
import { type ByteString, runesOf, toByteString, toText } from "./byte-string";
import { type Datum, typeName } from "./datum";
import { format, joinLimited } from "./format";
import { type Budget, checkLimit } from "./error";

const WIDEST = 1_000_000;
const STEPS_PER_VERB = 10;

/** A space goes between two values only if neither is a string. */
export function sprint(args: readonly Datum[]): ByteString {
  return joinLimited(args.entries(), "", ([index, arg]) => {
    const isSpaced = index > 0 && arg.kind !== "string" && args[index - 1]?.kind !== "string";
    return (isSpaced ? " " : "") + format(arg);
  });
}

export function sprintln(args: readonly Datum[]): ByteString {
  return `${joinLimited(args, " ", (arg) => format(arg))}\n`;
}

export function sprintf(pattern: ByteString, args: readonly Datum[], budget: Budget): ByteString {
  return new Printer(pattern, args).print(budget);
}

/** Like Go's, it reports a faulty pattern in the text that it prints. */
class Printer {
  #rest: ByteString;
  #output = "";
  #nextArg = 0;
  #hasIndexes = false;
  #hasBadIndex = false;

  constructor(
    pattern: ByteString,
    private readonly args: readonly Datum[],
  ) {
    this.#rest = pattern;
  }

  print(budget: Budget): ByteString {
    while (this.#rest) {
      budget.spend("steps", STEPS_PER_VERB);
      this.#output += this.#take(/^[^%]*/);
      const text = this.#take(/^%/) && this.#directive();
      this.#output += text;
      checkLimit("output", this.#output.length);
    }
    const extra = this.#hasIndexes ? [] : this.args.slice(this.#nextArg);
    const listed = joinLimited(extra, ", ", (arg) =>
      arg.kind === "nil" ? "<nil>" : `${typeName(arg)}=${format(arg)}`,
    );
    return this.#output + (listed && `%!(EXTRA ${listed})`);
  }

  #take(pattern: RegExp): ByteString {
    const [text = ""] = pattern.exec(this.#rest) ?? [];
    this.#rest = this.#rest.slice(text.length);
    return text;
  }

  /** Reads an argument's number, such as `[2]`, and says whether there was one. */
  #index(): boolean {
    const text = this.#take(/^\[(?:(?=..)[^\]]{0,100}\])?/s);
    if (!text) return false;
    this.#hasIndexes = true;
    const number = /^\[\d+\]$/.test(text) ? Number(text.slice(1, -1)) : undefined;
    if (number && number <= this.args.length) this.#nextArg = number - 1;
    else this.#hasBadIndex = true;
    return number !== undefined;
  }

  /** A width or a precision that `*` takes from the arguments. */
  #starred(): number | undefined {
    const arg = this.args[this.#nextArg];
    if (arg) this.#nextArg++;
    return arg?.kind === "int" && Math.abs(Number(arg.value)) <= WIDEST ? Number(arg.value) : undefined;
  }

  #number(): number | undefined {
    const digits = this.#take(/^\d*/);
    // Go drops the rest of a pattern that has an absurd number.
    if (Number(digits.slice(0, -1)) > WIDEST) this.#rest = "";
    return digits ? Number(digits) : undefined;
  }

  #directive(): ByteString {
    this.#hasBadIndex = false;
    let flags = this.#take(/^[-+# 0]*/);
    let isIndexed = this.#index();
    let width: number | undefined;
    let precision: number | undefined;

    if (this.#take(/^\*/)) {
      [width, isIndexed] = [this.#starred(), false];
      if (width === undefined) this.#output += "%!(BADWIDTH)";
      else if (width < 0) [width, flags] = [-width, `${flags}-`];
    } else {
      width = this.#number();
      this.#hasBadIndex ||= isIndexed && width !== undefined;
    }

    if (this.#take(/^\.(?!$)/)) {
      this.#hasBadIndex ||= isIndexed;
      isIndexed = this.#index();
      if (this.#take(/^\*/)) {
        [precision, isIndexed] = [this.#starred(), false];
        if (precision !== undefined && precision < 0) precision = undefined;
        if (precision === undefined) this.#output += "%!(BADPREC)";
      } else precision = this.#number() ?? 0;
    }
    if (!isIndexed) this.#index();

    const [rune] = runesOf(this.#rest.slice(0, 4));
    if (rune === undefined) return "%!(NOVERB)";
    this.#rest = this.#rest.slice(rune.length);
    const verb = toByteString(toText(rune));
    if (verb === "%") return "%";
    if (this.#hasBadIndex) return `%!${verb}(BADINDEX)`;
    const arg = this.args[this.#nextArg];
    if (!arg) return `%!${verb}(MISSING)`;
    this.#nextArg++;
    return format(arg, { verb, flags, width, precision });
  }
}
