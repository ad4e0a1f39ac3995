import { expect, test } from "vitest";
import { operatorBuildOf } from "../../src/host/extract/contents";

const set = (variable: string, value: string) =>
  `-X github.com/openshift/machine-config-operator/pkg/version.${variable}=${value}`;

test("reads the linker flags, the last one winning", () => {
  const flags = [set("Raw", "old"), set("Hash", "abc123"), set("Raw", "v4.20.0-2025.p2.gabc123-dirty")].join(" ");
  const binary = Buffer.from(`\x7fELF\0build\t-ldflags=\n\0build\t-ldflags="${flags}"\nbuild\tGOOS=linux\n`);
  expect(operatorBuildOf(binary)).toEqual({ version: "v4.20.0-2025.p2.gabc123-dirty", commit: "abc123" });
});

test("does not guess from other text", () => {
  expect(operatorBuildOf(Buffer.from(`build\t-trimpath=true\nbuild\t-ldflags=-s\n${set("Raw", "v1")}\n`))).toEqual({});
});
