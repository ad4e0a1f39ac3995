import { expect, test } from "vitest";
import { clusterObject, generate } from "../controller/generators/kubelet/support";

function resolve(body: string | undefined, version: string) {
  const { gates, problems, findings } = generate(body ? [clusterObject("FeatureGate", body)] : [], { version });
  return { states: Object.fromEntries(gates.states), line: gates.location.line, problems, caveats: findings.caveats };
}

const STATUS = `status:
  featureGates:
  - {version: 4.19.0, enabled: [{name: Old}]}
  - {version: 4.20.0, enabled: [{name: A}, {name: Both}], disabled: [{name: B}, {name: Both}]}`;

test("the status entry of the payload's version decides, and a gate on both lists is on", () => {
  expect(resolve(STATUS, "4.20.0")).toEqual({
    states: { A: true, B: false, Both: true },
    line: 7,
    problems: [],
    caveats: [],
  });
});

test("a status without that version is refused", () => {
  expect(resolve(STATUS, "4.20.1").problems).toEqual(["error feature-gate-version 6"]);
});

test("before 4.20, a gate that the controller reads must be listed", () => {
  expect(resolve(STATUS, "4.19.0").problems).toEqual(["error feature-gate-unlisted 6"]);
});

test.each([
  [undefined, "4.19.0", { SigstoreImageVerification: false }],
  ["spec: {}\nstatus: {featureGates: null}", "4.20.0", { SigstoreImageVerification: true }],
  [
    "spec: {featureSet: TechPreviewNoUpgrade}",
    "4.21.0",
    { SigstoreImageVerification: true, NoRegistryClusterInstall: true, OSStreams: true },
  ],
  [
    "spec: {featureSet: CustomNoUpgrade, customNoUpgrade: {enabled: [A], disabled: [SigstoreImageVerification]}}",
    "4.20.0",
    { A: true, SigstoreImageVerification: false },
  ],
])("without a status, %j on %s is assumed and approximate", (body, version, expected) => {
  const { states, problems, caveats } = resolve(body, version);
  expect(states).toEqual(expected);
  expect(problems).toEqual([]);
  expect(caveats).toMatchObject([{ fix: expect.stringMatching(/--release.*--manifests/) }]);
});

test.each([
  [
    "spec: {featureSet: CustomNoUpgrade, customNoUpgrade: {enabled: [A], disabled: [A]}}",
    "error feature-gate-conflict 4",
  ],
  ["spec: {featureSet: TechPreview}", "warning feature-set-unknown 4"],
])("%s gives %s", (body, problem) => {
  expect(resolve(body, "4.20.0").problems).toEqual([problem]);
});

test("empty lists are approximate", () => {
  const { caveats } = resolve("status: {featureGates: [{version: 4.20.0, enabled: []}]}", "4.20.0");
  expect(caveats).toMatchObject([{ reason: expect.stringContaining("lists no gates") }]);
});
