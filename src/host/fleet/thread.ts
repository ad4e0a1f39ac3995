// What each of a fleet's threads runs, as dist/thread.cjs. The build adds tinypool's own start of a thread.
import { workerData } from "node:worker_threads";
import { type FleetJob, workerFor } from "./cluster";

// tinypool puts its own data first.
const [, job] = workerData as [unknown, FleetJob];

Object.assign(globalThis, { doCluster: workerFor(job) });
