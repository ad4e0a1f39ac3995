import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MAX_NESTING, SyntaxProblem } from "../../../../src/formats/go/document";
import { parseYaml, readGeneralYaml } from "../../../../src/formats/go/yaml/read";
import { readOrdinaryYaml } from "../../../../src/formats/go/yaml/read-ordinary";
import { awkwardText, yamlLike } from "../arbitraries";

/** A tag sends a text to the general reader. */
const TAGGED = "t: !!str 1\n";

function attempt<T>(read: () => T): T | SyntaxProblem {
  try {
    return read();
  } catch (problem) {
    if (problem instanceof SyntaxProblem) return problem;
    throw problem;
  }
}

describe.each([
  ["ordinary", ""],
  ["general", TAGGED],
])("the %s reader", (_, prefix) => {
  const read = (text: string) => parseYaml(prefix + text)[0];

  test.each([
    ["0644", 420],
    ["0o644", 420],
    ["089", 89],
    ["1_000", 1000],
    ["1e3", 1000],
    ["yes", true],
    ["Off", false],
    ["~", null],
    ["12:30", "12:30"],
    ["2024-01-02", "2024-01-02"],
    ["9007199254740993", 9007199254740993n],
    ["18446744073709551616", 2 ** 64],
    ["'0644'#note", "0644"],
    ["\tx\t# note", "x"],
    ["a\n  b\n\n  c", "a b\nc"],
    ["|\n  a", "a"],
    ["|\n  a\n  \t", "a\n\t"],
    ["|\r\n  a\r\n  b\r\n", "a\nb\n"],
    [">-\n  a\n  b\n\n  c\n", "a b\nc"],
    ["{on: 1, 0x10: 2, 1.50: 3}", { true: 1, 16: 2, "1.5": 3 }],
    ["{a: 1, <<: [{a: 2}, {a: 3, b: 3}], b: 4}", { a: 2, b: 4 }],
    ["\n- &x {a: 1}\n- <<: *x\n  b: 2", [{ a: 1 }, { a: 1, b: 2 }]],
  ])("reads %j", (text, value) => {
    expect(read(`k: ${text}`).value.k).toEqual(value);
  });

  test("keeps __proto__ as a key", () => {
    expect(Object.entries(read("k:\n  __proto__: {a: 1}").value.k)).toEqual([["__proto__", { a: 1 }]]);
  });

  test.each(["\n", "\r\n"])("gives positions, typed text and duplicates with %j", (newline) => {
    const text = ["a:", "  - mode: 1", "    mode: 0644", ""].join(newline);
    const at = (part: string) => prefix.length + text.lastIndexOf(part);
    const document = read(text);
    expect(document.offsetOf(["a", 0, "mode"])).toBe(at("0644"));
    expect(document.offsetOf(["a", 0, "mode"], "key")).toBe(at("mode"));
    expect(document.offsetOf(["a", 0, "absent"])).toBe(at("mode: 1"));
    expect(document.scalarText(["a", 0, "mode"])).toBe("0644");
    expect(document.duplicates).toEqual([{ path: ["a", 0, "mode"], offset: at("mode") }]);
  });

  const laughs = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`).join("\n");

  test.each([
    ["k:\n\tsecret: 1", "tab", /tab/],
    ["k: 1\n\tsecret: 1", "tab", /tab/],
    ["k: |\n  a\n\tsecret", "tab", /tab/],
    ["k: 'secret", "syntax", /closing quote/],
    ["k: [secret", "syntax", /closing bracket/],
    ["k: secret: 1", "syntax", /colon/],
    ['k: "secret\\/"', "syntax", /escape/],
    ['k: "secret\\ud83d\\ude00"', "syntax", /escape/],
    ["k: [http://secret?a]", "syntax", /question mark/],
    ["k: *secret", "syntax", /no earlier anchor/],
    ["k: &secret [*secret]", "syntax", /inside the value/],
    ["k: {{ secret }}", "syntax", /a key is a list or a mapping/],
    ["k: secret\x1b", "syntax", /control character/],
    ["k: a\u2028secret", "syntax", /U\+2028/],
    ["k: |\n  a\u2029secret\n", "syntax", /U\+2029/],
    ["k: 1 # a\u2028secret", "syntax", /U\+2028/],
    [`k: {${"secret".repeat(171)}: 1}`, "syntax", /1024 characters/],
    [`k: ["${"secret".repeat(171)}": 1]`, "syntax", /1024 characters/],
    ["k: {secret\n  : 1}", "syntax", /different lines/],
    ["k: .inf", "syntax", /infinity/],
    ["k: !!int secret", "syntax", /!!int/],
    [`k: ${"[".repeat(100_000)}`, "limit", /200 levels/],
    [`k:\n${"- ".repeat(100_000)}`, "limit", /200 levels/],
    [`a0: &a0 secret\n${laughs}`, "limit", /aliases expand/],
  ])("refuses case %# without quoting it", (text, kind, cause) => {
    const problem = attempt(() => read(text));
    expect(problem).toMatchObject({ kind, message: expect.stringMatching(cause) });
    expect(problem.message).not.toContain("secret");
  });

  test("nests up to the limit", () => {
    const nested = (depth: number) => `k: ${"[".repeat(depth - 1)}1${"]".repeat(depth - 1)}`;
    expect(() => read(nested(MAX_NESTING))).not.toThrow();
    expect(() => read(nested(MAX_NESTING + 1))).toThrow(SyntaxProblem);
  });
});

test("a key of one word is text, unless it spells a boolean", () => {
  const [{ value }] = parseYaml("yes-no: 1\nOn: 2\nyEs: 3\nN: 4\na/b.c:\n  {nulls: 5, d:e: 6}\n");
  expect(value).toEqual({ "yes-no": 1, true: 2, yEs: 3, false: 4, "a/b.c": { nulls: 5, "d:e": 6 } });
});

test("lines inside quotes and brackets need no indentation", () => {
  const [{ value }] = parseYaml('a: &x\n  b: "one\ntwo"\n  c: [1,\n2\n]\n');
  expect(value).toEqual({ a: { b: "one two", c: [1, 2] } });
});

test.each([
  ["a: 1\n  b: 2\n", 2],
  ["a:\n- 1\n  b: 2\n", 3],
  ["a: 'x\nb: 1\n", 1],
  ["a:\r\n  b: 1\r\n c: 2\r\n", 3],
  ["- a: b: c\n".repeat(300_000), 1],
])("points at the faulty line in case %#", (text, line) => {
  const { offset } = attempt(() => parseYaml(text));
  expect(text.slice(0, offset).split("\n")).toHaveLength(line);
});

test("a long quoted value is not taken for an unclosed one", () => {
  const [{ value }] = parseYaml(`${TAGGED}k: "${"word\n  ".repeat(10_000)}"`);
  expect(value.k).toBe("word ".repeat(10_000));
});

test("a key may be long after a ?, and a line separator may stand in quotes", () => {
  const long = "k".repeat(2000);
  expect(parseYaml(`? ${long}\n: {? ${long} : "a\u2028b"}`)[0].value).toEqual({ [long]: { [long]: "a\u2028b" } });
});

test("reads tags", () => {
  expect(parseYaml("[!!binary aGk=, !!str 1, !!int '3', !other 4]")[0].value).toEqual(["hi", "1", 3, "4"]);
});

test("splits documents", () => {
  expect(parseYaml("\ufeff# only a comment\n")).toEqual([]);
  expect(parseYaml("---\na: 1\n---\n--- # b\n- 2\n...\n").map(({ value }) => value)).toEqual([{ a: 1 }, null, [2]]);
});

test("the two readers agree on values, on positions and on what they refuse", () => {
  const outcomes = { read: 0, refused: 0 };
  const agree = (text: string) => {
    const [ordinary, general] = [attempt(() => readOrdinaryYaml(text)), attempt(() => readGeneralYaml(text))];
    if (!Array.isArray(ordinary)) {
      // These texts hold nothing unusual, so the ordinary reader may only give up on one that is wrong.
      expect(general).toBeInstanceOf(SyntaxProblem);
      outcomes.refused++;
    } else if (general instanceof SyntaxProblem) {
      // go-yaml alone lets a | or > start a line at the indentation of its key or dash.
      expect(text).toMatch(/^ *[|>]/m);
    } else {
      expect(ordinary).toEqual(general);
      outcomes.read++;
    }
  };
  fc.assert(
    fc.property(
      yamlLike(["&x 1", "&x", "*x", "'open", "[1,,]", "{a: 1", '"\\q"', "a: b", "@x"]).map((text) => `root:\n${text}`),
      agree,
    ),
    { numRuns: 1000 },
  );
  expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(200);
});

test("the limit on documents can be lifted", () => {
  const text = "---\n".repeat(20_001);
  expect(() => parseYaml(text)).toThrow(/limit of 20000 documents/);
  expect(parseYaml(text, { unlimited: true })).toHaveLength(20_001);
});

test("throws nothing but a SyntaxProblem", () => {
  const text = fc.array(fc.oneof(yamlLike(["!!binary", "? ", "<<: ", "&x", "*x"]), awkwardText), { maxLength: 3 });
  fc.assert(
    fc.property(text, (parts) => void attempt(() => parseYaml(parts.join("")))),
    { numRuns: 2 * fc.readConfigureGlobal().numRuns! },
  );
});
