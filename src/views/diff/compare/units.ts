import { UNIT_FOLDER } from "../../../formats/ignition/rules/nodes";
import type { IgnitionConfig, Unit } from "../../../formats/ignition/types";
import type { Veil } from "../../../model/secrets/redact";
import type { Difference } from "../result";
import { dropInPath } from "../../file-contents";
import { changeOf, differingPairs, fieldChanges, orderChange, type Pair, without } from "./fields";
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

export function unitDifferences(before: IgnitionConfig, after: IgnitionConfig, veil: Veil): Difference[] {
  return differingPairs(nameOf, before.systemd?.units, after.systemd?.units).map((pair) => unitDifference(veil(pair)));
}
