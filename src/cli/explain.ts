import { Findings } from "../model/diagnostics/findings";
import type { ExplainOptions } from "../views/explain";
import { type AddCommand, examples, outputOption, withReleaseFlags } from "./flags";
import { printDiagnostics, printJson } from "./terminal";

interface Flags extends ExplainOptions {
  readonly output: "text" | "json";
}

export const addExplain: AddCommand = (program, terminal) => {
  withReleaseFlags(program.command("explain"))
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
