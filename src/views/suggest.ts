import { nearest } from "../model/diagnostics/wording";

const MOST = 3;

/** The fix for a name that is not there: the known names that hold it, or else the nearest. */
export function suggestionFor(name: string, known: readonly string[]): string {
  const holding = [...new Set(known.filter((other) => other !== name && other.includes(name)))];
  holding.sort((a, b) => a.length - b.length);
  const meant = holding.length > 0 ? holding.slice(0, MOST) : [nearest(name, known) ?? []].flat();
  if (meant.length === 0) return "List the files and units with `mco-render show`.";
  return `Did you mean ${meant.map((other) => JSON.stringify(other)).join(" or ")}?`;
}
