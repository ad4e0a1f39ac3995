// `fleet`: every cluster of a fleet file, on all the machine's cores.
import { availableParallelism } from "node:os";
import { type FleetCluster, readFleet, type Selection, sharedPaths } from "../../load/fleet";
import { type ClusterOutcome, fleetResult } from "../../views/fleet/group";
import type { FleetCommand, FleetResult } from "../../views/fleet/result";
import { takeSnapshot } from "../disk";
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

async function inThreads(
  clusters: readonly FleetCluster[],
  job: FleetJob,
  threads: number,
  finish: (cluster: FleetCluster, done: Done) => ClusterOutcome,
): Promise<ClusterOutcome[]> {
  const { Tinypool } = await import("tinypool");
  const pool = new Tinypool({ filename: TASK_MODULE, minThreads: threads, maxThreads: threads, workerData: job });
  // A thread that dies fails its cluster. One that dies while idle has none to fail.
  pool.on("error", () => undefined);
  try {
    return await Promise.all(
      clusters.map(async (cluster) => {
        const done = pool.run(cluster) as Promise<Done>;
        return finish(cluster, await done.catch((error: unknown) => failure(cluster, error)));
      }),
    );
  } finally {
    await pool.destroy();
  }
}

/** Throws a `Refusal` only for the fleet file itself. A cluster's failure is in the result. */
export async function runFleet(command: FleetCommand, path: string, options: FleetOptions): Promise<FleetResult> {
  const clusters = readFleet(path, options, takeSnapshot());
  const job = { command, shared: sharedPaths(clusters) };
  const useful = Math.min(availableParallelism(), Math.floor(clusters.length / CLUSTERS_WORTH_A_THREAD));
  const threads = Math.min(options.threads ?? useful, clusters.length);
  let count = 0;
  const finish = (cluster: FleetCluster, done: Done): ClusterOutcome => {
    options.onProgress?.(++count, clusters.length);
    return written(cluster, done);
  };
  if (threads > 1) return fleetResult(command, await inThreads(clusters, job, threads, finish));
  const work = workerFor(job);
  return fleetResult(
    command,
    clusters.map((cluster) => finish(cluster, work(cluster))),
  );
}
