// Ways to spoil a file: in its characters, which tries the parsers, or in its values, which gets past them.
import fc from "fast-check";
import { parseAllDocuments } from "yaml";

const SNIPPETS = [
  ..."\n\t\r :-[]{}&*!|>'\"#~%?,\\0a\0é\u00a0\ufeff\u2028\x1b",
  ...["\n---\n", "\n...\n", "<<: ", "&a ", "*a", "!!binary ", "? ", "|+2\n", "1e999", "0x", "\\u", "__proto__: "],
  ...["{{", "}}", "{{end}}", "{{range .}}", "{{.Infra.Nope}}", '{{template "a" .}}', "{{index . 1}}", "{{$a}}", "{{-"],
];

const ODD_VALUES = [
  ...[null, true, false, 0, 1, 2, -1, 1.5, 2 ** 31, 2 ** 53, 1e30],
  ...[
    "",
    " ",
    "\n",
    "a",
    "*",
    ".",
    "..",
    "/",
    "../a",
    "a/b",
    ":",
    "%",
    "%zz",
    "é😀",
    "\0",
    "\x1b[31m",
    "{{",
    '"',
    "$&",
  ],
  ...["__proto__", "constructor", "toString", "master", "worker", "cluster", "4.20.0", "3.5.0", "2.2.0", "1Gi", "1s"],
  ...["::/0", "::1", "0.0.0.0/0", "10.0.0.0/32", "fd00::/128", "http://", "http://[::1", "data:", "data:;base64,*"],
  ...["AWS", "BareMetal", "VSphere", "External", "gzip", "Custom", "CustomNoUpgrade", "a".repeat(300)],
  ...[[], [null], [""], [[]], [{}], [1], {}, { a: null }, { "": "" }, { constructor: {} }, { toString: 1 }],
];

const place = fc.noBias(fc.nat(1_000_000));

export const byteDamage = fc.record({
  place,
  cut: fc.nat(12),
  put: fc.string({ unit: fc.constantFrom(...SNIPPETS), maxLength: 3 }),
});

const valueDamage = fc.oneof(
  { weight: 4, arbitrary: fc.record({ place, value: fc.noBias(fc.constantFrom<unknown>(...ODD_VALUES)) }) },
  { weight: 8, arbitrary: fc.record({ place, ofSameType: place }) },
  fc.record({ place, copyFrom: place }),
  fc.record({ place, key: fc.constantFrom("constructor", "toString", "", "A") }),
  fc.record({ place, value: fc.constant(undefined) }),
);

export const damage = fc.oneof(byteDamage, { weight: 6, arbitrary: valueDamage });

export function slotsIn(value): [parent: object, key: string][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...slotsIn(value[key])]);
}

/** A schema lets this through, so it reaches the later stages. */
function ofSameType(value, choice: number) {
  const alike = ODD_VALUES.filter((odd) => odd?.constructor === value?.constructor);
  if (typeof value === "string") alike.push(value.slice(0, -1), value.slice(1), value.toUpperCase(), value + value);
  if (Array.isArray(value)) alike.push([...value, ...value], value.toReversed(), value.slice(1));
  return structuredClone(alike[choice % alike.length]);
}

function documentsOf(text: string) {
  try {
    const documents = parseAllDocuments(text, { logLevel: "silent", version: "1.1" });
    if (documents.some(({ errors }) => errors.length > 0)) return [];
    return JSON.parse(JSON.stringify(documents));
  } catch {
    return [];
  }
}

function applyOne(text: string, change): string {
  const documents = "put" in change ? [] : documentsOf(text);
  const slots = documents.flatMap(slotsIn);
  if (slots.length === 0) {
    const at = change.place % (text.length + 1);
    return text.slice(0, at) + (change.put ?? JSON.stringify(change.value) ?? "") + text.slice(at + (change.cut ?? 1));
  }
  const [parent, key] = slots[change.place % slots.length];
  const [otherParent, otherKey] = slots[(change.copyFrom ?? 0) % slots.length];
  if ("key" in change) parent[change.key] = parent[key];
  else if ("ofSameType" in change) parent[key] = ofSameType(parent[key], change.ofSameType);
  else parent[key] = structuredClone("value" in change ? change.value : otherParent[otherKey]);
  return documents.map((document) => `${JSON.stringify(document, undefined, 1)}\n`).join("---\n");
}

export function applyDamage(text: string, changes: readonly object[]): string {
  return changes.reduce(applyOne, text);
}
