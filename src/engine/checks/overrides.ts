// A later MachineConfig overriding an earlier one is the design. These are the cases where the order is a surprise.
import type { Diagnostic } from "../../model/diagnostics/findings";
import type { Location } from "../../model/diagnostics/location";
import type { Component } from "../../model/machine-config";
import { mention, nameOf } from "../../model/object";
import { ignitionOf, locateInIgnition } from "../controller/pools/ignition-of";
import { imageSetter } from "../controller/pools/merge";
import { hasWorkerRole } from "../controller/pools/select";
import type { Release } from "../../releases/release";
import { type CheckContext, type ContestedFiles, differsFrom, hasSource, isUsers, type Selection } from "./context";

interface Surprise extends Pick<Diagnostic, "severity" | "fix"> {
  readonly reason: string;
}

/** One MachineConfig's text for something that only one can have. */
interface GivenText {
  readonly config: Component;
  readonly text: string;
  readonly at: () => Location;
}

/** The generators that a manifest drives, by the end of their MachineConfigs' names. */
const DRIVEN_BY = [
  ["-generated-kubelet", "a KubeletConfig"],
  ["-generated-containerruntime", "a ContainerRuntimeConfig"],
  ["-generated-registries", "the Image config and mirror sets"],
] as const;

export function checkOverrides(selection: Selection, files: ContestedFiles, context: CheckContext): void {
  const { release, canUnpack, findings } = context;
  const report = (subject: string, loser: Component, winner: Component, at: () => Location): void => {
    const surprise = surpriseOf(loser, winner, selection.name);
    if (!surprise) return;
    const { severity, reason, fix } = surprise;
    const message = `${subject} in ${mention(loser.value)} loses to ${mention(winner.value)}: ${reason}.`;
    findings.add({ severity, code: "override-loses", location: at(), message, fix });
  };

  for (const versions of files) {
    const winner = versions.findLast(hasSource);
    if (!winner) continue;
    const differs = differsFrom(winner, canUnpack);
    for (const given of versions) {
      if (!isUsers(given.config) || !hasSource(given) || !differs(given)) continue;
      report(JSON.stringify(given.file.path), given.config, winner.config, () => given.at("path"));
    }
  }
  for (const [subject, texts] of givenTexts(selection.components, release)) {
    const winner = texts.at(-1);
    for (const { config, text, at } of texts) {
      if (winner && isUsers(config) && text !== winner.text) report(subject, config, winner.config, at);
    }
  }
}

/** Units, their drop-ins and the OS image, each with its texts in merge order. */
function givenTexts(configs: readonly Component[], release: Release): Map<string, GivenText[]> {
  const texts = new Map<string, GivenText[]>();
  for (const config of configs) {
    const add = (subject: string, text: string | undefined, at: () => Location): void => {
      if (!text) return;
      if (!texts.has(subject)) texts.set(subject, []);
      texts.get(subject)?.push({ config, text, at });
    };
    // Where the templates' own image counts, it wins over yours under an early name.
    if (imageSetter([config], "osImageURL", release)) {
      add("osImageURL", config.value.spec?.osImageURL, () => config.at("spec", "osImageURL"));
    }
    ignitionOf(config, release)?.systemd?.units?.forEach(({ name, contents, dropins = [] }, unit) => {
      const at = (...path: (string | number)[]): Location =>
        locateInIgnition(config, release, "systemd", "units", unit, ...path, "name");
      add(JSON.stringify(name), contents, at);
      dropins.forEach((dropin, index) =>
        add(JSON.stringify(`${name}.d/${dropin.name}`), dropin.contents, () => at("dropins", index)),
      );
    });
  }
  return texts;
}

function numberOf(config: Component): number | undefined {
  const digits = /^\d+/.exec(nameOf(config.value))?.[0];
  return digits === undefined ? undefined : Number(digits);
}

function surpriseOf(loser: Component, winner: Component, pool: string): Surprise | undefined {
  const [loserName, winnerName] = [nameOf(loser.value), nameOf(winner.value)];
  const [losing, winning] = [numberOf(loser), numberOf(winner)];
  const rename = `If it should win, give it a name that sorts after ${mention(winner.value)}.`;
  const goesByRole = hasWorkerRole(loser.value) && !hasWorkerRole(winner.value);
  const byRole = `in the pool ${pool}, the worker role is merged first, whatever the names`;

  if (!isUsers(winner)) {
    const source = DRIVEN_BY.find(([ending]) => winnerName.endsWith(ending))?.[1];
    const own = goesByRole ? `Give the pool ${pool} a MachineConfig of its own role.` : rename;
    const fix = source ? `Make the change through ${source}, which the operator merges for you.` : own;
    return { severity: "warning", reason: goesByRole ? byRole : "the operator's own is merged later", fix };
  }
  if (goesByRole) {
    if (losing === undefined || winning === undefined || losing <= winning) return undefined;
    return { severity: "note", reason: byRole, fix: `If that is meant, number ${winnerName} at least as high.` };
  }
  // A name that extends another, or that has "zz" in it, was chosen to come last.
  if (winnerName.startsWith(loserName) || /(^|-)zz/.test(winnerName) || losing === undefined) return undefined;
  if (winning === undefined) return { severity: "warning", reason: "letters sort after digits", fix: rename };
  if (losing > winning) return { severity: "warning", reason: "names are sorted as text, not by number", fix: rename };
  if (losing < winning) return undefined;
  return { severity: "note", reason: "their numbers are equal, so the alphabet decides", fix: "Number them apart." };
}
