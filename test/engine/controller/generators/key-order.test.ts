import { expect, test } from "vitest";
import { clusterObject, generate, kubeletConfig } from "./kubelet/support";
import * as runtime from "./runtime/support";

const CIRCLE = ["a9", "a10", "a1x"];
const LINE = ["a9", "a10", "ax"];

const gates = (names: string[], version: string) =>
  clusterObject(
    "FeatureGate",
    `status: {featureGates: [{version: ${version}, disabled: [{name: SigstoreImageVerification}],
      enabled: ${JSON.stringify(names.map((name) => ({ name })))}}]}`,
  );

test.each([
  ["4.20.0", CIRCLE, 1],
  ["4.20.0", LINE, 0],
  ["4.16.0", CIRCLE, 0],
])("on %s, the keys %j in kubelet.conf give %i caveats", (version, keys, count) => {
  const setting = kubeletConfig(`kubeletConfig: {evictionSoft: {${keys.map((key) => `${key}: x`).join()}}}`);
  for (const texts of [[gates(keys, version)], [gates([], version), setting]]) {
    const { problems, findings } = generate(texts, { version });
    expect(problems).toEqual(Array(count).fill(expect.stringContaining("warning key-order-random")));
    expect(findings.caveats).toHaveLength(count);
  }
});

test.each([
  [CIRCLE, 1],
  [LINE, 0],
])("the signed repositories %j give %i caveats", (names, count) => {
  const policy = { rootOfTrust: { policyType: "PublicKey", publicKey: { keyData: "a2V5" } } };
  const scopes = names.map((name) => `a.test/${name}`);
  expect(runtime.generate([runtime.object("ClusterImagePolicy", { scopes, policy })]).caveats).toHaveLength(count);
});

test("a gate whose name YAML cannot hold is refused", () => {
  const { problems } = generate([gates(["@"], "4.20.0").replace("@", "\\x7f")]);
  expect(problems).toEqual(["error kubelet-field-invalid 4"]);
});
