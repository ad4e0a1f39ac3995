// storage.conf passes through containers/storage's struct, which drops comments and the keys that it does not know.
import { encodeToml } from "../../../../formats/go/toml";
import {
  bool,
  field,
  type Field,
  map,
  optional,
  slice,
  string,
  struct,
  type StructType,
  uint32,
} from "../../../../formats/go/types";
import { isMapping, type Mapping } from "../../../../formats/go/value";
import type { Release } from "../../../../releases/release";
import { readTomlTemplate, STORAGE_CONF, TemplateProblem } from "./template-files";

const THINPOOL_KEYS = `autoextend_percent autoextend_threshold basesize blocksize directlvm_device directlvm_device_force
  fs log_level metadatasize min_free_space mkfsarg mountopt size use_deferred_deletion use_deferred_removal
  xfs_nospace_max_retries`;

function texts(keys: string): Field[] {
  return (keys.match(/\S+/g) ?? []).map((key) => optional(key, string));
}

export function storageConfType({ runtime }: Release): StructType {
  const either = (withThinpool: string, withComposefs: string): string =>
    runtime.storageOptions === "with-thinpool" ? withThinpool : withComposefs;
  const table = (key: string, keys: string): Field => optional(key, struct(...texts(keys)));
  const composefs = either("", "use_composefs");
  const options = struct(
    optional("additionalimagestores", slice(string)),
    ...texts("imagestore"),
    optional("additionallayerstores", slice(string)),
    ...texts(`size ${either("remap-uids remap-gids", "")} ignore_chown_errors ${composefs}`),
    optional("force_mask", uint32),
    ...texts(`${either("remap-user remap-group", "")} root-auto-userns-user`),
    optional("auto-userns-min-size", uint32),
    optional("auto-userns-max-size", uint32),
    table("aufs", "mountopt"),
    table("btrfs", "min_space size"),
    table("thinpool", either(THINPOOL_KEYS, "")),
    table("overlay", `ignore_chown_errors mountopt mount_program size inodes skip_mount_home ${composefs} force_mask`),
    table("vfs", "ignore_chown_errors"),
    table("zfs", "mountopt fsname size"),
    ...texts("skip_mount_home mount_program mountopt"),
    optional("pull_options", map(string)),
    optional("disable-volatile", bool),
  );
  const roots = ["driver", "runroot", "graphroot"].map((key) => field(key, string));
  return struct(field("storage", struct(...roots, field("options", options))));
}

/** The template with these keys of `[storage.options]` set. */
export function storageConf(template: Buffer, options: Mapping, release: Release): Buffer | TemplateProblem {
  const type = storageConfType(release);
  const tableOf = (value: unknown): Mapping => (isMapping(value) ? value : {});
  const conf = readTomlTemplate(STORAGE_CONF, type, template);
  if (conf instanceof TemplateProblem) return conf;
  const storage = tableOf(conf.storage);
  return Buffer.from(
    encodeToml(type, { storage: { ...storage, options: { ...tableOf(storage.options), ...options } } }),
  );
}
