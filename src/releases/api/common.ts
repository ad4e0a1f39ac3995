// Pieces that the OpenShift API's types share.
import { any, type CustomType, type Field, field, int64, map, optional, pointer, slice } from "../../go/types";
import { string, struct, type StructType } from "../../go/types";
import type { ApiBehaviour } from "../behaviour/api";

export const strings = slice(string);

export const serviceEndpoints = optional(
  "serviceEndpoints",
  slice(struct(field("name", string), field("url", string, "URL"))),
);

/** Fields that only some releases have. */
export function when(present: boolean, ...fields: Field[]): Field[] {
  return present ? fields : [];
}

/** An optional pointer to a struct, which is how the API spells each choice of a union. */
export function section(key: string, name: string | undefined, ...fields: Field[]): Field {
  return optional(key, pointer(struct(...fields)), name);
}

const timestamp: CustomType = {
  kind: "custom",
  expected: "a time such as 2024-05-01T12:00:00Z",
  zero: null,
  normalize(value) {
    if (value === null) return null;
    if (typeof value !== "string" || !/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/.test(value)) return;
    const time = new Date(value);
    return Number.isNaN(time.getTime()) ? undefined : time.toISOString().replace(/\.\d+Z$/, "Z");
  },
};

/** A Kubernetes object with these fields after its type and metadata. */
export function objectType(api: ApiBehaviour, ...fields: Field[]): StructType {
  const metadata = struct(
    optional("name", string),
    optional("generateName", string),
    optional("namespace", string),
    optional("selfLink", string),
    optional("uid", string, "UID"),
    optional("resourceVersion", string),
    optional("generation", int64),
    { key: "creationTimestamp", type: timestamp, omit: api.omitsZeroTimestamp ? "zero" : undefined },
    optional("deletionTimestamp", pointer(timestamp)),
    optional("deletionGracePeriodSeconds", pointer(int64)),
    optional("labels", map(string)),
    optional("annotations", map(string)),
    optional("ownerReferences", slice(any)),
    optional("finalizers", strings),
    optional("managedFields", slice(any)),
  );
  return struct(
    optional("kind", string),
    optional("apiVersion", string, "APIVersion"),
    field("metadata", metadata, "ObjectMeta"),
    ...fields,
  );
}
