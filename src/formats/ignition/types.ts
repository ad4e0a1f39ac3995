// The newest spec's JSON shape. A parsed config holds no null, no empty list and no empty object.
import type { Path } from "../go/value";

export const SPEC_VERSIONS = ["3.0.0", "3.1.0", "3.2.0", "3.3.0", "3.4.0", "3.5.0"] as const;
export const V2_VERSIONS = ["2.0.0", "2.1.0", "2.2.0"];

export type SpecVersion = (typeof SPEC_VERSIONS)[number];

/** Go's `int`. A `bigint` only where a `number` cannot hold it. */
export type Integer = number | bigint;

export type IgnitionConfig = {
  readonly ignition: Metadata;
  readonly kernelArguments?: KernelArguments;
  readonly passwd?: { readonly groups?: readonly Group[]; readonly users?: readonly User[] };
  readonly storage?: Storage;
  readonly systemd?: { readonly units?: readonly Unit[] };
};

export type Metadata = {
  readonly config?: { readonly merge?: readonly Resource[]; readonly replace?: Resource };
  readonly proxy?: Proxy;
  readonly security?: { readonly tls?: { readonly certificateAuthorities?: readonly Resource[] } };
  readonly timeouts?: { readonly httpResponseHeaders?: Integer; readonly httpTotal?: Integer };
  readonly version: string;
};

export type Proxy = { readonly httpProxy?: string; readonly httpsProxy?: string; readonly noProxy?: readonly string[] };

export type KernelArguments = { readonly shouldExist?: readonly string[]; readonly shouldNotExist?: readonly string[] };

export type Resource = {
  readonly compression?: string;
  readonly httpHeaders?: readonly HttpHeader[];
  readonly source?: string;
  readonly verification?: { readonly hash?: string };
};

export type HttpHeader = { readonly name: string; readonly value?: string };

export type Storage = {
  readonly directories?: readonly Directory[];
  readonly disks?: readonly Disk[];
  readonly files?: readonly File[];
  readonly filesystems?: readonly Filesystem[];
  readonly links?: readonly Link[];
  readonly luks?: readonly Luks[];
  readonly raid?: readonly Raid[];
};

export type Owner = { readonly id?: Integer; readonly name?: string };

/** What files, directories and links share. */
export type Node = {
  readonly group?: Owner;
  readonly overwrite?: boolean;
  readonly path: string;
  readonly user?: Owner;
};

export type File = Node & {
  readonly append?: readonly Resource[];
  readonly contents?: Resource;
  readonly mode?: number;
};

export type Directory = Node & { readonly mode?: number };

export type Link = Node & { readonly hard?: boolean; readonly target?: string };

export type Disk = {
  readonly device: string;
  readonly partitions?: readonly Partition[];
  readonly wipeTable?: boolean;
};

export type Partition = {
  readonly guid?: string;
  readonly label?: string;
  readonly number?: Integer;
  readonly resize?: boolean;
  readonly shouldExist?: boolean;
  readonly sizeMiB?: Integer;
  readonly startMiB?: Integer;
  readonly typeGuid?: string;
  readonly wipePartitionEntry?: boolean;
};

export type Filesystem = {
  readonly device: string;
  readonly format?: string;
  readonly label?: string;
  readonly mountOptions?: readonly string[];
  readonly options?: readonly string[];
  readonly path?: string;
  readonly uuid?: string;
  readonly wipeFilesystem?: boolean;
};

export type Luks = {
  readonly cex?: { readonly enabled?: boolean };
  readonly clevis?: Clevis;
  readonly device?: string;
  readonly discard?: boolean;
  readonly keyFile?: Resource;
  readonly label?: string;
  readonly name: string;
  readonly openOptions?: readonly string[];
  readonly options?: readonly string[];
  readonly uuid?: string;
  readonly wipeVolume?: boolean;
};

export type Clevis = {
  readonly custom?: ClevisCustom;
  readonly tang?: readonly Tang[];
  readonly threshold?: Integer;
  readonly tpm2?: boolean;
};

export type ClevisCustom = { readonly config?: string; readonly needsNetwork?: boolean; readonly pin?: string };

export type Tang = { readonly advertisement?: string; readonly thumbprint?: string; readonly url?: string };

export type Raid = {
  readonly devices?: readonly string[];
  readonly level?: string;
  readonly name: string;
  readonly options?: readonly string[];
  readonly spares?: Integer;
};

export type Unit = {
  readonly contents?: string;
  readonly dropins?: readonly Dropin[];
  readonly enabled?: boolean;
  readonly mask?: boolean;
  readonly name: string;
};

export type Dropin = { readonly contents?: string; readonly name: string };

export type User = {
  readonly gecos?: string;
  readonly groups?: readonly string[];
  readonly homeDir?: string;
  readonly name: string;
  readonly noCreateHome?: boolean;
  readonly noLogInit?: boolean;
  readonly noUserGroup?: boolean;
  readonly passwordHash?: string;
  readonly primaryGroup?: string;
  readonly sshAuthorizedKeys?: readonly string[];
  readonly shell?: string;
  readonly shouldExist?: boolean;
  readonly system?: boolean;
  readonly uid?: Integer;
};

export type Group = {
  readonly gid?: Integer;
  readonly name: string;
  readonly passwordHash?: string;
  readonly shouldExist?: boolean;
  readonly system?: boolean;
};

export interface IgnitionProblem {
  readonly severity: "error" | "warning";
  readonly kind: "version" | "type" | "unknown-key" | "duplicate" | "mode" | "missing" | "invalid" | "limit";
  /** Inside the config, as it was given. */
  readonly path: Path;
  /** The cause. It never quotes contents, URLs, keys or password hashes. */
  readonly message: string;
  readonly fix: string;
  /** Ignition may read this part otherwise than we do. */
  readonly inexact?: boolean;
}

export function fatal(kind: IgnitionProblem["kind"], path: Path, message: string, fix: string): IgnitionProblem {
  return { severity: "error", kind, path, message, fix };
}

export function inexact(kind: IgnitionProblem["kind"], path: Path, message: string, fix: string): IgnitionProblem {
  return { severity: "warning", kind, path, message, fix, inexact: true };
}

export function isFatal({ severity }: IgnitionProblem): boolean {
  return severity === "error";
}
