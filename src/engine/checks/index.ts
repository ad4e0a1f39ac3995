// The rules for what upstream accepts and a node or the cluster later suffers from.
import { Findings } from "../../model/diagnostics/findings";
import { nameOf } from "../../model/object";
import { selectComponents } from "../controller/pools/select";
import { checkContents } from "./contents";
import { isUsers, type LintContext, type Selection } from "./context";
import { checkCustomPool } from "./custom-pool";
import { checkInheritance } from "./inheritance";
import { layersOf } from "./layers";
import { checkModes } from "./modes";
import { checkOverrides } from "./overrides";
import { checkName, checkReach } from "./reach";
import { checkSize, checkUnpackedSize } from "./size";
import { checkSupport } from "./support";
import { waivedIn } from "../../views/lint/waivers";

/** Adds the rules' findings, and takes back the warnings and notes that a manifest switches off. */
export function lintRender(render: Omit<LintContext, "canUnpack">): void {
  const { manifests, pools, components, rendered, release, findings } = render;
  const context = { ...render, canUnpack: checkUnpackedSize(components, release, findings) };
  const selections = pools.map((pool): Selection => {
    // The render has reported what is wrong with a selection.
    const selected = selectComponents(pool, components, new Findings()) ?? [];
    return { name: nameOf(pool.value), pool, components: selected };
  });

  for (const config of components.filter(isUsers)) {
    for (const check of [checkName, checkReach, checkModes, checkContents, checkSupport]) check(config, context);
  }
  for (const selection of selections) {
    const layers = layersOf(selection.components, release);
    checkInheritance(layers, context);
    checkOverrides(selection, layers, context);
    checkCustomPool(selection, layers, context);
  }
  for (const pool of rendered) checkSize(pool, context);

  const isWaived = waivedIn(manifests, findings);
  findings.drop((diagnostic) => diagnostic.severity !== "error" && isWaived(diagnostic));
}
