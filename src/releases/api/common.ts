// Pieces that the OpenShift API's types share.
import { timestamp } from "../../go/timestamp";
import {
  any,
  type Field,
  field,
  int64,
  map,
  optional,
  pointer,
  slice,
  string,
  struct,
  type StructType,
} from "../../go/types";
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
