import { encode } from "../../../formats/go/codec";
import type { Value } from "../../../formats/go/value";
import { toYaml } from "../../../formats/go/yaml/write";
import { type Component, MCO_API_VERSION } from "../../../model/machine-config";
import { nameOf } from "../../../model/object";
import { type OutputFile, poolPath, renderedConfigPath } from "../../../model/report";
import type { Release } from "../../../releases/release";
import { poolType } from "./api-types";
import type { RenderedPool } from "./rendered-pool";

/** What machine-config-server reads: each pool, and its rendered config. */
export function poolFiles(
  rendered: readonly RenderedPool[],
  components: readonly Component[],
  release: Release,
): OutputFile[] {
  // RunBootstrap lists every MachineConfig as a source of every pool, selected or not.
  const source = components.map(({ value }) => ({
    apiVersion: MCO_API_VERSION,
    kind: "MachineConfig",
    name: nameOf(value),
  }));
  const poolYaml = ({ pool: { value }, config }: RenderedPool): string => {
    const pointed = (part: { readonly configuration?: object } = {}): Value => ({
      ...part,
      configuration: { ...part.configuration, name: nameOf(config), source },
    });
    const pool = { ...value, spec: pointed(value.spec), status: pointed(value.status) };
    return toYaml(encode(poolType(release), pool as unknown as Value));
  };
  const configs = rendered.flatMap(({ superseded = [], config }) => [...superseded, config]);
  return [
    ...[...new Map(configs.map((config) => [nameOf(config), config]))].map(([name, config]) => ({
      path: renderedConfigPath(name),
      content: toYaml(config as unknown as Value),
      secret: true,
    })),
    ...rendered.map((pool) => ({ path: poolPath(pool.name), content: poolYaml(pool) })),
  ];
}
