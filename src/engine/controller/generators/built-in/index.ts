// The node templates that come with the program: the configuration of a release, without its scripts.
import { fill, templateLocation } from "../../../operator/handlebars";
import { named } from "../../../../model/diagnostics/location";
import { encodeEscapedDataUrl } from "../../../../formats/ignition/contents";
import type { File, Unit } from "../../../../formats/ignition/types";
import { type Component, FIDELITY_ANNOTATION } from "../../../../model/machine-config";
import { singleton } from "../../../../model/manifests";
import { hasArbiter, isOnPrem, onPremStatus, platformName } from "../../../../model/platform";
import type { NodeTemplates, TemplateContext } from "../context";
import { templateMachineConfig } from "../generated-config";
import { clusterFacts } from "./cluster-facts";
import { type Contents, contentsFor, type FileEntry, type UnitEntry } from "./contents";
import { type NodeFacts, nodeFacts, type Role } from "./node-facts";

type Filled<Entry> = Entry & { readonly text: string };

interface FilledContents extends Contents {
  readonly files: readonly Filled<FileEntry>[];
  readonly units: readonly Filled<UnitEntry>[];
}

export function builtInTemplates(context: TemplateContext): NodeTemplates {
  const { controllerConfig, release } = context;
  checkPlatformSection(context);
  const cluster = clusterFacts(context);
  const filled = new Map<Role, FilledContents[]>();
  const contentsOf = (role: Role): FilledContents[] => {
    const contents = filled.get(role) ?? fillRole(nodeFacts(cluster, controllerConfig.spec, role));
    filled.set(role, contents);
    return contents;
  };

  const known: Role[] = release.templates.hasArbiterRole ? ["arbiter", "master", "worker"] : ["master", "worker"];
  const present = known.filter((role) => role !== "arbiter" || hasArbiter(controllerConfig.spec.infra));
  return {
    components: present.flatMap((role) => contentsOf(role).map((contents) => component(contents, role, context))),
    file(pool, path) {
      const files = contentsOf(known.find((role) => role === pool) ?? "worker").flatMap((contents) => contents.files);
      const file = files.find((entry) => entry.path === path);
      return file && Buffer.from(file.text);
    },
  };
}

/** A release's templates read the VIPs without looking whether the section is there, but for vSphere's. */
function checkPlatformSection({ controllerConfig, manifests, findings }: TemplateContext): void {
  const { infra } = controllerConfig.spec;
  const name = platformName(infra);
  if (!isOnPrem(infra) || name === "vsphere" || onPremStatus(infra)) return;
  findings.error(
    "platform-status",
    singleton(manifests, "Infrastructure")?.at("status", "platformStatus", "type"),
    `The Infrastructure's platform is ${name}, but platformStatus has no ${name} section.`,
    `Add status.platformStatus.${name}, with apiServerInternalIPs and ingressIPs.`,
  );
}

function fillRole(node: NodeFacts): FilledContents[] {
  const fillAll = <Entry extends FileEntry | UnitEntry>(entries: readonly Entry[]): Filled<Entry>[] =>
    entries
      .filter(({ when }) => when?.(node) ?? true)
      .map((entry) => ({ ...entry, text: fill(`node/${entry.template}`, node) }));
  return contentsFor(node).map((contents) => ({
    ...contents,
    files: fillAll(contents.files),
    units: fillAll(contents.units),
  }));
}

function component(contents: FilledContents, role: Role, context: TemplateContext): Component {
  const { name, files, units, extensions = [] } = contents;
  const annotations = { [FIDELITY_ANNOTATION]: "preview" };
  const ignition = { files: files.map(ignitionFile), units: units.map(ignitionUnit) };
  return {
    value: templateMachineConfig({ name, role, ...ignition, extensions, annotations }, context),
    producer: { kind: "template", detail: "built-in" },
    at(...[, , , list, index]) {
      const entries = list === "files" ? files : list === "units" ? units : [];
      const entry = typeof index === "number" ? entries[index] : undefined;
      return entry ? templateLocation(`node/${entry.template}`) : named("templates/node");
    },
  };
}

function ignitionFile({ path, mode = 0o644, text }: Filled<FileEntry>): File {
  return {
    path,
    mode,
    overwrite: true,
    contents: { compression: "", source: encodeEscapedDataUrl(Buffer.from(text)) },
  };
}

function ignitionUnit({ name, enabled, dropin, text: contents }: Filled<UnitEntry>): Unit {
  return dropin ? { name, dropins: [{ name: dropin, contents }] } : { name, contents, ...(enabled && { enabled }) };
}
