// A MachineConfig as the server embeds it in what it serves.
import { toJson, toJsonInOrder } from "../../formats/go/json";
import type { Mapping, Value } from "../../formats/go/value";
import { compareStrings } from "../../formats/go/strings";
import type { MachineConfig } from "../../model/machine-config";
import type { Release } from "../../releases/release";

/** clarketm/json is a copy of an old encoding/json, from before `\b` and `\f`. */
export function withLongEscapes(json: string): string {
  return json.replace(/\\[\\bf]/g, (escape) => ({ "\\b": "\\u0008", "\\f": "\\u000c" })[escape] ?? escape);
}

/** As the release's own encoding/json has them. */
export function withEscapesOf(release: Release, json: string): string {
  return release.server.shortControlEscapes ? json : withLongEscapes(json);
}

/** Fields are in Go's order. `spec.config` is raw JSON, which came from YAML and so has its keys sorted. */
export function machineConfigJson(config: MachineConfig, release: Release, indent = ""): string {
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
