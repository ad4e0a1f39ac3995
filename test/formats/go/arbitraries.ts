import fc from "fast-check";

const joined = (parts: readonly string[], maxLength: number) =>
  fc.array(fc.constantFrom(...parts), { maxLength, size: "max" }).map((picked) => picked.join(""));

const WORDS = ["word", "longer-word-here", "a", " ", " ", " ", "  ", "é", "日本"];
const SYNTAX = [..."-?:,[]{}#&*!|>'\"%@`\\<~= \n\n", ": ", " #", "---", "...", "<<", "a", "word"];
const NUMERIC = [..."00112789_.-+:eExob", "0x", "0o", "0b", "1e3", "2001-12-14", "T1:2:3", "Z", " 1:2:3", ".inf"];
const KEYWORDS = ["y", "No", "on", "OFF", "null", "~", "true", "", ".NaN", "__proto__", "9223372036854775808"];
const UNUSUAL = [..."\t\r\0\x1b\b\xa0\u2028\u2029\ufeff\ufffd😀"];

/** Text that is apt to be quoted, folded, escaped or mistaken for another type. */
export const awkwardText = fc.oneof(
  joined(NUMERIC, 5),
  joined(SYNTAX, 5),
  joined(WORDS, 60),
  joined([...WORDS, ...WORDS, "\n", "'", ": "], 60),
  joined([...WORDS, ...WORDS, ...UNUSUAL], 50),
  joined([...UNUSUAL, ...SYNTAX], 4),
  fc.constantFrom(...KEYWORDS),
);

/** Values whose JSON form reads back as the same value. */
export function values(text = awkwardText, key = text) {
  const number = fc.oneof(
    fc.integer(),
    fc.double({ noNaN: true, min: -1e15, max: 1e15 }).map((double) => double + 0),
    fc.bigInt({ min: 2n ** 53n, max: 2n ** 64n - 1n }),
  );
  return fc.letrec<{ value: any }>((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.oneof({ weight: 6, arbitrary: text }, number, fc.constantFrom(null, true, false)),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.array(fc.tuple(key, tie("value")), { maxLength: 4 }).map(Object.fromEntries),
    ),
  })).value;
}

const INDENTS = ["", "", "", "  ", "  ", "    ", " "];
const LEADS = ["a: ", "b: ", "c:", "- ", "- ", "- k: ", '"q": ', "on: ", "", ""];
const RESTS = [
  "",
  "",
  "",
  "x",
  "y z",
  "0644",
  "1.5",
  "'it''s'",
  '"a\\tb"',
  "[1, b]",
  "{a: 1}",
  "[]",
  "|",
  "|-",
  ">",
  "|+",
];

/** Lines that look like YAML and often are. */
export function yamlLike(extraRests: readonly string[] = []) {
  const parts = [INDENTS, LEADS, [...RESTS, ...extraRests], ["", "", "", "", " # note", " "]];
  const line = fc.tuple(...parts.map((choices) => fc.constantFrom(...choices))).map((picked) => picked.join(""));
  return fc.array(line, { minLength: 1, maxLength: 4 }).map((lines) => `${lines.join("\n")}\n`);
}
