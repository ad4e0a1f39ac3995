// A plan for a terminal, and as a pull request's comment.
import { formatLocation } from "../../model/diagnostics/location";
import { counted, type Paint } from "../../model/diagnostics/wording";
import { code, poolBlocks, withinBudget } from "../diff/markdown";
import type { PoolDiff } from "../diff/result";
import { poolText, STYLE_OF } from "../diff/text";
import { actionWords, withEachDiffOnce } from "../diff/words";
import { columns, inertLine } from "../text";
import type { NodeMove, PlanResult, PoolPlan } from "./result";

const MOST_NAMES = 5;
const MOST_FINDINGS = 40;

export function verdictWords(pool: PoolPlan): string {
  if (!pool.blocked) return pool.changes.length > 0 ? actionWords(pool) : "no change";
  // It may still get a config that was made before it stopped.
  const first = pool.changes.length === 0 ? "" : `${pool.action === "none" ? "update" : pool.action}, then `;
  return first + (pool.blocked === "frozen" ? "frozen" : "RenderDegraded");
}

export function rolloutWords({ paused, updating, waves, maxUnavailable }: PoolPlan): string {
  if (paused) return "paused";
  const verb = updating === 1 ? "updates" : "update";
  return updating > 0 ? `${updating} ${verb} in ${counted(waves, "wave")} (maxUnavailable ${maxUnavailable})` : "";
}

export function moveWords({ nodes, from, to }: NodeMove): string {
  const rest = nodes.length > MOST_NAMES ? ` and ${nodes.length - MOST_NAMES} more` : "";
  return `${nodes.slice(0, MOST_NAMES).join(", ")}${rest} from ${from ?? "no pool"} to ${to ?? "no pool"}`;
}

/** Each pool that changes, and each move whose changes no pool shows. Lines that change in several are shown once. */
function sectionsOf({ pools, moves }: PlanResult): PoolDiff[] {
  const isShown = ({ to }: NodeMove): boolean => pools.some(({ name, before }) => name === to && before === undefined);
  const ofMoves = moves
    .filter((move) => !isShown(move))
    .map((move) => ({ ...move, name: `${move.from} to ${move.to}`, notes: [] }));
  return withEachDiffOnce([...pools, ...ofMoves].filter(({ changes }) => changes.length > 0));
}

/** What each pool does, and how far to trust that. */
export function poolsText(result: PlanResult, paint: Paint): string {
  const { pools, moves, release, fidelityReasons } = result;
  const rows = columns(
    pools.map((pool) =>
      [pool.name, counted(pool.nodes, "node"), verdictWords(pool), rolloutWords(pool)].map(inertLine),
    ),
  );
  const lines = [
    paint("bold", `What this ${release} cluster would do:`),
    ...pools.flatMap((pool, index) => [
      `  ${paint(STYLE_OF[pool.blocked ? "irreconcilable" : pool.action], rows[index] ?? "")}`,
      ...pool.notes.map((note) => `    ${inertLine(note)}`),
    ]),
    ...moves.map((move) => `  Moves ${inertLine(`${moveWords(move)}: ${actionWords(move)}`)}`),
    ...(fidelityReasons.length > 0 ? ["", paint("yellow", "This plan is approximate:")] : []),
    ...fidelityReasons.map(
      ({ reason, fix }) => `  ${inertLine(reason)}\n    ${paint("cyan", "fix:")} ${inertLine(fix)}`,
    ),
  ];
  return `${lines.join("\n")}\n`;
}

export function planText(result: PlanResult, paint: Paint): string {
  return [...sectionsOf(result).flatMap((section) => poolText(section, paint)), poolsText(result, paint)].join("\n");
}

function listed(title: string, items: readonly string[]): string[] {
  const rest = items.length > MOST_FINDINGS ? [`And ${items.length - MOST_FINDINGS} more.`] : [];
  return items.length > 0
    ? [`### ${title}\n\n${[...items.slice(0, MOST_FINDINGS), ...rest].map((item) => `- ${item}\n`).join("")}`]
    : [];
}

/** A message quotes names and paths from the manifests, so it too stands in a code span. */
export function markdownParts(result: PlanResult): { head: string[]; blocks: string[] } {
  const { pools, moves, release, fidelityReasons, diagnostics } = result;
  const cell = (text: string): string => code(text).replaceAll("|", "\\|");
  const rows = pools.map((pool) => {
    const verdict = pool.blocked || pool.changes.length === 0 ? verdictWords(pool) : pool.action;
    return `| ${cell(pool.name)} | ${pool.nodes} | ${pool.changes.length} | **${verdict}** | ${rolloutWords(pool)} |\n`;
  });
  const findings = diagnostics.map(({ severity, file, line, message, fix }) => {
    const place = file === undefined ? "" : ` at ${code(formatLocation({ file, line }))}`;
    return `**${severity}**${place}: ${code(message)}\n  - Fix: ${code(fix)}`;
  });
  const head = [
    `## What this ${release} cluster would do\n`,
    `| Pool | Nodes | Changes | Action | Rollout |\n| --- | --- | --- | --- | --- |\n${rows.join("")}`,
    ...listed("Findings", findings),
    ...listed(
      "Notes",
      pools.flatMap(({ name, notes }) => notes.map((note) => `${code(name)}: ${code(note)}`)),
    ),
    ...listed(
      "Nodes that move",
      moves.map((move) => `${code(moveWords(move))}: **${move.action}**`),
    ),
    ...listed(
      "This plan is approximate",
      fidelityReasons.map(({ reason, fix }) => `${code(reason)}\n  - Fix: ${code(fix)}`),
    ),
  ];
  return { head, blocks: sectionsOf(result).flatMap((section) => poolBlocks({ ...section, notes: [] })) };
}

export function planMarkdown(result: PlanResult): string {
  const { head, blocks } = markdownParts(result);
  return withinBudget(head, blocks);
}
