// Octal modes typed without their zero. Those that come out above 0777 in a file are the parser's to report.
import type { Component } from "../../model/machine-config";
import type { Manifest } from "../../model/manifests";
import { parsedIgnitionOf } from "../controller/pools/ignition-of";
import type { LintContext } from "./context";

/** The digits of the usual modes. Read as decimal, none of them is a mode that anyone wants. */
const USUAL_MODES = new Set([
  400, 440, 444, 500, 550, 555, 600, 640, 644, 660, 664, 666, 700, 710, 711, 744, 750, 755, 770, 775, 777, 1777, 2750,
  2755, 2770, 2775,
]);

export function checkModes(config: Component & Pick<Manifest, "scalarText">, { release, findings }: LintContext): void {
  const parsed = parsedIgnitionOf(config, release);
  for (const list of ["directories", "files"] as const) {
    parsed?.config?.storage?.[list]?.forEach(({ mode = 0, path }, index) => {
      if (!USUAL_MODES.has(mode)) return;
      const place = ["spec", "config", ...parsed.sourcePath(["storage", list, index, "mode"])];
      if (config.scalarText?.(place) !== String(mode)) return;
      findings.warning(
        "file-mode",
        config.at(...place),
        `The mode of ${JSON.stringify(path)} is read as decimal ${mode}, which is 0${mode.toString(8)} in octal.`,
        `Write 0${mode}, with a leading zero, or ${parseInt(String(mode), 8)} in decimal.`,
      );
    });
  }
}
