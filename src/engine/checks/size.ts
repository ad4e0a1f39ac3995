// Whether a pool's config is too large for the cluster to store, or for us to unpack.
import type { Findings } from "../../model/diagnostics/findings";
import { findOversized } from "../../formats/ignition/contents";
import type { Component } from "../../model/machine-config";
import { mention } from "../../model/object";
import { ignitionOf, locateInIgnition } from "../controller/pools/ignition-of";
import type { RenderedPool } from "../controller/pools/rendered-pool";
import type { Release } from "../../releases/release";
import { type CheckContext, filesOf, isUsers } from "./context";

/** etcd's limit for one request. It binds every release. Upstream's ValidateMachineConfigSize warns from 80% of it. */
const MAX_BYTES = 1_572_864;
const NEAR = 0.8;
/** Among many small files, the largest is not the cause. */
const WORTH_NAMING = 0.05;

/** Leaves out escapes, which data URLs hardly have, and so need not read through the text. */
function jsonSize(value: unknown): number {
  if (typeof value === "string") return value.length + 2;
  if (typeof value !== "object" || value === null) return String(value).length;
  const isList = Array.isArray(value);
  let size = 1;
  for (const key in value) size += (isList ? 1 : key.length + 4) + jsonSize(value[key as keyof object]);
  return size;
}

export function checkSize({ name, pool, components, config }: RenderedPool, { release, findings }: CheckContext): void {
  const size = jsonSize(config);
  if (size <= MAX_BYTES * NEAR) return;
  const files = components.filter(({ producer }) => producer.kind !== "template").flatMap((c) => filesOf(c, release));
  const [largest] = files
    .filter(({ file }) => (file.contents?.source?.length ?? 0) >= size * WORTH_NAMING)
    .filter(({ config, at }) => isUsers(config) || at().line !== undefined)
    .sort((a, b) => (b.file.contents?.source?.length ?? 0) - (a.file.contents?.source?.length ?? 0));
  const share = `${Math.floor((100 * size) / MAX_BYTES)}% of the 1.5 MiB that the cluster can store`;
  const culprit = largest
    ? ` Its largest file is ${JSON.stringify(largest.file.path)}, in ${mention(largest.config.value)}.`
    : "";
  findings.warning(
    "config-size",
    largest?.at("path") ?? components.findLast(isUsers)?.at() ?? pool.at(),
    `The rendered config of the pool ${name} takes about ${share}.${culprit}`,
    "Compress large files with gzip, or move them into an OS image or a container.",
  );
}

/** Whether the compressed files are within the limits. A render passes them on packed, so it need not refuse. */
export function checkUnpackedSize(components: readonly Component[], release: Release, findings: Findings): boolean {
  const found = findOversized(components.map((component) => ignitionOf(component, release)));
  const component = found && components[found.config];
  if (!found || !component) return true;
  const location = locateInIgnition(component, release, "storage", "files", found.file, "path");
  const message = `${found.problem.about(found.path)} No compressed contents were checked.`;
  findings.warning("limit-exceeded", location, message, found.problem.fix);
  return false;
}
