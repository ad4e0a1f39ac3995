// The files around machine-config-server: what it reads beside the pools, and the pointer configs that lead machines to it.
import { decode, encode } from "../../formats/go/codec";
import type { StructType } from "../../formats/go/types";
import type { Value } from "../../formats/go/value";
import { toYaml } from "../../formats/go/yaml/write";
import { encodeBase64DataUrl } from "../../formats/ignition/contents";
import type { Cluster } from "../../model/cluster";
import type { ControllerConfig } from "../../model/cluster-config";
import { type Manifest, singleton } from "../../model/manifests";
import { ignitionHost } from "../../model/platform";
import { CONTROLLER_CONFIG_FILE, type OutputFile } from "../../model/report";
import { apiServerType, controllerConfigType } from "../../releases/api/objects";
import type { Release } from "../../releases/release";
import { fill } from "./handlebars";

export function controllerFiles(
  controllerConfig: ControllerConfig,
  manifests: readonly Manifest[],
  release: Release,
): OutputFile[] {
  const config: OutputFile = {
    path: CONTROLLER_CONFIG_FILE,
    content: typedYaml(controllerConfigType(release), controllerConfig),
    secret: true,
  };
  const apiServer = singleton(manifests, "APIServer");
  if (!apiServer || !release.bootstrap.writesApiServer) return [config];
  return [
    config,
    { path: "api-server/api-server.yaml", content: typedYaml(apiServerType(release.api), apiServer.value) },
  ];
}

function typedYaml(type: StructType, object: object): string {
  return toYaml(encode(type, decode(type, object as Value).value));
}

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
