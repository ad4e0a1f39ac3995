// Pieces that the OpenShift API's types share.
import { timestamp } from "../../formats/go/kube-types";
import {
  any,
  bool,
  type Field,
  field,
  type GoType,
  int64,
  map,
  optional,
  pointer,
  slice,
  string,
  struct,
  type StructType,
} from "../../formats/go/types";
import type { ApiBehaviour } from "../behaviour/api";

export const strings = slice(string);

/** One of the API's own string types. A template cannot pass it where a plain string is wanted. */
export const definedString = (name: string): GoType => ({ kind: "string", name: `v1.${name}` });

export const platformType = definedString("PlatformType");
export const ips = slice(definedString("IP"));
export const machineNetworks = field("machineNetworks", slice(definedString("CIDR")));

export function serviceEndpoints(nameType = string): Field {
  return optional("serviceEndpoints", slice(struct(field("name", nameType), field("url", string, "URL"))));
}

/** Fields that only some releases have. */
export function when(present: boolean, ...fields: Field[]): Field[] {
  return present ? fields : [];
}

/** An optional pointer to a struct, which is how the API spells each choice of a union. */
export function section(key: string, name: string | undefined, ...fields: Field[]): Field {
  return optional(key, pointer(struct(...fields)), name);
}

const ownerReference = struct(
  field("apiVersion", string, "APIVersion"),
  field("kind", string),
  field("name", string),
  field("uid", string, "UID"),
  optional("controller", pointer(bool)),
  optional("blockOwnerDeletion", pointer(bool)),
);

const managedFieldsEntry = struct(
  optional("manager", string),
  optional("operation", string),
  optional("apiVersion", string, "APIVersion"),
  optional("time", pointer(timestamp)),
  optional("fieldsType", string),
  optional("fieldsV1", pointer(any)),
  optional("subresource", string),
);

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
    optional("ownerReferences", slice(ownerReference)),
    optional("finalizers", strings),
    optional("managedFields", slice(managedFieldsEntry)),
  );
  return struct(
    optional("kind", string),
    optional("apiVersion", string, "APIVersion"),
    field("metadata", metadata, "ObjectMeta"),
    ...fields,
  );
}
