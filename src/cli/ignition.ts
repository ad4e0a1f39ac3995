import { Findings } from "../model/diagnostics/findings";
import { type AddCommand, examples, outputOption } from "./flags";
import { printDiagnostics } from "./terminal";

interface Flags {
  readonly kubeconfig?: string;
  readonly specVersion?: string;
}

export const addIgnition: AddCommand = (program, terminal) => {
  program
    .command("ignition")
    .summary("print the Ignition config that a pool's nodes would be served")
    .description("Print what machine-config-server would serve to a new node of a pool. It holds the pull secret.")
    .argument("<dir>", "a folder rendered with the release's templates")
    .argument("<pool>", "master, worker or any other pool")
    .option("--kubeconfig <file>", "the kubeconfig that a new node joins with")
    .option("--spec-version <version>", "an older Ignition version, such as 3.2 or 2.2 (default: the release's)")
    .addOption(Object.assign(outputOption("json"), { description: "either way, the config is printed as JSON" }))
    .addHelpText(
      "after",
      examples(
        "mco-render ignition out worker --kubeconfig auth/kubeconfig-kubelet > worker.ign",
        "mco-render ignition out master --spec-version 3.2",
      ),
    )
    .action(async (dir: string, pool: string, { kubeconfig, specVersion }: Flags) => {
      const { readRenderedFolder } = await import("../load/rendered-folder");
      const { openFileCache } = await import("../host/disk");
      const { servePool } = await import("../views/serve/serve-pool");
      const findings = new Findings();
      const fileCache = openFileCache();
      const source = kubeconfig ? fileCache.read(kubeconfig, "--kubeconfig") : undefined;
      const config = servePool(readRenderedFolder(dir, fileCache), pool, { kubeconfig: source, specVersion }, findings);
      printDiagnostics(terminal.err, findings.diagnostics);
      terminal.out.write(config);
    });
};
