// What a change means for a pool whose OS image is built with its config inside.
import { redactText } from "../../../model/secrets/redact";
import { changeOf, differingPairs } from "../compare/fields";
import { unifiedDiff } from "../compare/unified";
import type { Change, ChangeKind, Difference } from "../result";
import type { Layering, NodeConfig } from "../../source/types";
import { consequenceOf, type ConfigUpdate } from "./judge";

/** Upstream's RequiresRebuild, and the user's own stages. */
const BUILT_IN: readonly ChangeKind[] = ["os-image", "kernel-type", "extensions", "kernel-arguments", "containerfile"];

export function containerfileDifferences(
  before: Layering = {},
  after: Layering = {},
  showSecrets: boolean,
): Difference[] {
  const stagesOf = ({ containerfiles = new Map<string, string>() }: Layering): [string, string][] =>
    [...containerfiles].map(([arch, text]) => [arch, showSecrets ? text : redactText(text)]);
  return differingPairs(([arch]) => arch, stagesOf(before), stagesOf(after)).map((pair) => ({
    kind: "containerfile",
    name: pair.name,
    change: changeOf(pair),
    details: [],
    diff: unifiedDiff(`Containerfile.${pair.name}`, pair.before?.[1], pair.after?.[1]) || undefined,
  }));
}

export interface LayeredOutcome {
  readonly changes: readonly Change[];
  readonly needsNewImage: boolean;
  readonly note?: string;
}

export function onLayeredPool(
  changes: readonly Change[],
  layer: Layering,
  after: NodeConfig,
  update: ConfigUpdate,
): LayeredOutcome {
  const { release, singleNode } = update;
  const reuses = release.layering.reusesImageForConfigChanges;
  const isAlreadyBuilt = ({ kind }: Change): boolean =>
    kind === "os-image" && after.spec.osImageURL === layer.preBuiltImage;
  const causes = changes.filter(
    (change) => change.reboots !== false && !isAlreadyBuilt(change) && (!reuses || BUILT_IN.includes(change.kind)),
  );
  if (causes.length === 0) {
    const note = changes.length > 0 ? "The pool is layered, and its image can stay as it is." : undefined;
    return { changes, needsNewImage: false, note };
  }
  const cause = reuses
    ? `its ${[...new Set(causes.map(({ kind }) => kind.replace("os-", "base ").replace("-", " ")))].join(", ")} changed`
    : `in ${release.minor}, every change does`;
  // Where the cluster builds the image and never reuses one, a node gets each change by booting the new image.
  const reboot = consequenceOf(
    { steps: [{ type: "Reboot" }], reason: "the node boots a new layered image" },
    singleNode,
  );
  const rebootsAlways = !reuses && layer.containerfiles !== undefined;
  const escalate = (change: Change): Change =>
    rebootsAlways && change.action !== "irreconcilable" ? { ...change, ...reboot } : change;
  return {
    changes: changes.map(escalate),
    needsNewImage: true,
    note: `The pool is layered and needs a new image: ${cause}.`,
  };
}
