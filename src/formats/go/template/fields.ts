import { type ByteString, toText } from "./byte-string";
import { type Datum, describe, fieldOf, goNameOf, indirect, NO_VALUE, type Struct } from "./datum";
import { fail, unsupported } from "./error";

function findField(struct: Struct, name: ByteString, embedded: readonly string[]): Datum | undefined {
  const own = struct.type.fields.find((field) => goNameOf(field) === name);
  if (own) return fieldOf(struct, own);
  for (const field of struct.type.fields) {
    const inner = embedded.includes(goNameOf(field)) ? indirect(fieldOf(struct, field)) : undefined;
    const promoted = inner?.kind === "struct" && findField(inner, name, embedded);
    if (promoted) return promoted;
  }
  return undefined;
}

/** `.name` of a value: a struct's field, which must exist, or a map's entry, which need not. */
export function selectField(receiver: Datum, name: ByteString, embedded: readonly string[]): Datum {
  if (receiver === NO_VALUE) return NO_VALUE;
  const datum = indirect(receiver);
  if (datum.kind === "map") return datum.entries.get(name) ?? NO_VALUE;
  if (datum.kind === "opaque") unsupported("looking into a value that has its own JSON form");
  if (datum.kind !== "struct") fail(`.${toText(name)} is asked of ${describe(datum)}`);
  return findField(datum, name, embedded) ?? fail(`there is no field .${toText(name)}`);
}
