// `-o html`: the pages of `diff` and `plan`.
import type { Diagnostic } from "../../model/diagnostics/findings";
import { counted } from "../../model/diagnostics/wording";
import type { Action, DiffResult, PoolDiff } from "../diff/result";
import { namesOf, noDifferences } from "../diff/words";
import type { PlanResult, PoolPlan, UpgradeSummary } from "../plan/result";
import { moveWords, rolloutWords, verdictWords } from "../plan/text";
import { upgradeSections } from "../plan/upgrade-text";
import {
  type Badge,
  type Notice,
  type Page,
  pageHtml,
  type Row,
  type Run,
  type Section,
  type ShownChange,
} from "./page";
import {
  actionBadge,
  approximateNotice,
  ChangeLayout,
  findingNotices,
  findingOf,
  foldedNames,
  NO_CHANGE,
  noticeOf,
  tallyOf,
} from "./parts";

interface DiagnosedRun extends Run {
  readonly diagnostics: readonly Diagnostic[];
}

const HEADLINES: Readonly<Record<Action, string>> = {
  none: "The changes disrupt no node",
  reload: "Nodes would reload a service",
  restart: "Nodes would restart a service",
  drain: "Nodes would be drained",
  reboot: "Nodes would reboot",
  irreconcilable: "Nodes would refuse the change",
};

function poolBadge(pool: PoolDiff): Badge {
  return pool.changes.length > 0 ? actionBadge(pool) : NO_CHANGE;
}

/** `cells` come before that of the configs' names. A remark in brackets gets a line of its own. */
function poolRow(pool: PoolDiff, shown: readonly ShownChange[], cells: readonly string[] = []): Row {
  const first = shown.find(({ pools }) => pools.includes(pool.name));
  const names = namesOf(pool).map((name, index) => ({ text: index > 0 ? `→ ${name}` : name, isCode: true }));
  return {
    names: foldedNames([pool.name]),
    badge: poolBadge(pool),
    cells: [...cells.map((cell) => cell.split(/ (?=\()/).map((text) => ({ text }))), names],
    links: first ? [{ id: first.id, text: counted(pool.changes.length, "change") }] : [],
    notes: pool.notes,
  };
}

function onlySection(changes: readonly ShownChange[]): Section[] {
  const section = {
    id: "changes",
    title: "Changes",
    summary: String(changes.length),
    notes: [],
    isOpen: true,
    changes,
  };
  return changes.length > 0 ? [section] : [];
}

export function diffHtml(result: DiffResult, run: DiagnosedRun): string {
  const { differs, action, release, pools } = result;
  const changes = new ChangeLayout().changesOf(pools);
  const page: Page = {
    command: "diff",
    headline: differs ? HEADLINES[action] : noDifferences(result),
    tally: tallyOf(pools.map(poolBadge), "pool"),
    subject: "Pool",
    caption: `What nodes of ${release} would do`,
    columns: ["Config"],
    rows: pools.map((pool) => poolRow(pool, changes)),
    notices: findingNotices(run.diagnostics.map(findingOf)),
    sections: onlySection(changes),
  };
  return pageHtml(page, run);
}

function planHeadline({ differs, action, pools, diagnostics, upgrade }: PlanResult): string {
  if (upgrade?.blockers.length) return "It is blocked";
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  if (errors > 0) return `The plan has ${counted(errors, "error")}`;
  if (pools.some(({ blocked }) => blocked)) return "A pool cannot render";
  return differs ? HEADLINES[action] : "No pool changes";
}

/** The first two sections are the blockers and the overrides. One without items is good news, for the top of the page. */
function upgradeParts(
  result: PlanResult,
  upgrade: UpgradeSummary,
  layout: ChangeLayout,
): Pick<Page, "tally" | "notices"> {
  const sections = upgradeSections(result, upgrade, true);
  const badges: Badge[] = [
    { text: counted(upgrade.blockers.length, "blocker"), tone: "fatal" },
    { text: counted(upgrade.overrides.length, "override"), tone: "notable" },
  ];
  const notices = sections.flatMap(({ title, items }, index): Notice[] => {
    const shown = items.map(({ diff = "", ...item }) => ({ ...item, ...layout.diffOf(diff, false) }));
    return noticeOf(title, badges[index] ?? { text: "", tone: "plain" }, shown);
  });
  const empty = sections.filter(({ items }) => items.length === 0);
  return { notices, tally: empty.map(({ title }) => ({ text: title, tone: "mild" })) };
}

export function planHtml(result: PlanResult, run: DiagnosedRun): string {
  const { pools, release, fidelityReasons, upgrade } = result;
  const moves = result.moves.map((move) => ({
    ...move,
    name: `${move.from ?? "no pool"} to ${move.to ?? "no pool"}`,
    notes: [`Moves ${moveWords(move)}.`],
  }));
  const layout = new ChangeLayout();
  const { tally = [], notices = [] } = upgrade ? upgradeParts(result, upgrade, layout) : {};
  const changes = layout.changesOf([...pools, ...moves]);
  const others = run.diagnostics.filter(({ code }) => code !== "upgrade-blocked");
  const badgeOf = (pool: PoolPlan): Badge =>
    pool.blocked ? { text: verdictWords(pool), tone: "fatal" } : poolBadge(pool);
  const page: Page = {
    command: "plan",
    headline: `${upgrade ? `Upgrade from ${upgrade.from} to ${upgrade.to}. ` : ""}${planHeadline(result)}`,
    tally: [...tallyOf(pools.map(badgeOf), "pool"), ...tallyOf(moves.map(poolBadge), "move"), ...tally],
    subject: "Pool",
    caption: `What this ${release} cluster would do`,
    columns: ["Nodes", "Rollout", "Config"],
    rows: [
      ...pools.map((pool) => ({
        ...poolRow(pool, changes, [`${pool.nodes}`, rolloutWords(pool)]),
        badge: badgeOf(pool),
      })),
      ...moves.map((move) => poolRow(move, changes, [`${move.nodes.length}`, ""])),
    ],
    notices: [
      ...notices,
      ...findingNotices(others.map(findingOf)),
      ...approximateNotice("This plan is approximate", fidelityReasons),
    ],
    sections: onlySection(changes),
  };
  return pageHtml(page, run);
}
