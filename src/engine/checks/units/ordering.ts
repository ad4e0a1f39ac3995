// Ordering cycles among the units that a boot starts. systemd breaks one by not starting a unit of its own choice
// (transaction_verify_order_one).
import { escapePath, isTrue, stemOf, unescapePath } from "../../../formats/systemd/unit-file";
import type { NodeView, Problem } from "../node";
import {
  blame,
  isEnabled,
  isSometimes,
  knownUnits,
  lastOf,
  listOf,
  type LoadedUnit,
  loaderOf,
  namesIn,
  type Setting,
  usersUnits,
} from "./load";

/** `from` starts or waits for `to`. */
interface Edge {
  readonly from: string;
  readonly to: string;
  /** The unit that asks for it, and the setting by which it does, unless it is one of systemd's defaults. */
  readonly unit: LoadedUnit;
  readonly setting?: Setting;
}

type Edges = Map<string, Edge[]>;

const BOOT = "multi-user.target";
const PULLS = /^(?:Wants|Requires|BindsTo|Upholds)$/;
const PULLED_BY = /^(?:Wanted|Required|Upheld)By$/;
const WANTS_LINK = /^\/etc\/systemd\/system\/([^/]+)\.(?:wants|requires)\/([^/]+)$/;
/** fstype_is_network. */
const NETWORK_TYPE =
  /^(?:fuse\.)?(?:afs|ceph|cifs|smb3|smbfs|sshfs|nfs4?|gfs2?|glusterfs|ocfs2|lustre|davfs|ncp(?:fs)?|orangefs|pvfs2)$/;
/** Mounts that systemd leaves out of the boot's order (fstab_is_extrinsic). */
const UNMANAGED_MOUNT = /^\/(?:usr|etc)?$|^\/(?:proc|sys|dev|run\/initramfs)(?:\/|$)/;
/** Instances can name further instances without end. */
const MOST_UNITS = 20_000;
const MOST_CYCLES = 10;

const hasDefaults = (unit: LoadedUnit): boolean => isTrue(lastOf(unit, "DefaultDependencies")?.value ?? "yes");

/**
 * What a unit of each type comes after and before, unless it sets DefaultDependencies=no: systemd's
 * service_add_default_dependencies, and its like for the other types.
 */
function defaultOrder(unit: LoadedUnit): { after?: string[]; before?: string[] } {
  if (!hasDefaults(unit)) return {};
  if (unit.type === "service") return { after: ["sysinit.target", "basic.target"] };
  const options = lastOf(unit, "Options")?.value.split(",") ?? [];
  const isRemote = options.includes("_netdev") || NETWORK_TYPE.test(lastOf(unit, "Type")?.value ?? "");
  const kind = isRemote ? "remote" : "local";
  switch (unit.type) {
    case "socket":
    case "timer":
    case "path":
      return { after: ["sysinit.target"], before: [`${unit.type}s.target`] };
    case "automount":
      return { after: ["local-fs-pre.target"], before: ["local-fs.target"] };
    case "swap":
      return isRemote ? {} : { before: ["swap.target"] };
    case "mount":
      if (UNMANAGED_MOUNT.test(unescapePath(stemOf(unit.name))) || options.includes("x-initrd.mount")) return {};
      return {
        after: [`${kind}-fs-pre.target`, ...(isRemote ? ["network.target", "network-online.target"] : [])],
        before: options.includes("nofail") ? [] : [`${kind}-fs.target`],
      };
    default:
      return {};
  }
}

/** The mount units that could hold a path (unit_add_mount_dependencies). */
function mountsFor(path: string): string[] {
  return path.split("/").map((_, index, parts) => `${escapePath(parts.slice(0, index + 1).join("/"))}.mount`);
}

function edgesOf(unit: LoadedUnit): { pulls: Edge[]; waits: Edge[] } {
  const { name, type, settings } = unit;
  const [pulls, waits]: [Edge[], Edge[]] = [[], []];
  const onward = (to: string, setting?: Setting): Edge => ({ from: name, to, unit, setting });
  const back = (from: string, setting?: Setting): Edge => ({ from, to: name, unit, setting });
  const needMounts = (path: string, setting?: Setting): void => {
    for (const mount of mountsFor(path)) for (const list of [pulls, waits]) list.push(onward(mount, setting));
  };
  for (const setting of settings) {
    const names = (): string[] => namesIn(setting, unit);
    if (setting.key === "After") waits.push(...names().map((to) => onward(to, setting)));
    else if (setting.key === "Before") waits.push(...names().map((from) => back(from, setting)));
    else if (setting.key === "RequiresMountsFor") for (const path of names()) needMounts(path, setting);
    else if (PULLS.test(setting.key)) pulls.push(...names().map((to) => onward(to, setting)));
  }
  const { after = [], before = [] } = defaultOrder(unit);
  waits.push(...after.map((to) => onward(to)), ...before.map((from) => back(from)));
  if (type === "mount" || type === "swap") needMounts(unescapePath(stemOf(name)));
  if (type === "timer" || type === "path" || type === "socket") {
    waits.push(back((lastOf(unit, "Unit") ?? lastOf(unit, "Service"))?.value ?? `${stemOf(name)}.service`));
  }
  return { pulls, waits };
}

function grouped(edges: Iterable<Edge>, end: "from" | "to"): Edges {
  const groups: Edges = new Map();
  for (const edge of edges) {
    if (!groups.get(edge[end])?.push(edge)) groups.set(edge[end], [edge]);
  }
  return groups;
}

/** Who waits for whom, among the units that a boot starts and whose files we know. */
function bootOrder(node: NodeView): Edge[] {
  const load = loaderOf(node);
  const installed: Edge[] = [];
  for (const unit of [...new Set([...node.units.keys(), ...knownUnits().keys()])].map(load).filter(isEnabled)) {
    for (const setting of listOf(unit, PULLED_BY)) {
      installed.push(...namesIn(setting, unit).map((from) => ({ from, to: unit.name, unit, setting })));
    }
  }
  for (const [, from = "", to = ""] of [...node.links.keys()].map((path) => WANTS_LINK.exec(path) ?? [])) {
    if (to) installed.push({ from, to, unit: load(to) });
  }
  const installedBy = grouped(installed, "from");

  const exists = ({ name, contents, entry }: LoadedUnit): boolean =>
    !entry?.value.mask && !name.includes("@.") && (contents !== undefined || knownUnits().has(name));
  const started = new Set([BOOT]);
  const [pulls, waits]: [Edge[], Edge[]] = [[], []];
  for (const name of started) {
    const own = edgesOf(load(name));
    for (const edge of [...own.pulls, ...(installedBy.get(name) ?? [])]) {
      if (started.size >= MOST_UNITS || !exists(load(edge.to))) continue;
      started.add(edge.to);
      pulls.push(edge);
    }
    waits.push(...own.waits);
  }

  // A target waits for all that it starts, but for what is itself ordered after it (unit_add_default_target_dependency).
  const stated = new Set(waits.map(({ from, to }) => `${from} ${to}`));
  const implied = pulls.filter(
    ({ from, to }) =>
      from.endsWith(".target") && [from, to].map(load).every(hasDefaults) && !stated.has(`${to} ${from}`),
  );
  return [...waits, ...implied].filter(({ from, to }) => from !== to && started.has(from) && started.has(to));
}

/** Without the units that can start, what is left waits on a cycle. */
function stuck(edges: readonly Edge[]): Edge[] {
  const waiters = grouped(edges, "to");
  const open = new Map([...grouped(edges, "from")].map(([name, list]) => [name, list.length]));
  const free = new Set([...waiters.keys()].filter((name) => !open.has(name)));
  for (const name of free) {
    for (const { from } of waiters.get(name) ?? []) {
      open.set(from, (open.get(from) ?? 0) - 1);
      if (open.get(from) === 0) free.add(from);
    }
  }
  return edges.filter(({ to }) => !free.has(to));
}

/** The shortest cycle that starts with an edge. */
function cycleFrom(first: Edge, edges: Edges): Edge[] | undefined {
  const reachedBy = new Map([[first.to, first]]);
  for (const name of reachedBy.keys()) {
    for (const edge of edges.get(name) ?? []) if (!reachedBy.has(edge.to)) reachedBy.set(edge.to, edge);
    if (reachedBy.has(first.from)) break;
  }
  const cycle: Edge[] = [];
  for (let edge = reachedBy.get(first.from); edge; edge = edge === first ? undefined : reachedBy.get(edge.from)) {
    cycle.unshift(edge);
  }
  return cycle.length > 0 ? cycle : undefined;
}

function problemOf(cycle: readonly Edge[], node: NodeView): Problem {
  const [{ unit, setting, from }] = cycle as [Edge];
  const isUncertain = cycle.some(({ to }) => isSometimes(loaderOf(node)(to), node));
  const chain = cycle.map(({ to }) => to).join(", which waits for ");
  const early = cycle.find(
    (edge) => !edge.setting && edge.unit.contents?.isUsers && /^(?:sysinit|basic)\./.test(edge.to),
  );
  return {
    severity: isUncertain ? "note" : "warning",
    code: "unit-cycle",
    location: blame(setting) ?? unit.contents?.at(),
    message: `An ordering cycle makes systemd leave one of its units out of the boot${isUncertain ? ", on platforms that start them all" : ""}: ${from} waits for ${chain}.`,
    fix: early
      ? `Set DefaultDependencies=no in ${early.from}, if it must run this early.`
      : "Remove one of the After= or Before= settings that close the circle.",
  };
}

export function* checkOrdering(node: NodeView): Iterable<Problem> {
  const canReorder = ({ settings, contents, entry }: LoadedUnit): boolean =>
    Boolean(contents?.isUsers || entry?.value.enabled) ||
    settings.some(({ key, text }) => text?.isUsers && /^(?:After|Before|Wants|Requires|BindsTo)/.test(key));
  if (!usersUnits(node).some(canReorder)) return;
  let edges = stuck(bootOrder(node));
  const written = edges.filter(({ setting }) => setting?.text?.isUsers);
  const suspects = [...written, ...edges.filter(({ setting, unit }) => !setting && unit.contents?.isUsers)];
  let [byWaiter, count] = [grouped(edges, "from"), 0];
  for (const suspect of suspects) {
    const cycle = byWaiter.get(suspect.from)?.includes(suspect) && cycleFrom(suspect, byWaiter);
    if (!cycle) continue;
    yield problemOf(cycle, node);
    if (++count === MOST_CYCLES) return;
    // One mistake closes many cycles.
    edges = stuck(edges.filter((edge) => edge.unit !== suspect.unit));
    byWaiter = grouped(edges, "from");
  }
}
