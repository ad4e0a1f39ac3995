import { Findings } from "../model/diagnostics/findings";
import type { PlanOptions } from "../views/plan";
import { type AddCommand, collect, examples, outputOption, printJson } from "./flags";
import { printDiagnostics } from "./print-diagnostics";

interface Flags extends PlanOptions {
  readonly output: "text" | "json" | "markdown";
}

/** Every release has these kinds, and `oc get` prints nothing if it is asked for one that the cluster lacks. */
const DUMPED = [
  "mc,mcp,controllerconfig,kubeletconfig,ctrcfg,machineconfiguration,idms,itms,imagecontentsourcepolicy",
  "image.config,node.config,apiserver,featuregate,proxy,network.config,clusterversion,node",
];

export const addPlan: AddCommand = (program, terminal) => {
  program
    .command("plan")
    .summary("predict what a running cluster does with a change")
    .description(
      "Predict what a running cluster does with a change: which pools render again, what their nodes do, and what " +
        "has no effect. Exits 1 if a pool changes, or if there is an error or a warning.\n\n" +
        "The cluster is a must-gather, or a dump in one file or several. This makes one, and reads no Secret:\n\n" +
        `  oc get -A -o yaml ${DUMPED.join(",\\\n")} > cluster.yaml\n\n` +
        "Add clusterimagepolicy, imagepolicy, machineosconfig, osimagestream and performanceprofile where the cluster has them.",
    )
    .argument("<cluster...>", "what `oc get -o yaml` or `-o json` printed, a must-gather, or - for stdin")
    .option("--manifests <path>", "a file or folder to apply, as `oc apply -f` does (repeatable)", collect)
    .option("--delete <kind/name>", "an object to delete first (repeatable)", collect)
    .option(
      "--release <dir>",
      "the cluster's release, from `extract`; only for a new proxy, pull secret or TLS profile",
    )
    .option("--templates <dir>", "that release's templates, in place of --release")
    .option(
      "--tuning-assets <dir>",
      "the Node Tuning Operator's assets, for a PerformanceProfile (default: --release's)",
    )
    .option("--disable <codes>", "leave out the warnings and notes with these codes (repeatable)", collect)
    .option("--show-secrets", "show secrets in place of their digests")
    .addOption(outputOption("json", "markdown"))
    .addHelpText(
      "after",
      examples(
        "mco-render plan cluster.yaml --manifests manifests",
        "mco-render plan must-gather.local.123 --delete KubeletConfig/max-pods -o markdown",
      ),
    )
    .action(async (cluster: string[], flags: Flags) => {
      const { takeSnapshot } = await import("../host/disk");
      const { planPaths } = await import("../views/plan");
      const { isQuiet } = await import("../views/plan/result");
      const { planMarkdown, planText } = await import("../views/plan/text");
      const findings = new Findings(flags.disable);
      const result = planPaths(cluster, flags, takeSnapshot(), findings);
      printDiagnostics(terminal.err, findings.diagnostics);
      if (flags.output === "json") printJson(terminal, result);
      else
        terminal.out.write(flags.output === "markdown" ? planMarkdown(result) : planText(result, terminal.out.paint));
      if (!isQuiet(result)) terminal.answerNo();
    });
};
