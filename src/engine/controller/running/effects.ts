// What a cluster does not tell the one who changes it.
import { isDeepStrictEqual } from "node:util";
import type { Diagnostic, Findings } from "../../../model/diagnostics/findings";
import { type Component, ROLE_LABEL } from "../../../model/machine-config";
import { kindAndName, nameOf } from "../../../model/object";
import type { Release } from "../../../releases/release";
import { POOL_SELECTOR } from "../generators/context";
import { KUBELET_CONF } from "../generators/kubelet/settings";
import { ignitionOf } from "../pools/ignition-of";
import { CLUSTER_SYNCS, type Controllers, type Write } from "./controllers";
import { POOL_SETTINGS } from "./objects";
import type { PoolOutcome } from "./renderer";
import type { Replay } from "./replay";
import type { Edit } from "./session";

interface Aftermath {
  readonly replay: Replay;
  readonly edits: readonly Edit[];
  readonly controllers: Controllers;
  readonly pools: ReadonlyMap<string, PoolOutcome>;
  readonly findings: Findings;
}

export function thePools(names: readonly string[]): string {
  return `the pool${names.length > 1 ? "s" : ""} ${new Intl.ListFormat("en").format(names)}`;
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function isEdited(subject: string, { edits }: Aftermath): boolean {
  return edits.some(({ cause }) => kindAndName(cause.value) === subject);
}

/** Whether the change would give a pool other MachineConfigs. */
function isTouched({ pool, components }: PoolOutcome, { replay }: Aftermath): boolean {
  const earlier = replay.pools.get(nameOf(pool.value))?.components;
  return (
    earlier?.length !== components.length ||
    components.some(({ value }, index) => !isDeepStrictEqual(value.spec, earlier[index]?.value.spec))
  );
}

/** A failed KubeletConfig or ContainerRuntimeConfig, and the pools that it holds up. */
function reportFailedSettings(aftermath: Aftermath): void {
  const { controllers, replay, pools, findings } = aftermath;
  for (const config of controllers.objects.poolSettings()) {
    const subject = kindAndName(config.value);
    const frozen = [...pools.values()].filter(({ frozenBy }) => frozenBy.includes(config));
    const isNew = isEdited(subject, aftermath);
    const unexplained: Diagnostic = {
      severity: "error",
      code: "generator-failed",
      message: `${subject} has failed.`,
      fix: "Its status says why.",
    };
    const errors =
      controllers.failures.get(subject) ?? (frozen.length > 0 ? (replay.failures.get(subject) ?? [unexplained]) : []);
    for (const { location = config.at(), message, fix } of errors) {
      if (frozen.length === 0) {
        if (isNew)
          findings.error(
            "generator-failed",
            location,
            `${message} It fails, and any MachineConfig that it made before stays.`,
            fix,
          );
        continue;
      }
      const names = thePools(frozen.map(({ pool }) => nameOf(pool.value)));
      const effect = `While ${subject} fails, ${names} will not render again, even for other changes, and no condition says so.`;
      const severity = isNew || frozen.some((pool) => isTouched(pool, aftermath)) ? "error" : "note";
      findings.add({ severity, code: "pool-frozen", location, message: `${message} ${effect}`, fix });
    }
  }
}

function reportFailedSyncs({ controllers, findings }: Aftermath): void {
  for (const subject of CLUSTER_SYNCS) {
    for (const { location, message, fix } of controllers.failures.get(subject) ?? []) {
      findings.error(
        "generator-failed",
        location,
        `${message} The controller only logs this, and keeps its MachineConfigs for the ${subject} as they are.`,
        fix,
      );
    }
  }
}

function reportDegraded(aftermath: Aftermath): void {
  const byProblem = new Map<string, { problem: Diagnostic; pools: PoolOutcome[] }>();
  for (const pool of aftermath.pools.values()) {
    for (const problem of pool.problems) {
      const key = JSON.stringify([problem.message, problem.location]);
      byProblem.set(key, { problem, pools: [...(byProblem.get(key)?.pools ?? []), pool] });
    }
  }
  for (const { problem, pools } of byProblem.values()) {
    const names = capital(thePools(pools.map(({ pool }) => nameOf(pool.value))));
    const severity = pools.some((pool) => isTouched(pool, aftermath)) ? "error" : "note";
    const effect = `${names} will report RenderDegraded, and render nothing new.`;
    aftermath.findings.add({ ...problem, severity, code: "pool-degraded", message: `${problem.message} ${effect}` });
  }
}

function sourceOf(component: Component | undefined, path: string, release: Release): string | undefined {
  return (
    component && ignitionOf(component, release)?.storage?.files?.find((file) => file.path === path)?.contents?.source
  );
}

/** The MachineConfig whose file wins in a pool, even with remote contents. */
function winnerOf(path: string, { components }: PoolOutcome, release: Release): Component | undefined {
  return components.findLast((component) => sourceOf(component, path, release) !== undefined);
}

/** "KubeletConfig max-pods", if such an object made this MachineConfig. */
function ownerOf({ producer }: Component): string | undefined {
  return POOL_SETTINGS.some((kind) => producer.detail?.startsWith(`${kind} `)) ? producer.detail : undefined;
}

function roleOf({ value }: Component): string | undefined {
  return value.metadata?.labels?.[ROLE_LABEL];
}

/** A file that the change has made a generator write, and that another MachineConfig replaces in a pool. */
function reportLoss(
  { component, cause }: Write,
  path: string,
  pool: string,
  winner: Component,
  findings: Findings,
): void {
  if (!cause) return;
  const [subject, rival] = [kindAndName(cause.value), ownerOf(winner)];
  const isSettings = ownerOf(component) !== undefined;
  const isInherited = roleOf(component) !== roleOf(winner);
  const lead = `${subject} does not change ${path} in the pool ${pool}`;
  if (isInherited && rival) return;
  if (isInherited && winner.producer.kind === "generator") {
    if (!isSettings) return;
    const message = `${lead}: that pool has a kubelet config of its own, ${nameOf(winner.value)}, which wins over what it inherits.`;
    findings.warning(
      "change-no-effect",
      cause.at(...POOL_SELECTOR),
      message,
      `If it is meant for that pool too, give ${pool} a KubeletConfig with the same settings.`,
    );
  } else if (rival && !isSettings) {
    const message = `${lead}: the file comes from ${rival}, and the controller does not write it again until that changes.`;
    findings.warning(
      "change-no-effect",
      cause.at("spec"),
      message,
      `Change something in the spec of ${rival}, after this.`,
    );
  } else {
    const winning = rival ? `${rival} is newer, and wins` : `the MachineConfig ${nameOf(winner.value)} wins`;
    const settings = component.producer.detail?.startsWith("KubeletConfig") ? ["spec", "kubeletConfig"] : ["spec"];
    findings.warning(
      "change-no-effect",
      cause.at(...settings),
      `${lead}: ${winning} the whole file.`,
      `Make the change in ${rival ?? nameOf(winner.value)}.`,
    );
  }
}

function reportLostFiles({ controllers, pools, findings }: Aftermath): void {
  const {
    writes,
    facts: { release },
  } = controllers;
  for (const [name, write] of writes) {
    const { component, previous, cause } = write;
    if (component.producer.kind === "template") continue;
    const files = ignitionOf(component, release)?.storage?.files ?? [];
    for (const { path, contents } of files.filter(
      ({ path, contents }) => contents?.source !== sourceOf(previous, path, release),
    )) {
      for (const [poolName, pool] of pools) {
        const winner = pool.components.some(({ value }) => nameOf(value) === name)
          ? winnerOf(path, pool, release)
          : undefined;
        if (!winner || sourceOf(winner, path, release) === contents?.source) continue;
        // A file that is written at the same time or later has this change in it, if it ever would.
        const rewrite = writes.get(nameOf(winner.value));
        const isFresh = rewrite && (rewrite.cause === cause || !ownerOf(component));
        if (!isFresh && (ownerOf(component) || ownerOf(winner) || winner.producer.kind === "manifest"))
          reportLoss(write, path, poolName, winner, findings);
      }
    }
  }
}

/** Each KubeletConfig starts from the template, so a pool's new one undoes the settings of the last. */
function reportDisplaced({ controllers, replay, pools, findings }: Aftermath): void {
  const { release } = controllers.facts;
  for (const [name, pool] of pools) {
    const [old, fresh] = [replay.pools.get(name), pool].map((side) => side && winnerOf(KUBELET_CONF, side, release));
    const [loser, winner] = [old && ownerOf(old), fresh && ownerOf(fresh)];
    const cause = fresh && controllers.writes.get(nameOf(fresh.value))?.cause;
    const displaced = controllers.objects.all("KubeletConfig").find(({ value }) => kindAndName(value) === loser);
    if (!cause || !winner || !displaced || loser === winner) continue;
    const given = (cause.value as typeof displaced.value).spec?.kubeletConfig ?? {};
    const lost = Object.keys(displaced.value.spec?.kubeletConfig ?? {}).filter(
      (key) => !Object.hasOwn(given as object, key) && key !== "systemReserved",
    );
    if (lost.length === 0) continue;
    const message = `${winner} replaces ${loser} in the pool ${name}, and is not merged with it. The pool loses ${lost.join(", ")}.`;
    findings.warning(
      "settings-displaced",
      cause.at("spec", "kubeletConfig"),
      message,
      `Edit ${loser} instead, or repeat its settings here.`,
    );
  }
}

export function reportEffects(aftermath: Aftermath): void {
  for (const report of [reportFailedSettings, reportFailedSyncs, reportDegraded, reportLostFiles, reportDisplaced])
    report(aftermath);
}
