// The parts that every command's page has: verdicts, names, findings and changes.
import { type Diagnostic, flattened } from "../../model/diagnostics/findings";
import { formatLocation, MOST_EXCERPTS } from "../../model/diagnostics/location";
import { counted } from "../../model/diagnostics/wording";
import type { FidelityReason } from "../../model/report";
import { type Action, ACTIONS, type Change, type Consequence, type PoolDiff } from "../diff/result";
import { actionWords, leadOf } from "../diff/words";
import type { Finding } from "../fleet/result";
import { type Badge, type Names, type Notice, type NoticeItem, type ShownChange, type ShownDiff, TONES } from "./page";
import { sideBySide } from "./side-by-side";

const MOST_NAMES = 4;
const MOST_OPEN_FINDINGS = 8;
/** A browser takes seconds over more rows than these, so further diffs are plain text. */
const MOST_ROWS = { inDiff: 3000, inPage: 40_000 };
/** About three screens. */
const MOST_OPEN_LINES = 150;
const LINES_AROUND_A_DIFF = 4;

const TONE_OF = {
  none: "mild",
  reload: "mild",
  restart: "notable",
  drain: "notable",
  reboot: "severe",
  irreconcilable: "fatal",
} as const satisfies Record<Action, Badge["tone"]>;

export const NO_CHANGE: Badge = { text: "no change", tone: "plain" };

export function actionBadge({ action, steps = [] }: Pick<Consequence, "action"> & Partial<Consequence>): Badge {
  return { text: actionWords({ action, steps }), tone: TONE_OF[action] };
}

export function worstFirst(a: Badge, b: Badge): number {
  return TONES.indexOf(b.tone) - TONES.indexOf(a.tone);
}

export function groupedBy<T>(items: readonly T[], keyOf: (item: T) => unknown): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = JSON.stringify(keyOf(item));
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** Each verdict, with how many have it: "reboot: 2 pools". */
export function tallyOf(badges: readonly Badge[], noun: string): Badge[] {
  return groupedBy(badges, (badge) => badge)
    .map((alike) => ({ tone: alike[0].tone, text: `${alike[0].text}: ${counted(alike.length, noun)}` }))
    .sort(worstFirst);
}

export function foldedNames(names: readonly string[]): Names {
  const shown = names.length > MOST_NAMES ? MOST_NAMES - 1 : MOST_NAMES;
  return { first: names.slice(0, shown), rest: names.slice(shown) };
}

/** None if there are no items. */
export function noticeOf(title: string, badge: Badge, items: readonly NoticeItem[]): Notice[] {
  const isOpen = badge.tone === "fatal" || (badge.tone !== "plain" && items.length <= MOST_OPEN_FINDINGS);
  return items.length > 0 ? [{ title, badge, isOpen, items }] : [];
}

export function approximateNotice(
  title: string,
  reasons: readonly (FidelityReason & { readonly clusters?: readonly string[] })[],
  badge: Badge = { text: "approximate", tone: "notable" },
): Notice[] {
  const items = reasons.map(({ reason, fix, clusters }) => ({
    text: reason,
    fix,
    clusters: clusters && foldedNames(clusters),
  }));
  return noticeOf(title, badge, items);
}

interface ShownFinding extends Finding {
  readonly excerpt?: string;
  readonly clusters?: readonly string[];
}

export function findingOf(diagnostic: Diagnostic, index: number): ShownFinding {
  const excerpt = index < MOST_EXCERPTS ? diagnostic.location?.excerpt : undefined;
  return { ...flattened(diagnostic), quote: diagnostic.quote, excerpt };
}

const SEVERITIES = [
  ["error", "Errors", "fatal"],
  ["warning", "Warnings", "notable"],
  ["note", "Notes", "plain"],
] as const;

export function findingNotices(findings: readonly ShownFinding[]): Notice[] {
  return SEVERITIES.flatMap(([severity, title, tone]) => {
    const items = findings
      .filter((finding) => finding.severity === severity)
      .map(({ message, fix, code, file, line, column, excerpt, quote, clusters }) => ({
        text: message,
        fix,
        code,
        place: file === undefined ? undefined : formatLocation({ file, line, column }),
        quoted: [excerpt, quote].flatMap((text) => text?.split("\n") ?? []),
        clusters: clusters && foldedNames(clusters),
      }));
    return noticeOf(title, { text: counted(items.length, severity), tone }, items);
  });
}

function linesOf(diff: string): string[] {
  return diff.split("\n").slice(0, -1);
}

function sizeOf(lines: readonly string[]): string {
  const files = lines.filter((line, at) => line.startsWith("+++ ") && lines[at + 1]?.startsWith("@@ ")).length;
  const count = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length - files;
  const [added, removed] = files > 0 ? [count("+"), count("-")] : [0, 0];
  return [added > 0 && `+${added}`, removed > 0 && `−${removed}`].filter(Boolean).join(" ");
}

/** Lays out the changes of one page, which has room for only so many rows. */
export class ChangeLayout {
  #count = 0;
  #rows = 0;
  #openLines = 0;

  /** Those of one section: the worst first, and a few screens unfolded. One that several pools have is shown once. */
  changesOf(pools: readonly Pick<PoolDiff, "name" | "changes">[]): ShownChange[] {
    this.#openLines = 0;
    const all = pools.flatMap(({ name, changes }) => changes.map((change) => ({ pool: name, change })));
    return groupedBy(all, ({ change }) => change)
      .sort(([a], [b]) => ACTIONS.indexOf(b.change.action) - ACTIONS.indexOf(a.change.action))
      .map((alike) => ({ ...this.#show(alike[0].change), pools: alike.map(({ pool }) => pool) }));
  }

  diffOf(diff: string, namesFiles: boolean): ShownDiff {
    const lines = linesOf(diff);
    const fits = lines.length <= MOST_ROWS.inDiff && this.#rows + lines.length <= MOST_ROWS.inPage;
    const files = diff && fits ? sideBySide(diff) : undefined;
    if (!files) return { unified: lines };
    this.#rows += lines.length;
    return { files: files.map((file) => ({ ...file, caption: namesFiles ? file.path : undefined })) };
  }

  #show(change: Change): Omit<ShownChange, "pools"> {
    const { name, reason, details, likelyInput, diff = "" } = change;
    const lines = linesOf(diff);
    const height = lines.length + details.length + LINES_AROUND_A_DIFF;
    const isOpen = this.#openLines + height <= MOST_OPEN_LINES;
    if (isOpen) this.#openLines += height;
    const unitFiles = change.kind === "unit" ? (diff.match(/(?<=^(?:--- a|\+\+\+ b))\/.*/gm) ?? []) : [];
    return {
      id: `change-${++this.#count}`,
      lead: leadOf(change),
      name,
      paths: [...new Set([name, ...unitFiles])].join(" "),
      size: sizeOf(lines),
      badge: actionBadge(change),
      reason,
      details,
      likelyInput,
      isOpen,
      ...this.diffOf(diff, change.kind === "unit"),
    };
  }
}
