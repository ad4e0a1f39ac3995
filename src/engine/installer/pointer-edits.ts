// Turns a user's edits to `<pool>.ign` into a MachineConfig, so that they outlive a managed user-data Secret.
import { isDeepStrictEqual } from "node:util";
import type { Findings } from "../../model/diagnostics/findings";
import { named, type Sourced } from "../../model/diagnostics/location";
import { nearest } from "../../model/diagnostics/wording";
import { isList, isMapping, type Mapping, type Path, type Value } from "../../formats/go/value";
import { encodeBase64DataUrl } from "../../formats/ignition/contents";
import type { Cluster } from "../../model/cluster";
import { machineConfig } from "../../model/machine-config";
import { type Manifest, ofKind } from "../../model/manifests";
import { nameOf } from "../../model/object";
import { apiVips, hasArbiter, ignitionHost } from "../../model/platform";
import { installerManifest } from "./install";

const MERGE_PATH = ["ignition", "config", "merge"];

type Surroundings = Pick<Cluster, "infrastructure" | "rootCA" | "manifests">;

/** Without the empty members that tools write or leave out as they please. */
function pruned(value: Value | undefined): Value | undefined {
  if (isList(value)) return value.length > 0 ? value.map((item) => pruned(item) ?? {}) : undefined;
  if (!isMapping(value)) return value ?? undefined;
  const entries = Object.entries(value).map(([key, member]) => [key, pruned(member)] as const);
  const kept = entries.filter(([, member]) => member !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

const mappingOf = (value: Value | undefined): Mapping => (isMapping(value) ? value : {});

/** The managed Secret's entry and the installer's, whose hosts differ on Nutanix. */
function isStockEntry(entry: Value, pool: string, { infrastructure }: Surroundings): boolean {
  const managed = ignitionHost(infrastructure.value);
  const [vip] = apiVips(infrastructure.value);
  const hosts = [managed, ...(vip ? [managed.replace(/.*(?=:)/, vip.includes(":") ? `[${vip}]` : vip)] : [])];
  return hosts.some((host) => isDeepStrictEqual(entry, { source: `https://${host}/config/${pool}` }));
}

/** Such an entry in a MachineConfig would have the served config fetch itself. */
function pointsAtServer(entry: Value | undefined, pool: string): boolean {
  const source = String(mappingOf(entry).source);
  return /^https?:\/\/[^/]+:2262[34]\//.test(source) || (/^https?:/.test(source) && source.endsWith(`/config/${pool}`));
}

function editsOf(pool: string, pointer: Sourced<Value>, cluster: Surroundings, findings: Findings): Manifest[] {
  const whole = mappingOf(pruned(pointer.value));
  const { config: references, ...ignition } = mappingOf(whole.ignition);
  if (typeof ignition.version !== "string" || !ignition.version.startsWith("3.")) {
    const fix = `Pass the installer's ${pool}.ign, with your edits.`;
    findings.error(
      "pointer-invalid",
      pointer.at("ignition", "version"),
      "This is not an Ignition config of version 3.",
      fix,
    );
    return [];
  }
  const { merge, replace } = mappingOf(references);
  const entries = isList(merge) ? merge : [];
  const warnOfLoss = (path: Path): void => {
    const message =
      "This reference to the config server is not the managed Secret's, and no MachineConfig can keep it.";
    findings.warning(
      "pointer-edit",
      pointer.at(...path),
      message,
      "Boot machines from a user-data Secret of your own.",
    );
  };
  const keptIndexes = entries.flatMap((entry, index) => {
    if (!pointsAtServer(entry, pool)) return [index];
    if (!isStockEntry(entry, pool, cluster)) warnOfLoss([...MERGE_PATH, index]);
    return [];
  });
  for (const index of keptIndexes) {
    const reason = `The installer would drop an extra merge entry of ${pool}.ign. Here it is kept.`;
    const fix = `Install with components/99-installer-ignition-${pool}.yaml and an unedited pointer, or move what it fetches into a MachineConfig.`;
    findings.warning("pointer-edit", pointer.at(...MERGE_PATH, index), reason, fix);
    findings.approximate(reason, fix);
  }
  const replacesByServer = pointsAtServer(replace, pool);
  if (replacesByServer) warnOfLoss(["ignition", "config", "replace"]);
  const kept = {
    merge: keptIndexes.map((index) => entries[index] ?? {}),
    replace: replacesByServer ? undefined : replace,
  };
  const config = pruned({ ...whole, ignition: { ...ignition, config: kept } });

  const security = { tls: { certificateAuthorities: [{ source: encodeBase64DataUrl(cluster.rootCA) }] } };
  const onlyStockEntry = entries.length === 1 && entries.every((entry) => isStockEntry(entry, pool, cluster));
  if (onlyStockEntry && isDeepStrictEqual(config, { ignition: { version: ignition.version, security } })) return [];

  const value = machineConfig(`99-installer-ignition-${pool}`, pool, { config });
  const manifest = installerManifest(
    `99_openshift-installer-ignition_${pool}.yaml`,
    value,
    "pointer config",
    pointer.at(),
  );
  return [{ ...manifest, at: (part, _config, ...path) => (part === "spec" ? pointer.at(...path) : pointer.at()) }];
}

export function pointerEditConfigs(
  pointers: ReadonlyMap<string, Sourced<Value>>,
  cluster: Surroundings,
  findings: Findings,
): Manifest[] {
  const supplied = ofKind(cluster.manifests, "MachineConfigPool").map(({ value }) => nameOf(value));
  const pools = new Set([
    "master",
    "worker",
    ...(hasArbiter(cluster.infrastructure.value) ? ["arbiter"] : []),
    ...supplied,
  ]);
  return [...pointers].flatMap(([pool, pointer]) => {
    if (pools.has(pool)) return editsOf(pool, pointer, cluster, findings);
    const meant = nearest(pool, pools);
    const fix = meant ? `Did you mean ${meant}?` : `Use one of: ${[...pools].join(", ")}.`;
    findings.error("pointer-invalid", named("--pointer-ignition"), `The cluster has no pool named ${pool}.`, fix);
    return [];
  });
}
