// One cluster of a fleet, from its files to its outcome. It runs in whichever thread is free.
import { join, sep } from "node:path";
import { type Render, runStages } from "../../engine/render";
import type { FleetCluster } from "../../load/fleet";
import { loadInputs } from "../../load/inputs";
import { readPayload } from "../../load/payload";
import type { FileCache } from "../../load/file-cache";
import type { Source } from "../../load/source";
import { type Diagnostic, Findings, flattened, internalError, Refusal, refuse } from "../../model/diagnostics/findings";
import { nameOf } from "../../model/object";
import type { TreeDifference } from "../../views/diff/check-tree";
import type { ClusterOutcome } from "../../views/fleet/group";
import type { ClusterSummary, Finding, FleetCommand } from "../../views/fleet/result";
import { lint } from "../../views/lint";
import { snapshotOf } from "../../views/snapshot";
import { openFileCache } from "../disk";
import { checkGolden, isOutOfDate } from "../golden";
import { writeTree } from "../write/write-tree";

/** After this many clusters, a thread forgets the files that only they read. */
const CLUSTERS_REMEMBERED = 50;

/** What is the same for all the clusters of a run. */
export interface FleetJob {
  readonly command: FleetCommand;
  /** The files and folders that several clusters read, which each thread parses once. */
  readonly shared: readonly string[];
}

export interface Done extends ClusterOutcome {
  /** The snapshot's new text. Threads leave the writing to one of them, since a folder takes one writer at a time. */
  readonly toWrite?: string;
}

function findingOf(diagnostic: Diagnostic): Finding {
  return { ...flattened(diagnostic), quote: diagnostic.quote };
}

export function failure({ name }: FleetCluster, error: unknown, earlier: readonly Finding[] = []): Done {
  const findings = error instanceof Refusal ? error.diagnostics.map(findingOf) : [internalError(error)];
  return { summary: { name, status: "failed", pools: [] }, findings: [...earlier, ...findings] };
}

function lintCluster({ name, options }: FleetCluster, fileCache: FileCache): Done {
  const { assetDir, installConfig, manifests = [], imageReferences } = options;
  const findings = new Findings();
  // An ImageStream is no option of `lint`, but it says which release is meant.
  const payloadVersion = imageReferences
    ? findings.guard(() => readPayload(options, fileCache, findings)).release.version
    : options.payloadVersion;
  const paths = [assetDir, installConfig, ...manifests].filter((path) => path !== undefined);
  const { result, diagnostics } = lint(paths, { ...options, payloadVersion }, fileCache);
  const summary = { name, status: result.ok ? "ok" : "differs", release: result.release.behaviour, pools: [] } as const;
  return { summary, findings: diagnostics.map(findingOf) };
}

function summaryOf(name: string, { inputs, configs, fidelity }: Render): ClusterSummary {
  const pools = (configs?.rendered ?? []).map(({ name, config }) => ({
    name,
    action: "none" as const,
    after: nameOf(config),
  }));
  return { name, status: "ok", release: inputs.payload.release.minor, fidelity, pools };
}

/** Of a golden folder's files, those that the pools' changes do not account for. */
function notesOn({ pools, files, notes }: TreeDifference, snapshot: string | undefined): string[] {
  const poolsDiffer = pools.some(({ changes }) => changes.length > 0);
  const untold = files.filter(({ path, diff }) => path !== snapshot && (diff || (!poolsDiffer && pools.length > 0)));
  const all = [...notes, ...untold.map(({ path, status }) => `In the golden folder, ${path} is ${status}.`)];
  return all.length > 0 || poolsDiffer ? all : ["The golden folder is out of date."];
}

function compared(
  summary: ClusterSummary,
  difference: TreeDifference | undefined,
  snapshot?: string,
): Omit<Done, "findings"> {
  if (!difference)
    return {
      summary: { ...summary, action: "none", pools: summary.pools.map((pool) => ({ ...pool, before: pool.after })) },
    };
  const pools = difference.pools.map(({ name, action, before, after }) => ({ name, action, before, after }));
  return {
    summary: {
      ...summary,
      status: "differs",
      action: pools.length > 0 ? difference.action : undefined,
      pools: pools.length > 0 ? pools : summary.pools,
    },
    pools: difference.pools,
    notes: notesOn(difference, snapshot),
  };
}

function renderCluster({ name, options, location }: FleetCluster, isCheck: boolean, files: FileCache): Done {
  const { snapshot, destDir, ...inputs } = options;
  if (!snapshot && !destDir) {
    refuse(
      "flag-missing",
      location,
      "This cluster has neither snapshot nor destDir.",
      `Add snapshot: golden/${name}.txt.`,
    );
  }
  const findings = new Findings(options.disable);
  return findings.guard(() => {
    const render = runStages(loadInputs(inputs, files, findings), findings);
    const summary = summaryOf(name, render);
    const reasons = render.fidelity === "approximate" ? render.fidelityReasons : undefined;
    if (isCheck) {
      const outcome = compared(summary, checkGolden(options, render, findings), snapshot);
      return { ...outcome, reasons, findings: findings.diagnostics.map(findingOf) };
    }
    const text = snapshot && snapshotOf(render);
    const toWrite = snapshot && text && isOutOfDate(snapshot, text) ? text : undefined;
    const ofWriting = destDir ? findings.enabled(writeTree(destDir, render.tree().files)) : [];
    return { summary, reasons, findings: [...render.warnings, ...ofWriting].map(findingOf), toWrite };
  });
}

/** The function that does a job's clusters, one after another. It never throws. */
export function workerFor({ command, shared }: FleetJob): (cluster: FleetCluster) => Done {
  const sources = new Map<string, Source>();
  const isShared = (file: string): boolean => shared.some((path) => file === path || file.startsWith(join(path, sep)));
  let files = openFileCache(sources);
  let count = 0;
  return (cluster) => {
    if (++count % CLUSTERS_REMEMBERED === 0) {
      for (const file of sources.keys()) if (!isShared(file)) sources.delete(file);
      files = openFileCache(sources);
    }
    try {
      return command === "lint" ? lintCluster(cluster, files) : renderCluster(cluster, command === "check", files);
    } catch (error) {
      return failure(cluster, error);
    }
  };
}
