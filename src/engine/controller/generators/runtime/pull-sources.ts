// Where containers/image would pull an image from, given the entries of a registries.conf. The operator asks it twice:
// before it blocks the release's registry, and to list the mirrors that hold signatures.
import { refuse } from "../../../../model/diagnostics/findings";
import type { Sourced } from "../../../../model/diagnostics/location";
import { compareStrings } from "../../../../formats/go/strings";
import { parseFullReference } from "../../../../model/image-reference";
import type { Registry } from "./registries-conf";
import { isWildcard } from "./scopes";

/** An entry as it is held once loaded: with a prefix, and without final slashes. */
export type LoadedRegistry = Sourced<Registry & { readonly prefix: string; readonly location: string }>;

interface PullSource {
  readonly repository: string;
  /** False for a wildcard entry itself, which leaves the image where it is. */
  readonly hasLocation: boolean;
}

function refuseEntry({ value, at }: LoadedRegistry, cause: string, fix: string): never {
  const message = `The entry ${JSON.stringify(value.prefix)} of registries.conf ${cause}.`;
  return refuse("registry-scope-invalid", at(), message, fix);
}

/** Longest prefix first. Refuses the entries that make containers/image refuse the whole file. */
export function loadRegistries(entries: readonly Sourced<Registry>[]): LoadedRegistry[] {
  const trim = (text = ""): string => text.replace(/\/+$/, "");
  const loaded = entries.map(({ value, at }) => ({
    value: { ...value, location: trim(value.location), prefix: trim(value.prefix || value.location) },
    at,
  }));
  const seen = new Map<string, Registry>();
  for (const entry of loaded) {
    const { prefix, location, insecure, blocked } = entry.value;
    const isMalformed = isWildcard(prefix) ? /[/@:]/.test(prefix) : location === "" || /^https?:\/\//.test(location);
    if (isMalformed) refuseEntry(entry, "is not a registry", "Write host[:port][/path] or *.domain, with no scheme.");
    const twin = seen.get(location || prefix) ?? entry.value;
    if (!twin.insecure !== !insecure || !twin.blocked !== !blocked) {
      refuseEntry(entry, "appears twice, with different settings", "Spell it one way, without a final slash.");
    }
    seen.set(location || prefix, twin);
  }
  return loaded.sort(
    ({ value: a }, { value: b }) => b.prefix.length - a.prefix.length || compareStrings(a.prefix, b.prefix),
  );
}

/** What is left of a reference after a prefix that matches it. */
function remainder(reference: string, prefix: string): string | undefined {
  const literal = isWildcard(prefix) ? prefix.slice(1) : prefix;
  const start = reference.indexOf(literal);
  const isPlaced = isWildcard(prefix) ? start >= 0 && !reference.slice(0, start).includes("/") : start === 0;
  const rest = reference.slice(start + literal.length);
  return isPlaced && /^($|[:/@])/.test(rest) ? rest : undefined;
}

export function findRegistry(registries: readonly LoadedRegistry[], reference: string): LoadedRegistry | undefined {
  return registries.find(({ value }) => remainder(reference, value.prefix) !== undefined);
}

/** The mirrors that serve this kind of reference, then the registry itself. */
export function pullSources(registry: LoadedRegistry, reference: string): PullSource[] {
  const { prefix, mirror: mirrors = [] } = registry.value;
  const hasDigest = reference.includes("@");
  const usable = mirrors.filter((mirror) =>
    registry.value["mirror-by-digest-only"]
      ? hasDigest
      : mirror["pull-from-mirror"] !== (hasDigest ? "tag-only" : "digest-only"),
  );
  const rest = remainder(reference, prefix);
  return [...usable, registry.value].map(({ location }) => {
    const target = location ? location + rest : reference;
    const parsed = rest === undefined ? undefined : parseFullReference(target);
    if (parsed) return { repository: parsed.name, hasLocation: !!location };
    return refuseEntry(
      registry,
      `leads to ${JSON.stringify(location || prefix)}, under which images have no complete name`,
      "Mirror a repository to host/path, not to a bare host. A host needs a dot or a port, and docker.io a namespace.",
    );
  });
}
