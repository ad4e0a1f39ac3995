import { isDeepStrictEqual } from "node:util";
import type { Findings } from "../../../model/diagnostics/findings";
import { decode } from "../../../formats/go/codec";
import { formatPath, type Value } from "../../../formats/go/value";
import {
  BUILT_IN_LABEL,
  type MachineConfigPool,
  MCO_GROUP,
  ROLE_LABEL,
  STANDARD_POOLS,
} from "../../../model/machine-config";
import { type Manifest, ofKind } from "../../../model/manifests";
import { nameOf } from "../../../model/object";
import type { Release } from "../../../releases/release";
import { poolType } from "./api-types";

type Pool = Manifest<MachineConfigPool>;

/** Leaves room, in a file name of 255 bytes, for `rendered-`, the hash and `.yaml`. */
const SAFE_NAME = /^[A-Za-z0-9][\w.-]{0,199}$/;
const KUBERNETES_NAME = /^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$/;

/** The pools to generate for and to render. Where the release renders two of one name, both are here. */
export function collectPools(manifests: readonly Manifest[], release: Release, findings: Findings): Pool[] {
  const pools = ofKind(manifests, "MachineConfigPool").flatMap((pool) => readPool(pool, release, findings));
  const winners = new Map<string, Pool>();
  for (const pool of pools) {
    const name = nameOf(pool.value);
    const earlier = winners.get(name);
    if (earlier) warnOfDuplicate(earlier, pool, release, findings);
    if (!earlier || !isStock(pool.value)) winners.set(name, pool);
  }
  return release.pools.dropsDuplicatePools ? [...winners.values()] : pools;
}

/** The pool with only the fields that this release has; nothing if it is unusable. */
function readPool(pool: Pool, release: Release, findings: Findings): Pool[] {
  const name = nameOf(pool.value);
  const nameFix = "Use lower-case letters, digits, '-' and '.'.";
  if (!SAFE_NAME.test(name)) {
    const message = name ? `${JSON.stringify(name)} cannot be the name of a pool.` : "This pool has no name.";
    findings.error("pool-name", pool.at("metadata", "name"), message, nameFix);
    return [];
  }
  if (!KUBERNETES_NAME.test(name)) {
    const message = `The API server will refuse a pool named ${name}.`;
    findings.warning("pool-name", pool.at("metadata", "name"), message, nameFix);
  }
  const { value, problems } = decode(poolType(release), pool.value as unknown as Value);
  for (const { path, expected } of problems) {
    findings.error("pool-field", pool.at(...path), `${formatPath(path)} must be ${expected}.`, "Correct it.");
  }
  return [{ ...pool, value: value as unknown as MachineConfigPool }];
}

function warnOfDuplicate(earlier: Pool, later: Pool, release: Release, findings: Findings): void {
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
    nodeSelector: { matchLabels: { [`node-role.kubernetes.io/${name}`]: "" } },
    paused: false,
  };
  return isDeepStrictEqual([metadata, { paused: false, ...spec }, status], [{ name, labels }, stockSpec, {}]);
}
