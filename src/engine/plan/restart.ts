// What the controller's next start does to the pools. It then runs every generator, which no change makes it do.
import type { Findings } from "../../model/diagnostics/findings";
import { type Outcome, outcomeOf } from "../../model/diagnostics/outcome";
import { nameOf } from "../../model/object";
import { type ClusterFacts, DUMP_FIX, renderedNameOf } from "../controller/running/cluster";
import { Controllers } from "../controller/running/controllers";
import { ClusterObjects } from "../controller/running/objects";
import type { Edit } from "../controller/running/session";
import { resultOf, type RunningCluster, settle } from "./running-cluster";

function restarted(cluster: RunningCluster, facts: ClusterFacts, objects: ClusterObjects): Outcome<Controllers> {
  return outcomeOf((found) => {
    const controllers = new Controllers(facts, objects.copy(), found, cluster.replay);
    controllers.start();
    settle(cluster, controllers.objects);
    return controllers;
  });
}

/** The pools that render again when the controller next starts, with the names that they then get. */
export function predictRestart(
  cluster: RunningCluster,
  { facts, objects }: Controllers,
  edits: readonly Edit[],
  findings: Findings,
): Map<string, string> {
  const names = new Map<string, string>();
  const restart = restarted(cluster, facts, objects);
  const later = resultOf(restart, findings);
  for (const { reason, fix } of restart.caveats) findings.approximate(reason, fix);
  let anyway: Controllers | undefined;
  for (const pool of objects.all("MachineConfigPool")) {
    const name = nameOf(pool.value);
    const isNew = !cluster.objects.find(pool.value);
    if (isNew && !objects.get("Node"))
      findings.approximate(
        `The dump lacks the Node config, so what the pool ${name} gets at the controller's next start is not known.`,
        DUMP_FIX,
      );
    const target = renderedNameOf(name, later.objects);
    if (!target || target === renderedNameOf(name, objects)) continue;
    names.set(name, target);

    anyway ??= edits.length > 0 ? resultOf(restarted(cluster, cluster.facts, cluster.objects), findings) : later;
    const selected = cluster.renderer.one(pool, later.objects).components.map(({ value }) => nameOf(value));
    const written = selected.filter((config) => later.writes.has(config));
    const isOld =
      !isNew &&
      renderedNameOf(name, anyway.objects) !== renderedNameOf(name, cluster.objects) &&
      written.every((config) => anyway?.writes.has(config));
    const cause = isNew
      ? pool
      : edits.findLast(({ cause: { value } }) => value.kind === "Node" || written.includes(nameOf(value)))?.cause;
    const loses =
      isNew &&
      selected.some((config) => config.startsWith("99-worker-generated-kubelet")) &&
      !selected.some((config) => config.startsWith(`99-${name}-generated-kubelet`));
    findings.add({
      severity: isOld ? "note" : "warning",
      code: "renders-at-restart",
      location: (cause ?? pool).at("metadata", "name"),
      message:
        `The pool ${name} renders again, and its nodes update, when the controller next starts, which can be at any time.` +
        (written.length > 0 ? ` It then writes ${written.join(", ")}.` : "") +
        (loses ? " These win over the workers' KubeletConfig, whose settings the pool loses." : ""),
      fix: loses
        ? `Give ${name} a KubeletConfig of its own.`
        : "To choose the time, run: oc -n openshift-machine-config-operator delete pod -l k8s-app=machine-config-controller",
    });
  }
  return names;
}
