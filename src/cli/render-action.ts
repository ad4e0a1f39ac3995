import { Findings } from "../model/diagnostics/findings";
import { counted, printable } from "../model/diagnostics/wording";
import type { RenderOptions } from "../load/options";
import type { RenderReport } from "../model/report";
import { checkDestination } from "../host/write/safe-write";
import { writeTree } from "../host/write/write-tree";
import { openFileCache } from "../host/disk";
import { loadInputs } from "../load/inputs";
import { type Render, runStages } from "../engine/render";
import { type Channel, printDiagnostics, printJson, type Terminal, withoutInterruption } from "./terminal";

export interface RenderFlags extends RenderOptions {
  readonly configFile?: string;
  readonly destDir?: string;
  readonly snapshot?: string;
  readonly check?: boolean;
  readonly output: "text" | "json";
}

const NOT_ALL = "It lacks some of what can reach nodes, so render it again.\n";

function printSummary({ write, paint }: Channel, report: RenderReport, ending: string): void {
  const { release, platform, fidelity, fidelityReasons, pools } = report;
  const behaviour = release.version.startsWith(`${release.behaviour}.`) ? "" : ` (as ${release.behaviour})`;
  const nameWidth = Math.max(0, ...pools.map(({ renderedConfig }) => renderedConfig.length));
  const rows = [
    ["Release", `${printable(release.version) || "unknown"}${behaviour}`],
    ["Platform", printable(platform)],
    ["Fidelity", paint(fidelity === "release" ? "green" : "yellow", fidelity)],
    ...fidelityReasons.flatMap(({ reason, fix }) => [
      ["", printable(reason)],
      ...(fix ? [["", paint("dim", printable(fix))]] : []),
    ]),
    ...pools.map(({ renderedConfig, files, units, components }, index) => {
      const counts = `${counted(files, "file")}, ${counted(units, "unit")}, from ${counted(components.length, "config")}`;
      return [index === 0 ? "Pools" : "", `${paint("bold", printable(renderedConfig).padEnd(nameWidth))}  ${counts}`];
    }),
    ...pools
      .filter(({ renderedConfig, inCluster = renderedConfig }) => inCluster !== renderedConfig)
      .map(({ inCluster = "" }) => ["", `${printable(inCluster).padEnd(nameWidth)}  once the cluster runs`]),
    ["Wrote", ending],
  ];
  write(rows.map(([label = "", text]) => `${label.padEnd(10)}${text}\n`).join(""));
}

async function checkAgainst(flags: RenderFlags, render: Render, places: string, terminal: Terminal): Promise<void> {
  const { formatTreeDifference, noDifference } = await import("../views/diff/check-tree");
  const { checkGolden } = await import("../host/golden");
  const findings = new Findings(flags.disable);
  const difference = checkGolden(flags, render, findings);
  printDiagnostics(terminal.err, findings.diagnostics);
  if (flags.output === "json") printJson(terminal, difference ?? noDifference(render.tree().report));
  else if (difference) terminal.out.write(formatTreeDifference(difference, terminal.out.paint));
  else terminal.out.write(`Up to date: ${places}\n${findings.diagnostics.length > 0 ? NOT_ALL : ""}`);
  if (!difference) return;
  terminal.err.write(`To accept these changes, run the same command without --check.\n`);
  terminal.answerNo();
}

export async function runRender(flags: RenderFlags, terminal: Terminal): Promise<void> {
  const { snapshot, ...others } = flags;
  const { destDir } = flags;
  if (destDir !== undefined) checkDestination(destDir, "--dest-dir");
  const findings = new Findings(flags.disable);
  const options = { ...others, installConfig: flags.installConfig || flags.configFile };
  const render = findings.guard(() => runStages(loadInputs(options, openFileCache(), findings), findings));
  const { files, report, warnings } = findings.guard(render.tree);
  printDiagnostics(terminal.err, warnings);
  const places = [destDir && `${files.length} files ${flags.check ? "in" : "to"} ${destDir}`, snapshot];
  const named = places.filter(Boolean).join(", and ");
  if (flags.check) return checkAgainst(flags, render, named, terminal);

  const writeSnapshot =
    snapshot === undefined ? undefined : (await import("../host/golden")).snapshotWriter(snapshot, render);
  withoutInterruption(() => {
    if (destDir) printDiagnostics(terminal.err, findings.enabled(writeTree(destDir, files)));
    writeSnapshot?.();
  });
  if (flags.output === "json") printJson(terminal, report);
  else printSummary(terminal.out, report, named);
}
