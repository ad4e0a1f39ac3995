// MachineConfig and MachineConfigPool as Go types, which decide what is written for a field that is not set.
import { perObject } from "../../../formats/memo";
import { timestamp } from "../../../formats/go/kube-types";
import {
  any,
  bool,
  type CustomType,
  field,
  int32,
  int64,
  map,
  optional,
  pointer,
  slice,
  string,
  struct,
  type StructType,
} from "../../../formats/go/types";
import { objectType, strings, when } from "../../../releases/api/common";
import type { Release } from "../../../releases/release";

function machineConfigSpecType(): StructType {
  return struct(
    field("osImageURL", string),
    field("baseOSExtensionsContainerImage", string),
    field("config", any),
    field("kernelArguments", strings),
    field("extensions", strings),
    field("fips", bool),
    field("kernelType", string),
  );
}

export const machineConfigType = perObject((release: Release): StructType => {
  return objectType(release.api, field("spec", machineConfigSpecType()));
});

const intOrString: CustomType = {
  kind: "custom",
  expected: "a whole number or a percentage",
  zero: 0,
  normalize: (value) =>
    typeof value === "string" || (typeof value === "number" && value === (value | 0)) ? value : undefined,
};

export const poolType = perObject((release: Release): StructType => {
  const expression = struct(field("key", string), field("operator", string), optional("values", strings));
  const selector = pointer(
    struct(optional("matchLabels", map(string)), optional("matchExpressions", slice(expression))),
  );
  const reference = ["kind", "namespace", "name", "uid", "apiVersion", "resourceVersion", "fieldPath"].map((key) =>
    optional(key, string),
  );
  const configuration = field("configuration", struct(...reference, optional("source", slice(struct(...reference)))));
  const stream = when(release.pools.poolsHaveStreams, {
    key: "osImageStream",
    type: struct(optional("name", string)),
    omit: "zero",
  });
  const counts = ["machineCount", "updatedMachineCount", "readyMachineCount", "unavailableMachineCount"];
  const condition = struct(
    field("type", string),
    (release.api.omitsEmptyConditionStatus ? optional : field)("status", string),
    field("lastTransitionTime", timestamp),
    field("reason", string),
    field("message", string),
  );
  const expiry = struct(field("bundle", string), field("subject", string), field("expiry", pointer(timestamp)));
  const synchronizer = struct(
    field("poolSynchronizerType", string),
    ...[...counts, "availableMachineCount"].map((key) => field(key, int64)),
    optional("observedGeneration", int64),
  );
  const spec = struct(
    optional("machineConfigSelector", selector),
    optional("nodeSelector", selector),
    field("paused", bool),
    optional("maxUnavailable", pointer(intOrString)),
    configuration,
    optional("pinnedImageSets", slice(struct(field("name", string)))),
    ...stream,
  );
  const status = struct(
    optional("observedGeneration", int64),
    configuration,
    ...[...counts, "degradedMachineCount"].map((key) => field(key, int32)),
    field("conditions", slice(condition)),
    field("certExpirys", slice(expiry)),
    optional("poolSynchronizersStatus", slice(synchronizer)),
    ...stream,
  );
  return objectType(release.api, field("spec", spec), field("status", status));
});
