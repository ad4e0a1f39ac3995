// `diff`: what changed between two sources, and what a node would do about it.
import { resolve } from "node:path";
import { type Findings, refuse } from "../../model/diagnostics/findings";
import { checkStandardInput } from "../../load/snapshot";
import { manifestDifferences } from "./compare/manifests";
import { diffPool } from "./pool";
import { type DiffResult, worstOf } from "./result";
import { readPolicyFile } from "./disruption/policy";
import { pairPools } from "./pair-pools";
import { chooseRelease } from "../source/choose";
import { NODE_FILE, NODE_SIDE } from "../source/must-gather";
import { readConfigSource } from "../source/read";
import type { ConfigSource } from "../source/types";

export type { Action, Change, DiffResult, PoolDiff } from "./result";

export interface DiffOptions {
  /** Compare only this pool. */
  readonly pool?: string;
  /** The release whose rules apply. Default: that of the sources, or else the newest. */
  readonly payloadVersion?: string;
  /** A file with the MachineConfiguration that holds a node disruption policy. Default: that of the sources. */
  readonly policy?: string;
  /** The cluster has one node, which is never drained. Default: as the sources say. */
  readonly singleNode?: boolean;
  /** Show secrets in place of their digests. */
  readonly showSecrets?: boolean;
}

/** Without `after`, `before` is a must-gather, whose nodes' first configs are compared with its cluster's. */
export function diffSources(
  before: string,
  after: string | undefined,
  options: DiffOptions,
  findings: Findings,
): DiffResult {
  return findings.guard(() => {
    checkStandardInput([before, after, options.policy]);
    const first = findings.attempt(() => readConfigSource(before, findings));
    const isAlone = after === undefined || (first?.bootstrap && resolve(before) === resolve(after));
    if (first && isAlone) return compareSources(...sidesOf(first), options, findings);
    const second = after === undefined ? undefined : readConfigSource(after, findings);
    return first && second ? compareSources(first, second, options, findings) : findings.stop();
  });
}

function sidesOf(source: ConfigSource): [ConfigSource, ConfigSource] {
  const { bootstrap, location } = source;
  if (!bootstrap) {
    refuse("flag-missing", location, "Only a must-gather can be compared with itself.", "Name a second source.");
  }
  if (bootstrap.pools.size === 0) {
    const message = `This must-gather has no ${NODE_SIDE}/NODE/${NODE_FILE}, which is gathered only from Degraded nodes.`;
    refuse("no-config", location, message, `Copy /etc/${NODE_FILE} from a node, and name it as the first source.`);
  }
  const pools = new Map([...source.pools].filter(([name]) => bootstrap.pools.has(name)));
  if (pools.size === 0) {
    const fix = "Save the pool's rendered MachineConfig with `oc get -o yaml`, and compare the node's file with it.";
    refuse("no-config", location, "This must-gather has no rendered MachineConfig for its nodes' pools.", fix);
  }
  return [bootstrap, { ...source, pools }];
}

export function compareSources(
  before: ConfigSource,
  after: ConfigSource,
  options: DiffOptions,
  findings: Findings,
): DiffResult {
  const release = chooseRelease(options.payloadVersion, [after, before], findings);
  // Between two sources of one kind, a policy that only the first has was removed.
  const ownPolicy = after.policy ?? (before.kind === after.kind ? undefined : before.policy);
  const context = {
    release,
    policy: options.policy === undefined ? ownPolicy : readPolicyFile(options.policy, findings),
    singleNode: Boolean(options.singleNode || before.singleNode || after.singleNode),
    showSecrets: options.showSecrets === true,
    findings,
  };
  const manifests = manifestDifferences(before, after, context.showSecrets, findings);
  const pools = pairPools(before, after, options.pool, release, manifests).map((pair) => diffPool(pair, context));
  const differs = pools.some(({ changes }) => changes.length > 0);
  return { differs, action: worstOf(pools), release: release.minor, pools };
}
