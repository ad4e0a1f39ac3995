// A ContainerRuntimeConfig's settings, checked as validateUserContainerRuntimeConfig does.
import { parseQuantity, type Quantity, quantity } from "../../../../formats/go/kube-types";
import type { Path } from "../../../../formats/go/value";
import type { Findings } from "../../../../model/diagnostics/findings";
import type { Sourced } from "../../../../model/diagnostics/location";
import { type Manifest, oddlySpeltNumbers } from "../../../../model/manifests";
import type { ContainerRuntimeConfig, RuntimeSettings } from "../../../../model/node-settings";
import type { Release } from "../../../../releases/release";
import { partOf } from "./scopes";

export const STORE_KEYS = ["additionalLayerStores", "additionalImageStores", "additionalArtifactStores"] as const;

const SETTINGS: Path = ["spec", "containerRuntimeConfig"];
const LOG_LEVELS = ["fatal", "panic", "error", "warn", "info", "debug", "trace"];
const RUNTIMES = ["crun", "runc"];
const MIN_PIDS = 20;
const INT64_LIMIT = 2n ** 63n;
const TOO_SMALL_LOG = 8192n;

export function settingsOf(config: Manifest<ContainerRuntimeConfig>): Sourced<RuntimeSettings> {
  return partOf(config, SETTINGS, config.value.spec?.containerRuntimeConfig ?? {});
}

/** Undefined for a size that is absent, zero or malformed. */
export function sizeOf(written: RuntimeSettings["logSizeMax"]): Quantity | undefined {
  const size = written === undefined ? undefined : parseQuantity(String(written).trim());
  return size?.sign ? size : undefined;
}

/** Reports all that is wrong with a ContainerRuntimeConfig but for its selector. */
export function checkRuntimeConfig(
  config: Manifest<ContainerRuntimeConfig>,
  release: Release,
  findings: Findings,
): void {
  checkSettings(settingsOf(config), findings);
  checkStores(settingsOf(config), release, findings);
  checkNumberSpellings(config, findings);
}

function checkSettings({ value, at }: Sourced<RuntimeSettings>, findings: Findings): void {
  const invalid = (key: keyof RuntimeSettings, cause: string, fix: string): void =>
    findings.error("runtime-config-invalid", at(key), `${key} ${cause}.`, fix);
  const { pidsLimit, logLevel, defaultRuntime } = value;
  if (pidsLimit && pidsLimit < MIN_PIDS) invalid("pidsLimit", "is too low", `Use ${MIN_PIDS} or more, or 0.`);
  if (pidsLimit && pidsLimit >= INT64_LIMIT) invalid("pidsLimit", "is too high", "Use a 64-bit integer.");
  if (logLevel && !LOG_LEVELS.includes(logLevel)) {
    invalid("logLevel", `cannot be ${JSON.stringify(logLevel)}`, `Use one of ${LOG_LEVELS.join(", ")}.`);
  }
  if (defaultRuntime && !RUNTIMES.includes(defaultRuntime)) {
    invalid("defaultRuntime", `cannot be ${JSON.stringify(defaultRuntime)}`, `Use ${RUNTIMES.join(" or ")}.`);
  }
  for (const key of ["logSizeMax", "overlaySize"] as const) {
    const isSize = quantity.normalize(value[key] ?? 0) !== undefined;
    if (!isSize) invalid(key, "is not a size", "Write a plain number, or one with a suffix such as Mi or G; not MB.");
    // The operator would overflow, and then drop the size, refuse it or write another.
    const bytes = sizeOf(value[key])?.value ?? 0n;
    if (bytes >= INT64_LIMIT || bytes <= -INT64_LIMIT) invalid(key, "does not fit in 64 bits", "Use less than 8Ei.");
  }
  const logSize = sizeOf(value.logSizeMax)?.value ?? 0n;
  if (logSize > 0n && logSize <= TOO_SMALL_LOG) {
    invalid("logSizeMax", "is too small", "Use more than 8Ki, or a negative size for no limit.");
  }
  if (sizeOf(value.overlaySize)?.sign === -1) invalid("overlaySize", "is negative", "Use a size such as 10G.");
}

function checkNumberSpellings(config: Manifest<ContainerRuntimeConfig>, findings: Findings): void {
  const { overlaySize } = settingsOf(config).value;
  if (oddlySpeltNumbers(config, SETTINGS, { overlaySize }).length > 0) {
    findings.approximate(`The operator may keep the spelling of overlaySize in ${config.fileName}.`, "Quote it.");
  }
}

function checkStores({ value, at }: Sourced<RuntimeSettings>, release: Release, findings: Findings): void {
  for (const key of STORE_KEYS) {
    value[key]?.forEach(({ path = "" }, index) => {
      if (!release.runtime.additionalStores) {
        findings.warning("runtime-setting-ignored", at(key), `Release ${release.minor} has no ${key}.`, "Remove it.");
      } else if (!/^\/[\w/.-]+$/.test(path) || path.includes("//")) {
        const message = `${JSON.stringify(path)} is not a valid path for a store.`;
        const fix = "Write an absolute path of letters, digits, '.', '_' and '-', with single slashes.";
        findings.error("runtime-config-invalid", at(key, index, "path"), message, fix);
      }
    });
  }
}
