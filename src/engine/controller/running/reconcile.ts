// The changes that a running node cannot take, and that the renderer therefore refuses (isConfigReconcilable).
import { isDeepStrictEqual } from "node:util";
import { listAt, type Path, valueAt } from "../../../formats/go/value";
import type { IgnitionConfig, User } from "../../../formats/ignition/types";
import type { Diagnostic } from "../../../model/diagnostics/findings";
import { type Component, FORCE_FILE, LIVE_USER_FIELDS, type MachineConfig } from "../../../model/machine-config";
import type { Manifest } from "../../../model/manifests";
import { nameOf } from "../../../model/object";
import type { Release } from "../../../releases/release";
import { ignitionOf, locateInIgnition } from "../pools/ignition-of";
import type { RenderedPool } from "../pools/rendered-pool";
import type { ClusterFacts } from "./cluster";
import type { ClusterObjects } from "./objects";

/** Why a running node cannot take these users in place of others. */
export function usersObstacle(users: readonly User[] = []): string | undefined {
  if (users.some(({ name }) => name !== "core")) return "a running node manages no user but core";
  const core = users.at(-1);
  if (!core) return undefined;
  if (!core.sshAuthorizedKeys && core.passwordHash === undefined) return "core needs an SSH key or a password hash";
  const field = Object.keys(core).find((key) => !LIVE_USER_FIELDS.includes(key));
  return field && `a running node changes only core's SSH keys and password hash, and ${field} is set`;
}

/** The files that block every update to this config, whether or not they changed, each with the reason. */
export function blockingFiles({ storage }: IgnitionConfig): Map<string, string> {
  const blocking = new Map<string, string>();
  for (const { path, append } of storage?.files ?? []) {
    if (append) blocking.set(path, "a running node cannot append to a file");
    else if (path === FORCE_FILE) blocking.set(path, "this file is the daemon's own");
  }
  return blocking;
}

/** The sections that only a first boot applies, each with its name in MachineConfiguration's overrides. */
const FIXED_SECTIONS: readonly (readonly [path: Path, override?: string])[] = [
  [["passwd", "groups"]],
  [["kernelArguments"]],
  [["storage", "disks"], "Disks"],
  [["storage", "filesystems"], "FileSystems"],
  [["storage", "raid"], "Raid"],
  [["storage", "directories"]],
  [["storage", "links"]],
];

function asComponent(value: MachineConfig, at: Component["at"]): Component {
  return { value, at, producer: { kind: "generator" } };
}

/** Each reason stands at the last MachineConfig that brings something new to its section. */
export function obstacles(
  current: Manifest<MachineConfig>,
  { pool, components, config }: RenderedPool,
  { release, gates }: ClusterFacts,
  objects: ClusterObjects,
): Diagnostic[] {
  if (nameOf(config) === nameOf(current.value)) return [];
  const [before, after] = [current.value, config].map((value) => ignitionOf(asComponent(value, current.at), release));
  if (!before || !after) return [];
  const overrides = gates.states.get("IrreconcilableMachineConfig")
    ? listAt(objects.get("MachineConfiguration")?.value, "spec", "irreconcilableValidationOverrides", "storage")
    : [];
  const problem = (
    message: string,
    location = pool.at(),
    fix = "Take the change back. Only a new install, or a new pool with new nodes, can have it.",
  ): Diagnostic => ({ severity: "error", code: "pool-degraded", message, location, fix });
  const differs = (path: Path): boolean => !isDeepStrictEqual(valueAt(before, ...path), valueAt(after, ...path));
  const blame = (path: Path): Diagnostic["location"] => blameFor(path, before, components, release);

  const sections = FIXED_SECTIONS.filter(([path, override = ""]) => differs(path) && !overrides.includes(override))
    .filter(([path]) => path[1] !== "links" || after.storage?.links)
    .map(([path]) => problem(`Ignition's ${path.join(".")} can be set only when a node first boots.`, blame(path)));
  const users = differs(["passwd", "users"]) ? usersObstacle(after.passwd?.users) : undefined;
  const files = [...blockingFiles(after)].map(([path, reason]) => {
    const writer = components.findLast((component) =>
      blockingFiles(ignitionOf(component, release) ?? before).has(path),
    );
    return problem(
      `${JSON.stringify(path)} cannot be written: ${reason}.`,
      writer?.at("spec", "config", "storage", "files"),
      "Give the whole file in contents, under a path of your own.",
    );
  });
  const fipsSetter = components.findLast(({ value }) => value.spec?.fips);
  return [
    ...sections,
    ...(users
      ? [
          problem(
            `The users cannot change: ${users}.`,
            blame(["passwd", "users"]),
            "Set only the SSH keys and the password hash of core.",
          ),
        ]
      : []),
    ...files,
    ...(!current.value.spec?.fips === !config.spec?.fips
      ? []
      : [problem("FIPS mode can be set only by an install.", fipsSetter?.at("spec", "fips"), "Take the change back.")]),
  ];
}

function blameFor(
  path: Path,
  before: IgnitionConfig,
  components: readonly Component[],
  release: Release,
): Diagnostic["location"] {
  const entriesOf = (config: IgnitionConfig | undefined): unknown[] => [valueAt(config, ...path) ?? []].flat();
  const old = entriesOf(before);
  const bringer = components.findLast((component) =>
    entriesOf(ignitionOf(component, release)).some((entry) => !old.some((known) => isDeepStrictEqual(known, entry))),
  );
  return bringer && locateInIgnition(bringer, release, ...path);
}
