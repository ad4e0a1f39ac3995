import type { Document } from "../document";
import { documentOf } from "../tree";
import { readGeneralYaml } from "./read-general";

/** The documents of a text, with the values that sigs.k8s.io/yaml gives them. Throws a SyntaxProblem. */
export function parseYaml(text: string): Document[] {
  return readGeneralYaml(text).map((root) => documentOf(root));
}
