// What Ignition refuses in disks, partitions, filesystems, RAID arrays and LUKS volumes.
import { jsonOrUndefined } from "../../go/json";
import type { Level, RuleContext } from "../table";
import type { Clevis, ClevisCustom, Disk, Filesystem, Luks, Partition, Raid, Tang } from "../types";
import { checkPath } from "./nodes";
import { isHttpUrl } from "./resources";

const GUID = /^([0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})?$/i;
/** Each format, and the bytes that its label may have. */
const LABEL_LIMITS = new Map(Object.entries({ ext4: 16, btrfs: 256, xfs: 12, swap: 15, vfat: 11 }));
const LEVELS_WITHOUT_SPARES = ["linear", "raid0", "0", "stripe"];
const LEVELS_WITH_SPARES = ["raid1", "1", "mirror", "raid4", "4", "raid5", "5", "raid6", "6", "raid10", "10"];

function checkLabel(label: string | undefined, limit: number, { reject }: RuleContext): void {
  if (Buffer.byteLength(label ?? "") > limit)
    reject(["label"], `the label is longer than ${limit} ASCII characters`, "Shorten it.");
}

export function checkDisk({ device, partitions = [] }: Disk, context: RuleContext): void {
  const { reject } = context;
  checkPath(device, ["device"], context);
  const labels = new Set<string>();
  const extents = partitions.map(extentOf);
  const deletesOne = partitions.some(({ shouldExist }) => shouldExist === false);
  partitions.forEach(({ label, number }, index) => {
    const at = ["partitions", index];
    if (label !== undefined && labels.size === labels.add(label).size) {
      reject([...at, "label"], `two partitions have the label ${JSON.stringify(label)}`, "Give each its own.");
    }
    if (deletesOne && !number) {
      reject(at, "this partition has no number, on a disk where one is deleted", "Give every partition a number.");
    }
    const extent = extents[index];
    if (extent && extents.some((other, earlier) => earlier < index && other && overlap(extent, other))) {
      reject(at, "this partition overlaps an earlier one", "Change its startMiB, or the other's sizeMiB.");
    }
  });
}

type Extent = readonly [first: bigint, last: bigint];

/** A partition that starts wherever there is room has no extent, and one that fills the disk counts as 1 MiB. */
function extentOf({ startMiB, sizeMiB }: Partition): Extent | undefined {
  if (!startMiB || sizeMiB === undefined) return undefined;
  return [BigInt(startMiB), BigInt.asIntN(64, BigInt(startMiB) + BigInt(sizeMiB || 1) - 1n)];
}

function overlap(a: Extent, b: Extent): boolean {
  const reaches = (extent: Extent, [first, last]: Extent): boolean =>
    extent.some((end) => end >= first && end <= last) || (extent[0] < first && extent[1] > last);
  return reaches(a, b) || reaches(b, a);
}

export function checkPartition(partition: Partition, context: RuleContext): void {
  const { guid, label, number, shouldExist, sizeMiB, startMiB, typeGuid } = partition;
  const { reject } = context;
  if (shouldExist === false && (guid || typeGuid || (label ?? sizeMiB ?? startMiB) !== undefined)) {
    reject(["shouldExist"], "a partition to delete has a label, a GUID, a start or a size", "Keep only its number.");
  }
  if (!number && label === undefined) reject([], "the partition has no number and no label", "Add one of them.");
  checkLabel(label, 36, context);
  if (label?.includes(":")) reject(["label"], "the partition's label has a colon", "Remove the colon.");
  for (const key of ["guid", "typeGuid"] as const) {
    if (!GUID.test(partition[key] ?? "")) reject([key], `${key} is not a GUID`, "Give 8-4-4-4-12 hex digits.");
  }
}

function formatsAt(level: Level): string[] {
  return level === 2 ? ["ext4", "btrfs", "xfs"] : [...LABEL_LIMITS.keys(), ...(level >= 3.3 ? ["none"] : [])];
}

export function checkFilesystem(filesystem: Filesystem, context: RuleContext): void {
  const { device, format, label, mountOptions, options, path, uuid, wipeFilesystem } = filesystem;
  const formats = formatsAt(context.level);
  const fix = `Set format to one of ${formats.join(", ")}.`;
  checkPath(device, ["device"], context);
  if (path) checkPath(path, ["path"], context);
  if (format) {
    if (!formats.includes(format)) context.reject(["format"], `${JSON.stringify(format)} is not a format`, fix);
    checkLabel(label, LABEL_LIMITS.get(format) ?? Infinity, context);
  } else if (context.level < 3 || path || label || uuid || wipeFilesystem || mountOptions || options) {
    context.reject(["format"], "the filesystem has no format", fix);
  }
}

export function checkRaid({ devices, level = "", spares }: Raid, context: RuleContext): void {
  const { reject } = context;
  if (LEVELS_WITHOUT_SPARES.includes(level)) {
    if (spares) reject(["spares"], `an array of level ${level} cannot have spares`, "Remove spares.");
  } else if (!LEVELS_WITH_SPARES.includes(level)) {
    const fix = "Use linear, raid0, raid1, raid4, raid5, raid6 or raid10.";
    reject(["level"], `${JSON.stringify(level)} is not a RAID level`, fix);
  }
  if (!devices) reject(["devices"], "the array has no devices", "List its devices.");
  devices?.forEach((device, index) => checkPath(device, ["devices", index], context));
}

export function checkLuks({ cex, clevis = {}, device, keyFile, label, name }: Luks, context: RuleContext): void {
  const { reject } = context;
  if (name.includes("/")) reject(["name"], "the LUKS volume's name has a slash", "Remove the slash.");
  checkLabel(label, 47, context);
  checkPath(device, ["device"], context);
  if (cex?.enabled && (clevis.custom?.pin || hasBuiltInPin(clevis) || keyFile?.source)) {
    reject(["cex"], "cex cannot be used with clevis or a keyFile", "Keep one way to unlock the volume.");
  }
}

function hasBuiltInPin({ tang, threshold, tpm2 }: Clevis): boolean {
  return Boolean(tang || threshold || tpm2);
}

export function checkClevis(clevis: Clevis, { level, reject }: RuleContext): void {
  if ((level <= 3.2 ? clevis.custom : clevis.custom?.pin) && hasBuiltInPin(clevis)) {
    reject(["custom"], "a custom pin cannot be used with tang, tpm2 or threshold", "Keep one kind of pin.");
  }
}

export function checkCustomPin({ config, needsNetwork, pin = "" }: ClevisCustom, { reject }: RuleContext): void {
  if (!pin && !config && !needsNetwork) return;
  if (!["tpm2", "tang", "sss"].includes(pin)) {
    reject(["pin"], `${JSON.stringify(pin)} is not a Clevis pin`, "Use tpm2, tang or sss.");
  }
  if (!config) reject(["config"], "the custom pin has no config", "Add the pin's JSON as config.");
}

export function checkTang({ advertisement, thumbprint, url }: Tang, { reject }: RuleContext): void {
  if (!isHttpUrl(url)) reject(["url"], "the Tang server has no http or https URL", "Write it as http://HOST:PORT.");
  if (!thumbprint) reject(["thumbprint"], "the Tang server has no thumbprint", "Add what tang-show-keys prints.");
  if (advertisement && jsonOrUndefined(advertisement) === undefined) {
    reject(["advertisement"], "the advertisement is not JSON", "Give what the server answers at /adv.");
  }
}
