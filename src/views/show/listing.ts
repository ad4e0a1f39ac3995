// What `show -o json` prints. Programs read it: add fields, but never change or remove one.
import { compareStrings } from "../../formats/go/strings";
import type { Veil } from "../../model/secrets/redact";
import { octal } from "../diff/compare/fields";
import type { NodeConfig } from "../source/types";
import type { Storage } from "../../formats/ignition/types";
import { entriesOf, type Entry } from "./entries";

export interface ListedFile extends Pick<Entry, "kind" | "path" | "target"> {
  /** In octal. */
  readonly mode?: string;
  /** Absent where the contents are remote or broken. */
  readonly size?: number;
}

export interface ListedUnit {
  readonly name: string;
  readonly hasContents: boolean;
  readonly enabled?: boolean;
  readonly mask?: boolean;
  readonly dropIns: readonly string[];
}

export interface PoolListing {
  readonly name: string;
  /** The config's name, if it has one. */
  readonly config?: string;
  readonly files: readonly ListedFile[];
  readonly units: readonly ListedUnit[];
  readonly kernelArguments: readonly string[];
  readonly extensions: readonly string[];
  readonly kernelType: string;
  readonly fips: boolean;
  readonly users: readonly { readonly name: string; readonly sshKeys: number; readonly hasPassword: boolean }[];
  readonly osImageURL?: string;
  /** Ignition's own entries, but that a key file is only said to be there. Each list is absent if it is empty. */
  readonly storage?: Pick<Storage, "disks" | "raid" | "luks" | "filesystems">;
}

export function listedFile({ kind, path, mode, bytes, target }: Entry): ListedFile {
  return { kind, path, mode: mode === undefined ? undefined : octal(mode), size: bytes?.length, target };
}

function storageOf({ disks, raid, luks, filesystems }: Storage = {}, veil: Veil): PoolListing["storage"] {
  if (!disks && !raid && !luks && !filesystems) return undefined;
  const volumes = luks?.map((volume) => (volume.keyFile ? { ...volume, keyFile: {} } : volume));
  const listed = { disks, raid, luks: volumes, filesystems };
  return veil({ storage: listed }).storage;
}

export function listingOf(name: string, { name: config, spec, ignition }: NodeConfig, veil: Veil): PoolListing {
  const units = (ignition.systemd?.units ?? []).map(({ name, contents, enabled, mask, dropins = [] }) => {
    return { name, hasContents: Boolean(contents), enabled, mask, dropIns: dropins.map((dropIn) => dropIn.name) };
  });
  const files = entriesOf(ignition).filter(({ unit }) => unit === undefined);
  const kernelArguments = [...(spec.kernelArguments ?? []), ...(ignition.kernelArguments?.shouldExist ?? [])];
  const osImageURL = spec.osImageURL || undefined;
  return {
    name,
    config,
    files: files.map(listedFile).sort((a, b) => compareStrings(a.path, b.path)),
    units: units.sort((a, b) => compareStrings(a.name, b.name)),
    ...veil({ kernelArguments }),
    extensions: spec.extensions ?? [],
    kernelType: spec.kernelType || "default",
    fips: spec.fips ?? false,
    users: (ignition.passwd?.users ?? []).map(({ name, sshAuthorizedKeys = [], passwordHash }) => {
      return { name, sshKeys: sshAuthorizedKeys.length, hasPassword: Boolean(passwordHash) };
    }),
    osImageURL: veil(osImageURL),
    storage: storageOf(ignition.storage, veil),
  };
}
