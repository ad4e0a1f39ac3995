// The wording that the text and Markdown forms of a diff share.
import type { Change, ChangeKind, Consequence, PoolDiff, DiffResult } from "./result";

/** A setting's name says what it is, so only these need a noun before theirs. */
const NOUNS: Readonly<Partial<Record<ChangeKind, string>>> = {
  file: "file",
  directory: "directory",
  link: "link",
  unit: "unit",
  user: "user",
  group: "group",
  pool: "pool",
  tuning: "profile setting",
  containerfile: "Containerfile for",
  ignition: "Ignition's",
  order: "order of",
};

/** What comes before a change's name: "added file". */
export function leadOf({ change, kind }: Pick<Change, "change" | "kind">): string {
  return [change, NOUNS[kind]].filter(Boolean).join(" ");
}

/** The action, with its steps where they say more: "restart chronyd.service", "drain, reload crio.service". */
export function actionWords({ action, steps }: Omit<Consequence, "reason">): string {
  return steps.length === 0 || action === "reboot" ? action : steps.join(", ");
}

export function namesOf({ before, after }: PoolDiff): string[] {
  return [...new Set([before, after].filter((name) => name !== undefined))];
}

export function noDifferences({ unreadFolders, uncompared }: DiffResult): string {
  return `No differences${unreadFolders ? " in what was read" : uncompared ? " in what both sides have" : ""}`;
}

/** The verdict where nothing differs, and what any verdict leaves out. */
export function scopeLines(result: DiffResult, quote: (name: string) => string): string[] {
  const { differs, unreadFolders, uncompared } = result;
  const gaps = [
    ...(unreadFolders ? [`Not read, and so not compared: ${unreadFolders.map(quote).join(", ")}.\n`] : []),
    ...(uncompared ? [`Known to only one side, and so not compared: ${uncompared.map(quote).join(", ")}.\n`] : []),
  ];
  return differs ? gaps : [`${noDifferences(result)}.\n`, ...gaps];
}

/** Pools often share a change. Its lines stay with the first, to which the others refer. */
export function withEachDiffOnce(pools: readonly PoolDiff[]): PoolDiff[] {
  const firstShown = new Map<string, string>();
  const once = (change: Change, pool: string): Change => {
    const first = change.diff === undefined ? undefined : firstShown.get(change.diff);
    if (first !== undefined)
      return { ...change, diff: undefined, details: [...change.details, `the same lines as for ${first}`] };
    if (change.diff !== undefined) firstShown.set(change.diff, pool);
    return change;
  };
  return pools.map((pool) => ({ ...pool, changes: pool.changes.map((change) => once(change, pool.name)) }));
}
