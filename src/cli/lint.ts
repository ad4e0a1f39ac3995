import { type AddCommand, disableOption, examples, outputOption, withReleaseFlags } from "./flags";
import type { LintFlags } from "./lint-action";

export const addLint: AddCommand = (program, terminal) => {
  withReleaseFlags(program.command("lint"))
    .summary("find what will fail or surprise in manifests")
    .description(
      "Report all that `render` would refuse in one cluster's manifests, and what passes an install but causes trouble " +
        "later. Exits 1 for an error or a warning.",
    )
    .argument(
      "<path...>",
      "manifests, Butane configs, kustomizations, folders with their subfolders, a dump of a cluster, or - for standard input",
    )
    .option("--strict", "make every finding an error, so that notes count too")
    .addOption(disableOption("findings"))
    .addOption(outputOption("json", "sarif", "github"))
    .addHelpText(
      "after",
      examples(
        "mco-render lint manifests",
        "mco-render lint --payload-version 4.20 --strict -o github manifests",
        "mco-render lint motd.bu overlays/lab",
      ),
    )
    .action(async (paths: string[], flags: LintFlags) => {
      const { runLint } = await import("./lint-action");
      runLint(paths, flags, terminal);
    });
};
