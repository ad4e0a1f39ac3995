import { describe, expect, test } from "vitest";
import { Findings } from "../../../../src/model/diagnostics/findings";
import { checkRuntimeConfig } from "../../../../src/engine/controller/generators/runtime/runtime-settings";
import { manifestsIn } from "../../../../src/load/manifests";
import { sourceOf } from "../../../../src/load/source";
import { findRelease } from "../../../../src/releases/release";
import { generate } from "./kubelet/support";

const json = (kind: string, settings: string, space = "") =>
  `{${space}"apiVersion":"machineconfiguration.openshift.io/v1","kind":"${kind}",${space}"spec":{` +
  `"machineConfigPoolSelector":{"matchLabels":{"pool":"worker"}},${space}${settings}}}`;
const kubelet = (settings: string, space?: string) => json("KubeletConfig", `"kubeletConfig":{${settings}}`, space);
const caveatsOf = ({ caveats }: Findings) => caveats.filter(({ reason }) => !reason.includes("FeatureGate")).length;

describe("protectKernelDefaults: false", () => {
  test.each([
    ["compact", kubelet('"protectKernelDefaults":false', "\n"), undefined, 0],
    ["beside a key with a space", kubelet('"protectKernelDefaults":false, "maxPods": 5', "\n"), undefined, 0],
    ["after a space", kubelet('"protectKernelDefaults": false', "\n"), true, 0],
    ["after a line break", kubelet('"protectKernelDefaults":\nfalse', "\n"), true, 0],
    ["late in a long line", kubelet('"protectKernelDefaults":false'), undefined, 0],
    ["late in a long line with spaces", kubelet('"protectKernelDefaults":false').replaceAll(":", ": "), true, 0],
    [
      "beside a secret",
      kubelet('"staticPodURL":"https://me:hunter2@a.example","protectKernelDefaults":false', "\n"),
      undefined,
      0,
    ],
    ["spaced in two ways", kubelet('"protectKernelDefaults":false,"x":{"protectKernelDefaults": false}'), undefined, 1],
    ["in a file that opens as YAML", `# A comment.\n${kubelet('"protectKernelDefaults": false', "\n")}`, undefined, 0],
  ])("%s", (_, text, written, caveats) => {
    const { settings, findings } = generate([text]);
    expect([settings().protectKernelDefaults, caveatsOf(findings)]).toEqual([written, caveats]);
  });
});

test.each([
  ['"reservedSystemCPUs":1,"providerID":"a\\/b"', 1],
  ['"reservedSystemCPUs":"1","providerID":"a\\/b"', 0],
])("an escaped slash matters only to the second try as YAML: %s", (settings, caveats) => {
  expect(caveatsOf(generate([kubelet(settings)]).findings)).toBe(caveats);
});

describe("a number with a point or an exponent", () => {
  test.each([
    ["4.19.0", '"maxPods":100.0', ["error kubelet-field-invalid 1"], 0],
    ["4.19.0", '"podPidsLimit":1e3', ["error kubelet-field-invalid 1"], 0],
    ["4.19.0", '"memoryThrottlingFactor":1.0', [], 0],
    ["4.19.0", '"port":-0', [], 0],
    ["4.20.0", '"maxPods":100.0', [], 0],
    ["4.20.0", '"reservedMemory":[{"limits":{"memory":1e3}}]', [], 1],
  ])("on %s in %s", (version, settings, expected, caveats) => {
    const { problems, findings } = generate([kubelet(settings)], { version });
    expect([problems, caveatsOf(findings)]).toEqual([expected, caveats]);
  });

  test.each([
    ['"overlaySize":1e10', [], 1],
    ['"pidsLimit":100,"overlaySize":10000000000', [], 0],
  ])("in a ContainerRuntimeConfig's %s", (settings, codes, caveats) => {
    const findings = new Findings();
    const text = json("ContainerRuntimeConfig", `"containerRuntimeConfig":{${settings}}`);
    checkRuntimeConfig(manifestsIn(sourceOf("a.json", text), findings)[0] as any, findRelease("4.20.0"), findings);
    expect([findings.diagnostics.map(({ code }) => code), caveatsOf(findings)]).toEqual([codes, caveats]);
  });
});

test("a repeated key is doubted", () => {
  expect(caveatsOf(generate([kubelet('"evictionSoft":{"a":"1"},"evictionSoft":{"b":"2"}')]).findings)).toBe(1);
});
