// Turns edits to `<pool>.ign`, a user's or the installer's own, into a MachineConfig, as `create ignition-configs` does.
import { isDeepStrictEqual } from "node:util";
import type { Findings } from "../../model/diagnostics/findings";
import { type Location, named, type Sourced } from "../../model/diagnostics/location";
import { nearest } from "../../model/diagnostics/wording";
import { isList, isMapping, type Mapping, type Path, type Value } from "../../formats/go/value";
import { encodeBase64DataUrl } from "../../formats/ignition/contents";
import type { ClusterInputs } from "../../load/cluster-inputs";
import type { Cluster } from "../../model/cluster";
import { machineConfig } from "../../model/machine-config";
import { type Manifest, ofKind } from "../../model/manifests";
import { nameOf } from "../../model/object";
import { apiVips, hasArbiter, ignitionHost, platformName } from "../../model/platform";
import type { ClusterBehaviour } from "../../releases/behaviour/cluster";
import { installerManifest, noteIfUndated, USE_ASSET_DIR } from "./install";

const MERGE_PATH = ["ignition", "config", "merge"];

const VAR_DEVICE = "/dev/disk/by-partlabel/var";
const VAR_CHECK = String.raw`systemd-fsck@dev-disk-by\x2dpartlabel-var.service`;
/** What the installer's AppendVarPartition adds. The unit's text is hashed, with its empty first line. */
const VAR_PARTITION = {
  storage: {
    disks: [
      {
        device: "/dev/disk/by-id/coreos-boot-disk",
        partitions: [{ label: "var", number: 5, sizeMiB: 0, startMiB: 50000 }],
      },
    ],
    filesystems: [{ device: VAR_DEVICE, format: "xfs", mountOptions: ["defaults", "prjquota"], path: "/var" }],
  },
  systemd: {
    units: [
      {
        name: "var.mount",
        enabled: true,
        contents: [
          `\n[Unit]\nRequires=${VAR_CHECK}\nAfter=${VAR_CHECK}\n`,
          `\n[Mount]\nWhere=/var\nWhat=${VAR_DEVICE}\nType=xfs\nOptions=defaults,prjquota\n`,
          "\n[Install]\nRequiredBy=local-fs.target\n",
        ].join(""),
      },
    ],
  },
};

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

function securityOf({ rootCA }: Surroundings): Mapping {
  return { tls: { certificateAuthorities: [{ source: encodeBase64DataUrl(rootCA) }] } };
}

function pointerManifest(pool: string, config: Value | undefined, detail: string, location: Location): Manifest {
  const value = machineConfig(`99-installer-ignition-${pool}`, pool, { config });
  return installerManifest(`99_openshift-installer-ignition_${pool}.yaml`, value, detail, location);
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
    findings.warnAndApproximate("pointer-edit", pointer.at(...MERGE_PATH, index), reason, fix);
  }
  const replacesByServer = pointsAtServer(replace, pool);
  if (replacesByServer) warnOfLoss(["ignition", "config", "replace"]);
  const kept = {
    merge: keptIndexes.map((index) => entries[index] ?? {}),
    replace: replacesByServer ? undefined : replace,
  };
  const config = pruned({ ...whole, ignition: { ...ignition, config: kept } });

  const security = securityOf(cluster);
  const onlyStockEntry = entries.length === 1 && entries.every((entry) => isStockEntry(entry, pool, cluster));
  if (onlyStockEntry && isDeepStrictEqual(config, { ignition: { version: ignition.version, security } })) return [];

  const manifest = pointerManifest(pool, config, "pointer config", pointer.at());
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

/** The installer keeps a copy of master.ign in a Secret, which shows what this very installer does. */
function partitionsVar({ manifests }: Surroundings, installer: ClusterBehaviour, findings: Findings): boolean {
  const copy = ofKind(manifests, "Secret").find(({ value }) => nameOf(value) === "master-user-data")?.value.data
    ?.userData;
  if (copy) return Buffer.from(copy, "base64").includes(VAR_DEVICE);
  noteIfUndated({ installer, findings }, "azureVarPartition", "give Azure's masters a partition for /var");
  return installer.hasAzureVarPartition;
}

/** The installer edits master.ign itself on Azure, and then takes that for a user's edit. */
export function azurePartitionConfigs(
  { pointers, beforeIgnitionConfigs }: Pick<ClusterInputs, "pointers" | "beforeIgnitionConfigs">,
  cluster: Surroundings,
  installer: ClusterBehaviour,
  findings: Findings,
): Manifest[] {
  const { infrastructure, manifests } = cluster;
  if (platformName(infrastructure.value) !== "azure" || pointers.has("master")) return [];
  const config = { ignition: { security: securityOf(cluster), version: "3.2.0" }, ...VAR_PARTITION };
  const manifest = pointerManifest("master", config, "platform.azure", infrastructure.at("status", "platformStatus"));
  const name = nameOf(manifest.value);
  if (ofKind(manifests, "MachineConfig").some(({ value }) => nameOf(value) === name)) return [];
  if (!partitionsVar(cluster, installer, findings)) return [];
  if (beforeIgnitionConfigs) return [manifest];
  findings.approximate(
    `An install on Azure has the MachineConfig ${name}, which is not among the manifests.`,
    USE_ASSET_DIR,
  );
  return [];
}
