// What the nodes of a dump say: which config each one runs, and why one is stuck.
import { basename, dirname } from "node:path";
import { listAt, textAt } from "../../formats/go/value";
import { type Collection, type InputObject, withKind } from "../../load/collection";
import { CURRENT_CONFIG_FILE, NODE_FILE, renderedPoolOf } from "../../load/dump";
import { type Findings, refuse } from "../../model/diagnostics/findings";
import { formatLocation } from "../../model/diagnostics/location";
import { MCO_GROUP } from "../../model/machine-config";
import type { SecretMarks } from "../../model/secrets/marks";
import { redactArgument, redactText } from "../../model/secrets/redact";
import type { Release } from "../../releases/release";
import { argumentStatements, imageStatements, pathStatements, unitStatements } from "../explain/statements";
import { type Statement, type Writer, writersOf } from "../explain/writers";
import { unitAt } from "../file-contents";
import { poolOfConfig, readMachineConfig } from "./node-config";
import type { ConfigSource, Drift, Member, NodeConfig, NodeState } from "./types";

/** What a stuck node's reason comes to. */
export interface Diagnosis {
  readonly reason: string;
  /** Who writes the thing that it names, from the last in the merge to the first. */
  readonly writers: readonly Writer[];
  /** A sentence that names the owner. Empty if the reason names nothing that a config has. */
  readonly owner: string;
  readonly fix: string;
  readonly drifted?: Pick<Drift, "kind" | "name">;
}

const STUCK = ["Degraded", "Unreconcilable"];
const MOST_NAMES = 3;
const MISSING_ARGUMENTS = /(?<=missing expected kernel arguments: \[).*(?=\])/;
/** checkFileContentsAndMode, checkV3Unit and validateKernelArguments. */
const DRIFTED =
  /unexpected on-disk state|(content|mode) mismatch|could not stat file|state validation:|expected enabled=/;
/** getStateAndConfigs and generateBootstrappingMCMismatchError. */
const LOST = /"rendered-[^"]*" not found|missing MachineConfig|bootstrap generated MC/;

/** Those that the operator manages. */
export function nodesIn(objects: readonly InputObject[]): NodeState[] {
  return objects.flatMap(({ kind, apiVersion, name, document: { value, at } }) => {
    if (kind !== "Node" || apiVersion !== "v1") return [];
    const path = (key: string): string[] => ["metadata", "annotations", `${MCO_GROUP}/${key}`];
    const [current = "", desired = "", state = "", reason = ""] = [
      "currentConfig",
      "desiredConfig",
      "state",
      "reason",
    ].map((key) => textAt(value, ...path(key)));
    const isStuck = STUCK.includes(state);
    const pool = renderedPoolOf({ metadata: { name: desired || current } }) ?? "";
    const node = { name, pool, current, desired, state, at: (key: string) => at(...path(key)) };
    return current || isStuck ? [{ ...node, reason: isStuck ? reason : undefined }] : [];
  });
}

/** What a reason may be about, in the order in which it is tried. */
function* subjectsOf(
  reason: string,
  members: readonly Member[],
  release: Release,
  marks: SecretMarks,
): Iterable<readonly [subject: string, statements: Statement[], kind: Drift["kind"]]> {
  for (const argument of MISSING_ARGUMENTS.exec(reason)?.[0].split(" ") ?? [])
    yield [redactArgument(argument, marks), argumentStatements(members, argument, marks), "kernel-arguments"];
  if (reason.includes("expected target osImageURL"))
    yield ["osImageURL", imageStatements(members, release), "os-image"];
  for (const [, quoted, bare] of reason.matchAll(/"(\/[^"]+)"|(?<=\s)(\/[^\s:;"]+)/g)) {
    const path = quoted ?? bare ?? "";
    const { unit, dropIn } = unitAt(path) ?? {};
    yield [path, pathStatements(members, path, release), "file"];
    if (unit) yield [path, unitStatements(members, unit, release, dropIn), "file"];
  }
  for (const [unit] of reason.matchAll(/[\w@.\\-]+\.(?:service|socket|timer|mount|path|target|slice)\b/g))
    yield [unit, unitStatements(members, unit, release), "unit"];
}

function fixFor({ name, state, reason = "" }: NodeState): string {
  if (LOST.test(reason)) return "Run `mco-render diff` on this source alone, to compare that config with the pool's.";
  if (state === "Unreconcilable") return "Take back the change, which a running node cannot make.";
  if (DRIFTED.test(reason))
    return "Undo the change on the node, or have its config applied again, with a reboot: touch /run/machine-config-daemon-force there.";
  return `Read the log of the machine-config-daemon pod on ${name}.`;
}

/** `members` are the MachineConfigs of the node's pool. */
export function diagnose(node: NodeState, members: readonly Member[], release: Release, marks: SecretMarks): Diagnosis {
  const { reason: given = "" } = node;
  const reason = redactText(given.replace(MISSING_ARGUMENTS, (list) => redactArgument(list, marks)));
  const subjects = LOST.test(given) ? [] : [...subjectsOf(given, members, release, marks)];
  const [subject, statements = [], kind] = subjects.find(([, found]) => found.length > 0) ?? subjects[0] ?? [];
  const writers = writersOf(statements);
  // Whoever sets only a file's mode does not own it, unless the mode is what differs.
  const part = given.includes("mode mismatch") ? "mode" : given.includes("expected enabled=") ? "abled" : "contents";
  const writer =
    writers.find(({ kept }) => kept.some((label) => label.includes(part))) ??
    writers.find(({ status }) => status !== "overridden");
  const maker = writer?.producer.detail ? `, which is made from ${writer.producer.detail}` : "";
  const unowned = subject && members.length > 0 && DRIFTED.test(given);
  const owner = writer
    ? `${subject} comes from ${writer.machineConfig}${maker} (${formatLocation({ file: writer.source.file, line: writer.source.line })}).`
    : unowned
      ? `${subject} is in none of the pool's present MachineConfigs.`
      : "";
  const drifted = subject && kind && DRIFTED.test(given) ? { kind, name: subject } : undefined;
  return {
    drifted,
    reason: reason.replace(/\s+/g, " ").trim() || "no reason is given",
    writers,
    owner,
    fix: fixFor(node),
  };
}

/** Nodes that are stuck alike are named together. */
export function reportStuck(
  nodes: readonly NodeState[],
  diagnosisOf: (node: NodeState) => Diagnosis,
  findings: Findings,
): Drift[] {
  const groups = new Map<string, NodeState[]>();
  for (const node of nodes.filter(({ reason }) => reason !== undefined)) {
    const key = JSON.stringify([node.pool, node.state, node.reason]);
    groups.set(key, [...(groups.get(key) ?? []), node]);
  }
  return [...groups.values()].flatMap(([first, ...others]) => {
    if (!first) return [];
    const { reason, owner, fix, drifted } = diagnosisOf(first);
    const names = [first, ...others].map(({ name }) => name);
    const rest = names.length > MOST_NAMES ? [`${names.length - MOST_NAMES} more`] : [];
    const who = new Intl.ListFormat("en").format([...names.slice(0, MOST_NAMES), ...rest]);
    const message = `${others.length > 0 ? `The nodes ${who} are` : `The node ${who} is`} ${first.state}: ${reason}. ${owner}`;
    // The reason's own line may hold a secret.
    findings.warning("node-degraded", first.at("state"), message.trim(), fix);
    return drifted
      ? [{ ...drifted, pool: first.pool, message: `On ${who}, it is not as the config has it. ${owner}`.trim() }]
      : [];
  });
}

function refuseLost({ name, current, at }: NodeState): never {
  const fix =
    `Copy /etc/${NODE_FILE} from the node, or /etc/machine-config-daemon/${CURRENT_CONFIG_FILE} if it has ever updated, ` +
    "and name that as the first source.";
  refuse("no-config", at("currentConfig"), `The node ${name} runs ${current}, which is not in this source.`, fix);
}

/** For each pool, the config of the node that most needs explaining: one that the cluster lacks, a stuck one, a late one. */
export function configsOnNodes({ objects, nodeConfigs = [] }: Collection, findings: Findings): ConfigSource["pools"] {
  const stored = new Map(withKind(objects, "MachineConfig").map((config) => [config.name, config]));
  const targets = withKind(objects, "MachineConfigPool").map(({ document }) =>
    textAt(document.value, "spec", "configuration", "name"),
  );
  // Until a node's first update, its currentconfig is the emptied one from which it first booted.
  const onDisk = withKind(nodeConfigs, "MachineConfig").filter(
    ({ document: { source, value } }) =>
      source.name !== CURRENT_CONFIG_FILE || listAt(value, "spec", "config", "storage", "files").length > 0,
  );
  const ownOf = (node: string): InputObject | undefined =>
    onDisk.find(
      ({ document: { source } }) => source.name === CURRENT_CONFIG_FILE && basename(dirname(source.file)) === node,
    );
  const read = (config: InputObject) => (): NodeConfig => readMachineConfig(config.document, findings);

  const urgency = ({ current, reason }: NodeState): number =>
    !stored.has(current) ? 3 : reason !== undefined ? 2 : Number(!targets.includes(current));
  const nodes = nodesIn(objects).filter(({ current }) => current);
  const ofNodes = nodes
    .sort(
      (a, b) => urgency(a) - urgency(b) || Number(targets.includes(b.current)) - Number(targets.includes(a.current)),
    )
    .map((node) => {
      const config = ownOf(node.name) ?? onDisk.find(({ name }) => name === node.current) ?? stored.get(node.current);
      return [node.pool, config ? read(config) : () => refuseLost(node)] as const;
    });
  // Where the nodes themselves were not gathered, their files are all that there is.
  const isLater = ({ document }: InputObject): boolean => document.source.name === CURRENT_CONFIG_FILE;
  const files = [...onDisk, ...onDisk.filter(({ name }) => !stored.has(name)), ...onDisk.filter(isLater)];
  const ofFiles = files.map((config) => [poolOfConfig(config.document.value), read(config)] as const);
  return new Map([...ofFiles, ...ofNodes]);
}
