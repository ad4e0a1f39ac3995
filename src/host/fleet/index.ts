// `fleet`: every cluster of a fleet file, on all the machine's cores.
import { availableParallelism } from "node:os";
import { type FleetCluster, readFleet, type Selection, sharedPaths } from "../../load/fleet";
import { type ClusterOutcome, fleetResult } from "../../views/fleet/group";
import type { FleetCommand, FleetResult } from "../../views/fleet/result";
import { openFileCache } from "../disk";
import { writeSnapshot } from "../golden";
import { type Done, failure, type FleetJob, workerFor } from "./cluster";

/** A thread takes about as long to start and warm up as this many clusters take. */
const CLUSTERS_WORTH_A_THREAD = 20;
/** tinypool imports a task's module by name. The thread's bundle has no files, so it offers the task as a global. */
const TASK_MODULE = "data:text/javascript,export default globalThis.doCluster";

export interface FleetOptions extends Selection {
  /** Default: one for each core, as far as there are clusters to keep them busy. */
  readonly threads?: number;
  readonly onProgress?: (done: number, all: number) => void;
}

function written(cluster: FleetCluster, { toWrite, ...outcome }: Done): ClusterOutcome {
  try {
    if (toWrite !== undefined) writeSnapshot(cluster.options.snapshot ?? "", toWrite);
    return outcome;
  } catch (error) {
    return failure(cluster, error, outcome.findings);
  }
}

/**
 * A thread that dies fails its cluster, and the rest go to a new pool. tinypool would replace the thread itself, but
 * if that one cannot start either, the rest would wait for ever.
 */
async function inThreads(
  clusters: readonly FleetCluster[],
  job: FleetJob,
  threads: number,
  finish: (cluster: FleetCluster, done: Done) => void,
): Promise<void> {
  const { Tinypool } = await import("tinypool");
  const left = new Set(clusters);
  while (left.size > 0) {
    const pool = new Tinypool({ filename: TASK_MODULE, minThreads: threads, maxThreads: threads, workerData: job });
    pool.on("error", () => undefined);
    const run = async (cluster: FleetCluster): Promise<void> => {
      const done = await (pool.run(cluster) as Promise<Done>).catch((error: Error | undefined) => {
        if (error?.name === "CancelError") return undefined;
        pool.cancelPendingTasks();
        return failure(cluster, error);
      });
      if (done && left.delete(cluster)) finish(cluster, done);
    };
    await Promise.all([...left].map(run));
    // Not pool.destroy(), which crashes the process if a thread fails meanwhile.
    for (const thread of pool.threads) void thread.terminate();
  }
}

/** Throws a `Refusal` only for the fleet file itself. A cluster's failure is in the result. */
export async function runFleet(command: FleetCommand, path: string, options: FleetOptions): Promise<FleetResult> {
  const clusters = readFleet(path, options, openFileCache());
  const job = { command, shared: sharedPaths(clusters) };
  const useful = Math.min(availableParallelism(), Math.floor(clusters.length / CLUSTERS_WORTH_A_THREAD));
  const threads = Math.min(options.threads ?? useful, clusters.length);
  const outcomes = new Map<FleetCluster, ClusterOutcome>();
  const finish = (cluster: FleetCluster, done: Done): void => {
    outcomes.set(cluster, written(cluster, done));
    options.onProgress?.(outcomes.size, clusters.length);
  };
  if (threads > 1) await inThreads(clusters, job, threads, finish);
  else {
    const work = workerFor(job);
    for (const cluster of clusters) finish(cluster, work(cluster));
  }
  return fleetResult(
    command,
    clusters.flatMap((cluster) => outcomes.get(cluster) ?? []),
  );
}
