// The pods with which the bootstrap host answers DNS queries and holds the API's VIP.
import type { ControllerConfigSpec, OnPremStatus } from "../../model/cluster-config";
import type { OutputFile } from "../../model/report";
import {
  cloudStatus,
  hasHostedDns,
  isOnPremPlatform,
  MANAGED_LOAD_BALANCER,
  ON_PREM_SHORT_NAMES,
  type OnPremPlatform,
  onPremStatus,
  platformName,
  platformStatus,
} from "../../model/platform";
import type { Release } from "../../releases/release";
import { dnsRecords } from "./dns-records";
import { fill } from "./handlebars";
import type { OperatorInputs } from "./controller-config";

const STATUS = ["status", "platformStatus"];

interface Pods {
  readonly folder: string;
  /** What the pods' namespace and labels call the platform. */
  readonly shortName: string;
  /** runtimecfg's flags for the cluster's addresses, each followed by its value. */
  readonly addressArguments: readonly string[];
  readonly keepalived: boolean;
}

export function platformPodFiles(spec: ControllerConfigSpec, inputs: OperatorInputs): OutputFile[] {
  const { images, release } = inputs;
  return [...onPremPods(spec, inputs), ...cloudPods(spec, inputs)].flatMap((pods) => {
    const data = {
      ...pods,
      ...release.bootstrap,
      images,
      onPrem: isOnPremPlatform(pods.folder),
      dns: dnsRecords(spec),
    };
    const file = (folder: string, name: string): OutputFile => ({
      path: `${pods.folder}/${folder}/${name}`,
      content: fill(`bootstrap/${name}`, data),
    });
    const coreDns = [file("manifests", "coredns.yaml"), file("static-pod-resources/coredns", "Corefile.tmpl")];
    if (!pods.keepalived) return coreDns;
    return [
      ...coreDns,
      file("manifests", "keepalived.yaml"),
      file("static-pod-resources/keepalived", "keepalived.conf.tmpl"),
    ];
  });
}

/** As in appendManifestsByPlatform, a platform's section calls for the pods, but the type says where the VIPs are. */
function onPremPods({ infra }: ControllerConfigSpec, inputs: OperatorInputs): Pods[] {
  const platform = platformName(infra);
  const vips = onPremStatus(infra);
  return (Object.keys(ON_PREM_SHORT_NAMES) as OnPremPlatform[]).flatMap((folder) => {
    const section = platformStatus(infra)[folder];
    if (!section || (folder === "vsphere" && !vsphereRunsPods(section, inputs.release))) return [];
    if (!vips || !isOnPremPlatform(platform)) return reportSection(folder, inputs);
    return {
      folder,
      shortName: ON_PREM_SHORT_NAMES[platform],
      addressArguments: flags({ "api-vips": vips.apiServerInternalIPs, "ingress-vips": vips.ingressIPs }),
      keepalived: (section.loadBalancer?.type || MANAGED_LOAD_BALANCER) === MANAGED_LOAD_BALANCER,
    };
  });
}

/** Other platforms keep CoreDNS when the load balancer is the user's; vSphere drops both pods. */
function vsphereRunsPods({ apiServerInternalIPs, loadBalancer }: OnPremStatus, release: Release): boolean {
  const hasVips = Boolean(apiServerInternalIPs?.length);
  if (!loadBalancer) return hasVips;
  return loadBalancer.type === MANAGED_LOAD_BALANCER && (hasVips || release.bootstrap.vsphereBalancesWithoutVips);
}

function cloudPods({ infra }: ControllerConfigSpec, inputs: OperatorInputs): Pods[] {
  const { cluster, release, findings } = inputs;
  return release.bootstrap.hostedDnsClouds.flatMap((folder) => {
    if (platformStatus(infra)[folder]?.cloudLoadBalancerConfig?.dnsType !== "ClusterHosted") return [];
    if (!hasHostedDns(infra)) return reportSection(folder, inputs);
    const balancers = cloudStatus(infra)?.cloudLoadBalancerConfig?.clusterHosted;
    if (!balancers) {
      findings.error(
        "hosted-dns-addresses",
        cluster.infrastructure.at(...STATUS, folder, "cloudLoadBalancerConfig", "dnsType"),
        "dnsType is ClusterHosted, but clusterHosted is missing, so CoreDNS has no address to give for the API.",
        "Add clusterHosted with apiIntLoadBalancerIPs, as the installer does once the load balancers exist.",
      );
      return [];
    }
    const addressArguments = flags({
      "cloud-ext-lb-ips": balancers.apiLoadBalancerIPs,
      "cloud-int-lb-ips": balancers.apiIntLoadBalancerIPs,
      "cloud-ingress-lb-ips": balancers.ingressLoadBalancerIPs,
    });
    return { folder, shortName: "cloud-platform", addressArguments, keepalived: false };
  });
}

function flags(lists: Readonly<Record<string, readonly string[] | null | undefined>>): string[] {
  return Object.entries(lists).flatMap(([flag, addresses]) => [`--${flag}`, addresses?.join(",") ?? ""]);
}

function reportSection(section: string, { cluster: { infrastructure }, findings }: OperatorInputs): [] {
  findings.error(
    "platform-status",
    infrastructure.at(...STATUS, section),
    `platformStatus has a section for ${section}, but its type is ${platformStatus(infrastructure.value).type}.`,
    "Make platformStatus.type name that platform, or remove the section.",
  );
  return [];
}
