// An upgrade's plan for a terminal, and as a comment: blockers, then overrides, then the release's own changes.
import { formatLocation } from "../../model/diagnostics/location";
import { counted, type Paint } from "../../model/diagnostics/wording";
import { code, diffBlock, withinBudget } from "../diff/markdown";
import { leadOf } from "../diff/words";
import { inertLine, paintDiff } from "../text";
import type { Override, PlanResult, UpgradeSummary } from "./result";
import { markdownParts, poolsText, planText } from "./text";

const MOST_CHANGES = 25;
const MOST_DIFF_LINES = 40;

export interface UpgradeItem {
  readonly text: string;
  readonly fix?: string;
  readonly diff?: string;
}

export interface UpgradeSection {
  readonly title: string;
  readonly items: readonly UpgradeItem[];
}

const VERBS = { added: "adds", changed: "changes", removed: "no longer has" };

function placeOf({ file, line }: { readonly file?: string; readonly line?: number }): string {
  return file === undefined ? "" : `${formatLocation({ file, line })}: `;
}

function overrideItem(override: Override, to: string): UpgradeItem {
  const { name, machineConfig, change, effect, pools, details, diff } = override;
  const lead = `${placeOf(override)}${machineConfig} (${pools.join(", ")})`;
  if (name === "osImageURL") {
    return {
      text: `${lead} sets osImageURL, so the nodes keep that OS and do not get the one of ${to}.`,
      fix: "Build your image again on the new release's OS image, or remove osImageURL.",
    };
  }
  const what = `${name}, which ${to} ${VERBS[change]}${details.length > 0 ? ` (${details.join("; ")})` : ""}`;
  if (effect === "loses") {
    const fix = "To keep yours, give its MachineConfig a name that sorts later.";
    return { text: `${lead} writes ${what}. The release's wins from now on.`, fix, diff };
  }
  const fix =
    change === "removed"
      ? "Check that yours is still needed."
      : "Carry the release's change over, or drop the override.";
  return { text: `${lead} replaces ${effect === "replaces" ? "" : "a command of "}${what}.`, fix, diff };
}

function changeItems({ changes }: UpgradeSummary, poolCount: number, isFull: boolean): UpgradeItem[] {
  const isFile = ({ kind }: (typeof changes)[number]): number => Number(kind === "file" || kind === "unit");
  const notable = changes
    .filter(({ onlyImages }) => !onlyImages)
    .sort((a, b) => isFile(a) - isFile(b) || Number(a.change === "changed") - Number(b.change === "changed"));
  const shown = isFull ? notable : notable.slice(0, MOST_CHANGES);
  const images = new Set(changes.filter(({ onlyImages }) => onlyImages).map(({ name }) => name)).size;
  const lines = [
    ...shown.map(
      (one) => `${leadOf(one)} ${one.name}${one.pools.length < poolCount ? ` (${one.pools.join(", ")})` : ""}`,
    ),
    ...(shown.length < notable.length ? [`and ${notable.length - shown.length} more, which --full shows`] : []),
    ...(images > 0 ? [`only new images in ${counted(images, "more file")}`] : []),
  ];
  return lines.map((text) => ({ text }));
}

/** The wording of every form of output. A title without items says that there is nothing. */
export function upgradeSections({ pools }: PlanResult, upgrade: UpgradeSummary, isFull = false): UpgradeSection[] {
  const { to, blockers, overrides, leftBehind } = upgrade;
  const changing = pools.filter(({ changes }) => changes.length > 0).length;
  const sections = [
    {
      title: blockers.length > 0 ? "Blockers" : "No blockers in the nodes' configuration",
      items: blockers.map((blocker) => ({ text: `${placeOf(blocker)}${blocker.message}`, fix: blocker.fix })),
    },
    {
      title: `${overrides.length > 0 ? "Your overrides" : "No overrides"} of what ${to} changes`,
      items: overrides.map((override) => overrideItem(override, to)),
    },
  ];
  const others = [
    { title: `What ${to} changes`, items: changeItems(upgrade, changing, isFull) },
    {
      title: `Older defaults that stay, and that a fresh install of ${to} does not have`,
      items: leftBehind.map(({ machineConfig, paths }) => ({ text: `${machineConfig} writes ${paths.join(", ")}` })),
    },
  ];
  return [...sections, ...others.filter(({ items }) => items.length > 0)];
}

function shortened(diff: string): string {
  const lines = diff.trimEnd().split("\n");
  const rest = lines.length - MOST_DIFF_LINES;
  return rest > 1 ? `${lines.slice(0, MOST_DIFF_LINES).join("\n")}\n(${rest} more lines, which --full shows)\n` : diff;
}

/** `isFull` adds every line that changes. */
export function upgradeText(result: PlanResult, upgrade: UpgradeSummary, isFull: boolean, paint: Paint): string {
  const itemText = ({ text, fix, diff = "" }: UpgradeItem): string =>
    `  ${inertLine(text)}\n${fix ? `    ${paint("cyan", "fix:")} ${inertLine(fix)}\n` : ""}` +
    paintDiff(isFull ? diff : shortened(diff), paint);
  const sections = upgradeSections(result, upgrade, isFull).map(
    ({ title, items }) =>
      `${paint("bold", inertLine(title) + (items.length > 0 ? ":" : "."))}\n${items.map(itemText).join("")}`,
  );
  const title = `${paint("bold", inertLine(`Upgrade from ${upgrade.from} to ${upgrade.to}`))}\n`;
  return [title, ...sections, (isFull ? planText : poolsText)(result, paint)].join("\n");
}

export function upgradeMarkdown(result: PlanResult, upgrade: UpgradeSummary, isFull: boolean): string {
  const itemBlock = ({ text, fix, diff }: UpgradeItem): string =>
    `- ${code(text)}\n${fix ? `  - Fix: ${code(fix)}\n` : ""}${diff ? `${diffBlock(isFull ? diff : shortened(diff))}\n` : ""}`;
  // A version is the release folder's text, so the headings do without it.
  const sections = upgradeSections(result, { ...upgrade, to: result.release }, isFull).map(
    ({ title, items }) => `### ${title}\n${items.length > 0 ? "\n" : ""}${items.map(itemBlock).join("")}`,
  );
  const diagnostics = result.diagnostics.filter((found) => !upgrade.blockers.includes(found));
  const { head, blocks } = markdownParts({ ...result, diagnostics });
  const title = `## Upgrade from ${code(upgrade.from)} to ${code(upgrade.to)}\n`;
  return withinBudget([title, ...sections, ...head], isFull ? blocks : []);
}
