// What the second step hands to machine-config-server, beside the pools and their configs.
import { decode, encode } from "../../formats/go/codec";
import type { StructType } from "../../formats/go/types";
import type { Value } from "../../formats/go/value";
import { toYaml } from "../../formats/go/yaml/write";
import type { ControllerConfig } from "../../model/cluster-config";
import { type Manifest, singleton } from "../../model/manifests";
import { CONTROLLER_CONFIG_FILE, type OutputFile } from "../../model/report";
import { apiServerType, controllerConfigType } from "../../releases/api/objects";
import type { Release } from "../../releases/release";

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
