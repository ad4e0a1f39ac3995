// `explain`: who wrote a thing, whom that overrode, and why in that order.
import { posix } from "node:path";
import type { Findings } from "../../model/diagnostics/findings";
import { named } from "../../model/diagnostics/location";
import { readRenderedFolder, type RenderedFolder } from "../../load/rendered-folder";
import { findRelease, type Release } from "../../releases/release";
import { unitAt } from "../file-contents";
import { choosePools } from "../source/choose";
import { requirePools } from "../source/rendered";
import { suggestionFor } from "../suggest";
import { argumentClaims, imageClaims, pathClaims, settingClaims, unitClaims } from "./claims";
import type { Explanation, PoolExplanation } from "./result";
import { type Member, type Stack, stacksOf } from "./stack";
import { type Claim, writersOf } from "./writers";
import { takeSnapshot } from "../../host/disk";

const OS_IMAGE = /^os[-_ ]?image(?:[-_ ]?url)?$/i;
const ARGUMENTS_ADD_UP = "Kernel arguments are joined in merge order, repeats included; none overrides another.";
const RELEASES_IMAGE = "No config overrides the image: it is the release's, or that of the pool's OS stream.";

type Question = readonly [kind: Explanation["kind"], claimsOf: (members: readonly Member[]) => Claim[]];

/** What a subject may be, in the order in which it is tried. */
function questionsAbout(subject: string, release: Release): Question[] {
  if (!subject.startsWith("/")) {
    return [
      ["unit", (members) => unitClaims(members, subject, release)],
      ["kernel-argument", (members) => argumentClaims(members, subject)],
      ["setting", (members) => settingClaims(members, subject, release)],
    ];
  }
  const path = posix.resolve(subject);
  const { unit = "", dropIn } = unitAt(path) ?? {};
  return [
    ["path", (members) => pathClaims(members, path, release)],
    ["unit", (members) => unitClaims(members, unit, release, dropIn)],
  ];
}

function explainImage({ pool, members }: Stack, release: Release): PoolExplanation {
  const writers = writersOf(imageClaims(members, release));
  const winner = writers.find(({ status }) => status === "wins");
  return { name: pool.name, writers, notes: !winner || winner.producer.kind === "template" ? [RELEASES_IMAGE] : [] };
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
  return [{ name: pool.name, writers: [], notes: [`It is merged as ${index + 1} of ${members.length}.`, ...clashes] }];
}

function answer(folder: RenderedFolder, stacks: readonly Stack[], subject: string): Explanation | undefined {
  const { release: identity, origins } = folder.report;
  const release = findRelease(identity.version, identity.commit);
  const origin = origins.findLast(({ name }) => name === subject);
  if (origin) {
    const pools = stacks.flatMap((stack) => explainMember(stack, subject));
    return { subject, kind: "machine-config", source: origin.source, pools };
  }
  if (OS_IMAGE.test(subject)) return { subject, kind: "os-image", pools: stacks.map((s) => explainImage(s, release)) };
  for (const [kind, claimsOf] of questionsAbout(subject, release)) {
    const notes = kind === "kernel-argument" ? [ARGUMENTS_ADD_UP] : [];
    const pools = stacks
      .map(({ pool, members }) => ({ name: pool.name, writers: writersOf(claimsOf(members)), notes }))
      .filter(({ writers }) => writers.length > 0);
    if (pools.length > 0) return { subject, kind, pools };
  }
  return undefined;
}

/** Undefined, with an error among the findings, if nothing in the folder goes by that name. */
export function explain(
  dir: string,
  subject: string,
  pool: string | undefined,
  findings: Findings,
): Explanation | undefined {
  const folder = readRenderedFolder(dir, takeSnapshot());
  requirePools(folder);
  const { pools, fidelity } = folder.report;
  const stacks = stacksOf(
    folder,
    choosePools(
      pools.map(({ name }) => name),
      pool,
      named(dir),
    ),
    findings,
  );
  const explanation = answer(folder, stacks, subject);
  if (explanation) return explanation;

  const known = stacks
    .flatMap(({ members }) => members)
    .flatMap(({ origin: { name, paths, units } }) => [name, ...Object.keys({ ...paths, ...units })]);
  const caveat = fidelity === "preview" ? " This is a preview, which lacks the release's own files." : "";
  const message = `No MachineConfig${pool ? ` of the pool ${pool}` : ""} sets ${JSON.stringify(subject)}.${caveat}`;
  findings.error("not-in-config", named(dir), message, suggestionFor(subject, known));
  return undefined;
}
