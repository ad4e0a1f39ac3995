import type { Location } from "../../../model/diagnostics/location";
import type { Path } from "../../../formats/go/value";
import { type ParsedIgnition, parseIgnition } from "../../../formats/ignition/parse";
import type { IgnitionConfig } from "../../../formats/ignition/types";
import { isWrittenAsFloat } from "../../../formats/go/codec";
import type { Component } from "../../../model/machine-config";
import type { Manifest } from "../../../model/manifests";
import type { Release } from "../../../releases/release";

/** Many pools select one MachineConfig, and the controllers copy it around the same Ignition config. */
const parsedConfigs = new WeakMap<object, { readonly rules: string; readonly parsed: ParsedIgnition }>();

/** Undefined for a MachineConfig without `spec.config`. */
export function parsedIgnitionOf(
  component: Component & Pick<Manifest, "isJson" | "scalarText">,
  release: Release,
): ParsedIgnition | undefined {
  const { value } = component;
  const config = value.spec?.config;
  if (config === undefined || config === null) return undefined;
  const { ignitionVersion: version, keepsSpecialModeBits } = release.pools;
  const rules = `${version} ${keepsSpecialModeBits} ${component.isJson === true}`;
  const key = typeof config === "object" ? config : value;
  const cached = parsedConfigs.get(key);
  if (cached?.rules === rules) return cached.parsed;
  const isFloat = (path: Path): boolean => isWrittenAsFloat(component, ["spec", "config", ...path]);
  const parsed = parseIgnition(config, version, { plainFileModes: true, keepsSpecialModeBits, isFloat });
  parsedConfigs.set(key, { rules, parsed });
  return parsed;
}

/** A MachineConfig's Ignition config at the release's version; undefined if it has none, or an invalid one. */
export function ignitionOf(component: Component, release: Release): IgnitionConfig | undefined {
  return parsedIgnitionOf(component, release)?.config;
}

/** Where a part of `ignitionOf`'s result was written. For a spec 2 config, `component.at` would be off. */
export function locateInIgnition(component: Component, release: Release, ...path: Path): Location {
  return component.at("spec", "config", ...(parsedIgnitionOf(component, release)?.sourcePath(path) ?? path));
}
