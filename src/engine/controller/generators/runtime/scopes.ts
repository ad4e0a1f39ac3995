// A scope is a registry, a namespace or repository in one, or a wildcard such as *.example.com.
import type { Sourced } from "../../../../model/diagnostics/location";
import type { Path } from "../../../../formats/go/value";

export type Scope = Sourced<string>;

/** The part of a manifest at `path`, still knowing where it was written. */
export function partOf<T>(whole: Sourced<unknown>, path: Path, value: T): Sourced<T> {
  return { value, at: (...rest) => whole.at(...path, ...rest) };
}

export function scopesAt(whole: Sourced<unknown>, path: Path, list: readonly string[] = []): Scope[] {
  return list.map((scope, index) => partOf(whole, [...path, index], scope));
}

export function isWildcard(scope: string): boolean {
  return scope.startsWith("*.");
}

/** Whether `outer` is `inner` or holds it (runtime-utils' ScopeIsNestedInsideScope). */
export function covers(outer: string, inner: string): boolean {
  if (inner.startsWith(outer) && (inner.length === outer.length || inner[outer.length] === "/")) return true;
  if (!isWildcard(outer)) return false;
  // Only a port may follow the host's colon, so a wildcard does not cover a reference that has a tag and no port.
  const [host = ""] = inner.split(inner.includes(":") ? ":" : "/");
  return !host.includes("/") && host.endsWith(outer.slice(1));
}

export function findCover(outers: readonly Scope[], inner: string): Scope | undefined {
  return outers.find(({ value }) => covers(value, inner));
}

export function quoted({ value }: Scope): string {
  return JSON.stringify(value);
}
