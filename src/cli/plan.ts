import { Findings } from "../model/diagnostics/findings";
import type { PlanOptions } from "../views/plan";
import {
  type AddCommand,
  collect,
  disableOption,
  examples,
  outputOption,
  showSecretsOption,
  tuningAssetsOption,
} from "./flags";
import { printDiagnostics, printJson } from "./terminal";

interface Flags extends PlanOptions {
  readonly full?: boolean;
  readonly output: "text" | "json" | "markdown" | "html";
}

/** `oc get` prints nothing if it is asked for a kind that the cluster lacks, so the cluster is asked for its kinds. */
const DUMP = String.raw`
This makes a dump. It reads no Secret, but the MachineConfigs hold the pull secret:
  oc get -A -o yaml "$(oc api-resources -o name | grep -E \
    '^nodes$|\.(config|machineconfiguration|performance)\.openshift\.io$|^(machineconfigurations|imagecontentsourcepolicies)\.' |
    paste -sd, -)" > cluster.yaml`;

export const addPlan: AddCommand = (program, terminal) => {
  program
    .command("plan")
    .summary("predict what a running cluster does with a change or an upgrade")
    .description(
      "Predict what a running cluster does with a change: which pools render again, what their nodes do, and what " +
        "has no effect. Exits 1 if a pool changes, or if there is an error or a warning.",
    )
    .argument("<cluster...>", "a dump from `oc get` in one file or several, a must-gather, or - for stdin")
    .option("--manifests <path>", "a file or folder to apply, as `oc apply -f` does; repeatable", collect)
    .option("--delete <kind/name>", "an object to delete first; repeatable", collect)
    .option("--to-release <dir>", "plan an upgrade to this release, from `extract`, after any change")
    .option("--full", "with --to-release, show every line that changes")
    .option(
      "--release <dir>",
      "the cluster's release, from `extract`; only for a new proxy, pull secret or TLS profile",
    )
    .option("--templates <dir>", "that release's templates, in place of --release")
    .addOption(tuningAssetsOption())
    .addOption(disableOption("warnings and notes"))
    .addOption(showSecretsOption())
    .addOption(outputOption("json", "markdown", "html"))
    .addHelpText("after", DUMP)
    .addHelpText(
      "after",
      examples(
        "mco-render plan cluster.yaml --manifests manifests",
        "mco-render plan must-gather.local.123 --delete KubeletConfig/max-pods -o markdown",
        "mco-render plan cluster.yaml --to-release release-4.21",
      ),
    )
    .action(async (cluster: string[], flags: Flags) => {
      const { openFileCache } = await import("../host/disk");
      const { planPaths } = await import("../views/plan");
      const { isQuiet } = await import("../views/plan/result");
      const { planMarkdown, planText } = await import("../views/plan/text");
      const findings = new Findings(flags.disable);
      const result = planPaths(cluster, flags, openFileCache(), findings);
      const { upgrade } = result;
      // An upgrade's plan starts with its blockers.
      const others = findings.diagnostics.filter(({ code }) => code !== "upgrade-blocked");
      printDiagnostics(terminal.err, flags.output === "text" ? others : findings.diagnostics);
      if (flags.output === "json") printJson(terminal, result);
      else if (flags.output === "html") {
        const { planHtml } = await import("../views/html");
        const inputs = cluster.join(" ");
        terminal.out.write(planHtml(result, { ...flags, inputs, diagnostics: findings.diagnostics }));
      } else if (upgrade) {
        const { upgradeMarkdown, upgradeText } = await import("../views/plan/upgrade-text");
        const write = flags.output === "markdown" ? upgradeMarkdown : upgradeText;
        terminal.out.write(write(result, upgrade, flags.full === true, terminal.out.paint));
      } else
        terminal.out.write(flags.output === "markdown" ? planMarkdown(result) : planText(result, terminal.out.paint));
      if (!isQuiet(result)) terminal.answerNo();
    });
};
