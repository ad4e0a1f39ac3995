// Stands in for node:worker_threads inside tinypool, which would start each thread from a file of its own package.
// We ship no packages, and the single executable has no files at all.
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { getAsset, isSea } from "node:sea";
import { Worker as NodeWorker, type WorkerOptions } from "node:worker_threads";

export { MessageChannel, MessagePort, receiveMessageOnPort } from "node:worker_threads";

const BUNDLE = "thread.cjs";

export class Worker extends NodeWorker {
  constructor(_: string, options: WorkerOptions) {
    const script = isSea() ? getAsset(BUNDLE, "utf8") : join(realpathSync(process.argv[1] ?? ""), "../../dist", BUNDLE);
    super(script, { ...options, eval: isSea() });
  }
}
