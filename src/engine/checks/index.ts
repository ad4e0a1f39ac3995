// The rules for what upstream accepts and a node or the cluster later suffers from.
import { nameOf, selectorProblem } from "../../model/object";
import { componentsOf } from "../controller/pools/select";
import { checkContents, checkInheritance } from "./contents";
import { type CheckContext, contestedFiles, isUsers, type Selection } from "./context";
import { checkModes, checkName, checkReach, checkSupport } from "./machine-config";
import { checkNodes } from "./node-rules";
import { checkOverrides } from "./overrides";
import { checkSecretAnnotations } from "./secrets";
import { checkSize, checkUnpackedSize } from "./size";
import { waivedIn } from "./waivers";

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
  for (const pool of rendered) checkSize(pool, context);
  checkNodes(context);

  const isWaived = waivedIn(manifests, findings);
  findings.drop((diagnostic) => diagnostic.severity !== "error" && isWaived(diagnostic));
}
