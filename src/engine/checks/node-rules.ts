// Runs the node rules on each pool. The benchmark also builds the command without this module, to find their cost.
import type { Findings } from "../../model/diagnostics/findings";
import { secretMarksOf } from "../../model/secrets/marks";
import type { CheckContext } from "./context";
import { checkFiles } from "./files";
import { checkContainerfiles } from "./files/containerfile";
import { checkScripts } from "./files/scripts";
import { checkDisruptionPolicy } from "./daemon/disruption";
import { checkKernelArguments } from "./daemon/kernel-arguments";
import { checkPaths } from "./daemon/paths";
import { checkKubelet } from "./kubelet";
import { checkPool } from "./pools";
import { checkOrdering } from "./units/ordering";
import { checkPrograms } from "./units/programs";
import { checkUnits } from "./units/rules";
import { type Allowance, type NodeRule, viewOf } from "./node";
import { withoutMarked } from "./secrets";

/** What a node's own programs make of a pool's merged config. */
const NODE_RULES: readonly NodeRule[] = [
  checkKubelet,
  checkUnits,
  checkPrograms,
  checkOrdering,
  checkFiles,
  checkScripts,
  checkContainerfiles,
  checkPaths,
  checkKernelArguments,
  checkDisruptionPolicy,
  checkPool,
];

/** Far more than a cluster can store, unless it is compressed. */
const MOST_MIB = 8;
const MOST_LINES = 200_000;

/** A text counts once, however many pools have it. */
function allowanceOf(findings: Findings): Allowance {
  const verdicts = new Map<object, Map<string, boolean>>();
  let [characters, lines] = [MOST_MIB << 20, MOST_LINES];
  const take = (text: string): boolean => {
    const count = text.length > characters ? Infinity : text.split(/\r\n?|\n/, lines + 1).length;
    if (count > lines) return false;
    characters -= text.length;
    lines -= count;
    return true;
  };
  return ({ config, at }, path, text) => {
    const ofConfig = verdicts.get(config) ?? new Map<string, boolean>();
    const fits = ofConfig.get(path) ?? take(text);
    verdicts.set(config, ofConfig.set(path, fits));
    if (fits) return true;
    const message = `The contents of ${JSON.stringify(path)} were not checked: the checks read up to a limit of ${MOST_MIB} MiB and ${MOST_LINES} lines in all.`;
    findings.warning("limit-exceeded", at(), message, "Put files of that size into an OS image or a container.");
    return false;
  };
}

export function checkNodes(context: CheckContext): void {
  const { components, rendered, findings } = context;
  const marks = secretMarksOf(components.map(({ value }) => value));
  const mayRead = allowanceOf(findings);
  for (const pool of rendered) {
    const node = viewOf(pool, context, mayRead);
    for (const rule of NODE_RULES) {
      for (const problem of rule(node)) findings.add({ severity: "warning", ...withoutMarked(problem, marks) });
    }
  }
}
