import { Findings } from "../model/diagnostics/findings";
import type { ExplainOptions } from "../views/explain";
import { type AddCommand, examples, outputOption, printJson } from "./flags";
import { printDiagnostics } from "./print-diagnostics";

interface Flags extends ExplainOptions {
  readonly output: "text" | "json";
}

export const addExplain: AddCommand = (program, terminal) => {
  program
    .command("explain")
    .summary("say which input wrote a file, unit or setting, and what it overrode")
    .description(
      "Say which input wrote a thing, at which line, what it overrode, and why in that order. Exits 1 if nothing did.",
    )
    .argument("<source>", "a rendered folder, manifests, a dump from `oc get`, a must-gather or a log bundle")
    .argument(
      "<subject>",
      "a path, a unit, a kernel argument, os-image, an extension, a user, a MachineConfig or a node",
    )
    .option("--pool <name>", "answer only for this pool")
    .option("--payload-version <version>", "the release whose rules apply (default: the source's, or the newest)")
    .option("--release <dir>", "a folder written by `extract`, to render manifests with that release's own templates")
    .option("--tuning-assets <dir>", "the Node Tuning Operator's scripts and templates, for PerformanceProfiles")
    .addOption(outputOption("json"))
    .addHelpText(
      "after",
      examples(
        "mco-render explain out /etc/kubernetes/kubelet.conf --pool worker",
        "mco-render explain out os-image",
        "mco-render explain out 50-worker-motd",
      ),
    )
    .action(async (source: string, subject: string, { output, ...options }: Flags) => {
      const { openFileCache } = await import("../host/disk");
      const { explain } = await import("../views/explain");
      const { explanationText } = await import("../views/explain/text");
      const findings = new Findings();
      const { explanation } = findings.guard(() => ({
        explanation: explain(source, subject, options, openFileCache(), findings),
      }));
      printDiagnostics(terminal.err, findings.diagnostics);
      if (output === "json") printJson(terminal, explanation ?? { subject, pools: [] });
      else if (explanation) terminal.out.write(explanationText(explanation, terminal.out.paint));
      if (!explanation) terminal.answerNo();
    });
};
