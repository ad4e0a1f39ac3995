// The contents of a config's files, and the paths of its units.
import { isUtf8 } from "node:buffer";
import { contentsOf } from "../formats/ignition/contents";
import { UNIT_FOLDER } from "../formats/ignition/rules/nodes";
import type { File, IgnitionConfig } from "../formats/ignition/types";

/** What Ignition leaves in the file: its contents, then all that is appended. */
export function bytesOf({ contents, append = [] }: File): Buffer | undefined {
  if (append.length === 0) return contentsOf(contents);
  const parts = [contents, ...append].map(contentsOf);
  return parts.every((part) => part !== undefined) ? Buffer.concat(parts) : undefined;
}

export function textOf(bytes: Buffer): string | undefined {
  return isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined;
}

/** Empty if the config has no such file, or it is no text. */
export function fileText({ storage }: IgnitionConfig, path: string): string {
  const file = storage?.files?.find((file) => file.path === path);
  const bytes = file && bytesOf(file);
  return (bytes && textOf(bytes)) ?? "";
}

export function dropInPath(unit: string, dropIn: string): string {
  return `${UNIT_FOLDER}/${unit}.d/${dropIn}`;
}

/** The unit, and perhaps its drop-in, that a path under systemd's folder would belong to. */
export function unitAt(path: string): { readonly unit?: string; readonly dropIn?: string } | undefined {
  return /^\/etc\/systemd\/system\/(?<unit>[^/]+?)(?:\.d\/(?<dropIn>[^/]+))?$/.exec(path)?.groups;
}
