import { expect, test } from "vitest";
import explainers from "virtual:explainers";
import { decode, encode } from "../../src/formats/go/codec";
import type { GoType } from "../../src/formats/go/types";
import { apiServerType, controllerConfigSpecType } from "../../src/releases/api/objects";
import { findRelease } from "../../src/releases/release";
import { MINORS } from "../../src/releases/timeline";

/** A value with every field of the type set. */
function full(type: GoType): any {
  if (type.kind === "struct") return Object.fromEntries(type.fields.map((field) => [field.key, full(field.type)]));
  if (type.kind === "pointer") return full(type.to);
  if (type.kind === "slice") return [full(type.of)];
  if (type.kind === "int") return 1;
  return type.kind === "map" || type.kind === "any" ? {} : "text";
}

test.each(MINORS)("the schemas drop no field that %s reads", (minor) => {
  const { infra, dns, proxy } = full(controllerConfigSpecType(findRelease(minor)));
  const objects = {
    infrastructure: { ...infra, kind: "Infrastructure" },
    dns: { ...dns, kind: "DNS" },
    proxy: { kind: "Proxy", status: proxy },
  };
  for (const [name, object] of Object.entries(objects)) {
    const validate = explainers[name]!();
    validate(object);
    expect(validate.errors).toBeNull();
  }
});

test.each([
  ["4.19", { group: "g" }],
  ["4.20", { group: "g", profile: "" }],
])("%s writes an APIServer with the fields of its own Go type", (minor, rule) => {
  const type = apiServerType(findRelease(minor).api);
  const spec = { audit: { customRules: [{ group: "g" }] }, encryption: { kms: { aws: { region: "r" }, extra: 1 } } };
  const written: any = encode(type, decode(type, { spec }).value);
  expect(written.spec.audit.customRules).toEqual([rule]);
  expect(written.spec.encryption).toEqual({ kms: { type: "", aws: { keyARN: "", region: "r" } } });
});
