import { datumOf, stringDatum } from "../../../../src/formats/go/template/datum";
import { fillTemplate } from "../../../../src/formats/go/template/evaluate";
import { fixed, intParameter, stringParameter, stringsParameter } from "../../../../src/formats/go/template/builtins";
import { Budget } from "../../../../src/formats/go/template/error";
import { parseTemplate } from "../../../../src/formats/go/template/parser";
import {
  any,
  bool,
  bytes,
  field,
  float64,
  int32,
  int64,
  map,
  pointer,
  slice,
  string,
  struct,
  uint32,
} from "../../../../src/formats/go/types";

const inner = struct(field("A", string), field("N", int32));

/** Each field's name, type and value. */
const FIELDS = [
  ["meta", struct(field("Name", string)), { Name: "promoted" }],
  ["S", string, "text"],
  ["U", string, 'é配<"\n😀'],
  ["E", string, undefined],
  ["I", int64, -42],
  ["Z", int32, undefined],
  ["W", uint32, 255],
  ["F", float64, 2.5],
  ["T", bool, true],
  ["B", bytes, "aGn/"],
  ["NB", bytes, null],
  ["L", slice(string), ["a", "b", "c"]],
  ["NL", slice(string), null],
  ["EL", slice(string), []],
  ["Is", slice(int64), [3, 0, 70]],
  ["M", map(string), { b: "2", a: "1", "10": "x", "9": "y" }],
  ["NM", map(string), null],
  ["MM", map(inner), { k: { A: "in map" } }],
  ["P", pointer(inner), { A: "pointed", N: 7 }],
  ["NP", pointer(inner), null],
  ["PI", pointer(uint32), 0],
  ["St", inner, undefined],
  ["Ss", slice(inner), [{ A: "x", N: 1 }, { A: "y" }]],
  ["X", any, { list: [1, "two", null], none: null }],
  ["NX", any, null],
] as const;

const DATA = Object.fromEntries(FIELDS.map(([key, , value]) => [key, value]));
const TYPE = struct(...FIELDS.map(([key, type]) => field(key, type)));

const functions = new Map([
  ["join", fixed([stringsParameter, stringParameter], (parts, separator) => stringDatum(parts.join(separator)))],
  ["repeat", fixed([stringParameter, intParameter], (text, count) => stringDatum(text.repeat(count)))],
]);

export function fillSample(source: string | Buffer) {
  const environment = { data: datumOf(TYPE, DATA), functions, embedded: ["Meta"], budget: new Budget() };
  return fillTemplate(parseTemplate(Buffer.from(source).toString("latin1")), environment);
}
