import { type Command, InvalidArgumentError, Option } from "commander";
import { IMAGE_FLAGS } from "../releases/image-roles";
import { type AddCommand, collect, disableOption, examples, outputOption, tuningAssetsOption } from "./flags";
import type { RenderFlags } from "./render-action";

/** klog's flags, which upstream's command takes. They change nothing here. */
const LOGGING_SWITCHES = [
  "add_dir_header",
  "alsologtostderr",
  "logtostderr",
  "one_output",
  "skip_headers",
  "skip_log_headers",
];
const LOGGING_SETTINGS = [
  "log_backtrace_at",
  "log_dir",
  "log_file",
  "log_file_max_size",
  "log_flush_frequency",
  "stderrthreshold",
  "vmodule",
];

/** bootkube.sh passes these where a file exists, and no release reads them. */
const UNUSED_FILES = ["cloud-lb-config-file"];

function collectPointer(value: string, earlier: Readonly<Record<string, string>> = {}): Record<string, string> {
  const [, pool, file] = /^([^=]+)=(.+)$/s.exec(value) ?? [];
  if (pool === undefined || file === undefined) throw new InvalidArgumentError("Write it as worker=worker.ign.");
  if (Object.hasOwn(earlier, pool)) throw new InvalidArgumentError("That pool has a pointer config already.");
  return { ...earlier, [pool]: file };
}

function addInputFlags(command: Command): void {
  command
    .optionsGroup("The release:")
    .option("--image-references <file>", "its ImageStream, or the output of `oc adm release info -o json`")
    .option("--release <dir>", "a folder written by `extract`: images, templates, feature gates and versions")
    .option("--templates <dir>", "its own templates, for the cluster's config (default: built-in ones, for a preview)")
    .addOption(tuningAssetsOption())
    .option("--release-image <ref>", "its pullspec")
    .option("--payload-version <version>", "its version (default: the ImageStream's name); alone, it gives a preview")
    .option("--operator-version <version>", "its Machine Config Operator's version, which an install needs")
    .option("--os-image-config <file>", "its machine-config-osimageurl ConfigMap, as the source of the OS images")
    .optionsGroup("The cluster:")
    .option("--install-config <file>", "install-config.yaml, or the installer's cluster-config-v1 ConfigMap")
    .addOption(
      new Option("--config-file <file>", "the same, under the Machine Config Operator's name for it").conflicts(
        "installConfig",
      ),
    )
    .option("--asset-dir <dir>", "the installer's folder, in place of the flags for the files in it")
    .option(
      "--manifests <path>",
      "manifests for the install, Butane configs or a kustomization, as a file or folder; repeatable",
      collect,
    )
    .option("--root-ca <file>", "the root CA, as PEM")
    .option("--kube-ca <file>", "the API server's client CA bundle, as PEM")
    .option("--cloud-provider-ca-file <file>", "the cloud provider's CA, as PEM")
    .option("--pull-secret <file>", "a Secret manifest or plain JSON (default: the install-config's)")
    .option("--infra-id <id>", "the installer's random infrastructure name (default: a stable one)")
    .option("--pointer-ignition <pool=file>", "an edited <pool>.ign, whose edits are kept; repeatable", collectPointer)
    .optionsGroup("The installer's manifests (default: beside the ConfigMap, or derived):")
    .option("--infra-config-file <file>", "the Infrastructure")
    .option("--network-config-file <file>", "the Network")
    .option("--dns-config-file <file>", "the DNS")
    .option("--proxy-config-file <file>", "the Proxy")
    .option("--additional-trust-bundle-config-file <file>", "the user's CA bundle ConfigMap")
    .option("--cloud-config-file <file>", "the cloud provider's ConfigMap");
}

function addOutputFlags(command: Command): void {
  command
    .optionsGroup("The output:")
    .option("--dest-dir <dir>", "where to write")
    .option("--snapshot <file>", "write one readable file without secrets, to commit; --dest-dir is then optional")
    .option("--operator-only", "only the Machine Config Operator's first step: no MachineConfigs")
    .option("--build-only", "only the build contexts, so a MachineOSConfig needs no pre-built image")
    .option("--inject", "also put the rendered MachineConfigs into manifests/")
    .option("--check", "compare with --dest-dir or --snapshot instead of writing; exit 1 if they differ")
    .option("--redact", "replace secrets by digests, so that the output can be committed")
    .option("--strict", "treat warnings and notes as errors")
    .addOption(disableOption("warnings and notes"))
    .addOption(outputOption("json"));
}

function addUpstreamFlags(command: Command): void {
  const spellings = (name: string): string[] => [...new Set([name, name.replaceAll("_", "-")])];
  const flags = [
    ...[...IMAGE_FLAGS, ...UNUSED_FILES, ...LOGGING_SETTINGS.flatMap(spellings)].map((name) => `--${name} <value>`),
    ...LOGGING_SWITCHES.flatMap(spellings).map((name) => `--${name} [value]`),
    "-v, --v <level>",
  ];
  for (const flag of flags) command.addOption(new Option(flag).hideHelp());
}

export const addRender: AddCommand = (program, terminal) => {
  const command = program
    .command("render")
    .alias("bootstrap")
    .summary("write the bootstrap manifests, MachineConfigs and user-data")
    .description("Write everything that the Machine Config Operator would make at install time.")
    .addHelpText(
      "after",
      examples(
        "mco-render render --install-config install-config.yaml --payload-version 4.20 --dest-dir out",
        "mco-render render --image-references image-references --install-config install-config.yaml \\",
        "  --root-ca root-ca.crt --dest-dir out",
        "mco-render render --release release-4.20 --asset-dir my-cluster --dest-dir out",
      ),
    );
  addInputFlags(command);
  addOutputFlags(command);
  addUpstreamFlags(command);
  command.action(async (flags: RenderFlags) => {
    if (flags.destDir === undefined && flags.snapshot === undefined) {
      command.error("error: required option '--dest-dir <dir>' or '--snapshot <file>' not specified");
    }
    const imageFlags = IMAGE_FLAGS.flatMap((name) => {
      const value = command.getOptionValue(new Option(`--${name}`).attributeName()) as string | undefined;
      return value === undefined ? [] : [[name, value] as const];
    });
    const { runRender } = await import("./render-action");
    await runRender({ ...flags, imageFlags: imageFlags.length ? Object.fromEntries(imageFlags) : undefined }, terminal);
  });
};
