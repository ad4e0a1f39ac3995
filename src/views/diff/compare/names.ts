// The last resort: two configs that decode alike, under different names.
import type { Veil } from "../../../model/secrets/redact";
import type { Difference } from "../result";
import type { NodeConfig } from "../../source/types";
import { fieldChanges } from "./fields";

const MOST_SPELLINGS = 20;

function causeOf(before: NodeConfig, after: NodeConfig): string {
  if (before.form !== "rendered" || after.form !== "rendered") return "the name decides the place in the merge order";
  if (before.redacted || after.redacted) return "redaction hides how a file with a secret is encoded, which may differ";
  return "the specs are equal: they were rendered for two pools, or one was edited or rewritten after it was named";
}

export function nameDifference(before: NodeConfig, after: NodeConfig, veil: Veil): Difference[] {
  if (before.name === undefined || after.name === undefined || before.name === after.name) return [];
  const [old, fresh] = [before.spec, after.spec].map(veil);
  const spellings = fieldChanges(old, fresh, ["spec"]).map((line) => `written differently: ${line}`);
  const causes = spellings.length > 0 ? spellings.slice(0, MOST_SPELLINGS) : [causeOf(before, after)];
  const details = [`${before.name} -> ${after.name}`, ...causes];
  return [{ kind: "name", name: "metadata.name", change: "changed", details }];
}
