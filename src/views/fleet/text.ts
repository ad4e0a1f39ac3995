// A fleet's result for a terminal, and as one comment on a pull request.
import { quotedLines } from "../../model/diagnostics/findings";
import { formatLocation } from "../../model/diagnostics/location";
import { counted, type Paint } from "../../model/diagnostics/wording";
import { BUDGET, code, poolBlocks, withinBudget } from "../diff/markdown";
import { type Action, ACTIONS } from "../diff/result";
import { poolText, STYLE_OF } from "../diff/text";
import { withEachDiffOnce } from "../diff/words";
import { inertLine } from "../text";
import type { ClusterSummary, FindingGroup, FleetCommand, FleetResult } from "./result";

const WIDTH = 116;
/** How many clusters a comment names in one place, where it has no room for all. */
const FEW = 10;

const STATUS_WORDS: Readonly<Record<FleetCommand, Readonly<Record<"ok" | "differs", string>>>> = {
  render: { ok: "rendered", differs: "" },
  check: { ok: "up to date", differs: "out of date" },
  lint: { ok: "passed", differs: "with findings" },
};

const wordFor = (action: Action): string => (action === "none" ? "no action" : action);

interface Row {
  readonly label: string;
  readonly style: Parameters<Paint>[0];
  readonly clusters: readonly string[];
}

/** The clusters that need a look, the worst first. */
function rowsOf({ command, clusters }: FleetResult): Row[] {
  const row = (label: string, style: Row["style"], fits: (cluster: ClusterSummary) => boolean): Row => ({
    label,
    style,
    clusters: clusters.filter(fits).map(({ name }) => name),
  });
  const differing =
    command === "check"
      ? [...ACTIONS.toReversed(), undefined].map((action) =>
          row(
            action ? wordFor(action) : "not known",
            action ? STYLE_OF[action] : "yellow",
            (one) => one.status === "differs" && one.action === action,
          ),
        )
      : [row("findings", "yellow", ({ status }) => status === "differs")];
  return [
    row("failed", "red", ({ status }) => status === "failed"),
    ...differing,
    ...(["approximate", "preview"] as const).map((label) => row(label, "yellow", ({ fidelity }) => fidelity === label)),
  ].filter((one) => one.clusters.length > 0);
}

function headlineOf({ command, clusters }: FleetResult): string {
  const counts = Object.entries({ ...STATUS_WORDS[command], failed: "failed" }).flatMap(([status, words]) => {
    const { length } = clusters.filter((cluster) => cluster.status === status);
    return length > 0 ? `${length} ${words}` : [];
  });
  return `${[counted(clusters.length, "cluster"), counts.join(", ")].filter(Boolean).join(": ")}.`;
}

function placeOf({ file, line, column }: FindingGroup): string | undefined {
  return file && formatLocation({ file, line, column });
}

/** Names after a lead of `indent` columns, wrapped under the first. */
function wrapped(names: readonly string[], indent: number): string {
  const lines: string[] = [];
  for (const name of names.map(inertLine)) {
    const last = lines.at(-1);
    if (last === undefined || indent + last.length + name.length + 2 > WIDTH) lines.push(name);
    else lines[lines.length - 1] = `${last}, ${name}`;
  }
  return lines.join(`,\n${" ".repeat(indent)}`);
}

export function fleetText(result: FleetResult, paint: Paint): string {
  const whose = (clusters: readonly string[]): string => {
    if (clusters.length > FEW && clusters.length === result.clusters.length) return `all ${clusters.length} clusters`;
    return `${counted(clusters.length, "cluster")}: ${wrapped(clusters, 4)}`;
  };
  const findings = result.findings.map((found) => {
    const [place, { severity, message, fix, quote }] = [placeOf(found), found];
    const lead = `${place ? `${paint("bold", inertLine(place))}: ` : ""}${paint(severity === "error" ? "red" : "yellow", severity)}`;
    const lines = [
      `${lead}: ${inertLine(message)} ${paint("dim", `[${found.code}]`)}`,
      ...quotedLines(quote),
      `  ${paint("cyan", "fix:")} ${inertLine(fix)}`,
      `  in ${whose(found.clusters)}`,
    ];
    return `${lines.join("\n")}\n`;
  });
  const changes = result.changes.flatMap(({ clusters, pools, notes }) => [
    `${paint("bold", `### In ${whose(clusters)}`)}\n`,
    ...pools.flatMap((pool) => [...poolText(pool, paint), ...pool.notes.map((note) => `${inertLine(note)}\n`)]),
    ...(notes.length > 0 ? [notes.map((note) => `${inertLine(note)}\n`).join("")] : []),
  ]);
  const reasons = result.fidelityReasons.map(({ reason, fix, clusters }) => {
    const lines = [
      `${paint("yellow", "approximate")}: ${inertLine(reason)}`,
      ...(fix ? [`  ${paint("cyan", "fix:")} ${inertLine(fix)}`] : []),
      `  in ${whose(clusters)}`,
    ];
    return `${lines.join("\n")}\n`;
  });
  const rows = rowsOf(result);
  const width = Math.max(0, ...rows.map(({ label }) => label.length));
  const summary = rows.map(
    ({ label, style, clusters }) => `  ${paint(style, label.padEnd(width))}  ${whose(clusters)}\n`,
  );
  return [...findings, ...reasons, ...changes, `${paint("bold", headlineOf(result))}\n${summary.join("")}`].join("\n");
}

function markdownParts(result: FleetResult, most: number): { head: string[]; blocks: string[] } {
  const whose = (clusters: readonly string[]): string => {
    if (clusters.length > FEW && clusters.length === result.clusters.length) return "All.";
    const rest = clusters.length - most;
    return `${clusters.slice(0, most).map(code).join(", ")}${rest > 0 ? ` and ${rest} more` : ""}`;
  };
  const block = (title: string, clusters: readonly string[], texts: (string | undefined)[], fix?: string): string => {
    const items = [...texts.flatMap((text) => (text ? code(text) : [])), ...(fix ? [`Fix: ${code(fix)}`] : [])];
    const heading = `### ${title} in ${counted(clusters.length, "cluster")}`;
    return `${heading}\n\n${whose(clusters)}\n\n${items.map((item) => `- ${item}\n`).join("")}`;
  };
  const findingBlock = (found: FindingGroup): string =>
    block(`${found.severity} ${code(found.code)}`, found.clusters, [placeOf(found), found.message], found.fix);
  const changes = result.changes.flatMap(({ clusters, action, pools, notes }) => {
    const heading = `---\n\n## In ${counted(clusters.length, "cluster")}${pools.length > 0 ? `: ${wordFor(action)}` : ""}`;
    const [first = "", ...rest] = [
      ...withEachDiffOnce(pools).flatMap(poolBlocks),
      ...notes.map((note) => `- ${code(note)}\n`),
    ];
    return [`${heading}\n\n${whose(clusters)}\n\n${first}`, ...rest];
  });
  const rows = rowsOf(result).map(
    ({ label, clusters }) => `| **${label}** | ${clusters.length} | ${whose(clusters).replaceAll("|", "\\|")} |\n`,
  );
  const table = rows.length > 0 ? [`| Result | Clusters | Which |\n| --- | --- | --- |\n${rows.join("")}`] : [];
  const isError = ({ severity }: FindingGroup): boolean => severity === "error";
  return {
    head: ["## Node configuration\n", `${headlineOf(result)}\n`, ...table],
    blocks: [
      ...result.findings.filter(isError).map(findingBlock),
      ...changes,
      ...result.findings.filter((found) => !isError(found)).map(findingBlock),
      ...result.fidelityReasons.map(({ reason, fix, clusters }) => block("approximate", clusters, [reason], fix)),
    ],
  };
}

/** Where room is short, long lists of names go first, then the mildest changes and findings. */
export function fleetMarkdown(result: FleetResult): string {
  const { head, blocks } = markdownParts(result, Infinity);
  const whole = [...head, ...blocks].join("\n");
  if (whole.length <= BUDGET) return whole;
  const short = markdownParts(result, FEW);
  return withinBudget(short.head, short.blocks, "part");
}
