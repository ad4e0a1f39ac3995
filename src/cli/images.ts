import { Findings } from "../model/diagnostics/findings";
import { checkStandardInput } from "../load/file-cache";
import type { ImagesOptions } from "../host/images";
import { type AddCommand, examples, outputOption } from "./flags";
import { printDiagnostics, printJson, type Terminal } from "./terminal";

interface Flags extends ImagesOptions {
  readonly output: string;
}

export const addImages: AddCommand = (program, terminal) => {
  program
    .command("images")
    .summary("show which image of a release fills which role")
    .description(
      "Show which image fills which role, the OS image's format, and the machine-config-osimageurl ConfigMap.",
    )
    .argument("<file>", "a release's ImageStream, the output of `oc adm release info -o json`, or a release folder")
    .argument("[newer]", "a second release: show what an upgrade to it changes")
    .option("--inspect", "ask the registry, through skopeo, whether the OS image is bootable and which stream it is")
    .option("--authfile <file>", "registry credentials for --inspect, such as the pull secret")
    .option("--insecure", "let --inspect use plain HTTP or an unverified certificate")
    .addOption(outputOption("json"))
    .addHelpText(
      "after",
      examples(
        "mco-render images image-references",
        "mco-render images release-4.19 release-4.20",
        "mco-render images image-references --inspect --authfile pull-secret.json",
      ),
    )
    .action((file: string, newer: string | undefined, flags: Flags) => showImages(file, newer, flags, terminal));
};

async function showImages(file: string, newer: string | undefined, flags: Flags, terminal: Terminal): Promise<void> {
  const { imagesOf } = await import("../host/images");
  const { imageChanges, imagesText, imageUpgradeText } = await import("../views/images");
  checkStandardInput([file, newer]);
  const findings = new Findings();
  const from = await imagesOf(file, flags, findings);
  const to = newer === undefined ? undefined : await imagesOf(newer, flags, findings);
  printDiagnostics(terminal.err, findings.diagnostics);

  const upgrade = to && { from, to, changes: imageChanges(from, to) };
  if (flags.output === "json") printJson(terminal, upgrade ?? from);
  else
    terminal.out.write(upgrade ? imageUpgradeText(upgrade, terminal.out.paint) : imagesText(from, terminal.out.paint));
  if ((to ?? from).inspection?.bootable === false) terminal.answerNo();
}
