// A config as the things that it puts on a node's disk.
import { UNIT_FOLDER } from "../../formats/ignition/rules/nodes";
import type { IgnitionConfig, Unit } from "../../formats/ignition/types";
import { redactContents } from "../../model/secrets/redact";
import type { SecretMarks } from "../../model/secrets/marks";
import { bytesOf, dropInPath } from "../file-contents";

export interface Entry {
  readonly kind: "file" | "directory" | "link" | "hard-link";
  readonly path: string;
  readonly mode?: number;
  /** For a link. */
  readonly target?: string;
  /** For a file, unless its contents are remote or broken. */
  readonly bytes?: Buffer;
  /** The unit that it is, or is a drop-in of. */
  readonly unit?: string;
}

const FILE_MODE = 0o644;
const FOLDER_MODE = 0o755;

function unitEntries({ name: unit, contents, mask, dropins = [] }: Unit): Entry[] {
  const path = `${UNIT_FOLDER}/${unit}`;
  const file = (path: string, text: string | undefined): Entry[] =>
    text ? [{ kind: "file", path, mode: FILE_MODE, bytes: Buffer.from(text), unit }] : [];
  return [
    ...(mask ? [{ kind: "link", path, target: "/dev/null", unit } as const] : file(path, contents)),
    ...dropins.flatMap(({ name, contents }) => file(dropInPath(unit, name), contents)),
  ];
}

export function entriesOf({ storage = {}, systemd = {} }: IgnitionConfig): Entry[] {
  const { directories = [], files = [], links = [] } = storage;
  return [
    ...directories.map(({ path, mode = FOLDER_MODE }): Entry => ({ kind: "directory", path, mode })),
    ...files.map((file): Entry => ({
      kind: "file",
      path: file.path,
      mode: file.mode ?? FILE_MODE,
      bytes: bytesOf(file),
    })),
    ...links.map(({ path, hard, target }): Entry => ({ kind: hard ? "hard-link" : "link", path, target })),
    ...(systemd.units ?? []).flatMap(unitEntries),
  ];
}

/** The same entry comes back if it holds no secret. */
export function withoutSecrets(entry: Entry, marks: SecretMarks): Entry {
  const bytes = entry.bytes && redactContents(entry.path, entry.bytes, marks);
  return bytes === entry.bytes ? entry : { ...entry, bytes };
}
