// A filled template is one file or one unit in the YAML of Fedora CoreOS's config transpiler, version 0.1.
import { isUtf8 } from "node:buffer";
import { decode } from "../../../../formats/go/codec";
import { type Document, SyntaxProblem } from "../../../../formats/go/document";
import { type ByteString, toText } from "../../../../formats/go/template/byte-string";
import { bool, field, int64, pointer, slice, string, struct, type StructType } from "../../../../formats/go/types";
import { formatPath, isList, isMapping, type Path, type Value } from "../../../../formats/go/value";
import { parseYaml } from "../../../../formats/go/yaml/read";
import { keyText } from "../../../../formats/go/yaml/resolve";
import { encodeEscapedDataUrl } from "../../../../formats/ignition/contents";
import type { File, Resource, Unit } from "../../../../formats/ignition/types";
import { withoutSpecialBits } from "../../../../formats/ignition/convert";

type WrittenResource = Resource & { readonly inline?: string };
type WrittenFile = Omit<File, "append" | "contents"> & {
  readonly append?: (WrittenResource | null)[];
  readonly contents?: WrittenResource;
};

const OWNER = struct(field("id", int64), field("name", string));
const CONTENTS = struct(
  field("compression", string),
  field("source", string),
  field("inline", string),
  field("verification", struct(field("hash", string))),
);
const FILE = struct(
  field("path", string),
  field("mode", int64),
  field("overwrite", bool),
  field("user", OWNER),
  field("group", OWNER),
  field("contents", CONTENTS),
  field("append", slice(pointer(CONTENTS))),
);
const UNIT = struct(
  field("name", string),
  field("enabled", bool),
  field("mask", bool),
  field("contents", string),
  field("dropins", slice(struct(field("name", string), field("contents", string)))),
);

const TEXT_KEY = /^(?:compression|contents|hash|inline|name|path|source)$/i;

/** Go's YAML reader takes a number or a boolean where text belongs, and spells it as it would a key. */
function withText(document: Document, value: Value, path: Path): Value {
  if (isList(value)) return value.map((item, index) => withText(document, item, [...path, index]));
  if (isMapping(value)) {
    const members = Object.entries(value).map(([key, member = null]) => [
      key,
      withText(document, member, [...path, key]),
    ]);
    return Object.fromEntries(members) as Value;
  }
  if (value === null || typeof value === "string" || !TEXT_KEY.test(String(path.at(-1)))) return value;
  return typeof value === "number" ? keyText(value, document.scalarText(path) ?? "", 0) : String(value);
}

/** Throws a SyntaxProblem, whose offset is in bytes. Unknown keys and further documents are ignored, as upstream. */
function read(type: StructType, output: ByteString): Value {
  const yaml = toText(output);
  if (yaml.includes("\ufffd") && !isUtf8(Buffer.from(output, "latin1"))) throw new SyntaxProblem("it is not UTF-8", 0);
  try {
    const [document] = parseYaml(yaml);
    const asWritten = decode(type, document ? document.value : {}, { ignoreCase: true });
    const { value, problems } =
      document && asWritten.problems.length > 0
        ? decode(type, withText(document, document.value, []), { ignoreCase: true })
        : asWritten;
    const [problem] = problems;
    if (!problem) return value;
    const message = `${formatPath(problem.path) || "the whole"} must be ${problem.expected}`;
    throw new SyntaxProblem(message, document?.offsetOf(problem.path) ?? 0);
  } catch (error) {
    if (!(error instanceof SyntaxProblem)) throw error;
    throw new SyntaxProblem(error.message, Buffer.byteLength(yaml.slice(0, error.offset)), error.kind);
  }
}

/** Leaves out what is absent or empty, as a parsed Ignition config does. */
function withoutEmpty<T extends object>(object: T): T {
  const kept: Partial<T> = {};
  for (const key in object) {
    const value = object[key];
    if (typeof value === "object" && value !== null ? Object.keys(value).length > 0 : value !== undefined)
      kept[key] = value;
  }
  return kept as T;
}

function resourceOf({ compression, inline, source, verification }: WrittenResource): Resource {
  const url = inline === undefined ? source : encodeEscapedDataUrl(inline);
  return withoutEmpty({ compression, source: url, verification });
}

/** Upstream's TranspileCoreOSConfigToIgn sets `overwrite` on every file, and upgrades it from spec 3.0. */
export function transpileFile(output: ByteString): File {
  const { group, path = "", user, append, contents = {}, mode } = read(FILE, output) as Partial<WrittenFile>;
  const resources = { append: append?.map((item) => resourceOf(item ?? {})), contents: resourceOf(contents) };
  return withoutSpecialBits(withoutEmpty({ group, overwrite: true, path, user, ...resources, mode }));
}

export function transpileUnit(output: ByteString): Unit {
  const { contents, dropins, enabled, mask, name = "" } = read(UNIT, output) as Partial<Unit>;
  return withoutEmpty({ contents, dropins, enabled, mask, name });
}
