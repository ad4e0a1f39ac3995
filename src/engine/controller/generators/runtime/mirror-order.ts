import { compareStrings } from "../../../../formats/go/strings";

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
