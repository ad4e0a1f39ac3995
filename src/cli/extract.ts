import { Findings } from "../model/diagnostics/findings";
import { printable } from "../model/diagnostics/wording";
import type { ExtractOptions } from "../host/extract";
import { type AddCommand, collect, examples, outputOption } from "./flags";
import { printDiagnostics, printJson, progressOn, type Terminal } from "./terminal";

interface Flags extends ExtractOptions {
  readonly output: string;
}

export const addExtract: AddCommand = (program, terminal) => {
  program
    .command("extract")
    .summary("copy what rendering needs out of a release image")
    .description(
      "Copy a release's images, templates, feature gates, image policies and versions into a folder for `render --release`. Runs oc.",
    )
    .argument("<release-image>", "the release's pullspec, by tag or digest")
    .requiredOption("--to <dir>", "the folder to write: new, empty, or from an earlier extract")
    .option("--authfile <file>", "registry credentials, such as the pull secret")
    .option("--insecure", "allow plain HTTP or an unverified certificate")
    .option("--idms-file <file>", "ImageDigestMirrorSets to pull through; repeatable", collect)
    .option("--icsp-file <file>", "ImageContentSourcePolicies to pull through; repeatable", collect)
    .option("--operator-version <version>", "the operator's version, in place of the one in its binary")
    .addOption(outputOption("json"))
    .addHelpText(
      "after",
      examples(
        "mco-render extract quay.io/openshift-release-dev/ocp-release:4.20.0-x86_64 --authfile pull-secret.json --to release-4.20",
      ),
    )
    .action((releaseImage: string, flags: Flags) => extract(releaseImage, flags, terminal));
};

async function extract(releaseImage: string, flags: Flags, terminal: Terminal): Promise<void> {
  const { extractRelease } = await import("../host/extract");
  const findings = new Findings();
  const facts = await extractRelease(releaseImage, flags, progressOn(terminal), findings);
  printDiagnostics(terminal.err, findings.diagnostics);
  if (flags.output === "json") return printJson(terminal, facts);
  const release = `${facts.version} (operator ${facts.operatorVersion ?? "version unknown"})`;
  terminal.out.write(`${printable(`Wrote release ${release} to ${flags.to}`)}\n`);
}
