import type { Value } from "../../formats/go/value";
import { toYaml } from "../../formats/go/yaml/write";
import type { Manifest } from "../../model/manifests";
import { nameOf } from "../../model/object";
import { DISRUPTION_POLICY_FILE, type OutputFile } from "../../model/report";

/** The user's node disruption policy changes no config, but `diff` needs it to say what a node would do. */
export function disruptionPolicyFiles(manifests: readonly Manifest[]): OutputFile[] {
  const policy = manifests.findLast(
    ({ value }) => value.kind === "MachineConfiguration" && nameOf(value) === "cluster",
  );
  return policy ? [{ path: DISRUPTION_POLICY_FILE, content: toYaml(policy.value as unknown as Value) }] : [];
}
