// `explain`: who wrote a thing, whom that overrode, and why in that order.
import { posix } from "node:path";
import type { TargetOptions } from "../../engine/stand-ins";
import type { FileCache } from "../../load/file-cache";
import { type Findings, refuse } from "../../model/diagnostics/findings";
import type { ComponentOrigin } from "../../model/report";
import type { SecretMarks } from "../../model/secrets/marks";
import type { Release } from "../../releases/release";
import { unitAt } from "../file-contents";
import { readSource } from "../source/open";
import { diagnose } from "../source/nodes";
import { choosePools, type ConfigSource, type Member, type NodeState } from "../source/types";
import { suggestionFor } from "../text";
import { argumentStatements, imageStatements, pathStatements, settingStatements, unitStatements } from "./statements";
import { type Explanation, type PoolExplanation, type Statement, writersOf } from "./writers";

export interface ExplainOptions extends TargetOptions {
  readonly pool?: string;
}

/** A pool's MachineConfigs, in merge order. */
interface Stack {
  readonly pool: string;
  readonly members: readonly Member[];
}

const OS_IMAGE = /^os[-_ ]?image(?:[-_ ]?url)?$/i;
const ARGUMENTS_ADD_UP = "Kernel arguments are joined in merge order, repeats included; none overrides another.";
const RELEASES_IMAGE = "No config overrides the image: it is the release's, or that of the pool's OS stream.";

type Question = readonly [kind: Explanation["kind"], statementsOf: (members: readonly Member[]) => Statement[]];

/** What a subject may be, in the order in which it is tried. */
function questionsAbout(subject: string, release: Release, marks: SecretMarks): Question[] {
  if (!subject.startsWith("/")) {
    return [
      ["unit", (members) => unitStatements(members, subject, release)],
      ["kernel-argument", (members) => argumentStatements(members, subject, marks)],
      ["setting", (members) => settingStatements(members, subject, release)],
    ];
  }
  const path = posix.resolve(subject);
  const { unit = "", dropIn } = unitAt(path) ?? {};
  return [
    ["path", (members) => pathStatements(members, path, release)],
    ["unit", (members) => unitStatements(members, unit, release, dropIn)],
  ];
}

function explainImage({ pool, members }: Stack, release: Release): PoolExplanation {
  const writers = writersOf(imageStatements(members, release));
  const winner = writers.find(({ status }) => status === "wins");
  return { name: pool, writers, notes: !winner || winner.producer.kind === "template" ? [RELEASES_IMAGE] : [] };
}

/** Where a MachineConfig stands in a pool's merge, and which later ones write what it writes. */
function explainMember({ pool, members }: Stack, name: string): PoolExplanation[] {
  const index = members.findLastIndex(({ origin }) => origin.name === name);
  if (index < 0) return [];
  const keysOf = (member: Member | undefined): string[] =>
    Object.keys({ ...member?.origin.paths, ...member?.origin.units });
  const own = new Set(keysOf(members[index]));
  const clashes = members.slice(index + 1).flatMap((later) =>
    keysOf(later)
      .filter((key) => own.has(key))
      .map((key) => `${later.origin.name} is merged later, and also writes ${key}.`),
  );
  return [{ name: pool, writers: [], notes: [`It is merged as ${index + 1} of ${members.length}.`, ...clashes] }];
}

/** Where a node stands and, if it is stuck, who writes what its reason names. */
function explainNode(node: NodeState, { merges, secrets = [] }: ConfigSource, release: Release): PoolExplanation {
  const { pool: name, state, current, desired } = node;
  const runs = `It runs ${current || "no known config"}${desired && desired !== current ? `, and is to take ${desired}` : ""}.`;
  if (node.reason === undefined) return { name, writers: [], notes: [`${runs} Its state is ${state || "not set"}.`] };
  const { reason, writers, owner, fix } = diagnose(node, merges?.().pools.get(name)?.() ?? [], release, secrets);
  return { name, writers, notes: [runs, `It is ${state}: ${reason}.`, owner, `fix: ${fix}`].filter(Boolean) };
}

function answer(
  subject: string,
  stacks: readonly Stack[],
  origins: readonly ComponentOrigin[],
  release: Release,
  marks: SecretMarks,
): Explanation | undefined {
  const origin = origins.findLast(({ name }) => name === subject);
  if (origin) {
    const pools = stacks.flatMap((stack) => explainMember(stack, subject));
    return { subject, kind: "machine-config", source: origin.source, pools };
  }
  if (OS_IMAGE.test(subject)) return { subject, kind: "os-image", pools: stacks.map((s) => explainImage(s, release)) };
  for (const [kind, statementsOf] of questionsAbout(subject, release, marks)) {
    const notes = kind === "kernel-argument" ? [ARGUMENTS_ADD_UP] : [];
    const pools = stacks
      .map(({ pool, members }) => ({ name: pool, writers: writersOf(statementsOf(members)), notes }))
      .filter(({ writers }) => writers.length > 0);
    if (pools.length > 0) return { subject, kind, pools };
  }
  return undefined;
}

/** Undefined, with an error among the findings, if nothing in the source goes by that name. */
export function explain(
  path: string,
  subject: string,
  options: ExplainOptions,
  fileCache: FileCache,
  findings: Findings,
): Explanation | undefined {
  const { pool } = options;
  const { source, target } = readSource(path, options, fileCache, findings);
  const { location } = source;
  const node = source.nodes?.find(({ name }) => name === subject);
  if (node) {
    findings.drop(({ code }) => code === "node-degraded");
    return { subject, kind: "node", pools: [explainNode(node, source, target.payload.release)] };
  }
  if (!source.merges) {
    const fix = "Name a rendered folder, the manifests, or the output of `oc get mc,mcp -o yaml`.";
    refuse("no-config", location, "This source has only the result of a merge, and not what went into it.", fix);
  }
  const { pools, origins, isPreview } = source.merges();
  const stacks = choosePools(pools.keys(), pool, location).map((name) => ({
    pool: name,
    members: pools.get(name)?.() ?? [],
  }));
  const explanation = answer(subject, stacks, origins, target.payload.release, source.secrets ?? []);
  if (explanation) return explanation;

  const known = stacks
    .flatMap(({ members }) => members)
    .flatMap(({ origin: { name, paths, units } }) => [name, ...Object.keys({ ...paths, ...units })]);
  const caveat = isPreview ? " This is a preview, which lacks the release's own files." : "";
  const message = `No MachineConfig${pool ? ` of the pool ${pool}` : ""} sets ${JSON.stringify(subject)}.${caveat}`;
  findings.error("not-in-config", location, message, suggestionFor(subject, known));
  return undefined;
}
