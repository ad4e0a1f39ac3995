// go-yaml sorts keys with a comparison that can go in a circle (a9 < a10 < a1x < a9), starting from a Go map's random order.
import type { Findings } from "../../../model/diagnostics/findings";
import type { Location } from "../../../model/diagnostics/location";
import { isMapping, type Value } from "../../../formats/go/value";
import { compareKeys } from "../../../formats/go/yaml/write";

/** Two keys of one mapping that have no fixed order. */
function unorderedKeys(value: Value | undefined): [string, string] | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  // Only digits make a circle.
  const keys = isMapping(value) ? Object.keys(value).filter((key) => /\p{Nd}/u.test(key)) : [];
  for (const [index, key] of keys.sort(compareKeys).entries()) {
    const earlier = keys.find((other, place) => place < index && compareKeys(other, key) > 0);
    if (earlier !== undefined) return [earlier, key];
  }
  return Object.values(value).map(unorderedKeys).find(Boolean);
}

/** `value` is what the operator writes, as YAML, to `path`. */
export function checkKeyOrder(value: Value, path: string, location: Location, findings: Findings): void {
  const keys = unorderedKeys(value)?.map((key) => JSON.stringify(key));
  if (!keys) return;
  const reason = `The operator writes ${keys.join(" and ")} to ${path} in random order, which changes the name.`;
  const fix = "Rename one of them, or add it after the install.";
  findings.warnAndApproximate("key-order-random", location, reason, fix);
}
