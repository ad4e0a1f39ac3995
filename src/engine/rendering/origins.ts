// What `explain` needs to know after the inputs are gone.
import type { Location } from "../../model/diagnostics/location";
import { isList, isMapping, type Path } from "../../formats/go/value";
import type { Component } from "../../model/machine-config";
import { nameOf } from "../../model/object";
import type { ComponentOrigin, StoredLocation } from "../../model/report";

export function stored({ name, line, column }: Location): StoredLocation {
  return { file: name, line, column };
}

/** Ignition's keys match in any letter case. */
function member(parent: unknown, name: string): readonly [key: string, value: unknown] {
  if (!isMapping(parent)) return [name, undefined];
  const key = name in parent ? name : (Object.keys(parent).find((other) => other.toLowerCase() === name) ?? name);
  return [key, parent[key]];
}

interface Part {
  readonly value: unknown;
  readonly path: Path;
}

/** Reads the config as it was written: upgrading one reorders its lists. */
function itemsOf(parent: Part, ...keys: string[]): Part[] {
  let { value, path } = parent;
  for (const name of keys) {
    const [key, inner] = member(value, name);
    [value, path] = [inner, [...path, key]];
  }
  return isList(value) ? value.map((item, index) => ({ value: item, path: [...path, index] })) : [];
}

function textOf({ value }: Part, name: string): string {
  return String(member(value, name)[1]);
}

export function originOf(component: Component, path: string | undefined): ComponentOrigin {
  const { value, producer, at } = component;
  const config = { value: value.spec?.config, path: ["spec", "config"] };
  const placed = (key: string, { path }: Part): [string, StoredLocation] => [key, stored(at(...path))];
  const nodes = ["files", "directories", "links"].flatMap((list) => itemsOf(config, "storage", list));
  const paths = nodes.map((node) => placed(textOf(node, "path"), node));
  const written = itemsOf(config, "systemd", "units");
  const units = written.map((unit) => placed(textOf(unit, "name"), unit));
  const dropIns = written.flatMap((unit) =>
    itemsOf(unit, "dropins").map((dropIn) => placed(`${textOf(unit, "name")}.d/${textOf(dropIn, "name")}`, dropIn)),
  );
  const kernelArguments = value.spec?.kernelArguments?.map((_, index) => stored(at("spec", "kernelArguments", index)));
  return {
    name: nameOf(value),
    producer,
    path,
    source: stored(at()),
    paths: paths.length ? Object.fromEntries(paths) : undefined,
    units: units.length ? Object.fromEntries(units) : undefined,
    dropIns: dropIns.length ? Object.fromEntries(dropIns) : undefined,
    kernelArguments: kernelArguments?.length ? kernelArguments : undefined,
    later: component.later?.map(({ location, ...setting }) => ({ ...setting, source: stored(location) })),
    osImageURL: value.spec?.osImageURL ? stored(at("spec", "osImageURL")) : undefined,
  };
}
