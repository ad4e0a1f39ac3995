// One pool's changes and its verdict.
import type { Findings } from "../../model/diagnostics/findings";
import type { Secrecy } from "../../model/secrets/redact";
import type { InputDocument } from "../../load/documents";
import type { Release } from "../../releases/release";
import { compareConfigs } from "./compare/configs";
import type { Difference, PoolDiff } from "./result";
import { judge, verdictOf } from "./disruption/judge";
import { containerfileDifferences, onLayeredPool } from "./disruption/layered";
import { type GateState, policyOf } from "./disruption/policy";
import { fileText } from "../file-contents";
import { likelyInputOf } from "./likely-input";
import type { PoolPair } from "./pair-pools";
import { redacted } from "../source/node-config";
import type { NodeConfig } from "../source/types";

export interface DiffContext extends Secrecy {
  readonly release: Release;
  readonly policy?: InputDocument;
  readonly singleNode: boolean;
  readonly findings: Findings;
}

/** The cluster's feature gates all go into the kubelet's config, so any rendered config knows them. */
function gatesOf(...configs: readonly NodeConfig[]): GateState {
  const text = configs.map(({ ignition }) => fileText(ignition, "/etc/kubernetes/kubelet.conf")).join("\n");
  return (name) => {
    const state = new RegExp(`\\b${name}"?: *(true|false)`).exec(text)?.[1];
    return state === undefined ? undefined : state === "true";
  };
}

function mismatchNotes(before: NodeConfig, after: NodeConfig): string[] {
  const forms = [before.form, after.form];
  if (forms.every((form) => form === "rendered")) {
    return before.preview === after.preview ? [] : ["One side is a preview, which lacks the release's own files."];
  }
  return forms.includes("rendered") ? ["Only one side is a rendered config, with all that the release adds."] : [];
}

function withLikelyInput(difference: Difference): Difference {
  return { ...difference, likelyInput: likelyInputOf(difference) };
}

export function diffPool(pair: PoolPair, context: DiffContext): PoolDiff {
  const { release, singleNode, showSecrets, secrets, findings } = context;
  const isRedacted = pair.before.redacted || pair.after.redacted;
  const [before, after] = isRedacted
    ? [redacted(pair.before, secrets), redacted(pair.after, secrets)]
    : [pair.before, pair.after];
  // Between two sets of manifests, the input is no guess.
  const hasInputs = before.form === "rendered" && after.form === "rendered" && !after.hasStandIns;
  const [oldLayering, newLayering] = pair.layering;
  const differences = [
    ...(pair.existence ? [pair.existence] : []),
    ...compareConfigs(before, after, context).map((found) => (hasInputs ? withLikelyInput(found) : found)),
    ...pair.manifests,
    ...(pair.knowsLayering ? containerfileDifferences(oldLayering, newLayering, showSecrets && !isRedacted) : []),
  ];

  const policy = policyOf(context.policy, release, gatesOf(after, before), findings);
  const update = {
    before: before.ignition,
    after: after.ignition,
    release,
    policy,
    singleNode,
    hidden: showSecrets ? [] : secrets,
  };
  const judged = judge(differences, update);
  const layering = newLayering ?? (pair.knowsLayering ? undefined : oldLayering);
  const layered = layering && onLayeredPool(judged, layering, after, update);
  const changes = layered?.changes ?? judged;
  return {
    name: pair.name,
    ...verdictOf(changes),
    before: before.hasStandIns ? undefined : before.name,
    after: after.hasStandIns ? undefined : after.name,
    needsNewImage: layered?.needsNewImage,
    changes,
    notes: [...(changes.length > 0 ? mismatchNotes(before, after) : []), ...(layered?.note ? [layered.note] : [])],
  };
}
