import { type Findings, refuse } from "../../model/diagnostics/findings";
import type { Location, Sourced } from "../../model/diagnostics/location";
import { type Path, textAt } from "../../formats/go/value";
import { findOversized, type Oversized } from "../../formats/ignition/contents";
import { parseIgnition } from "../../formats/ignition/parse";
import { type IgnitionConfig, isFatal, SPEC_VERSIONS, type SpecVersion } from "../../formats/ignition/types";
import type { InputDocument } from "../../load/documents";
import { checkSchema } from "../../load/schema";
import {
  CONTROLLER_VERSION_ANNOTATION,
  FIDELITY_ANNOTATION,
  type MachineConfig,
  REDACTED_ANNOTATION,
  RELEASE_VERSION_ANNOTATION,
  ROLE_LABEL,
} from "../../model/machine-config";
import { nameOf } from "../../model/object";
import { redact } from "../../model/secrets/redact";
import { type ConfigSource, type NodeConfig, UNKNOWN_POOL } from "./types";

const NEWEST = SPEC_VERSIONS.at(-1) as SpecVersion;
const RENDERED_NAME = /^rendered-(.+)-([^-]+)$/;

export const EMPTY_CONFIG: NodeConfig = { form: "merged", spec: {}, ignition: { ignition: { version: NEWEST } } };

/** The pool that a MachineConfig was rendered for; undefined for one that goes into a merge. */
export function renderedPoolOf(config: unknown): string | undefined {
  const owner = (key: string): string | undefined => textAt(config, "metadata", "ownerReferences", 0, key);
  if (owner("kind") === "MachineConfigPool") return owner("name");
  const [, pool, suffix = ""] = RENDERED_NAME.exec(textAt(config, "metadata", "name") ?? "") ?? [];
  // A user's own config has a role, and its name may start like that too: rendered-chrony-conf.
  const isUsers = textAt(config, "metadata", "labels", ROLE_LABEL) !== undefined && /[^0-9a-f]/.test(suffix);
  return isUsers ? undefined : pool;
}

export function poolOfConfig(config: unknown): string {
  return renderedPoolOf(config) ?? textAt(config, "metadata", "labels", ROLE_LABEL) ?? UNKNOWN_POOL;
}

export function releaseOfConfig(config: unknown): ConfigSource["release"] {
  const annotation = (key: string): string | undefined => textAt(config, "metadata", "annotations", key);
  const [version = "", commit] = [RELEASE_VERSION_ANNOTATION, CONTROLLER_VERSION_ANNOTATION].map(annotation);
  return version || commit ? { version, commit } : undefined;
}

/** Every config passes here before it is compared or shown, so nothing later meets a limit. */
export function requireUnpackable(config: IgnitionConfig, locate: (found: Oversized) => Location): void {
  const found = findOversized([config]);
  if (found) refuse("limit-exceeded", locate(found), found.problem.about(found.path), found.problem.fix);
}

function readIgnition(value: unknown, at: Sourced<unknown>["at"], findings: Findings): IgnitionConfig {
  if (value === undefined || value === null) return EMPTY_CONFIG.ignition;
  const { config, problems } = parseIgnition(value, NEWEST);
  for (const { path, message, fix } of problems.filter(isFatal)) {
    findings.error("ignition-invalid", at(...path), `In this Ignition config, ${message}.`, fix);
  }
  if (!config) findings.stop();
  requireUnpackable(config, ({ file }) => at("storage", "files", file));
  return config;
}

/** The merge gives every file this default, so a node never sees its absence. */
function overwriting(config: IgnitionConfig): IgnitionConfig {
  const files = config.storage?.files?.map((file) => ({ overwrite: true, ...file }));
  return files ? { ...config, storage: { ...config.storage, files } } : config;
}

export function fromIgnition({ value, at }: InputDocument, findings: Findings): NodeConfig {
  const ignition = overwriting(readIgnition(value, at, findings));
  return { form: "ignition", spec: { config: value }, ignition, ignitionVersion: textAt(value, "ignition", "version") };
}

export function checkMachineConfig(document: InputDocument, findings: Findings): Sourced<MachineConfig> {
  return checkSchema<MachineConfig>("machine-config", document, findings) ?? findings.stop();
}

export function fromMachineConfig(document: InputDocument, findings: Findings): NodeConfig {
  const { value, at } = checkMachineConfig(document, findings);
  const { spec = {}, metadata: { annotations = {} } = {} } = value;
  const isRendered = renderedPoolOf(value) !== undefined;
  const ignition = readIgnition(spec.config, (...path: Path) => at("spec", "config", ...path), findings);
  return {
    form: isRendered ? "rendered" : "component",
    name: nameOf(value) || undefined,
    spec,
    ignition: isRendered ? ignition : overwriting(ignition),
    ignitionVersion: textAt(spec.config, "ignition", "version"),
    redacted: REDACTED_ANNOTATION in annotations,
    preview: annotations[FIDELITY_ANNOTATION] === "preview",
  };
}

/** The config as `--redact` would have written it. */
export function redacted(config: NodeConfig): NodeConfig {
  return { ...config, spec: redact(config.spec), ignition: redact(config.ignition) };
}
