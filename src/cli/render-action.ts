import { Findings } from "../model/diagnostics/findings";
import { counted, printable } from "../model/diagnostics/wording";
import type { RenderOptions } from "../load/options";
import type { RenderReport } from "../model/report";
import { checkDestination } from "../host/write/safe-write";
import { writeTree } from "../host/write/write-tree";
import type { Rendering } from "../engine/rendering/finish";
import { plainFilesOf, takeSnapshot } from "../host/disk";
import { loadInputs } from "../load/inputs";
import { render } from "../engine/render";
import { printJson } from "./flags";
import { printDiagnostics } from "./print-diagnostics";
import type { Channel, Terminal } from "./terminal";

export interface RenderFlags extends RenderOptions {
  readonly configFile?: string;
  readonly destDir: string;
  readonly check?: boolean;
  readonly output: "text" | "json";
}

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

/** The work is synchronous, so a signal that has a listener waits until it is done. */
function withoutInterruption(work: () => void): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGXFSZ"]) process.on(signal, () => undefined);
  work();
}

async function checkAgainst(
  { destDir, output }: RenderFlags,
  { files, report }: Rendering,
  terminal: Terminal,
): Promise<void> {
  const { checkTree, formatTreeDifference, noDifference } = await import("../views/diff/check-tree");
  const difference = checkTree(destDir, files, plainFilesOf(destDir));
  if (output === "json") printJson(terminal, difference ?? noDifference(report));
  else if (difference) terminal.out.write(formatTreeDifference(difference, terminal.out.paint));
  else terminal.out.write(`Up to date: ${files.length} files in ${destDir}\n`);
  if (!difference) return;
  terminal.err.write(`To accept these changes, run the same command without --check.\n`);
  terminal.answerNo();
}

export async function runRender(flags: RenderFlags, terminal: Terminal): Promise<void> {
  const { destDir } = flags;
  checkDestination(destDir, "--dest-dir");
  const findings = new Findings(flags.disable);
  const options = { ...flags, installConfig: flags.installConfig || flags.configFile };
  const rendering = findings.guard(() => render(loadInputs(options, takeSnapshot(), findings), findings));
  const { files, report, warnings } = rendering;
  printDiagnostics(terminal.err, warnings);
  if (flags.check) return checkAgainst(flags, rendering, terminal);

  withoutInterruption(() => printDiagnostics(terminal.err, findings.enabled(writeTree(destDir, files))));
  if (flags.output === "json") printJson(terminal, report);
  else printSummary(terminal.out, report, `${files.length} files to ${destDir}`);
}
