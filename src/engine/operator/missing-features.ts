import type { Path } from "../../formats/go/value";
import { hasArbiter, hasHostedDns, platformName } from "../../model/platform";
import type { OperatorInputs } from "./operator-inputs";

/** Upstream renders as if these settings were not there, and the install fails much later. */
export function warnOfMissingFeatures({ cluster, release, findings }: OperatorInputs): void {
  const { value: infrastructure, at } = cluster.infrastructure;
  const { hasArbiterPool, knowsTwoNodeFencing, hostedDnsClouds } = release.bootstrap;
  const platform = platformName(infrastructure);
  const warn = (feature: string, effect: string, ...path: Path): void =>
    findings.warning(
      "release-lacks-feature",
      at("status", ...path),
      `Release ${release.minor} does not support ${feature}, so ${effect}.`,
      "Use a newer release, or do without the feature.",
    );

  if (hasArbiter(infrastructure) && !hasArbiterPool) {
    warn("an arbiter node", "there is no arbiter pool", "controlPlaneTopology");
  }
  if (infrastructure.status?.controlPlaneTopology === "DualReplica" && !knowsTwoNodeFencing) {
    warn("two nodes with fencing", "the masters get no fencing software", "controlPlaneTopology");
  }
  if (hasHostedDns(infrastructure) && !hostedDnsClouds.some((cloud) => cloud === platform)) {
    const path = ["platformStatus", platform, "cloudLoadBalancerConfig"];
    warn(`cluster-hosted DNS on ${platform}`, "no CoreDNS pod is written", ...path);
  }
}
