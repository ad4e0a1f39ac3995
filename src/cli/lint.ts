import { type AddCommand, collect, examples, outputOption } from "./flags";
import type { LintFlags } from "./lint-action";

export const addLint: AddCommand = (program, terminal) => {
  program
    .command("lint")
    .summary("find what will fail or surprise in manifests")
    .description(
      "Report all that `render` would refuse in one cluster's manifests, and what passes an install but causes trouble " +
        "later. Exits 1 for an error or a warning.",
    )
    .argument(
      "<path...>",
      "manifests, Butane configs, kustomizations, folders with their subfolders, a dump of a cluster, or - for standard input",
    )
    .option(
      "--payload-version <version>",
      "the release, such as 4.20 (default: a dump's or a FeatureGate's, or the newest)",
    )
    .option("--release <dir>", "a folder written by `extract`, for that release's own templates and gates")
    .option("--tuning-assets <dir>", "the Node Tuning Operator's scripts and templates, for PerformanceProfiles")
    .option("--strict", "make every finding an error, so that notes count too")
    .option("--disable <code>", "leave out the findings with this code; repeatable, or with commas", collect)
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
