import { expect, test } from "vitest";
import { resolveImages } from "../../../src/engine/operator/images";
import {
  BASE_TAGS,
  codesOf,
  fileOf,
  imageOf,
  imageStream,
  infrastructureOf,
  payloadOf,
  reasonsOf,
  RHEL_TAGS,
  tipOf,
} from "./support";

function resolve(stream: object | undefined, platformStatus: object = { type: "None" }, options = {}) {
  const { payload, findings } = payloadOf(stream, options);
  return { images: resolveImages(payload, infrastructureOf({ platformStatus }), findings), findings };
}

const without = (...absent: string[]) =>
  imageStream("4.20.0", {
    commit: tipOf("4.20"),
    tags: [...BASE_TAGS, ...RHEL_TAGS].filter((tag) => !absent.includes(tag)),
  });
const vips = { apiServerInternalIPs: ["192.0.2.5"] };

test.each([
  [{ type: "None" }, []],
  [{ type: "VSphere", vsphere: {} }, []],
  [{ type: "BareMetal", baremetal: vips }, ["coredns", "keepalived-ipfailover", "haproxy-router"]],
  [{ type: "BareMetal", baremetal: { ...vips, loadBalancer: { type: "UserManaged" } } }, ["coredns"]],
  [{ type: "GCP", gcp: { cloudLoadBalancerConfig: { dnsType: "ClusterHosted" } } }, ["coredns"]],
])("%j needs %j beyond the common images", (platformStatus, tags) => {
  const { images, findings } = resolve(without(), platformStatus);
  expect(findings.diagnostics.map(({ message }) => /tag (\S+)\./.exec(message)?.[1])).toEqual(tags);
  expect(images).toMatchObject({ pod: imageOf("pod"), os: imageOf("rhel-coreos"), coredns: "" });
});

test("a missing tag is named, with who needs it", () => {
  const { findings } = resolve(without("pod", "rhel-coreos", "rhel-coreos-extensions"));
  expect(codesOf(findings)).toEqual(["error image-missing", "error image-missing", "warning image-missing"]);
  expect(findings.diagnostics[0]?.message).toMatch(/tag pod\. It is needed by CRI-O/);
});

test("an image that a cloud's nodes name but never run is a caveat", () => {
  const { findings } = resolve(without("baremetal-runtimecfg"), { type: "AWS" });
  expect(codesOf(findings)).toEqual([]);
  expect(reasonsOf(findings)).toContain("baremetal-runtimecfg");
  expect(codesOf(resolve(without("baremetal-runtimecfg")).findings)).toEqual(["error image-missing"]);
});

test("an old call with too few flags still works, as upstream's does", () => {
  const imageFlags = { "machine-config-operator-image": "a.example/mco:1", "infra-image": "a.example/pause:1" };
  const { findings } = resolve(undefined, undefined, { imageFlags, payloadVersion: "4.16.0" });
  expect(findings.hasErrors).toBe(false);
  expect(findings.diagnostics.map(({ fix }) => fix).join()).toContain("--kube-rbac-proxy-image");
});

test("a placeholder is refused at its line", () => {
  const image = (tag: string) =>
    tag === "rhel-coreos" ? `placeholder.url.oc.will.replace.this.org/placeholdernamespace:${tag}` : imageOf(tag);
  const { findings } = resolve(imageStream("4.20.0", { image }));
  expect(codesOf(findings)).toEqual(["error image-placeholder"]);
  expect(findings.diagnostics[0]?.location?.excerpt).toContain("placeholdernamespace:rhel-coreos");
});

test("the ConfigMap wins over the ImageStream, with a warning", () => {
  const osImageConfig = fileOf({
    apiVersion: "v1",
    kind: "ConfigMap",
    metadata: { name: "machine-config-osimageurl", namespace: "openshift-machine-config-operator" },
    data: {
      baseOSContainerImage: "a.example/os:2",
      baseOSExtensionsContainerImage: imageOf("rhel-coreos-extensions"),
      osImageURL: "",
      releaseVersion: "4.20.0",
    },
  });
  const { images, findings } = resolve(without(), undefined, { osImageConfig });
  expect(images.os).toBe("a.example/os:2");
  expect(codesOf(findings)).toEqual(["warning os-image-config-differs"]);
  expect(reasonsOf(findings)).toContain("--os-image-config");
});
