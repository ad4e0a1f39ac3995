import { expect, test } from "vitest";
import { named } from "../../../../src/model/diagnostics/location";
import { generatedConfig } from "../../../../src/engine/controller/generators/generated-config";
import { findRelease } from "../../../../src/releases/release";

test("a generated config has upstream's form, and knows the input behind each file", () => {
  const { value, at } = generatedConfig({
    name: "99-worker-generated",
    role: "worker",
    release: findRelease("4.18.0"),
    producer: { kind: "generator" },
    location: named("generator"),
    files: [{ path: "/a", bytes: Buffer.from("hi"), location: named("input.yaml") }],
  });
  const contents = { compression: "", source: "data:text/plain;charset=utf-8;base64,aGk=" };
  expect(value.spec).toEqual({
    config: { ignition: { version: "3.4.0" }, storage: { files: [{ path: "/a", mode: 420, contents }] } },
  });
  expect([at("spec", "config", "storage", "files", 0).file, at("spec").file]).toEqual(["input.yaml", "generator"]);
});
