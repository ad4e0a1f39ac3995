// A diff as a pull request's comment. All text from a config stands in code spans and fences that it cannot close.
import { counted } from "../../model/diagnostics/wording";
import type { Change, DiffResult, PoolDiff } from "./result";
import { actionWords, leadOf, namesOf, scopeLines, withEachDiffOnce } from "./words";
import { inert, inertLine } from "../text";

/** GitHub takes 65,536 characters in a comment. */
export const BUDGET = 60_000;
const LONGEST_DIFF = 8_000;

function fenceFor(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
  return "`".repeat(Math.max(shortest, longest + 1));
}

export function code(text: string): string {
  const [fence, pad] = [fenceFor(text, 1), text.includes("`") ? " " : ""];
  return `${fence}${pad}${inertLine(text)}${pad}${fence}`;
}

export function diffBlock(diff: string): string {
  const whole = inert(diff);
  const shown = whole.length > LONGEST_DIFF ? whole.slice(0, whole.lastIndexOf("\n", LONGEST_DIFF) + 1) : whole;
  const fence = fenceFor(shown, 3);
  const rest = shown === whole ? "" : "\nThe rest of this diff is left out.\n";
  return `\n${fence}diff\n${shown}${fence}\n${rest}`;
}

function changeBlock(change: Change): string {
  const { name, reason, details, likelyInput, diff } = change;
  const items = [
    `Action: ${code(actionWords(change))} (${code(reason)})`,
    ...details.map(code),
    ...(likelyInput ? [`Likely input: ${likelyInput}`] : []),
  ];
  const list = items.map((item) => `- ${item}\n`).join("");
  return `#### ${leadOf(change)} ${code(name)}\n\n${list}${diff ? diffBlock(diff) : ""}`;
}

export function poolBlocks(pool: PoolDiff): string[] {
  const heading = [`### Pool ${code(pool.name)}`, namesOf(pool).map(code).join(" → "), ...pool.notes];
  return pool.changes.map((change, index) => {
    const lead = index === 0 ? `${heading.filter(Boolean).join("\n\n")}\n\n` : "";
    return lead + changeBlock(change);
  });
}

function verdictTable({ pools, release }: DiffResult): string {
  const rows = pools.map(({ name, action, changes, needsNewImage }) => {
    const verdict = `**${action}**${needsNewImage ? ", with a new image" : ""}`;
    return `| ${code(name).replaceAll("|", "\\|")} | ${changes.length} | ${verdict} |\n`;
  });
  return `| Pool | Changes | What nodes of ${release} would do |\n| --- | --- | --- |\n${rows.join("")}`;
}

/** The head, and as many of the changes' blocks as a comment has room for. */
export function withinBudget(head: readonly string[], blocks: readonly string[], noun = "change"): string {
  let length = head.join("").length;
  const shown = blocks.filter((block) => (length += block.length) <= BUDGET);
  const leftOut = blocks.length - shown.length;
  const ending = leftOut > 0 ? [`Left out for length: ${counted(leftOut, `more ${noun}`)}.\n`] : [];
  return [...head, ...shown, ...ending].join("\n");
}

export function diffMarkdown(result: DiffResult): string {
  const title = "## Node configuration\n";
  const scope = scopeLines(result, code);
  if (!result.differs) return [title, ...scope].join("\n");
  return withinBudget([title, verdictTable(result), ...scope], withEachDiffOnce(result.pools).flatMap(poolBlocks));
}
