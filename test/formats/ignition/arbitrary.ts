import fc from "fast-check";
import type { Shape } from "../../../src/formats/ignition/table";

/** Values of a field table's shape, with few distinct strings so that keys collide. `leaf` can spoil any part. */
export function arbitraryOf(shape: Shape, leaf?: fc.Arbitrary<unknown>): fc.Arbitrary<any> {
  const proper = properOf(shape, leaf);
  return leaf ? fc.oneof({ arbitrary: proper, weight: 200 }, leaf) : proper;
}

function properOf(shape: Shape, leaf?: fc.Arbitrary<unknown>) {
  if (shape === "string") return fc.constantFrom("/a", "/b", "/a/b", "data:,", "a.service", "core", "root", "");
  if (shape === "int") return fc.constantFrom(0, 1, 420, -1, 2n ** 62n);
  if (shape === "bool") return fc.boolean();
  if (shape.kind === "list") return fc.array(arbitraryOf(shape.of, leaf), { maxLength: 2 });
  const members = [...shape.fields].map(([key, field]) => [key, arbitraryOf(field.shape, leaf)]);
  return fc.record(Object.fromEntries(members), { requiredKeys: [] });
}
