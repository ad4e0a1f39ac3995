import type { Location } from "../../../../model/diagnostics/location";
import { encodeToml } from "../../../../formats/go/toml";
import { field, type GoType, int64, slice, string, struct } from "../../../../formats/go/types";
import type { GeneratedFile } from "../generated-config";

export type DropInValue = string | bigint | readonly string[];

function typeOf(value: DropInValue): GoType {
  return typeof value === "string" ? string : typeof value === "bigint" ? int64 : slice(string);
}

/** A file in CRI-O's drop-in folder that sets one key of `[crio.runtime]`. */
export function crioDropIn(file: string, key: string, value: DropInValue, location: Location): GeneratedFile {
  const type = struct(field("crio", struct(field("runtime", struct(field(key, typeOf(value)))))));
  const text = encodeToml(type, { crio: { runtime: { [key]: value } } });
  return { path: `/etc/crio/crio.conf.d/${file}`, bytes: Buffer.from(text), location };
}
