import { Findings } from "../model/diagnostics/findings";
import { type AddCommand, examples, outputOption, printJson } from "./flags";
import { printDiagnostics } from "./print-diagnostics";

interface Flags {
  readonly pool?: string;
  readonly output: "text" | "json";
}

export const addExplain: AddCommand = (program, terminal) => {
  program
    .command("explain")
    .summary("say which input wrote a file, unit or setting, and what it overrode")
    .description(
      "Say which input wrote a thing, at which line, what it overrode, and why in that order. Exits 1 if nothing did.",
    )
    .argument("<dir>", "a rendered folder")
    .argument(
      "<subject>",
      "a path, a unit, a kernel argument, os-image, an extension, a user or a MachineConfig's name",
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
    .action(async (dir: string, subject: string, { pool, output }: Flags) => {
      const { explain } = await import("../views/explain");
      const { explanationText } = await import("../views/explain/text");
      const findings = new Findings();
      const explanation = explain(dir, subject, pool, findings);
      printDiagnostics(
        terminal.err,
        findings.diagnostics.filter(({ severity }) => severity === "error"),
      );
      if (output === "json") printJson(terminal, explanation ?? { subject, pools: [] });
      else if (explanation) terminal.out.write(explanationText(explanation, terminal.out.paint));
      if (!explanation) terminal.answerNo();
    });
};
