// The pointer configs from which new machines boot, and the Secrets in which the operator keeps them.
import { encodeBase64DataUrl } from "../../formats/ignition/contents";
import type { Cluster } from "../../model/cluster";
import type { OutputFile } from "../../model/report";
import { ignitionHost } from "../../model/platform";
import type { Release } from "../../releases/release";
import { fill } from "./handlebars";

export function userDataFiles(poolNames: readonly string[], cluster: Cluster, release: Release): OutputFile[] {
  const host = ignitionHost(cluster.infrastructure.value);
  const rootCA = encodeBase64DataUrl(cluster.rootCA);
  return poolNames.flatMap((pool) => {
    const url = `https://${host}/config/${encodeURIComponent(pool)}`;
    const pointer = pointerConfig(url, rootCA, release.pools.ignitionVersion);
    const name = `${pool}-user-data-managed`;
    const secret = fill("bootstrap/user-data-secret.yaml", {
      name,
      labelled: release.bootstrap.labelsUserData,
      userData: Buffer.from(pointer).toString("base64"),
    });
    return [
      { path: `user-data/${name}.yaml`, content: secret, secret: true },
      { path: `user-data/${pool}.ign`, content: pointer },
    ];
  });
}

/** With the empty objects that the operator's own encoder writes, so that it finds nothing to update. */
function pointerConfig(url: string, rootCA: string, version: string): string {
  const resource = (source?: string): object => ({ source, verification: {} });
  const ignition = {
    config: { merge: [resource(url)], replace: resource() },
    proxy: {},
    security: { tls: { certificateAuthorities: [resource(rootCA)] } },
    timeouts: {},
    version,
  };
  return JSON.stringify({ ignition, kernelArguments: {}, passwd: {}, storage: {}, systemd: {} });
}
