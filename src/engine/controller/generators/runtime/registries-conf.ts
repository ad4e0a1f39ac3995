// The entries of /etc/containers/registries.conf.
import { refuse } from "../../../../model/diagnostics/findings";
import type { Sourced } from "../../../../model/diagnostics/location";
import { bool, field, map, optional, slice, string, struct, type StructType } from "../../../../formats/go/types";
import type { Release } from "../../../../releases/release";
import type { MirroredSource } from "./mirror-rules";
import { covers, findCover, isWildcard, quoted, type Scope } from "./scopes";

type Endpoint = {
  readonly location?: string;
  readonly insecure?: boolean;
  readonly "pull-from-mirror"?: string;
};

export type Registry = Endpoint & {
  readonly prefix?: string;
  readonly mirror?: readonly Endpoint[];
  readonly blocked?: boolean;
  readonly "mirror-by-digest-only"?: boolean;
};

export interface RegistryRules {
  readonly mirrored: readonly MirroredSource[];
  readonly insecure: readonly Scope[];
  readonly blocked: readonly Scope[];
}

/** containers/image's V2RegistriesConf. */
export function registriesConfType({ runtime }: Release): StructType {
  const endpoint = [optional("location", string), optional("insecure", bool), optional("pull-from-mirror", string)];
  const registry = struct(
    field("prefix", string),
    ...endpoint,
    optional("mirror", slice(struct(...endpoint))),
    optional("blocked", bool),
    optional("mirror-by-digest-only", bool),
  );
  return struct(
    field("registry", slice(registry)),
    field("unqualified-search-registries", slice(string)),
    field("credential-helpers", slice(string)),
    field("short-name-mode", string),
    ...(runtime.layerStoreAuthHelper ? [field("additional-layer-store-auth-helper", string)] : []),
    field("aliases", map(string)),
  );
}

export function scopeOf({ prefix, location }: Registry): string {
  return prefix || location || "";
}

/**
 * Adds an entry for each scope that the rules name. A runtime reads only the most specific entry for an image, so each
 * entry then takes on the flags and the mirrors of the scopes around it.
 */
export function applyRules(base: readonly Sourced<Registry>[], rules: RegistryRules): Sourced<Registry>[] {
  const entries = [...base];
  const places = new Map(base.map(({ value }, index) => [scopeOf(value), index] as const).reverse());
  const update = (scope: Scope, change: (registry: Registry) => Registry = (registry) => registry): void => {
    const place = places.get(scope.value) ?? entries.length;
    const fresh = isWildcard(scope.value) ? { prefix: scope.value } : { location: scope.value };
    entries[place] = { value: change(entries[place]?.value ?? fresh), at: entries[place]?.at ?? scope.at };
    places.set(scope.value, place);
  };
  for (const mirrored of rules.mirrored) update(mirrored.source, (registry) => withMirrors(registry, mirrored));
  for (const scope of [...rules.blocked, ...rules.insecure]) update(scope);

  const flagged = entries.map(({ value }) => withFlags(value, rules));
  const mirrorsOf = (source: Scope): readonly Endpoint[] => flagged[places.get(source.value) ?? -1]?.mirror ?? [];
  return entries.map(({ value, at }, index) => {
    const registry = flagged[index] ?? value;
    return { value: registry.mirror?.length ? registry : inheritMirrors(registry, rules, mirrorsOf), at };
  });
}

function withMirrors(registry: Registry, { mirrors, pull, neverContact }: MirroredSource): Registry {
  const added = mirrors.map((location) => ({ location, "pull-from-mirror": pull }));
  return { ...registry, mirror: [...(registry.mirror ?? []), ...added], blocked: registry.blocked || neverContact };
}

function withFlags(registry: Registry, { insecure, blocked }: RegistryRules): Registry {
  const isInsecure = (endpoint: Endpoint): boolean => endpoint.insecure || !!findCover(insecure, scopeOf(endpoint));
  return {
    ...registry,
    insecure: isInsecure(registry),
    blocked: registry.blocked || !!findCover(blocked, scopeOf(registry)),
    mirror: registry.mirror?.map((mirror) => ({ ...mirror, insecure: isInsecure(mirror) })),
  };
}

/** EditRegistriesConfig takes them from the first source that covers the entry, which need not be the nearest. */
function inheritMirrors(
  registry: Registry,
  { mirrored }: RegistryRules,
  mirrorsOf: (source: Scope) => readonly Endpoint[],
): Registry {
  const scope = scopeOf(registry);
  const source = mirrored.find(({ source }) => source.value !== scope && covers(source.value, scope))?.source;
  if (!source) return registry;
  if (isWildcard(source.value)) {
    refuse(
      "mirror-invalid",
      source.at(),
      `The mirrors of the wildcard ${quoted(source)} cannot be passed on to ${JSON.stringify(scope)}, which has an entry of its own.`,
      "Give that scope its own mirrors, or take it out of the insecure and blocked registries.",
    );
  }
  const rest = scope.slice(source.value.length);
  return { ...registry, mirror: mirrorsOf(source).map((mirror) => ({ ...mirror, location: scopeOf(mirror) + rest })) };
}
