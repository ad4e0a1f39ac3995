import { type Findings, refuse } from "../../model/diagnostics/findings";
import { named, type Sourced } from "../../model/diagnostics/location";
import { isList, isMapping } from "../../formats/go/value";
import { readDocument } from "../../load/documents";
import { type RenderedFolder, requireInstallable } from "../../load/rendered-folder";
import type { Source } from "../../load/source";
import type { ControllerConfig } from "../../model/cluster-config";
import type { MachineConfig } from "../../model/machine-config";
import { CONTROLLER_CONFIG_FILE, renderedConfigPath } from "../../model/report";
import { pickRelease } from "../../releases/identify";
import type { Release } from "../../releases/release";
import { servedConfig, servedVersions } from "./served-config";

export interface ServeOptions {
  readonly kubeconfig?: Source;
  /** Such as 3.2 or 3.2.0. The release's own unless given. */
  readonly specVersion?: string;
}

/** The Ignition config that machine-config-server would serve from a rendered folder. */
export function servePool(folder: RenderedFolder, pool: string, options: ServeOptions, findings: Findings): string {
  requireInstallable(folder, "serve");
  const { report } = folder;
  const { release } = pickRelease({ stated: [report.release] });
  const version = chooseVersion(options.specVersion, release);
  const renderedName = report.pools.find(({ name }) => name === pool)?.renderedConfig;
  if (renderedName === undefined) {
    const names = report.pools.map(({ name }) => name).join(", ");
    const fix = names ? `Use one of ${names}.` : "Render again without --operator-only.";
    refuse("pool-not-rendered", named(folder.path), `There is no pool ${JSON.stringify(pool)} here.`, fix);
  }
  const read = <T>(path: string): Sourced<T> => readDocument(folder.read(path), findings) as unknown as Sourced<T>;
  const rendered = read<MachineConfig>(renderedConfigPath(renderedName));
  const controllerConfig = read<ControllerConfig>(CONTROLLER_CONFIG_FILE).value;
  const kubeconfig = kubeconfigOf(options.kubeconfig, findings);
  warnOfGaps(folder, controllerConfig, findings);
  return servedConfig({ rendered, controllerConfig, kubeconfig, version, release }, findings);
}

/** A laptop's render may lack what an install has, and a node shows that only long after it has booted. */
function warnOfGaps({ path, report }: RenderedFolder, { spec }: ControllerConfig, findings: Findings): void {
  if (!spec.kubeAPIServerServingCAData) {
    const message = "This was rendered without a kube CA, so the server adds no /etc/kubernetes/kubelet-ca.crt.";
    const fix = "Render again with --kube-ca: the kubelet does not start without that file.";
    findings.warning("kube-ca-missing", named(path), message, fix);
  }
  for (const { reason, fix } of report.fidelity === "approximate" ? report.fidelityReasons : []) {
    const message = `The cluster may not have the config that this names. ${reason}`;
    findings.warning("served-approximate", named(path), message, fix ?? "Render again from the install's own files.");
  }
}

function chooseVersion(asked: string | undefined, release: Release): string {
  if (asked === undefined) return release.pools.ignitionVersion;
  const served = servedVersions(release);
  const message = `Release ${release.minor} does not serve Ignition ${asked}.`;
  return (
    served.find((version) => version === asked || version === `${asked}.0`) ??
    refuse("spec-version-not-served", named("--spec-version"), message, `Use one of ${served.join(", ")}.`)
  );
}

function kubeconfigOf(source: Source | undefined, findings: Findings): Buffer | undefined {
  const fix = "Give --kubeconfig the installer's auth/kubeconfig-kubelet.";
  if (!source) {
    const message = "The config has no /etc/kubernetes/kubeconfig, so a node that boots from it cannot join.";
    findings.warning("kubeconfig-missing", undefined, message, fix);
    return undefined;
  }
  const { value } = readDocument(source, findings);
  if (isMapping(value) && isList(value.clusters) && value.clusters.length > 0) return source.bytes;
  return refuse("kubeconfig-invalid", named(source.file), "This kubeconfig names no cluster.", fix);
}
