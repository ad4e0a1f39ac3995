// `-o html`: the page of a fleet.
import { counted } from "../../model/diagnostics/wording";
import type { Fidelity } from "../../model/report";
import type { ChangeGroup, ClusterSummary, FleetResult } from "../fleet/result";
import { type Badge, type Page, pageHtml, type Row, type Run, type Section } from "./page";
import {
  actionBadge,
  approximateNotice,
  ChangeLayout,
  findingNotices,
  foldedNames,
  groupedBy,
  tallyOf,
  worstFirst,
} from "./parts";

const MOST_OPEN_GROUPS = 5;
const MOST_LINKS = 3;
/** Errors are the first of a fleet's notices. */
const TO_ERRORS = { id: "notice-0", text: "see the errors" };

function clusterBadge({ status, action }: ClusterSummary): Badge {
  if (status === "failed") return { text: "failed", tone: "fatal" };
  if (status === "ok") return { text: "up to date", tone: "plain" };
  if (!action) return { text: "out of date, action not known", tone: "notable" };
  return action === "none" ? { text: "out of date, no action", tone: "mild" } : actionBadge({ action });
}

function headlineOf({ clusters }: FleetResult): string {
  const count = (wanted: string): number => clusters.filter(({ status }) => status === wanted).length;
  const [stale, failed, all] = [count("differs"), count("failed"), counted(clusters.length, "cluster")];
  if (stale === 0) return failed > 0 ? `${failed} of ${all} could not be checked` : `${all} up to date`;
  return `${stale} of ${all} out of date${failed > 0 ? `, and ${failed} could not be checked` : ""}`;
}

function sectionOf({ clusters, action, pools, notes }: ChangeGroup, index: number, layout: ChangeLayout): Section {
  const changes = layout.changesOf(pools);
  // A path says what it is, but "core" does not.
  const [first, ...rest] = new Set(changes.map(({ lead, name }) => (/^\w+$/.test(name) ? `${lead} ${name}` : name)));
  return {
    id: `group-${index + 1}`,
    title: clusters.length === 1 ? clusters.join() : counted(clusters.length, "cluster"),
    summary: `${first ?? "golden files"}${rest.length > 0 ? ` and ${rest.length} more` : ""}`,
    badge: first === undefined ? undefined : actionBadge({ action }),
    clusters: foldedNames(clusters),
    notes: [...notes, ...pools.flatMap(({ name, notes }) => notes.map((note) => `${name}: ${note}`))],
    isOpen: index < MOST_OPEN_GROUPS,
    changes,
  };
}

/** `own` are the sections that name the cluster. */
function cellsOf({ pools, release, fidelity }: ClusterSummary, own: readonly Section[]): Row["cells"] {
  const changed = new Set(own.flatMap(({ changes }) => changes.flatMap((change) => change.pools)));
  const badges = pools.map(({ name, action }): Badge => {
    const isChanged = changed.has(name) || action !== "none";
    return isChanged ? { ...actionBadge({ action }), text: `${name}: ${action}` } : { text: name, tone: "plain" };
  });
  return [badges, [{ text: [release, fidelity !== "release" && fidelity].filter(Boolean).join(", ") }]];
}

/** One link for all the sections that are about the same paths. */
function linksTo(sections: readonly Section[]): Row["links"] {
  const links = groupedBy([...new Set(sections)], ({ summary }) => summary).map((alike) => ({
    id: alike[0].id,
    text: `${alike[0].summary}${alike.length > 1 ? `, in ${alike.length} ways` : ""}`,
  }));
  const [next, ...rest] = links.slice(MOST_LINKS - 1);
  return next && rest.length > 0
    ? [...links.slice(0, MOST_LINKS - 1), { id: next.id, text: `and ${rest.length + 1} more` }]
    : links;
}

/** Clusters with the same verdicts, for changes to the same paths, share a row: a thousand of them take a few. */
function rowsOf({ clusters }: FleetResult, sections: readonly Section[]): Row[] {
  const sectionsOf = new Map(clusters.map(({ name }): [string, Section[]] => [name, []]));
  for (const section of sections) {
    const { first = [], rest = [] } = section.clusters ?? {};
    for (const name of [...first, ...rest]) sectionsOf.get(name)?.push(section);
  }
  const described = clusters.map((cluster) => {
    const own = sectionsOf.get(cluster.name) ?? [];
    const paths = [...new Set(own.flatMap(({ changes }) => changes.map(({ name }) => name)))].sort();
    return { cluster, own, paths, badge: clusterBadge(cluster), cells: cellsOf(cluster, own) };
  });
  return groupedBy(described, ({ badge, cells, paths }) => [badge, cells, paths])
    .sort((a, b) => worstFirst(a[0].badge, b[0].badge) || b.length - a.length)
    .map((alike) => ({
      names: foldedNames(alike.map(({ cluster }) => cluster.name)),
      badge: alike[0].badge,
      cells: alike[0].cells,
      links: alike[0].cluster.status === "failed" ? [TO_ERRORS] : linksTo(alike.flatMap(({ own }) => own)),
      notes: [],
    }));
}

export function fleetHtml(result: FleetResult, run: Run = {}): string {
  const layout = new ChangeLayout();
  const sections = result.changes.map((group, index) => sectionOf(group, index, layout));
  const countOf = (wanted: Fidelity): Badge[] => {
    const { length } = result.clusters.filter(({ fidelity }) => fidelity === wanted);
    return length > 0 ? [{ text: `${wanted}: ${counted(length, "cluster")}`, tone: "notable" }] : [];
  };
  const page: Page = {
    command: `fleet ${result.command}`,
    headline: headlineOf(result),
    hint: sections.length > 0 ? "To accept these changes, run mco-render fleet render." : undefined,
    tally: [...tallyOf(result.clusters.map(clusterBadge), "cluster"), ...countOf("preview")],
    subject: "Cluster",
    caption: "Verdict",
    columns: ["Pools", "Release"],
    rows: rowsOf(result, sections),
    notices: [
      ...findingNotices(result.findings),
      ...approximateNotice("Why some clusters are approximate", result.fidelityReasons, ...countOf("approximate")),
    ],
    sections,
  };
  return pageHtml(page, run);
}
