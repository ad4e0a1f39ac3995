import type { Timeline } from "../timeline";

export interface PoolsBehaviour {
  /** The Ignition version of everything that the release writes. */
  readonly ignitionVersion: "3.4.0" | "3.5.0";
  /** The extensions that a node can install. */
  readonly extensions: readonly string[];
  /** When the controller refuses any other. If it does not, the node fails later. */
  readonly checksExtensions: "never" | "always" | "beside-ignition";
  /** A file that names no compression no longer inherits that of the file it replaces. */
  readonly resetsCompression: boolean;
  /** Only the user's MachineConfigs can override the OS images. */
  readonly ignoresGeneratedOsImages: boolean;
  readonly poolsHaveStreams: boolean;
  /** A pool cannot both name an OS stream and override `osImageURL`. */
  readonly streamExcludesOverride: boolean;
  /** Of pools with one name only one is rendered, and the user's goes before the operator's. */
  readonly dropsDuplicatePools: boolean;
  /** The setuid, setgid and sticky bits survive the upgrade of a config from before Ignition 3.4. */
  readonly keepsSpecialModeBits: boolean;
}

const FIRST_EXTENSIONS = ["ipsec", "kerberos", "kernel-devel", "sandboxed-containers", "usbguard"];

export const POOLS: Timeline<PoolsBehaviour> = {
  oldest: {
    ignitionVersion: "3.4.0",
    extensions: [...FIRST_EXTENSIONS, "wasm"],
    checksExtensions: "never",
    resetsCompression: false,
    ignoresGeneratedOsImages: false,
    poolsHaveStreams: false,
    streamExcludesOverride: false,
    dropsDuplicatePools: false,
    keepsSpecialModeBits: false,
  },
  changes: [
    { backports: { "4.16": "4da8e68d7", "4.17": "263e1e421" }, set: { checksExtensions: "always" } },
    { from: "4.18", at: "aa4510adb", set: { extensions: [...FIRST_EXTENSIONS, "sysstat", "wasm"] } },
    { from: "4.19", at: "d9b4e74a4", set: { extensions: [...FIRST_EXTENSIONS, "ksan-storage", "sysstat", "wasm"] } },
    { from: "4.19", at: "9871a246d", backports: { "4.18": "158c393d6" }, set: { checksExtensions: "beside-ignition" } },
    { from: "4.19", at: "e70b632b2", set: { extensions: [...FIRST_EXTENSIONS, "sysstat", "wasm"] } },
    { from: "4.19", at: "ba6186813", set: { extensions: [...FIRST_EXTENSIONS, "sysstat", "two-node-ha", "wasm"] } },
    { from: "4.19", at: "3fa7adf80", set: { ignitionVersion: "3.5.0" } },
    { from: "4.20", at: "65a07f39b", set: { resetsCompression: true } },
    { from: "4.21", at: "275774ac8", set: { poolsHaveStreams: true } },
    { from: "4.22", at: "2c3a1ebd0", backports: { "4.21": "b59e48e72" }, set: { ignoresGeneratedOsImages: true } },
    { from: "4.22", at: "33ed444c3", set: { extensions: [...FIRST_EXTENSIONS, "sysstat", "two-node-ha"] } },
    { from: "4.22", at: "e8fd02f68", set: { dropsDuplicatePools: true } },
    { from: "4.22", at: "63da37a41", set: { streamExcludesOverride: true } },
    { from: "4.23", at: "dcc57bd27", set: { keepsSpecialModeBits: true } },
  ],
};
