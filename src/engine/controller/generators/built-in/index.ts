// The node templates that come with the program: the configuration of a release, without its scripts.
import { encodeEscapedDataUrl } from "../../../../formats/ignition/contents";
import type { File, Unit } from "../../../../formats/ignition/types";
import { named } from "../../../../model/diagnostics/location";
import { type Component, FIDELITY_ANNOTATION } from "../../../../model/machine-config";
import { singleton } from "../../../../model/manifests";
import { hasArbiter, isOnPrem, onPremStatus, platformName } from "../../../../model/platform";
import { fill, templateLocation } from "../../../operator/handlebars";
import type { NodeTemplates, TemplateContext } from "../context";
import { templateMachineConfig } from "../generated-config";
import { type ConfigRows, contentsFor, type FileRow, type UnitRow } from "./contents";
import { type NodeFacts, nodeFacts, type Role, sharedFacts } from "./node-facts";

type WithText<Row> = Row & { readonly text: string };

interface FilledConfig extends ConfigRows {
  readonly files: readonly WithText<FileRow>[];
  readonly units: readonly WithText<UnitRow>[];
}

export function builtInTemplates(context: TemplateContext): NodeTemplates {
  const { controllerConfig, release } = context;
  checkPlatformSection(context);
  const cluster = sharedFacts(context);
  const filled = new Map<Role, FilledConfig[]>();
  const contentsOf = (role: Role): FilledConfig[] => {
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
      const file = files.find((row) => row.path === path);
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

function fillRole(node: NodeFacts): FilledConfig[] {
  const fillAll = <Row extends FileRow | UnitRow>(rows: readonly Row[]): WithText<Row>[] =>
    rows
      .filter(({ when }) => when?.(node) ?? true)
      .map((row) => ({ ...row, text: fill(`node/${row.template}`, node) }));
  return contentsFor(node).map((contents) => ({
    ...contents,
    files: fillAll(contents.files),
    units: fillAll(contents.units),
  }));
}

function component(contents: FilledConfig, role: Role, context: TemplateContext): Component {
  const { name, files, units, extensions = [] } = contents;
  const annotations = { [FIDELITY_ANNOTATION]: "preview" };
  const ignition = { files: files.map(ignitionFile), units: units.map(ignitionUnit) };
  return {
    value: templateMachineConfig({ name, role, ...ignition, extensions, annotations }, context),
    producer: { kind: "template", detail: "built-in" },
    at(...[, , , list, index]) {
      const rows = list === "files" ? files : list === "units" ? units : [];
      const row = typeof index === "number" ? rows[index] : undefined;
      return row ? templateLocation(`node/${row.template}`) : named("templates/node");
    },
  };
}

function ignitionFile({ path, mode = 0o644, text }: WithText<FileRow>): File {
  return {
    path,
    mode,
    overwrite: true,
    contents: { compression: "", source: encodeEscapedDataUrl(text) },
  };
}

function ignitionUnit({ name, enabled, dropin, text: contents }: WithText<UnitRow>): Unit {
  return dropin ? { name, dropins: [{ name: dropin, contents }] } : { name, contents, ...(enabled && { enabled }) };
}
