import { counted, type Paint, sizeText } from "../../model/diagnostics/wording";
import type { Luks, Partition } from "../../formats/ignition/types";
import { textOf } from "../file-contents";
import { type DiskEntry, listedFile, type ListedFile, type ListedUnit, type PoolListing } from "./entries";
import { columns, inert, inertLine } from "../text";

function fileLine({ kind, path, mode = "", size, target }: ListedFile): string {
  const measure = kind === "file" ? String(size ?? "?") : kind.replace("directory", "folder");
  return `${mode.padEnd(4)} ${measure.padStart(9)}  ${path}${target === undefined ? "" : ` -> ${target}`}`;
}

function unitRow({ name, hasContents, enabled, mask, dropIns }: ListedUnit): string[] {
  const facts = [
    hasContents && "contents",
    enabled !== undefined && (enabled ? "enabled" : "disabled"),
    mask && "masked",
    ...dropIns.map((dropIn) => `drop-in ${dropIn}`),
  ];
  return [name, facts.filter(Boolean).join(", ")];
}

type Fact = string | false | undefined;

function line(subject: string | undefined, ...facts: readonly Fact[]): string {
  return [subject, facts.filter(Boolean).join(", ")].filter(Boolean).join(": ");
}

function partitionLine({
  label,
  number,
  startMiB,
  sizeMiB,
  resize,
  shouldExist,
  wipePartitionEntry,
}: Partition): string {
  return line(
    `  partition ${[number || undefined, label].filter((part) => part !== undefined).join(" ")}`,
    shouldExist === false && "removed",
    Boolean(startMiB) && `from ${startMiB} MiB`,
    sizeMiB !== undefined && (Number(sizeMiB) === 0 ? "as large as fits" : `${sizeMiB} MiB`),
    resize && "resized",
    wipePartitionEntry && "replaces one that differs",
  );
}

function luksLine({ name, device, clevis = {}, keyFile, cex, wipeVolume }: Luks): string {
  const { tpm2, tang = [], custom, threshold } = clevis;
  return line(
    name,
    device && `on ${device}`,
    tpm2 && "TPM 2",
    ...tang.map(({ url }) => `Tang ${url}`),
    custom && `Clevis pin ${custom.pin}`,
    threshold !== undefined && `threshold ${threshold}`,
    keyFile && "a key file",
    cex?.enabled && "CEX",
    wipeVolume && "wiped",
  );
}

function storageSections({ disks = [], raid = [], luks = [], filesystems = [] }: PoolListing["storage"] = {}): Record<
  string,
  string[]
> {
  return {
    Disks: disks.flatMap(({ device, wipeTable, partitions = [] }) => [
      line(device, wipeTable && "wiped"),
      ...partitions.map(partitionLine),
    ]),
    RAID: raid.map(({ name, level, devices = [], spares }) =>
      line(name, level, `of ${devices.join(" ")}`, Boolean(spares) && `${spares} spare`),
    ),
    LUKS: luks.map(luksLine),
    "File systems": filesystems.map(({ device, format, label, path, wipeFilesystem }) =>
      line(device, format, label && `label ${label}`, path && `at ${path}`, wipeFilesystem && "wiped"),
    ),
  };
}

export function listingText(listing: PoolListing, paint: Paint): string {
  const { name, config, files, units, kernelArguments, extensions, kernelType, fips, users, osImageURL } = listing;
  const sections = {
    Files: files.map(fileLine),
    Units: columns(units.map(unitRow)),
    ...storageSections(listing.storage),
    "Kernel arguments": kernelArguments,
    Extensions: extensions,
    Kernel: [...(kernelType === "default" ? [] : [kernelType]), ...(fips ? ["FIPS mode"] : [])],
    Users: users.map(
      (user) => `${user.name}: ${counted(user.sshKeys, "SSH key")}${user.hasPassword ? ", a password" : ""}`,
    ),
    "OS image": osImageURL ? [osImageURL] : [],
  };
  const heading = [name && `Pool ${name}`, config].filter(Boolean).join(": ") || "Ignition config";
  const body = Object.entries(sections)
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => `${paint("bold", title)}\n${lines.map((line) => `  ${inertLine(line)}\n`).join("")}`);
  return `${paint("cyan", `=== ${inertLine(heading)}`)}\n${body.join("")}`;
}

function bodyOf(entry: DiskEntry, toTerminal: boolean): Buffer {
  const { bytes } = entry;
  if (!bytes) return Buffer.from(`${inertLine(fileLine(listedFile(entry)).replace(/ +/g, " ").trim())}\n`);
  if (!toTerminal) return bytes;
  const text = textOf(bytes);
  return Buffer.from(text === undefined ? `Binary, ${sizeText(bytes.length)}. Redirect it to a file.\n` : inert(text));
}

/** One file's exact bytes, unless a terminal would get them. Several each come under their path, as in `systemctl cat`. */
export function entriesBytes(entries: readonly DiskEntry[], toTerminal: boolean): Buffer {
  const parts = entries.flatMap((entry, index) => {
    const heading = entries.length > 1 ? `${index > 0 ? "\n" : ""}# ${inertLine(entry.path)}\n` : "";
    return [Buffer.from(heading), bodyOf(entry, toTerminal)];
  });
  return Buffer.concat(parts);
}

export function entryJson(entry: DiskEntry): ListedFile & { readonly contents?: string; readonly base64?: string } {
  const contents = entry.bytes && textOf(entry.bytes);
  return {
    ...listedFile(entry),
    contents,
    base64: contents === undefined ? entry.bytes?.toString("base64") : undefined,
  };
}
