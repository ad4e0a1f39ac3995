// The rules for what upstream accepts and a node or the cluster later suffers from.
import { nameOf, selectorProblem } from "../../model/object";
import { secretMarksOf } from "../../model/secrets/marks";
import { componentsOf } from "../controller/pools/select";
import { checkContents, checkInheritance } from "./contents";
import { type CheckContext, contestedFiles, isUsers, type Selection } from "./context";
import { checkFiles } from "./files";
import { checkContainerfiles } from "./files/containerfile";
import { checkScripts } from "./files/scripts";
import { checkDisruptionPolicy } from "./daemon/disruption";
import { checkKernelArguments } from "./daemon/kernel-arguments";
import { checkPaths } from "./daemon/paths";
import { checkKubelet } from "./kubelet";
import { checkModes, checkName, checkReach, checkSupport } from "./machine-config";
import { type NodeRule, viewOf } from "./node";
import { checkOverrides } from "./overrides";
import { checkPool } from "./pools";
import { checkSecretAnnotations, withoutMarked } from "./secrets";
import { checkSize, checkUnpackedSize } from "./size";
import { checkOrdering } from "./units/ordering";
import { checkPrograms } from "./units/programs";
import { checkUnits } from "./units/rules";
import { waivedIn } from "./waivers";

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

/** Adds the rules' findings, and takes back the warnings and notes that a manifest switches off. */
export function lintRender(render: Omit<CheckContext, "canUnpack">): void {
  const { manifests, pools, components, rendered, release, findings } = render;
  const context = { ...render, canUnpack: checkUnpackedSize(components, release, findings) };
  const selections = pools.map((pool): Selection => {
    // The render has reported what is wrong with a selection.
    const selected = selectorProblem(pool.value.spec?.machineConfigSelector)
      ? []
      : componentsOf(pool.value, components);
    return { name: nameOf(pool.value), pool, components: selected };
  });

  for (const config of components.filter(isUsers)) {
    for (const check of [checkName, checkReach, checkModes, checkContents, checkSupport]) check(config, context);
  }
  for (const selection of selections) {
    const files = contestedFiles(selection.components, release);
    checkInheritance(files, context);
    checkOverrides(selection, files, context);
  }
  checkSecretAnnotations(context);
  const marks = secretMarksOf(components.map(({ value }) => value));
  for (const pool of rendered) {
    checkSize(pool, context);
    const node = viewOf(pool, context);
    for (const rule of NODE_RULES) {
      for (const problem of rule(node)) findings.add({ severity: "warning", ...withoutMarked(problem, marks) });
    }
  }

  const isWaived = waivedIn(manifests, findings);
  findings.drop((diagnostic) => diagnostic.severity !== "error" && isWaived(diagnostic));
}
