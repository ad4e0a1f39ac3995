import { Findings } from "../model/diagnostics/findings";
import type { DiffOptions } from "../views/diff";
import { type AddCommand, examples, outputOption, showSecretsOption, withReleaseFlags } from "./flags";
import { printDiagnostics, printJson } from "./terminal";

interface Flags extends DiffOptions {
  readonly output: "text" | "json" | "markdown" | "html";
}

export const addDiff: AddCommand = (program, terminal) => {
  withReleaseFlags(program.command("diff"))
    .summary("show what changed, decoded, and what nodes would do about it")
    .description(
      "Show what changed between two sources, decoded, and what a node would do about it. Exits 1 if they differ.\n\n" +
        "A source is a rendered folder, a MachineConfig or Ignition file, a folder of manifests, the output of " +
        "`oc get -o yaml` or `-o json`, a must-gather, an installer's log bundle, a node's mcs-machine-config-content.json, or - for stdin.",
    )
    .argument("<before>", "a source; alone, a cluster whose nodes are compared with their pools")
    .argument("[after]", "a source")
    .option("--pool <name>", "compare only this pool")
    .option("--policy <file>", "a MachineConfiguration with your node disruption policy (default: the sources')")
    .option("--single-node", "the cluster has one node, which is never drained (default: as the sources say)")
    .addOption(showSecretsOption())
    .addOption(outputOption("json", "markdown", "html"))
    .addHelpText(
      "after",
      examples(
        "mco-render diff golden out",
        "mco-render diff golden out -o html > review.html",
        "oc get mc,mcp -o yaml | mco-render diff mcs-machine-config-content.json -",
        "mco-render diff must-gather.local.123",
      ),
    )
    .action(async (before: string, after: string | undefined, flags: Flags) => {
      const { diffSources } = await import("../views/diff");
      const { diffText } = await import("../views/diff/text");
      const { diffMarkdown } = await import("../views/diff/markdown");
      const { openFileCache } = await import("../host/disk");
      const findings = new Findings();
      const result = diffSources(before, after, flags, openFileCache(), findings);
      printDiagnostics(terminal.err, findings.diagnostics);
      if (flags.output === "json") printJson(terminal, result);
      else if (flags.output === "html") {
        const { diffHtml } = await import("../views/html");
        const inputs = after === undefined ? before : `${before} → ${after}`;
        terminal.out.write(diffHtml(result, { ...flags, inputs, diagnostics: findings.diagnostics }));
      } else
        terminal.out.write(flags.output === "markdown" ? diffMarkdown(result) : diffText(result, terminal.out.paint));
      if (result.differs) terminal.answerNo();
    });
};
