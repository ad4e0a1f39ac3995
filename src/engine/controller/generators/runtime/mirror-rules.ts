// The three kinds of mirror set, checked and merged by source.
import type { Findings } from "../../../../model/diagnostics/findings";
import type { Sourced } from "../../../../model/diagnostics/location";
import { compareStrings } from "../../../../formats/go/strings";
import { isRegistryHost, isRegistryLocation } from "../../../../model/image-reference";
import { type Manifest, ofKind } from "../../../../model/manifests";
import type { SourceMirrors } from "../../../../model/node-settings";
import { isWildcard, partOf, quoted, type Scope, scopesAt } from "./scopes";

type MirrorRule = Sourced<SourceMirrors>;

/** All that the rules of one kind of pull say about one source. */
export interface MirroredSource {
  readonly source: Scope;
  readonly mirrors: readonly string[];
  readonly pull: "digest-only" | "tag-only";
  readonly neverContact: boolean;
}

export interface Mirroring {
  /** Those for digests, then those for tags, each in name order. */
  readonly sources: readonly MirroredSource[];
  /** The first mirror set. Even an empty one makes the operator write registries.conf. */
  readonly firstSet: Manifest | undefined;
}

const NEVER_CONTACT = "NeverContactSource";
export const LOCATION_FIX =
  "Write host[:port][/path], with the path in lower case and no scheme, tag, digest or final slash.";

export function readMirroring(manifests: readonly Manifest[], findings: Findings): Mirroring {
  const digestSets = ofKind(manifests, "ImageDigestMirrorSet");
  const legacySets = ofKind(manifests, "ImageContentSourcePolicy");
  const tagSets = ofKind(manifests, "ImageTagMirrorSet");
  const digestRules = [
    ...digestSets.flatMap((set) => rulesOf(set, "imageDigestMirrors", set.value.spec?.imageDigestMirrors)),
    ...legacySets.flatMap((set) => rulesOf(set, "repositoryDigestMirrors", set.value.spec?.repositoryDigestMirrors)),
  ];
  const tagRules = tagSets.flatMap((set) => rulesOf(set, "imageTagMirrors", set.value.spec?.imageTagMirrors));
  const rules = [...digestRules, ...tagRules];
  for (const rule of rules) checkRule(rule, findings);
  checkPoliciesAgree(rules, findings);
  return {
    sources: [...mergeBySource(digestRules, "digest-only"), ...mergeBySource(tagRules, "tag-only")],
    firstSet: digestSets[0] ?? legacySets[0] ?? tagSets[0],
  };
}

function rulesOf(set: Manifest, key: string, rules: readonly SourceMirrors[] = []): MirrorRule[] {
  return rules.map((rule, index) => partOf(set, ["spec", key, index], rule));
}

function sourceOf(rule: MirrorRule): Scope {
  return partOf(rule, ["source"], rule.value.source ?? "");
}

/** Unlike a mirror, a source may be a wildcard. */
export function isMirrorSource(text: string): boolean {
  return isWildcard(text) ? isRegistryHost(text.slice(2)) && !text.includes(":") : isRegistryLocation(text);
}

function checkRule(rule: MirrorRule, findings: Findings): void {
  const source = sourceOf(rule);
  if (!isMirrorSource(source.value))
    findings.error("mirror-invalid", source.at(), `${quoted(source)} is not a valid source.`, LOCATION_FIX);
  for (const mirror of scopesAt(rule, ["mirrors"], rule.value.mirrors)) {
    if (!isRegistryLocation(mirror.value)) {
      findings.error("mirror-invalid", mirror.at(), `${quoted(mirror)} is not a valid mirror.`, LOCATION_FIX);
    } else if (mirror.value === source.value && rule.value.mirrorSourcePolicy === NEVER_CONTACT) {
      const message = `${quoted(source)} must never be contacted, yet it is one of its own mirrors.`;
      findings.error("mirror-policy-conflict", mirror.at(), message, "Remove this mirror, or the mirrorSourcePolicy.");
    }
  }
}

function checkPoliciesAgree(rules: readonly MirrorRule[], findings: Findings): void {
  const policyOf = ({ value }: MirrorRule): string => value.mirrorSourcePolicy || "AllowContactingSource";
  const firstRules = new Map<string | undefined, MirrorRule>();
  for (const rule of rules) {
    const first = firstRules.get(rule.value.source);
    if (!first) firstRules.set(rule.value.source, rule);
    if (!first || policyOf(first) === policyOf(rule)) continue;
    findings.error(
      "mirror-policy-conflict",
      rule.at("mirrorSourcePolicy"),
      `${quoted(sourceOf(rule))} is ${policyOf(rule)} here and ${policyOf(first)} in ${first.at().name}.`,
      "Give a source the same mirrorSourcePolicy in every mirror set. Without one, it is AllowContactingSource.",
    );
  }
}

function mergeBySource(rules: readonly MirrorRule[], pull: MirroredSource["pull"]): MirroredSource[] {
  const groups = new Map<string, { first: MirrorRule; lists: (readonly string[])[] }>();
  for (const rule of rules) {
    const { source = "", mirrors = [] } = rule.value;
    // A rule with no mirror but the source itself is dropped whole, its policy included (addMirrorSet).
    if (mirrors.every((mirror) => mirror === source)) continue;
    const group = groups.get(source) ?? { first: rule, lists: [] };
    group.lists.push(mirrors);
    groups.set(source, group);
  }
  return [...groups]
    .sort(([a], [b]) => compareStrings(a, b))
    .map(([source, { first, lists }]) => ({
      source: sourceOf(first),
      mirrors: mergeMirrors(source, lists),
      pull,
      neverContact: first.value.mirrorSourcePolicy === NEVER_CONTACT,
    }));
}

/**
 * Merges lists of a source's mirrors into one that keeps the order of each, as far as they agree. The source comes last
 * in a list that does not name it, and is left out if it ends up last, where it is tried anyway.
 */
export function mergeMirrors(source: string, lists: readonly (readonly string[])[]): string[] {
  const order = topologicalOrder(lists.map((list) => (list.includes(source) ? list : [...list, source])));
  return order.at(-1) === source ? order.slice(0, -1) : order;
}

/** Breadth first, with ties in name order. As in runtime-utils' topoGraph, a cycle yields to the first unplaced name. */
function topologicalOrder(chains: readonly (readonly string[])[]): string[] {
  const names = [...new Set(chains.flat())].sort(compareStrings);
  const followers = new Map(names.map((name) => [name, new Set<string>()]));
  const waitingFor = new Map(names.map((name) => [name, new Set<string>()]));
  for (const chain of chains) {
    chain.reduce((earlier, later) => {
      followers.get(earlier)?.add(later);
      waitingFor.get(later)?.add(earlier);
      return later;
    });
  }
  const isFree = (name: string): boolean => waitingFor.get(name)?.size === 0;

  // A set's loop also visits what is added during it, so this is both the queue and the result.
  const order = new Set(names.filter(isFree));
  const queue = order.values();
  const fallbacks = names.values();
  for (let placed = 0; placed < names.length; placed++) {
    while (order.size === placed) order.add(fallbacks.next().value as string);
    const name = queue.next().value as string;
    for (const follower of [...(followers.get(name) ?? [])].sort(compareStrings)) {
      waitingFor.get(follower)?.delete(name);
      if (isFree(follower)) order.add(follower);
    }
  }
  return [...order];
}
