// What goes wrong only when a pool's MachineConfigs come together.
import type { Findings } from "../../../model/diagnostics/findings";
import type { Location } from "../../../model/diagnostics/location";
import { compareStrings } from "../../../formats/go/strings";
import { decodeToml, TomlProblem } from "../../../formats/go/toml";
import { field, string, struct } from "../../../formats/go/types";
import { type Path, type Value, valueAt } from "../../../formats/go/value";
import { contentsOf } from "../../../formats/ignition/contents";
import type { File } from "../../../formats/ignition/types";
import { findUnwritable } from "../../../formats/go/yaml/write";
import { checkPathConflicts, type NODE_LISTS } from "../../../formats/ignition/rules/nodes";
import { levelOf } from "../../../formats/ignition/table";
import type { Component, MachineConfigPool } from "../../../model/machine-config";
import type { Manifest } from "../../../model/manifests";
import { nameOf, nameOrThis } from "../../../model/object";
import { STREAMS_WITHOUT_RUNC } from "../../../releases/os-images";
import type { Release } from "../../../releases/release";
import { ignitionOf, locateInIgnition } from "./ignition-of";
import { imageSetter, type MergedSpec } from "./merge";

export interface Merge {
  readonly pool: Manifest<MachineConfigPool>;
  readonly components: readonly Component[];
  readonly spec: MergedSpec;
  readonly overridesOsImage: boolean;
  readonly stream?: string;
  readonly release: Release;
}

export function checkMerged(merge: Merge, findings: Findings): void {
  for (const check of [checkKernel, checkOsImage, checkRuntime, checkCharacters, checkNames, checkPaths])
    check(merge, findings);
}

function checkKernel({ pool, components, spec }: Merge, findings: Findings): void {
  if (spec.kernelType === "default") return;
  for (const { value, at } of components) {
    const index = value.spec?.extensions?.indexOf("kernel-devel") ?? -1;
    if (index < 0) continue;
    const message = `The pool ${nameOf(pool.value)} has the ${spec.kernelType} kernel, which has no kernel-devel.`;
    findings.error("kernel-type", at("spec", "extensions", index), message, "Remove the extension, or the kernelType.");
  }
}

function checkOsImage({ pool, components, spec, overridesOsImage, release }: Merge, findings: Findings): void {
  for (const { value, at } of release.images.takesOsOverrides ? [] : components) {
    if (!value.spec?.osImageURL || value.spec.osImageURL === spec.osImageURL) continue;
    const message = "This release always boots its own OS image, and ignores an osImageURL.";
    findings.warning(
      "os-image-override-ignored",
      at("spec", "osImageURL"),
      message,
      "Remove it, or use 4.12 or later.",
    );
  }
  const setter = overridesOsImage ? imageSetter(components, "osImageURL", release) : undefined;
  if (!setter) return;
  const location = setter.at("spec", "osImageURL");
  if (!spec.osImageURL.includes("sha256:")) {
    const message = `${nameOrThis(setter.value)} names its OS image by a tag, which can move.`;
    findings.warning("os-image-by-tag", location, message, "Name it by digest: NAME@sha256:DIGEST.");
  }
  if (release.pools.streamExcludesOverride && pool.value.spec?.osImageStream?.name) {
    const message = `${nameOrThis(setter.value)} overrides the OS image of ${nameOf(pool.value)}, which names a stream.`;
    findings.error("os-image-and-stream", location, message, "Remove osImageURL, or the pool's spec.osImageStream.");
  }
}

const CRIO_DROP_INS = "/etc/crio/crio.conf.d/";
const RUNTIME_CHOICE = struct(field("crio", struct(field("runtime", struct(field("default_runtime", string))))));

/** Empty if the drop-in chooses none; undefined if it is remote or broken. */
function runtimeIn({ contents }: File): string | undefined {
  const text = contentsOf(contents)?.toString();
  try {
    return text && String(valueAt(decodeToml(RUNTIME_CHOICE, text), "crio", "runtime", "default_runtime") ?? "");
  } catch (error) {
    if (error instanceof TomlProblem) return undefined;
    throw error;
  }
}

/** Upstream's DetectRuncInMachineConfig. It asks the registry about an overriding image, which we cannot. */
function checkRuntime(merge: Merge, findings: Findings): void {
  const { pool, spec, overridesOsImage, stream = "", release } = merge;
  const { refusesRunc } = release.images;
  const goesByImage = refusesRunc === "by-image" && overridesOsImage;
  if (refusesRunc === "never" || !(goesByImage || STREAMS_WITHOUT_RUNC.includes(stream))) return;

  const dropIns = (spec.config.storage?.files ?? [])
    .map((file, index) => ({ file, at: () => locateNode(merge, ["storage", "files", index]) }))
    .filter(({ file }) => file.path.startsWith(CRIO_DROP_INS))
    .sort((a, b) => compareStrings(a.file.path, b.file.path))
    .map((dropIn) => ({ ...dropIn, runtime: runtimeIn(dropIn.file) }));
  for (const { file, at } of dropIns.filter(({ runtime }) => runtime === undefined)) {
    const message = `The operator cannot read ${JSON.stringify(file.path)}, so it does not render the pool ${nameOf(pool.value)}.`;
    findings.error("crio-drop-in-unreadable", at(), message, "Give valid TOML, in a data URL.");
  }
  const last = dropIns.findLast(({ runtime }) => runtime);
  if (last?.runtime !== "runc") return;
  const subject = `The pool ${nameOf(pool.value)} has runc as its runtime`;
  if (goesByImage) {
    const message = `${subject}. The operator refuses that if the pool's osImageURL is RHEL 10, which is not checked here.`;
    findings.warning("runc-unavailable", last.at(), message, "Use crun, or an image that is based on RHEL 9.");
  } else {
    const message = `${subject}, which its OS stream ${stream} does not have.`;
    findings.error("runc-unavailable", last.at(), message, "Use crun, or give the pool the stream rhel-9.");
  }
}

function checkCharacters({ pool, components, spec }: Merge, findings: Findings): void {
  const problem = findUnwritable(spec);
  if (!problem) return;
  const places = components.flatMap(({ value, at }) => {
    const found = findUnwritable(value.spec as Value);
    return found ? [at("spec", ...found.path)] : [];
  });
  const message = `The controller cannot write the config of ${nameOf(pool.value)}: ${problem.cause}.`;
  findings.error("unwritable-character", places.at(-1) ?? pool.at(), message, "Remove that character.");
}

function checkNames({ components }: Merge, findings: Findings): void {
  const byName = new Map<string, Component>();
  for (const component of components) {
    const name = nameOf(component.value);
    const earlier = byName.get(name);
    byName.set(name, component);
    const usersOwn = earlier && [component, earlier].find(({ producer }) => producer.kind === "manifest");
    if (!usersOwn) continue;
    const message = `Two MachineConfigs ${name ? `are named ${name}` : "have no name"}. Both are merged now, but the cluster will hold only one.`;
    findings.warning("machine-config-duplicate", usersOwn.at("metadata", "name"), message, "Rename this one.");
  }
}

/** The controller does not validate what it merged. The server does, and then serves nothing. */
function checkPaths(merge: Merge, findings: Findings): void {
  const { config } = merge.spec;
  const reject = (path: Path, cause: string, fix: string): void => {
    const message = `No node of ${nameOf(merge.pool.value)} can boot: in its merged config, ${cause}.`;
    findings.warning("merged-config-invalid", locateNode(merge, path), message, fix);
  };
  checkPathConflicts(config, { level: levelOf(config.ignition.version), reject });
  config.storage?.files?.forEach(({ contents, overwrite, path }, index) => {
    if (!overwrite || contents?.source !== undefined) return;
    const cause = `${JSON.stringify(path)} has no contents.source, yet the merge sets overwrite`;
    reject(["storage", "files", index], cause, "Add contents.source, or set 'overwrite: false'.");
  });
}

/** The last MachineConfig's entry for a file, directory or link of the merged config. */
function locateNode({ pool, components, spec, release }: Merge, [, list, index]: Path): Location {
  const key = list as (typeof NODE_LISTS)[number];
  const wanted = spec.config.storage?.[key]?.[index as number]?.path;
  for (const component of components.toReversed()) {
    const found = ignitionOf(component, release)?.storage?.[key]?.findIndex(({ path }) => path === wanted) ?? -1;
    if (found >= 0) return locateInIgnition(component, release, "storage", key, found);
  }
  return pool.at();
}
