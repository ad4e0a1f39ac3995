// What 4.23 and 5.0 do otherwise than 4.22. Each outcome is that of upstream's 5.0 controller.
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { BASE_TAGS, fileOf, imageStream, RHEL_TAGS } from "../engine/images/support";
import { scratch } from "../support/cli";
import { caseOptions, renderInProcess } from "../support/in-process";

const GROUP = "machineconfiguration.openshift.io";
const object = (kind: string, spec: object, labels?: object) => ({
  apiVersion: `${GROUP}/v1`,
  kind,
  metadata: { name: "cluster", labels },
  spec,
});
const forPool = (kind: string, pool: string, spec: object) =>
  object(kind, { machineConfigPoolSelector: { matchLabels: { [`pools.operator.${GROUP}/${pool}`]: "" } }, ...spec });
const machineConfig = (spec: object) => object("MachineConfig", spec, { [`${GROUP}/role`]: "worker" });
const storing = (storage: object) => machineConfig({ config: { ignition: { version: "3.2.0" }, storage } });
const dropIn = (text: string) =>
  storing({
    files: [{ path: "/etc/crio/crio.conf.d/99-z", contents: { source: `data:,${encodeURIComponent(text)}` } }],
  });
const runc = forPool("ContainerRuntimeConfig", "worker", { containerRuntimeConfig: { defaultRuntime: "runc" } });
const podPath = (pool: string, staticPodPath: string) =>
  forPool("KubeletConfig", pool, { kubeletConfig: { staticPodPath } });
const setuid = storing({ files: [{ path: "/usr/local/bin/x", mode: 0o4755, contents: { source: "data:,x" } }] });

function render(version: string, objects: object[]) {
  const { installConfig, rootCa, templates } = caseOptions("none", "4.22", "install-config");
  const tags = [...BASE_TAGS, ...RHEL_TAGS, "rhel-coreos-10", "rhel-coreos-10-extensions"];
  const manifests = [join(scratch({ "day0.yaml": objects.map((one) => stringify(one)).join("---\n") }), "day0.yaml")];
  return renderInProcess({
    imageReferences: fileOf(imageStream(version, { tags })),
    installConfig,
    rootCa,
    templates,
    manifests,
  });
}

function errorsOf(version: string, objects: object[]) {
  try {
    render(version, objects);
    return [];
  } catch (error) {
    return error.diagnostics.flatMap(({ severity, code }) => (severity === "error" ? code : []));
  }
}

test.each([
  ["runc on the default stream", "5.0.0", [runc], ["runc-unavailable"]],
  ["runc where the default is RHEL 9", "4.23.0", [runc], []],
  ["runc on a chosen RHEL 9", "5.0.0", [runc, object("OSImageStream", { defaultStream: "rhel-9" })], []],
  ["runc that a later drop-in undoes", "5.0.0", [runc, dropIn('[crio.runtime]\ndefault_runtime = "crun"')], []],
  ["runc in a drop-in", "5.0.0", [dropIn('[crio.runtime]\nDefault_Runtime = "runc"')], ["runc-unavailable"]],
  ["runc on the user's own image", "5.0.0", [runc, machineConfig({ osImageURL: "registry.example.com/os:9" })], []],
  ["a broken drop-in", "5.0.0", [dropIn("[crio")], ["crio-drop-in-unreadable"]],
  ["an empty staticPodPath on workers", "5.0.0", [podPath("worker", "")], []],
  ["an empty staticPodPath on masters", "5.0.0", [podPath("master", "")], ["kubelet-field-forbidden"]],
  ["a staticPodPath on workers", "5.0.0", [podPath("worker", "/x")], ["kubelet-field-forbidden"]],
  ["a staticPodPath for no pool", "5.0.0", [podPath("none", "/x")], []],
  ["a setuid file in Ignition 3.2", "5.0.0", [setuid], ["file-mode"]],
])("%s, in %s", (_, version, objects, errors) => {
  expect(errorsOf(version, objects)).toEqual(errors);
});

test("a directory of Ignition 3.2 keeps its sticky bit from 4.23", () => {
  const hasBit = (version: string) =>
    render(version, [storing({ directories: [{ path: "/var/x", mode: 0o1777 }] })]).files.some(
      ({ path, content }) => path.startsWith("machine-configs/") && String(content).includes(`mode: ${0o1777}`),
    );
  expect([hasBit("4.22.0"), hasBit("4.23.0")]).toEqual([false, true]);
});
