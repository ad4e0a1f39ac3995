// Every difference between two configs, in the order in which they are shown.
import { isDeepStrictEqual } from "node:util";
import { listAt, type Path, textAt, valueAt } from "../../../formats/go/value";
import { UNIT_FOLDER } from "../../../formats/ignition/rules/nodes";
import type { IgnitionConfig, Unit, User } from "../../../formats/ignition/types";
import type { MachineConfigSpec } from "../../../model/machine-config";
import { type Secrecy, type Veil, veilOf } from "../../../model/secrets/redact";
import { dropInPath } from "../../file-contents";
import type { NodeConfig } from "../../source/types";
import type { ChangeKind, Difference } from "../result";
import { changeOf, differingPairs, fieldChanges, listChanges, orderChange, type Pair, without } from "./fields";
import { fileDifferences } from "./files";
import { unifiedDiff } from "./unified";

const nameOf = ({ name }: { readonly name: string }): string => name;

function unitDifference({ name, before, after }: Pair<Unit>): Difference {
  const dropIns = differingPairs(nameOf, before?.dropins, after?.dropins);
  const texts = [
    { label: "contents", path: `${UNIT_FOLDER}/${name}`, old: before?.contents, fresh: after?.contents },
    ...dropIns.map((pair) => ({
      label: `drop-in ${pair.name}`,
      path: dropInPath(name, pair.name),
      old: pair.before && (pair.before.contents ?? ""),
      fresh: pair.after && (pair.after.contents ?? ""),
    })),
  ];
  const blanks = texts.filter(({ old, fresh }) => old !== fresh && !old && !fresh);
  const settings = [before, after].map((unit) => without(unit, "name", "contents", "dropins"));
  const dropInNames = (unit: Unit | undefined): string[] => unit?.dropins?.map(nameOf) ?? [];
  return {
    kind: "unit",
    name,
    change: changeOf({ before, after }),
    details: [
      ...fieldChanges(settings[0], settings[1]),
      ...blanks.map(({ label, old }) => `empty ${label} ${old === undefined ? "added" : "removed"}`),
      ...orderChange(dropInNames(before), dropInNames(after)),
    ],
    diff: texts.map(({ path, old, fresh }) => unifiedDiff(path, old, fresh)).join("") || undefined,
  };
}

function unitDifferences(before: IgnitionConfig, after: IgnitionConfig, veil: Veil): Difference[] {
  return differingPairs(nameOf, before.systemd?.units, after.systemd?.units).map((pair) => unitDifference(veil(pair)));
}

/** The parts of an Ignition config that are compared whole. */
const SECTIONS: readonly Path[] = [
  ["kernelArguments"],
  ...["disks", "filesystems", "raid", "luks"].map((key) => ["storage", key]),
  ...["config", "proxy", "security", "timeouts"].map((key) => ["ignition", key]),
];

/** The lists whose entries are matched by a key, which hides their order. */
const KEYED_LISTS = [
  ["storage", "files", "path"],
  ["storage", "directories", "path"],
  ["storage", "links", "path"],
  ["systemd", "units", "name"],
  ["passwd", "users", "name"],
  ["passwd", "groups", "name"],
] as const;

function changed(kind: ChangeKind, name: string, details: readonly string[]): Difference[] {
  return details.length > 0 ? [{ kind, name, change: "changed", details }] : [];
}

function entryDifferences<T extends object>(
  kind: ChangeKind,
  key: keyof T,
  [before, after]: readonly (readonly T[] | undefined)[],
  veil: Veil,
): Difference[] {
  return differingPairs((entry: T) => String(entry[key]), before, after).map((pair) => {
    const details = fieldChanges(veil(without(pair.before, key)), veil(without(pair.after, key)));
    return { kind, name: pair.name, change: changeOf(pair), details };
  });
}

function userDifference(pair: Pair<User>): Difference {
  const [before, after] = [pair.before, pair.after].map((user) => without(user, "name", "sshAuthorizedKeys"));
  const keys = listChanges(pair.before?.sshAuthorizedKeys ?? [], pair.after?.sshAuthorizedKeys ?? [], " SSH key");
  return { kind: "user", name: pair.name, change: changeOf(pair), details: [...keys, ...fieldChanges(before, after)] };
}

function kernelDifferences(before: MachineConfigSpec, after: MachineConfigSpec, veil: Veil): Difference[] {
  // The key tells the veil what the list is.
  const shown = (spec: MachineConfigSpec, key: "kernelArguments" | "extensions"): readonly string[] =>
    veil({ [key]: spec[key] })[key] ?? [];
  const words = (key: "kernelArguments" | "extensions"): string[] => listChanges(shown(before, key), shown(after, key));
  return [
    ...changed("kernel-arguments", "kernelArguments", words("kernelArguments")),
    ...changed("extensions", "extensions", words("extensions")),
    ...changed(
      "kernel-type",
      "kernelType",
      fieldChanges(before.kernelType || "default", after.kernelType || "default"),
    ),
    ...changed("fips", "fips", fieldChanges(before.fips ?? false, after.fips ?? false)),
  ];
}

function imageDifferences(before: MachineConfigSpec, after: MachineConfigSpec, veil: Veil): Difference[] {
  const image = (kind: ChangeKind, key: "osImageURL" | "baseOSExtensionsContainerImage"): Difference[] => {
    const [old, fresh] = [before, after].map((spec) => (spec[key] ? [veil(spec[key])] : []));
    return changed(kind, key, listChanges(old ?? [], fresh ?? []));
  };
  return [...image("os-image", "osImageURL"), ...image("extensions-image", "baseOSExtensionsContainerImage")];
}

function sectionDifferences(before: IgnitionConfig, after: IgnitionConfig, veil: Veil): Difference[] {
  return SECTIONS.flatMap((path): Difference[] => {
    const pair = { before: valueAt(before, ...path), after: valueAt(after, ...path) };
    if (isDeepStrictEqual(pair.before, pair.after)) return [];
    const details = fieldChanges(veil(pair.before), veil(pair.after), path);
    return [{ kind: "ignition", name: path.join("."), change: changeOf(pair), details }];
  });
}

/** What changes the rendered name, though no decoded view shows it. */
function hiddenDifferences(before: NodeConfig, after: NodeConfig): Difference[] {
  const orders = KEYED_LISTS.flatMap(([section, list, key]) => {
    const keys = ({ ignition }: NodeConfig): string[] =>
      listAt(ignition, section, list).map((entry) => textAt(entry, key) ?? "");
    return changed("order", `${section}.${list}`, orderChange(keys(before), keys(after)));
  });
  const [old, fresh] = [before.ignitionVersion, after.ignitionVersion];
  return [...orders, ...changed("ignition", "ignition.version", old && fresh ? fieldChanges(old, fresh) : [])];
}

export function compareConfigs(before: NodeConfig, after: NodeConfig, secrecy: Secrecy): Difference[] {
  const veil = veilOf(secrecy);
  const [old, fresh] = [before.ignition, after.ignition];
  const users = differingPairs(({ name }) => name, old.passwd?.users, fresh.passwd?.users);
  const differences = [
    ...fileDifferences(old, fresh, secrecy),
    ...entryDifferences("directory", "path", [old.storage?.directories, fresh.storage?.directories], veil),
    ...entryDifferences("link", "path", [old.storage?.links, fresh.storage?.links], veil),
    ...unitDifferences(old, fresh, veil),
    ...kernelDifferences(before.spec, after.spec, veil),
    ...users.map((pair) => userDifference(veil(pair))),
    ...entryDifferences("group", "name", [old.passwd?.groups, fresh.passwd?.groups], veil),
    ...imageDifferences(before.spec, after.spec, veil),
    ...sectionDifferences(old, fresh, veil),
    ...hiddenDifferences(before, after),
  ];
  return differences.length > 0 ? differences : nameDifference(before, after, veil);
}

// The last resort: two configs that decode alike, under different names.

const MOST_SPELLINGS = 20;

function causeOf(before: NodeConfig, after: NodeConfig): string {
  if (before.form !== "rendered" || after.form !== "rendered") return "the name decides the place in the merge order";
  if (before.redacted || after.redacted) return "redaction hides how a file with a secret is encoded, which may differ";
  return "the specs are equal: they were rendered for two pools, or one was edited or rewritten after it was named";
}

function nameDifference(before: NodeConfig, after: NodeConfig, veil: Veil): Difference[] {
  if (before.name === undefined || after.name === undefined || before.name === after.name) return [];
  const [old, fresh] = [before.spec, after.spec].map(veil);
  const spellings = fieldChanges(old, fresh, ["spec"]).map((line) => `written differently: ${line}`);
  const causes = spellings.length > 0 ? spellings.slice(0, MOST_SPELLINGS) : [causeOf(before, after)];
  const details = [`${before.name} -> ${after.name}`, ...causes];
  return [{ kind: "name", name: "metadata.name", change: "changed", details }];
}
