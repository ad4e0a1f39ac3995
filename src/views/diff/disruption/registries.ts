// Whether running pods can stay through a change of registries.conf, by upstream's isSafeContainerRegistryConfChanges.
import { parse, TomlError } from "smol-toml";
import { listAt, textAt, type Value, valueAt } from "../../../formats/go/value";

const FIXED_KEYS = ["prefix", "location", "blocked", "insecure"];

function registriesOf(conf: unknown): Map<string, Value> {
  const scopeOf = (registry: Value): string => textAt(registry, "prefix") || (textAt(registry, "location") ?? "");
  return new Map(listAt(conf, "registry").map((registry) => [scopeOf(registry), registry]));
}

/** Each mirror's location, with its `pull-from-mirror`. */
function mirrorsOf(registry: Value): Map<string, string> {
  const mirrors = listAt(registry, "mirror");
  return new Map(mirrors.map((entry) => [textAt(entry, "location") ?? "", textAt(entry, "pull-from-mirror") ?? ""]));
}

function isByDigest(registry: Value): boolean {
  return valueAt(registry, "mirror-by-digest-only") === true;
}

function newRegistryHazard(scope: string, registry: Value): string | undefined {
  const pulls = [...mirrorsOf(registry).values()];
  // With mirrors, allDigestOnlyMirror asks each of them and overlooks mirror-by-digest-only.
  const isSafe = pulls.length === 0 ? isByDigest(registry) : pulls.every((pull) => pull === "digest-only");
  return isSafe ? undefined : `the registry ${scope} is new, and has more than digest-only mirrors`;
}

function keptRegistryHazard(scope: string, before: Value, after: Value): string | undefined {
  const key = FIXED_KEYS.find((key) => (valueAt(before, key) || "") !== (valueAt(after, key) || ""));
  if (key) return `${key} changes for the registry ${scope}`;
  const [old, fresh] = [mirrorsOf(before), mirrorsOf(after)];
  const lost = [...old.keys()].find((location) => !fresh.has(location));
  if (lost !== undefined) return `the mirror ${lost} is removed`;
  const [widened] =
    [...fresh].find(([location, pull]) => {
      if (pull === "digest-only") return false;
      return old.has(location) ? old.get(location) !== pull : !isByDigest(after);
    }) ?? [];
  return widened === undefined ? undefined : `the mirror ${widened} now serves tags`;
}

function hazardBetween(before: unknown, after: unknown): string | undefined {
  const searched = (conf: unknown): readonly Value[] => listAt(conf, "unqualified-search-registries");
  if (searched(before).some((name, index) => name !== searched(after)[index])) {
    return "the search registries change, other than at their end";
  }
  const [old, fresh] = [registriesOf(before), registriesOf(after)];
  const removed = [...old.keys()].find((scope) => !fresh.has(scope));
  if (removed !== undefined) return `the registry ${removed} is removed`;
  const hazards = [...fresh].map(([scope, registry]) => {
    const kept = old.get(scope);
    return kept === undefined ? newRegistryHazard(scope, registry) : keptRegistryHazard(scope, kept, registry);
  });
  return hazards.find(Boolean);
}

/** Why the change needs a drain; undefined if it is safe. */
export function registriesHazard(before: string, after: string): string | undefined {
  try {
    return hazardBetween(parse(before), parse(after));
  } catch (error) {
    if (error instanceof TomlError) return "one side is not valid TOML, which stops the update";
    throw error;
  }
}
