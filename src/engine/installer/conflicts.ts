// The bootstrap host renders from a few files that it knows by name, but the cluster gets every manifest and renders
// again. Where the two disagree, the masters boot from a config that the cluster never makes, and the install fails.
import { formatPath, isList, isMapping, type Path, valueAt } from "../../formats/go/value";
import { INSTALLER_FILES } from "../../load/installer-files";
import type { Cluster } from "../../model/cluster";
import type { Findings } from "../../model/diagnostics/findings";
import type { Location } from "../../model/diagnostics/location";
import { type Manifest, ofKind } from "../../model/manifests";
import { type KubeObject, nameOf } from "../../model/object";
import { otherInstallerMinor, type Release } from "../../releases/release";

const TRUST_BUNDLE = "user-ca-bundle";
const OUTCOME = "The cluster would render other configs than the bootstrap host, and the install would fail.";

/** For each object, the fields that reach a node. */
const OBJECTS = {
  infrastructure: {
    kind: "Infrastructure",
    fields: [
      "spec.cloudConfig",
      "status.platformStatus",
      "status.apiServerURL",
      "status.apiServerInternalURI",
      "status.controlPlaneTopology",
      "status.infrastructureTopology",
      "status.cpuPartitioning",
    ],
  },
  network: {
    kind: "Network",
    fields: ["spec.networkType", "spec.serviceNetwork", "spec.clusterNetwork"],
  },
  dns: { kind: "DNS", fields: ["spec.baseDomain"] },
  proxy: {
    kind: "Proxy",
    fields: ["spec.httpProxy", "spec.httpsProxy", "spec.noProxy"],
  },
} as const;

function conflict(findings: Findings, location: Location, cause: string, fix: string): void {
  findings.warning("cluster-config-conflict", location, `${cause} ${OUTCOME}`, fix);
  findings.approximate(cause, fix);
}

/** The first place where `given` says something else than `used`. What it leaves out does not count. */
function firstDifference(given: unknown, used: unknown, path: Path): Path | undefined {
  if (given === undefined || given === null) return undefined;
  if (isList(given) && given.length !== (isList(used) ? used.length : 0)) return path;
  if (!isList(given) && !isMapping(given)) return (given || "") === (used || "") ? undefined : path;
  const members = isList(given) ? [...given.entries()] : Object.entries(given);
  return members.map(([key, member]) => firstDifference(member, valueAt(used, key), [...path, key])).find(Boolean);
}

function checkObjects(cluster: Cluster, findings: Findings): void {
  for (const key of Object.keys(OBJECTS) as (keyof typeof OBJECTS)[]) {
    const { kind, fields } = OBJECTS[key];
    // A Proxy without a URL says that there is none. The other kinds cannot do without their fields.
    const unset = kind === "Proxy" ? "" : undefined;
    for (const { value, at, fileName } of ofKind(cluster.manifests, kind)) {
      if (nameOf(value) !== "cluster") continue;
      const path = fields
        .map((field) => field.split("."))
        .map((field) =>
          firstDifference(valueAt(value, ...field) ?? unset, valueAt(cluster[key].value, ...field), field),
        )
        .find(Boolean);
      if (!path) continue;
      const cause = `The ${kind} in ${fileName} is not the one in use, and its ${formatPath(path)} differs.`;
      conflict(
        findings,
        at(...path),
        cause,
        `Remove this ${kind}, and make the change in the install-config or in ${INSTALLER_FILES[key]}.`,
      );
    }
  }
}

/** The bootstrap host reads the status. The cluster's network operator writes it afresh from the spec. */
function checkProxyStatus({ proxy: { value, at } }: Cluster, findings: Findings): void {
  const { spec, status } = value;
  if (!spec) return;
  const bypassed = status?.noProxy?.split(",") ?? [];
  const hasProxy = Boolean(spec.httpProxy || spec.httpsProxy);
  const stale = [
    ...(["httpProxy", "httpsProxy"] as const).filter((key) => (spec[key] ?? "") !== (status?.[key] ?? "")),
    ...(hasProxy && spec.noProxy?.split(",").some((entry) => entry && !bypassed.includes(entry)) ? ["noProxy"] : []),
  ];
  for (const key of stale.slice(0, 1)) {
    const cause = `The Proxy's spec.${key} is not in its status, which is all that the bootstrap host reads.`;
    conflict(findings, at("spec", key), cause, "Set proxy in the install-config, and create the manifests again.");
  }
}

function inConfigNamespace<T extends KubeObject>(manifests: readonly Manifest<T>[], name: string): Manifest<T>[] {
  return manifests.filter(({ value }) => nameOf(value) === name && value.metadata?.namespace === "openshift-config");
}

/** A file of the installer's own name is left alone here: it is the one in use, or a flag has replaced it. */
function checkData({ manifests, trustBundle = "", cloudConfig, pullSecret, proxy }: Cluster, findings: Findings): void {
  const report = ({ at, fileName }: Manifest, what: string, file: string): void => {
    if (fileName === file) return;
    const cause = `The ${what} in ${fileName} is not the one in use, and differs from it.`;
    conflict(findings, at("data"), cause, `Name this file ${file}, so that it replaces the installer's.`);
  };
  const configMaps = ofKind(manifests, "ConfigMap");
  for (const manifest of inConfigNamespace(configMaps, TRUST_BUNDLE)) {
    const bundle = manifest.value.data?.["ca-bundle.crt"] ?? "";
    if (bundle !== trustBundle) report(manifest, "trust bundle", INSTALLER_FILES.trustBundle);
  }
  for (const manifest of inConfigNamespace(configMaps, "cloud-provider-config")) {
    // An install may add sections to the text.
    const isSame = cloudConfig.startsWith(manifest.value.data?.config ?? "");
    if (!isSame) report(manifest, "cloud config", INSTALLER_FILES.cloudConfig);
  }
  for (const manifest of inConfigNamespace(ofKind(manifests, "Secret"), "pull-secret")) {
    const json = Buffer.from(manifest.value.data?.[".dockerconfigjson"] ?? "", "base64");
    if (!json.equals(pullSecret.json)) report(manifest, "pull secret", INSTALLER_FILES.pullSecret);
  }
  for (const { value, at } of [proxy, ...ofKind(manifests, "Proxy")]) {
    const name = value.spec?.trustedCA?.name;
    if (!name || name === TRUST_BUNDLE) continue;
    const cause = `The cluster adds the Proxy's trustedCA ${name} to the nodes' trust bundle, but the bootstrap host does not.`;
    conflict(findings, at("spec", "trustedCA"), cause, "Put those certificates in additionalTrustBundle.");
  }
}

/** An installer installs its own release, unless OPENSHIFT_INSTALL_RELEASE_IMAGE_OVERRIDE names another. */
export function checkInstallerVersion({ manifests }: Cluster, release: Release, findings: Findings): void {
  for (const { value } of inConfigNamespace(ofKind(manifests, "ConfigMap"), "openshift-install-manifests")) {
    const minor = otherInstallerMinor(value.data?.version ?? "", release);
    if (!minor) continue;
    findings.approximate(
      `The installer of ${minor} wrote these manifests, but the release is a ${release.minor}.`,
      "Extract the release image that `openshift-install version` prints.",
    );
  }
}

export function checkConflicts(cluster: Cluster, findings: Findings): void {
  checkObjects(cluster, findings);
  checkProxyStatus(cluster, findings);
  checkData(cluster, findings);
}
