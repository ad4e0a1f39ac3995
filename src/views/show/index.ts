// `show`: the list of what a source puts on a node, one file or unit of it, or all of it on disk.
import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Findings, refuse } from "../../model/diagnostics/findings";
import type { Location } from "../../model/diagnostics/location";
import { type Secrecy, veilOf } from "../../model/secrets/redact";
import type { TargetOptions } from "../../engine/stand-ins";
import type { FileCache } from "../../load/file-cache";
import { readSource } from "../source/open";
import { choosePools, type NodeConfig, refuseSeveralPools, UNKNOWN_POOL } from "../source/types";
import { suggestionFor } from "../text";
import { entriesOf, type DiskEntry, layOut, listingOf, type Placed, type PoolListing, withoutSecrets } from "./entries";

export interface ShowOptions extends TargetOptions {
  readonly pool?: string;
  readonly showSecrets?: boolean;
}

export interface Shown extends Secrecy {
  readonly location: Location;
  readonly configs: readonly (readonly [pool: string, config: NodeConfig])[];
}

export function readShown(path: string, options: ShowOptions, fileCache: FileCache, findings: Findings): Shown {
  const { pool, showSecrets = false } = options;
  const { location, pools, secrets = [] } = readSource(path, options, fileCache, findings).source;
  const chosen = choosePools(pools.keys(), pools.has(UNKNOWN_POOL) ? undefined : pool, location);
  const configs = chosen.flatMap((name) => {
    const config = pools.get(name)?.();
    return config ? [[name, config] as const] : [];
  });
  return { location, configs, showSecrets, secrets };
}

export function listings(shown: Shown): PoolListing[] {
  return shown.configs.map(([pool, config]) => listingOf(pool, config, veilOf(shown)));
}

function veiled(
  entries: readonly DiskEntry[],
  { location, showSecrets, secrets }: Shown,
  findings: Findings,
): readonly DiskEntry[] {
  const safe = showSecrets ? entries : entries.map((entry) => withoutSecrets(entry, secrets));
  if (safe.some((entry, index) => entry !== entries[index])) {
    findings.note("secrets-hidden", location, "Digests stand in place of secrets.", "Add --show-secrets to see them.");
  }
  return safe;
}

function refuseAbsent(subject: string, { location, configs }: Shown): never {
  const units = configs.flatMap(([, { ignition }]) => ignition.systemd?.units?.map(({ name }) => name) ?? []);
  if (units.includes(subject)) {
    const message = `The config names the unit ${JSON.stringify(subject)}, but gives it no text.`;
    refuse("not-in-config", location, message, "Its file is part of the OS image; read it on a node.");
  }
  const paths = configs.flatMap(([, { ignition }]) => entriesOf(ignition).map(({ path }) => path));
  const message = `There is no file or unit ${JSON.stringify(subject)} here.`;
  refuse("not-in-config", location, message, suggestionFor(subject, [...units, ...paths]));
}

/** The entry at a path, or a unit with its drop-ins. Pools that all have the same need no `--pool`. */
export function entriesNamed(subject: string, shown: Shown, findings: Findings): readonly DiskEntry[] {
  const isNamed = ({ path, unit }: DiskEntry): boolean =>
    subject.startsWith("/") ? path === posix.resolve(subject) : unit === subject;
  const found = shown.configs
    .map(([pool, { ignition }]) => ({ pool, entries: entriesOf(ignition).filter(isNamed) }))
    .filter(({ entries }) => entries.length > 0);
  const entries = found[0]?.entries ?? refuseAbsent(subject, shown);
  if (!found.every((other) => isDeepStrictEqual(other.entries, entries))) {
    const pools = found.map(({ pool }) => pool);
    refuseSeveralPools(pools, shown.location, `${JSON.stringify(subject)} differs between the pools.`);
  }
  if (entries.some(({ kind, bytes }) => kind === "file" && !bytes)) {
    const message = `The contents of ${JSON.stringify(subject)} are remote, or cannot be unpacked.`;
    refuse("contents-unavailable", shown.location, message, "Run `mco-render lint` on its manifest to see why.");
  }
  return veiled(entries, shown, findings);
}

/** What `--root` writes. */
export function treeOf(shown: Shown, findings: Findings): Placed[] {
  const { configs, location, showSecrets } = shown;
  const pools = configs.map(([pool]) => pool);
  if (pools.length > 1) refuseSeveralPools(pools, location, "This source has several pools, and a tree is one's.");
  const entries = configs.flatMap(([, { ignition }]) => entriesOf(ignition));
  const guarded = (entry: DiskEntry): DiskEntry =>
    withoutSecrets(entry, shown.secrets) === entry ? entry : { ...entry, mode: (entry.mode ?? 0) & 0o700 };
  return layOut(showSecrets ? entries.map(guarded) : veiled(entries, shown, findings), (entry, cause) => {
    const message = `${JSON.stringify(entry.path)} is left out: ${cause}.`;
    findings.warning("entry-not-written", location, message, "Look at this entry in the config itself.");
  });
}
