// The node templates of a release, as its controller fills them.
import type { Findings } from "../../../../model/diagnostics/findings";
import { named } from "../../../../model/diagnostics/location";
import { compareStrings } from "../../../../formats/go/strings";
import { contentsOf } from "../../../../formats/ignition/contents";
import type { File, Unit } from "../../../../formats/ignition/types";
import type { TemplateFolder } from "../../../../load/template-folder";
import type { Component } from "../../../../model/machine-config";
import { nameOf } from "../../../../model/object";
import type { NodeTemplates, TemplateContext } from "../context";
import { templateMachineConfig } from "../generated-config";
import { KUBELET_CONF } from "../kubelet/settings";
import { type FromTemplate, filesOf, templateConfig, type TemplateConfig } from "./configs";
import { fillerOf } from "./fill";
import { checkPlatformSpelling, configLayouts, roleFolderOf, rolesOf } from "./layout";

/**
 * For its generators, upstream fills the templates again with these fields left blank
 * (generateOriginalKubeletConfigIgn, generateOriginalContainerRuntimeConfigs).
 */
function blankFieldsFor(path: string): readonly string[] {
  return path === KUBELET_CONF ? ["PullSecret"] : ["PullSecret", "TLSMinVersion", "TLSCipherSuites"];
}

function writerOfDropIn(unit: FromTemplate<Unit>, index: number): FromTemplate<Unit> {
  const name = unit.value.dropins?.[index]?.name;
  return unit.merged?.findLast(({ value }) => value.dropins?.some((dropIn) => dropIn.name === name)) ?? unit;
}

function componentOf(role: string, source: TemplateConfig, context: TemplateContext): Component {
  const { layout, files, units, extensions } = source;
  const ignition = { files: files.map(({ value }) => value), units: units.map(({ value }) => value) };
  return {
    value: templateMachineConfig({ name: layout.name, role, ...ignition, extensions }, context),
    producer: { kind: "template" },
    at(...[, , , list, index, key, dropIn]) {
      const unit = list === "units" ? units[Number(index)] : undefined;
      const ofUnit = unit && key === "dropins" ? writerOfDropIn(unit, Number(dropIn)) : unit;
      const entry = list === "files" ? files[Number(index)] : ofUnit;
      return entry?.template.at(0) ?? named(`templates/${layout.path}`);
    },
  };
}

/** Upstream's TranspileCoreOSConfigToIgn gives such a config no Ignition version, and the merge then refuses it. */
function checkNotEmpty({ layout, files, units }: TemplateConfig, findings: Findings): void {
  if (files.length > 0 || units.length > 0) return;
  const message = `${layout.name} gives no file and no unit for this cluster, which the operator refuses.`;
  findings.error(
    "template-folder",
    named(`templates/${layout.path}`),
    message,
    "Add a template, or remove the folder.",
  );
}

/** Fills a release's own templates for one cluster. Nothing can follow from broken ones, so they end the run. */
export function releaseTemplates(folder: TemplateFolder, context: TemplateContext): NodeTemplates {
  const { release, findings } = context;
  checkPlatformSpelling(context);
  const filler = fillerOf(context);
  const countErrors = (): number => findings.diagnostics.filter(({ severity }) => severity === "error").length;
  const earlierErrors = countErrors();

  const configs = rolesOf(folder, context).flatMap((role) => {
    const sources = { folder, release, findings, fill: filler([]) };
    return configLayouts(folder, role, context).map((layout) => ({ role, config: templateConfig(layout, sources) }));
  });
  if (countErrors() > earlierErrors) findings.stop();
  for (const { config } of configs) checkNotEmpty(config, findings);
  const components = configs.map(({ role, config }) => componentOf(role, config, context));

  const refilled = new Map<string, readonly FromTemplate<File>[]>();
  function findFile(role: string, path: string): Buffer | undefined {
    const blank = blankFieldsFor(path);
    for (const layout of configLayouts(folder, role, context)) {
      const key = [layout.path, ...blank].join();
      const files = refilled.get(key) ?? filesOf(layout, { folder, release, findings, fill: filler(blank) });
      refilled.set(key, files);
      const file = files.find(({ value }) => value.path === path);
      if (file) return contentsOf(file.value.contents);
    }
    return undefined;
  }

  const found = new Map<string, Buffer | undefined>();
  return {
    components: components.sort((a, b) => compareStrings(nameOf(a.value), nameOf(b.value))),
    file(pool, path) {
      const key = `${roleFolderOf(pool, release)}:${path}`;
      if (!found.has(key)) found.set(key, findFile(pool, path));
      return found.get(key);
    },
  };
}
