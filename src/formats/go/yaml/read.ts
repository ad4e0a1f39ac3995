import { type Document, documentOf, type ReadOptions, SyntaxProblem } from "../document";
import { readGeneralYaml } from "./read-general";
import { readOrdinaryYaml } from "./read-ordinary";

// eslint-disable-next-line no-control-regex -- these are what go-yaml refuses anywhere in a file
const CONTROL_CHARACTER = /[\0-\b\v\f\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]/;
/** The first half of a CRLF, and a byte-order mark: at the start, or after a marker, where files were joined. */
const IGNORED = /\r(?=\n)|\ufeff(?<=^.|(?:^|\n)---\r?\n.)/g;

/** The documents of a text, with the values that sigs.k8s.io/yaml gives them. Throws a SyntaxProblem. */
export function parseYaml(original: string, options?: ReadOptions): Document[] {
  const control = original.search(CONTROL_CHARACTER);
  if (control >= 0) throw new SyntaxProblem("the text holds a control character, which YAML does not allow", control);
  const text = original.replace(IGNORED, "").replace(/[\r\x85]/g, "\n");
  const originalOffset = text.length === original.length ? undefined : offsetRestorer(original);
  try {
    const ordinary = readOrdinaryYaml(text, options);
    const roots = typeof ordinary === "number" ? readGeneralYaml(text, ordinary) : ordinary;
    return roots.map((root) => documentOf(root, originalOffset));
  } catch (problem) {
    if (!(problem instanceof SyntaxProblem) || !originalOffset) throw problem;
    throw new SyntaxProblem(problem.message, originalOffset(problem.offset), problem.kind);
  }
}

/** Turns an offset in the text without its ignored characters into one in the original. */
function offsetRestorer(original: string): (offset: number) => number {
  const gaps = Array.from(original.matchAll(IGNORED), ({ index }, earlier) => index - earlier);
  return (offset) => {
    let [low, high] = [0, gaps.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((gaps[middle] ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return offset + low;
  };
}
