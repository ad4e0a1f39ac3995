// Bootstrap's rules for pools: which it takes from the manifests, and what it writes for them.
import { isDeepStrictEqual } from "node:util";
import type { Findings } from "../../model/diagnostics/findings";
import { decode, encode } from "../../formats/go/codec";
import { formatPath, type Value } from "../../formats/go/value";
import {
  BUILT_IN_LABEL,
  type Component,
  type MachineConfigPool,
  MCO_API_VERSION,
  MCO_GROUP,
  NODE_ROLE,
  RELEASE_VERSION_ANNOTATION,
  ROLE_LABEL,
  STANDARD_POOLS,
} from "../../model/machine-config";
import { type Manifest, ofKind } from "../../model/manifests";
import { isSubdomain, nameOf, SUBDOMAIN_FIX } from "../../model/object";
import type { Release } from "../../releases/release";
import { poolType } from "./pools/api-types";
import { toYaml } from "../../formats/go/yaml/write";
import type { ControllerConfig } from "../../model/cluster-config";
import type { OsStreams } from "../../model/images";
import { manifestFile, type OutputFile, poolPath, renderedConfigPath } from "../../model/report";
import { type RenderedPool, renderPool } from "./pools/rendered-pool";
import { selectComponents } from "./pools/select";
import { validateMachineConfig } from "./pools/validate";
import { poolImages } from "./os-streams";

type PoolManifest = Manifest<MachineConfigPool>;

/** Leaves room, in a file name of 255 bytes, for `rendered-`, the hash and `.yaml`. */
const SAFE_NAME = /^[A-Za-z0-9][\w.-]{0,199}$/;

/** The pools to generate for and to render. Where the release renders two of one name, both are here. */
export function collectPools(manifests: readonly Manifest[], release: Release, findings: Findings): PoolManifest[] {
  const pools = ofKind(manifests, "MachineConfigPool").flatMap((pool) => readPool(pool, release, findings));
  const winners = new Map<string, PoolManifest>();
  for (const pool of pools) {
    const name = nameOf(pool.value);
    const earlier = winners.get(name);
    if (earlier) warnOfDuplicate(earlier, pool, release, findings);
    if (!earlier || !isStock(pool.value)) winners.set(name, pool);
  }
  return release.pools.dropsDuplicatePools ? [...winners.values()] : pools;
}

/** The pool with only the fields that this release has; nothing if it is unusable. */
function readPool(pool: PoolManifest, release: Release, findings: Findings): PoolManifest[] {
  const name = nameOf(pool.value);
  if (!SAFE_NAME.test(name)) {
    const message = name ? `${JSON.stringify(name)} cannot be the name of a pool.` : "This pool has no name.";
    findings.error("pool-name", pool.at("metadata", "name"), message, SUBDOMAIN_FIX);
    return [];
  }
  if (!isSubdomain(name)) {
    const message = `The API server will refuse a pool named ${name}.`;
    findings.warning("pool-name", pool.at("metadata", "name"), message, SUBDOMAIN_FIX);
  }
  const { value, problems } = decode(poolType(release), pool.value as unknown as Value);
  for (const { path, expected } of problems) {
    findings.error("pool-field", pool.at(...path), `${formatPath(path)} must be ${expected}.`, "Correct it.");
  }
  return [{ ...pool, value: value as unknown as MachineConfigPool }];
}

function warnOfDuplicate(earlier: PoolManifest, later: PoolManifest, release: Release, findings: Findings): void {
  const [earlierIsStock, laterIsStock] = [isStock(earlier.value), isStock(later.value)];
  const { dropsDuplicatePools } = release.pools;
  if (dropsDuplicatePools && (earlierIsStock || laterIsStock)) return;
  const name = nameOf(later.value);
  const outcome = dropsDuplicatePools ? "" : " The generators run for both, so the cluster may render another name.";
  const message = `The pool ${name} is in both ${earlier.fileName} and ${later.fileName}; the second wins.${outcome}`;
  const fix =
    earlierIsStock || laterIsStock
      ? `Name your file ${name}.machineconfigpool.yaml, so that it replaces the operator's.`
      : "Keep one of them.";
  findings.warning("pool-duplicate", (laterIsStock ? earlier : later).at("metadata", "name"), message, fix);
}

/** Whether a pool is, to the letter, one that the operator writes. Upstream's filterPools knows them by nothing else. */
function isStock({ metadata, spec, status = {} }: MachineConfigPool): boolean {
  const name = metadata?.name ?? "";
  if (!STANDARD_POOLS.includes(name)) return false;
  const labels = {
    [BUILT_IN_LABEL]: "",
    [`pools.operator.${MCO_GROUP}/${name}`]: "",
    ...(name !== "worker" && { [`operator.${MCO_GROUP}/required-for-upgrade`]: "" }),
  };
  const stockSpec = {
    machineConfigSelector: { matchLabels: { [ROLE_LABEL]: name } },
    nodeSelector: { matchLabels: { [NODE_ROLE + name]: "" } },
    paused: false,
  };
  return isDeepStrictEqual([metadata, { paused: false, ...spec }, status], [{ name, labels }, stockSpec, {}]);
}

interface PoolInputs {
  readonly pools: readonly Manifest<MachineConfigPool>[];
  /** In upstream's order, which decides between two of one name. */
  readonly components: readonly Component[];
  readonly controllerConfig: ControllerConfig;
  readonly osStreams: OsStreams | undefined;
  readonly release: Release;
  readonly preview: boolean;
  readonly findings: Findings;
}

/** Selects, validates, merges and names. There is one result for each pool name, but none for a pool with errors. */
export function renderPools(inputs: PoolInputs): RenderedPool[] {
  const { pools, controllerConfig, osStreams, release, preview, findings } = inputs;
  const releaseVersion = controllerConfig.metadata?.annotations?.[RELEASE_VERSION_ANNOTATION] ?? "";
  const selections = pools.map((pool) => ({ pool, components: selectComponents(pool, inputs.components, findings) }));
  // As upstream, leave alone what no pool selects.
  const selected = new Set(selections.flatMap(({ components }) => components ?? []));
  const valid = new Set([...selected].filter((component) => validateMachineConfig(component, release, findings)));

  const rendered = new Map<string, RenderedPool>();
  for (const { pool, components } of selections) {
    if (!components?.every((component) => valid.has(component))) continue;
    const name = nameOf(pool.value);
    const images = poolImages(name, controllerConfig, osStreams);
    const earlier = rendered.get(name);
    const superseded = earlier && [...(earlier.superseded ?? []), earlier.config];
    rendered.set(name, {
      ...renderPool(pool, components, { release, images, releaseVersion, preview, findings }),
      superseded,
    });
  }
  return [...rendered.values()];
}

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
    ...[...new Map(configs.map((config) => [nameOf(config), config]))].map(([name, config]) =>
      manifestFile(renderedConfigPath(name), config),
    ),
    ...rendered.map((pool) => ({ path: poolPath(pool.name), content: poolYaml(pool) })),
  ];
}
