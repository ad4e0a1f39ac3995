// From the folders of one MachineConfig to its files, units and extensions.
import { compareStrings } from "../../../../formats/go/strings";
import type { Filled } from "../../../../formats/go/template/evaluate";
import { mergeIgnition } from "../../../../formats/ignition/merge";
import type { File, Unit } from "../../../../formats/ignition/types";
import type { TemplateFile, TemplateFolder } from "../../../../load/template-folder";
import type { Findings } from "../../../../model/diagnostics/findings";
import type { Release } from "../../../../releases/release";
import { type Filler, type OverlayFolder, type Transpile, transpiled } from "./fill";
import type { ConfigLayout } from "./layout";
import { transpileFile, transpileUnit } from "./transpile";

/** What a template gave. */
export interface FromTemplate<T> {
  readonly value: T;
  /** The template that gave it. Of several that were merged, the last one with contents. */
  readonly template: TemplateFile;
  /** The entries that were merged into this one, in order. */
  readonly merged?: readonly FromTemplate<T>[];
}

export interface TemplateConfig {
  readonly layout: ConfigLayout;
  readonly files: readonly FromTemplate<File>[];
  readonly units: readonly FromTemplate<Unit>[];
  readonly extensions: readonly string[];
}

export interface FillContext {
  readonly folder: TemplateFolder;
  readonly fill: Filler;
  readonly release: Release;
  readonly findings: Findings;
}

/**
 * The templates that count, by name. As in upstream's filterTemplates, an empty file takes an earlier template of its
 * name away, while one that only comes out blank leaves it in place.
 */
function choose({ folders }: ConfigLayout, part: OverlayFolder, { folder, fill }: FillContext): FromTemplate<Filled>[] {
  const chosen = new Map<string, FromTemplate<Filled>>();
  for (const template of folders.flatMap((path) => folder.filesIn(`${path}/${part}`))) {
    const value = template.isEmpty ? undefined : fill(template, part);
    if (value) chosen.set(template.key, { value, template });
    else if (template.isEmpty) chosen.delete(template.key);
  }
  return [...chosen.values()].sort((a, b) => compareStrings(a.template.key, b.template.key));
}

const ANY_VERSION = { version: "" };

function mergeFiles(...files: File[]): File {
  const configs = files.map((file) => ({ ignition: ANY_VERSION, storage: { files: [file] } }));
  return mergeIgnition(configs).storage?.files?.[0] as File;
}

function mergeUnits(...units: Unit[]): Unit {
  const configs = units.map((unit) => ({ ignition: ANY_VERSION, systemd: { units: [unit] } }));
  return mergeIgnition(configs).systemd?.units?.[0] as Unit;
}

/** Entries for one path or unit are merged, in the place of the first. */
function entriesOf<T extends File | Unit>(
  chosen: readonly FromTemplate<Filled>[],
  transpile: Transpile<T>,
  merge: (earlier: T, later: T) => T,
  findings: Findings,
): FromTemplate<T>[] {
  const entries = new Map<string, FromTemplate<T>>();
  for (const { template, value: filled } of chosen) {
    const value = findings.attempt(() => transpiled(template, filled, transpile));
    if (!value) continue;
    const key = "path" in value ? value.path : value.name;
    const earlier = entries.get(key);
    entries.set(key, {
      value: earlier ? merge(earlier.value, value) : value,
      template: earlier && value.contents === undefined ? earlier.template : template,
      merged: earlier && [...(earlier.merged ?? [earlier]), { value, template }],
    });
  }
  return [...entries.values()];
}

export function filesOf(layout: ConfigLayout, context: FillContext): FromTemplate<File>[] {
  return entriesOf(choose(layout, "files", context), transpileFile, mergeFiles, context.findings);
}

export function templateConfig(layout: ConfigLayout, context: FillContext): TemplateConfig {
  const { hasExtensionsFolder } = context.release.templates;
  return {
    layout,
    files: filesOf(layout, context),
    units: entriesOf(choose(layout, "units", context), transpileUnit, mergeUnits, context.findings),
    extensions: hasExtensionsFolder ? choose(layout, "extensions", context).map(({ template }) => template.key) : [],
  };
}
