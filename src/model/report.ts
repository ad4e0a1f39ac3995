// render-report.json. Users store it: add fields, but never change or remove one within a format version.
import { perObject } from "../formats/memo";
import type { Mapping } from "../formats/go/value";
import { toYaml } from "../formats/go/yaml/write";
import type { LaterSetting, Producer } from "./machine-config";
import { hash } from "node:crypto";

export const REPORT_FILE = "render-report.json";
/** Stands in the report's place while files are being moved in, and lists all that may be ours. */
export const JOURNAL_FILE = ".mco-render-journal";
export const REPORT_FORMAT_VERSION = 1;

export const CONTROLLER_CONFIG_FILE = "controller-config/machine-config-controller.yaml";
export const DISRUPTION_POLICY_FILE = "node-disruption-policy.yaml";

export function renderedConfigPath(name: string): string {
  return `machine-configs/${name}.yaml`;
}

export function poolPath(name: string): string {
  return `machine-pools/${name}.yaml`;
}

export type Fidelity = "release" | "approximate" | "preview";

export interface FidelityReason {
  readonly reason: string;
  readonly fix?: string;
}

/** A place in an input or a template, named so that it reads the same on any machine. */
export interface StoredLocation {
  readonly file: string;
  readonly line?: number;
  readonly column?: number;
}

export interface PoolReport {
  readonly name: string;
  readonly renderedConfig: string;
  /** The name that the running cluster computes from the same manifests. Absent if it has no fixed one. */
  readonly inCluster?: string;
  readonly files: number;
  readonly units: number;
  readonly kernelArguments: number;
  /** The MachineConfigs that were merged, in merge order. */
  readonly components: readonly string[];
}

/** Where a MachineConfig, and each thing in it, came from. */
export interface ComponentOrigin {
  readonly name: string;
  readonly producer: Producer;
  /** Its file in the output folder; absent if no pool selects it. */
  readonly path?: string;
  readonly source: StoredLocation;
  /** Files, directories and links, by path. */
  readonly paths?: Readonly<Record<string, StoredLocation>>;
  readonly units?: Readonly<Record<string, StoredLocation>>;
  /** By `<unit>.d/<drop-in>`. */
  readonly dropIns?: Readonly<Record<string, StoredLocation>>;
  /** One for each of its kernel arguments, in order. */
  readonly kernelArguments?: readonly StoredLocation[];
  readonly osImageURL?: StoredLocation;
  /** Only for a kernel other than the default. */
  readonly kernelType?: StoredLocation;
  /** For a PerformanceProfile's MachineConfig, the settings that reach its pools only once their nodes run. */
  readonly later?: readonly (Omit<LaterSetting, "location"> & { readonly source: StoredLocation })[];
}

/** An object that may reach nodes, though no rendered config shows how. */
export interface StoredUnrendered {
  readonly name: string;
  readonly digest: string;
  readonly source: StoredLocation;
  readonly reboots?: false;
  /** A change to it is reported only if no config changes. */
  readonly secondary?: boolean;
}

export interface StoredDiagnostic extends Partial<StoredLocation> {
  readonly severity: "error" | "warning" | "note";
  readonly code: string;
  readonly message: string;
  readonly fix: string;
}

export interface RenderReport {
  readonly formatVersion: typeof REPORT_FORMAT_VERSION;
  readonly release: {
    readonly version: string;
    /** The minor release whose behaviour was used. */
    readonly behaviour: string;
    readonly commit: string;
  };
  readonly platform: string;
  readonly fidelity: Fidelity;
  readonly fidelityReasons: readonly FidelityReason[];
  /** Secrets were replaced by digests, so nothing here can be installed. */
  readonly redacted: boolean;
  /** What the annotation `mco-render/secret` marks, for those who read the folder later. Absent if nothing. */
  readonly secrets?: readonly string[];
  readonly pools: readonly PoolReport[];
  readonly diagnostics: readonly StoredDiagnostic[];
  readonly origins: readonly ComponentOrigin[];
  /** Absent from the reports of earlier releases, and where no config was rendered. */
  readonly unrendered?: readonly StoredUnrendered[];
  /** Every file written, but for the report itself. */
  readonly files: readonly { readonly path: string; readonly sha256: string }[];
}

export interface OutputFile {
  /** Relative to the output folder, with forward slashes. */
  readonly path: string;
  readonly content: string | Buffer;
  /** Holds a secret, so only its owner may read it. */
  readonly secret?: boolean;
}

const manifests = new WeakMap<OutputFile, Mapping>();

/** A manifest that may hold a secret. Its YAML is written on use, since redaction starts from the value. */
export function manifestFile(path: string, manifest: object): OutputFile {
  let text: string | undefined;
  const file = {
    path,
    get content() {
      return (text ??= toYaml(manifest as Mapping));
    },
    secret: true,
  };
  manifests.set(file, manifest as Mapping);
  return file;
}

/** The value behind a file that `manifestFile` made. */
export function manifestBehind(file: OutputFile): Mapping | undefined {
  return manifests.get(file);
}

export function sha256(content: string | Buffer): string {
  return hash("sha256", content);
}

/** A file as the report and the journal both list it. */
export const listed = perObject((file: OutputFile): { readonly path: string; readonly sha256: string } => ({
  path: file.path,
  sha256: sha256(file.content),
}));

/** Whether a relative path stays inside its folder on every system. */
export function isContainedPath(path: string): boolean {
  return !/[\\\0]/.test(path) && path.split("/").every((step) => !["", ".", ".."].includes(step));
}
