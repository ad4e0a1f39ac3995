// The services that a node disruption policy reloads or restarts. If systemctl fails, the daemon's
// performPostConfigChangeNodeDisruptionAction does, and the node degrades.
import { listAt, type Path, textAt, valueAt } from "../../../formats/go/value";
import { isTrue } from "../../../formats/systemd/unit-file";
import { nearest } from "../../../model/diagnostics/wording";
import { nameOf } from "../../../model/object";
import { mayBeShipped } from "../../../releases/node-programs";
import { WITHOUT_RELOAD, WITHOUT_RESTART } from "../../../releases/os-files";
import { words } from "../files/reader";
import type { Complaint, NodeView, Problem } from "../node";
import { knownUnits, lastOf, type LoadedUnit, loaderOf } from "../units/load";
import { hasOwnImage } from "./os";

const isAmong = (services: string, { name }: LoadedUnit): boolean =>
  words(services).some((service) => name === `${service}.service`);

/** systemd's unit_can_reload and service_can_reload. */
function cannotReload(unit: LoadedUnit): boolean {
  if (unit.type !== "service") return unit.type !== "mount";
  if (lastOf(unit, "ExecReload") || lastOf(unit, "Type")?.value === "notify-reload" || unit.isBroken) return false;
  return unit.contents !== undefined || isAmong(WITHOUT_RELOAD, unit);
}

/** systemd's bus_unit_queue_job. */
function cannotRestart(unit: LoadedUnit): boolean {
  const stated = ["RefuseManualStop", "RefuseManualStart"].flatMap((key) => lastOf(unit, key)?.value ?? []);
  if (stated.length === 0) return !unit.contents && isAmong(WITHOUT_RESTART, unit);
  return stated.some(isTrue);
}

/** The policy is for all pools, so a unit of any pool will do. Whether a service is elsewhere cannot be known. */
function misspelt(name: string, node: NodeView): string | undefined {
  const written = node.rendered.flatMap(({ config }) => [
    ...listAt(config.spec?.config, "systemd", "units").map((unit) => textAt(unit, "name") ?? ""),
    ...listAt(config.spec?.config, "storage", "files").map((file) => textAt(file, "path")?.split("/").pop() ?? ""),
  ]);
  const known = [...knownUnits().keys(), ...written.filter((other) => other.endsWith(".service"))];
  if (known.includes(name) || name.includes("@") || hasOwnImage(node)) return undefined;
  const stems = known.filter((other) => other.endsWith(".service")).map((other) => other.slice(0, -".service".length));
  const stem = name.replace(/\.service$/, "");
  if (mayBeShipped(name)) return stems.includes(`${stem}d`) ? `${stem}d.service` : undefined;
  const meant = nearest(stem, stems);
  return meant && `${meant}.service`;
}

function faultOf(verb: string, name: string, node: NodeView): Complaint | undefined {
  const unit = loaderOf(node)(name);
  if (unit.entry?.value.mask) return ["it is masked", "Remove the action, or the mask."];
  if (verb === "reload" && cannotReload(unit)) return ["it has no ExecReload=", "Use the action Restart."];
  if (verb === "restart" && cannotRestart(unit)) return ["it refuses that", "Use the action Reboot."];
  const meant = misspelt(name, node);
  return meant ? ["no such service is known", `Did you mean ${meant}?`, "note"] : undefined;
}

export function* checkDisruptionPolicy(node: NodeView): Iterable<Problem> {
  const manifest = node.manifests.findLast(
    ({ value }) => value.kind === "MachineConfiguration" && nameOf(value) === "cluster",
  );
  if (!manifest) return;
  const root = ["spec", "nodeDisruptionPolicy"];
  const itemsOf = (...path: Path): Path[] => listAt(manifest.value, ...path).map((_, index) => [...path, index]);
  const rules = [...itemsOf(...root, "files"), ...itemsOf(...root, "units"), [...root, "sshkey"]];
  for (const action of rules.flatMap((rule) => itemsOf(...rule, "actions"))) {
    const verb = textAt(manifest.value, ...action, "type")?.toLowerCase() ?? "";
    const name = valueAt(manifest.value, ...action, verb, "serviceName");
    // Without its suffix, the API server refuses the name.
    const fault = typeof name === "string" && name.includes(".") ? faultOf(verb, name, node) : undefined;
    if (!fault) continue;
    const [cause, fix, severity = "warning"] = fault;
    const message = `A node degrades when this policy has it ${verb} ${JSON.stringify(name)}: ${cause}.`;
    yield {
      severity,
      code: "policy-action-fails",
      location: manifest.at(...action, verb, "serviceName"),
      message,
      fix,
    };
  }
}
