// What `explain` needs to know after the inputs are gone.
import type { Location } from "../diagnostics/location";
import { isList, isMapping, type Path } from "../go/value";
import type { Component } from "../model/machine-config";
import { nameOf } from "../model/object";
import type { ComponentOrigin, StoredLocation } from "../model/report";

export function stored({ name, line, column }: Location): StoredLocation {
  return { file: name, line, column };
}

/** Ignition's keys match in any letter case. */
function member(parent: unknown, name: string): readonly [key: string, value: unknown] {
  if (!isMapping(parent)) return [name, undefined];
  const key = name in parent ? name : (Object.keys(parent).find((other) => other.toLowerCase() === name) ?? name);
  return [key, parent[key]];
}

/** Reads the config as it was written: upgrading one reorders its lists. */
function entriesOf({ value, at }: Component, section: string, list: string, id: string): [string, StoredLocation][] {
  const [sectionKey, sectionValue] = member(value.spec?.config, section);
  const [listKey, items] = member(sectionValue, list);
  const path: Path = ["spec", "config", sectionKey, listKey];
  return isList(items) ? items.map((item, index) => [String(member(item, id)[1]), stored(at(...path, index))]) : [];
}

export function originOf(component: Component, path: string | undefined): ComponentOrigin {
  const { value, producer, at } = component;
  const paths = ["files", "directories", "links"].flatMap((list) => entriesOf(component, "storage", list, "path"));
  const units = entriesOf(component, "systemd", "units", "name");
  const kernelArguments = value.spec?.kernelArguments?.map((_, index) => stored(at("spec", "kernelArguments", index)));
  return {
    name: nameOf(value),
    producer,
    path,
    source: stored(at()),
    paths: paths.length ? Object.fromEntries(paths) : undefined,
    units: units.length ? Object.fromEntries(units) : undefined,
    kernelArguments: kernelArguments?.length ? kernelArguments : undefined,
    osImageURL: value.spec?.osImageURL ? stored(at("spec", "osImageURL")) : undefined,
  };
}
