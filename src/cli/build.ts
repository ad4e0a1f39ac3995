import { InvalidArgumentError, Option } from "commander";
import { Findings } from "../model/diagnostics/findings";
import { ARCHITECTURES } from "../model/layering";
import type { BuildOptions } from "../host/build/request";
import { type AddCommand, collect, examples, outputOption } from "./flags";
import { printDiagnostics, printJson, progressOn, type Terminal } from "./terminal";

interface Flags extends BuildOptions {
  readonly output: string;
}

const ARCHITECTURE_NAMES = Object.keys(ARCHITECTURES).join(", ");

/** Takes Go's `arm64`, the API's `ARM64`, OCI's `linux/arm64/v8` and uname's `aarch64`. */
function collectArchitecture(value: string, earlier?: readonly string[]): string[] {
  const spelling = value.toLowerCase().replace(/^linux\/|(?<=arm64)\/v8$/g, "");
  const [name] = Object.entries(ARCHITECTURES).find((names) => names.includes(spelling)) ?? [];
  if (!name) throw new InvalidArgumentError(`Use one of ${ARCHITECTURE_NAMES}, and repeat the flag for more.`);
  return collect(name, earlier);
}

/** An empty command, as from a variable that is not set, would pass and let the push go ahead. */
function collectTest(value: string, earlier?: readonly string[]): string[] {
  if (value.trim() === "") throw new InvalidArgumentError("An empty command tests nothing.");
  return collect(value, earlier);
}

export const addBuild: AddCommand = (program, terminal) => {
  program
    .command("build")
    .summary("build, test and push a pool's layered OS image")
    .description(
      "Build the OS image of a pool that has a MachineOSConfig. Runs buildah or podman. The image holds the pull secret.",
    )
    .argument("<dir>", "a folder rendered with the release's templates")
    .argument("<pool>", "the MachineOSConfig's pool")
    .option(
      "--arch <name>",
      `make a manifest list with this one; repeatable: ${ARCHITECTURE_NAMES}`,
      collectArchitecture,
    )
    .option(
      "--test <command>",
      "run this in the new image, and exit 1 without pushing if it fails; repeatable",
      collectTest,
    )
    .option("--push", "push to renderedImagePushSpec's repository, and write the manifest to install with to DIR/built")
    .option("--push-to <repository>", "the same, to another repository or tag")
    .option("--authfile <file>", "registry credentials, for the base image and for the push")
    .option("--insecure", "allow plain HTTP or an unverified certificate")
    .option("--rebuild", "build even if an image of the same inputs exists")
    .addOption(new Option("--builder <name>", "default: buildah, if it is installed").choices(["buildah", "podman"]))
    .option("--verbose", "show the builder's whole log")
    .addOption(outputOption("json"))
    .addHelpText(
      "after",
      examples(
        "mco-render build out worker --test 'rpm -q usbguard' --authfile auth.json",
        "mco-render build out worker --arch amd64 --arch arm64 --push --authfile auth.json",
      ),
    )
    .action((dir: string, pool: string, flags: Flags) => build(dir, pool, flags, terminal));
};

async function build(dir: string, pool: string, flags: Flags, terminal: Terminal): Promise<void> {
  const { buildImage } = await import("../host/build");
  const findings = new Findings();
  const result = await buildImage(dir, pool, flags, progressOn(terminal), findings);
  printDiagnostics(terminal.err, findings.diagnostics);
  if (findings.hasErrors) terminal.answerNo();
  const image = result.pushed?.image ?? result.localImage;
  if (flags.output === "json") printJson(terminal, result);
  else if (image) terminal.out.write(`${image}\n`);
}
