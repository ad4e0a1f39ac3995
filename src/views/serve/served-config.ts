// What the bootstrap machine-config-server answers to a node.
import { toJson, toJsonInOrder } from "../../formats/go/json";
import { compareStrings } from "../../formats/go/strings";
import type { Mapping, Value } from "../../formats/go/value";
import { writeIgnition } from "../../formats/ignition/codec";
import { encodeEscapedDataUrl } from "../../formats/ignition/contents";
import { downgradeIgnition } from "../../formats/ignition/convert";
import { parseIgnition } from "../../formats/ignition/parse";
import { CONFIG } from "../../formats/ignition/spec";
import { existsAt, type Level, levelOf, type Members, type Shape } from "../../formats/ignition/table";
import {
  fatal,
  type File,
  type IgnitionConfig,
  type IgnitionProblem,
  isFatal,
  SPEC_VERSIONS,
} from "../../formats/ignition/types";
import type { ControllerConfig } from "../../model/cluster-config";
import type { Findings } from "../../model/diagnostics/findings";
import type { Sourced } from "../../model/diagnostics/location";
import { type MachineConfig, MCO_GROUP } from "../../model/machine-config";
import { nameOf } from "../../model/object";
import type { Release } from "../../releases/release";

export interface ConfigRequest {
  readonly rendered: Sourced<MachineConfig>;
  readonly controllerConfig: ControllerConfig;
  readonly kubeconfig?: Buffer;
  /** One of `servedVersions`. */
  readonly version: string;
  readonly release: Release;
}

/** There is no way down to 3.0. */
export function servedVersions(release: Release): string[] {
  return ["2.2.0", ...SPEC_VERSIONS.slice(1).filter((version) => version <= release.pools.ignitionVersion)];
}

/** The body of the answer. Refuses where the server would answer 500. */
export function servedConfig(request: ConfigRequest, findings: Findings): string {
  const { rendered, version, release } = request;
  const refuse = (problems: readonly IgnitionProblem[]): never => {
    for (const { path, message, fix } of problems.filter(isFatal)) {
      const cause = `The server cannot serve this config as Ignition ${version}: ${message}.`;
      findings.error("cannot-serve", rendered.at("spec", "config", ...path), cause, fix);
    }
    return findings.stop();
  };
  const parsed = parseIgnition(rendered.value.spec?.config, release.pools.ignitionVersion);
  const { kernelArguments, ...rest } = parsed.config ?? refuse(parsed.problems);
  // Before 3.3 Ignition sets no kernel arguments, so the server hands them to the daemon with the MachineConfig's.
  const moved = levelOf(version) < 3.3 ? kernelArguments : undefined;
  if (moved?.shouldNotExist) {
    const message = "it cannot remove kernel arguments";
    refuse([fatal("version", ["kernelArguments", "shouldNotExist"], message, "Ask for 3.3.0 or later.")]);
  }
  const files = servedFiles(
    rest.storage?.files ?? [],
    withKernelArguments(rendered.value, moved?.shouldExist),
    request,
  );
  const config: IgnitionConfig = { ...rest, ...(!moved && { kernelArguments }), storage: { ...rest.storage, files } };
  if (version === release.pools.ignitionVersion && !release.server.convertsNewestSpec) {
    return withEscapesOf(release, toJsonInOrder(withEmptyStructs(CONFIG, writeIgnition(config), levelOf(version))));
  }
  const { json, problems } = downgradeIgnition(config, version);
  return withLongEscapes(toJsonInOrder(json ?? refuse(problems)));
}

/** The bootstrap server's GetConfig writes with encoding/json, which leaves out no struct, however empty. */
function withEmptyStructs(shape: Shape, value: unknown, level: Level): Value {
  if (typeof shape === "string") return value as Value;
  if (shape.kind === "list") return (value as unknown[]).map((entry) => withEmptyStructs(shape.of, entry, level));
  const members = [...shape.fields].flatMap(([key, field]) => {
    const isStruct = typeof field.shape === "object" && field.shape.kind === "struct" && existsAt(field, level);
    const member = (value as Members)[key] ?? (isStruct ? {} : undefined);
    return member === undefined ? [] : [[key, withEmptyStructs(field.shape, member, level)] as const];
  });
  return Object.fromEntries(members);
}

function withKernelArguments(config: MachineConfig, added: readonly string[] = []): MachineConfig {
  return { ...config, spec: { ...config.spec, kernelArguments: [...(config.spec?.kernelArguments ?? []), ...added] } };
}

function servedFiles(own: readonly File[], config: MachineConfig, request: ConfigRequest): File[] {
  const { controllerConfig, kubeconfig, release } = request;
  const { kubeAPIServerServingCAData, cloudProviderCAData } = controllerConfig.spec;
  const emptied = {
    ...config,
    spec: { ...config.spec, config: { ignition: { version: release.pools.ignitionVersion } } },
  };
  const withKubeCA = withCertificate(own, "/etc/kubernetes/kubelet-ca.crt", kubeAPIServerServingCAData);
  const cloudCAPath = "/etc/kubernetes/static-pod-resources/configmaps/cloud-config/ca-bundle.pem";
  return [
    ...withCertificate(withKubeCA, cloudCAPath, cloudProviderCAData),
    fileOf("/etc/machine-config-daemon/node-annotations.json", nodeAnnotations(nameOf(config), release)),
    ...(kubeconfig ? [fileOf("/etc/kubernetes/kubeconfig", kubeconfig)] : []),
    fileOf("/etc/mcs-machine-config-content.json", machineConfigJson(config, release, "    ")),
    fileOf("/etc/ignition-machine-config-encapsulated.json", machineConfigJson(emptied, release)),
  ];
}

function fileOf(path: string, contents: string | Buffer): File {
  return { overwrite: true, path, contents: { source: encodeEscapedDataUrl(contents) }, mode: 0o644 };
}

/** addDataAndMaybeAppendToIgnition changes only the source of a file that is there, even if it names a compression. */
function withCertificate(files: readonly File[], path: string, base64: string | null): readonly File[] {
  if (!base64) return files;
  const added = fileOf(path, Buffer.from(base64, "base64"));
  if (!files.some((file) => file.path === path)) return [...files, added];
  return files.map((file) =>
    file.path === path ? { ...file, contents: { ...file.contents, ...added.contents } } : file,
  );
}

function nodeAnnotations(renderedName: string, release: Release): string {
  return toJson({
    [`${MCO_GROUP}/currentConfig`]: renderedName,
    [`${MCO_GROUP}/desiredConfig`]: renderedName,
    ...(release.server.annotatesFirstPivot && { [`${MCO_GROUP}/firstPivotConfig`]: renderedName }),
    [`${MCO_GROUP}/state`]: "Done",
  });
}

// A MachineConfig as the server embeds it in what it serves.

/** clarketm/json is a copy of an old encoding/json, from before `\b` and `\f`. */
function withLongEscapes(json: string): string {
  return json.replace(/\\[\\bf]/g, (escape) => ({ "\\b": "\\u0008", "\\f": "\\u000c" })[escape] ?? escape);
}

/** As the release's own encoding/json has them. */
function withEscapesOf(release: Release, json: string): string {
  return release.server.shortControlEscapes ? json : withLongEscapes(json);
}

/** Fields are in Go's order. `spec.config` is raw JSON, which came from YAML and so has its keys sorted. */
function machineConfigJson(config: MachineConfig, release: Release, indent = ""): string {
  const { name, annotations = {}, ownerReferences = [] } = config.metadata as RenderedMetadata;
  const spec = config.spec ?? {};
  const outline = {
    kind: config.kind,
    apiVersion: config.apiVersion,
    metadata: {
      name,
      annotations: Object.fromEntries(Object.entries(annotations).sort(([a], [b]) => compareStrings(a, b))),
      ownerReferences: ownerReferences.map(({ apiVersion, kind, name, uid, controller, blockOwnerDeletion }) => ({
        apiVersion,
        kind,
        name,
        uid,
        controller,
        blockOwnerDeletion,
      })),
    },
    spec: {
      osImageURL: spec.osImageURL,
      baseOSExtensionsContainerImage: spec.baseOSExtensionsContainerImage,
      config: null,
      kernelArguments: spec.kernelArguments,
      extensions: spec.extensions,
      fips: spec.fips,
      kernelType: spec.kernelType,
    },
  };
  const raw = toJson(spec.config as Value, indent).replaceAll("\n", `\n${indent}${indent}`);
  const embedded = withEscapesOf(release, raw);
  return withLongEscapes(toJsonInOrder(outline, indent)).replace(/(?<=[^\\]"config": ?)null/, () => embedded);
}

interface RenderedMetadata {
  readonly name: string;
  readonly annotations?: Readonly<Record<string, string>>;
  readonly ownerReferences?: readonly Mapping[];
}
