import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import {
  BASE_TAGS,
  codesOf,
  fileOf,
  FOLDER,
  imageOf,
  imageStream,
  payloadOf,
  reasonsOf,
  RHEL_TAGS,
  tipOf,
} from "../engine/images/support";
import { CORPUS, scratch } from "../support/cli";

const known = imageStream("4.20.3", { commit: tipOf("4.20") });

describe("the ImageStream", () => {
  test.each([
    ["JSON", known],
    ["YAML", stringify(known)],
    ["release info", { references: known }],
  ])("is read from %s", (_, content) => {
    const { payload, findings } = payloadOf(content);
    expect(payload.release).toMatchObject({ version: "4.20.3", matchedBy: "commit" });
    expect(payload.imageStream.tags.get("pod")?.image).toBe(imageOf("pod"));
    expect([...findings.diagnostics, ...findings.caveats]).toEqual([]);
  });

  test("release info gives the release image, by the digest of its list", () => {
    const info = {
      image: "registry.example.com/release:4.20",
      digest: "sha256:aa",
      listDigest: "sha256:bb",
      references: known,
    };
    expect(payloadOf(info).payload).toMatchObject({
      releaseImage: "registry.example.com/release@sha256:bb",
      releaseImageIsMadeUp: false,
    });
  });

  test("the first DockerImage tag of a name wins", () => {
    const tag = (kind: string, name: string) => ({ name: "pod", from: { kind, name } });
    const tags = [tag("ImageStreamTag", "a"), tag("DockerImage", "b"), tag("DockerImage", "c")];
    expect(payloadOf({ ...known, spec: { tags } }).payload.imageStream.tags.get("pod")?.image).toBe("b");
  });

  test("is found in the asset folder", () => {
    expect(payloadOf(undefined, { assetDir: dirname(fileOf(known)) }).payload.release.version).toBe("4.20.3");
    expect(() => payloadOf(undefined, { assetDir: scratch() })).toThrow("release-missing");
  });

  test("another kind of file is refused", () => {
    expect(() => payloadOf({ kind: "ConfigMap" })).toThrow("not-an-image-stream");
    expect(() => payloadOf("just text")).toThrow("not-an-image-stream");
    expect(() => payloadOf({ ...known, spec: { tags: "pod" } })).toThrow("spec.tags");
  });
});

describe("which release it is", () => {
  test.each(["f".repeat(40), ""])("the commit %j is a caveat, not a warning", (commit) => {
    const { payload, findings } = payloadOf(imageStream("4.18.9", { commit }));
    expect(payload.release.minor).toBe("4.18");
    expect(codesOf(findings)).toEqual([]);
    expect(reasonsOf(findings)).toContain("newest known 4.18");
  });

  test("a release outside the range warns", () => {
    const { payload, findings } = payloadOf(imageStream("5.1.0"));
    expect(payload.release.minor).toBe("5.0");
    expect(codesOf(findings)).toEqual(["warning release-not-matched"]);
    expect(reasonsOf(findings)).toContain("5.1.0");
  });

  test("and so does one with a known commit", () => {
    const { payload, findings } = payloadOf(known, { payloadVersion: "5.1.0" });
    expect(payload.release.matchedBy).toBe("commit");
    expect(codesOf(findings)).toEqual(["warning release-not-matched"]);
    expect(reasonsOf(findings)).toContain("5.1.0");
  });

  test.each([
    { "release.openshift.io/from-image-stream": "ocp/4.17-art-latest" },
    { "release.openshift.io/from-release": "registry.example.com:5000/ocp/release:4.17.0-0.nightly" },
  ])("a name that is no version is helped by %j", (annotations) => {
    const { payload, findings } = payloadOf(imageStream("0.0.1-latest", { annotations }));
    expect(payload.release).toMatchObject({ version: "0.0.1-latest", minor: "4.17" });
    expect(codesOf(findings)).toEqual(["warning release-version-unclear"]);
  });

  test("or by the version of Kubernetes", () => {
    const annotations = { "io.openshift.build.versions": "kubernetes=1.31.4" };
    const tags = [{ name: "hyperkube", annotations, from: { kind: "DockerImage", name: imageOf("hyperkube") } }];
    expect(payloadOf({ ...imageStream("latest"), spec: { tags } }).payload.release.minor).toBe("4.18");
  });

  const everyEra = ["machine-os-content", "rhel-coreos-8", "rhel-coreos"];
  test.each([
    ["4.8.0", everyEra, "machine-os-content"],
    ["4.12.0", everyEra, "rhel-coreos-8"],
    ["4.13.0-rc.0", everyEra, "rhel-coreos"],
    ["4.23-ci", everyEra, "rhel-coreos"],
    ["latest", ["machine-os-content"], "machine-os-content"],
    ["4.20.0", ["machine-os-content"], "rhel-coreos"],
    ["4.15.0-0.okd-2024", ["fedora-coreos", "machine-os-content"], "fedora-coreos"],
    ["4.14.0-0.okd-scos-2024", ["centos-stream-coreos-9"], "centos-stream-coreos-9"],
    ["4.19.0-okd-scos.1", ["rhel-coreos", "stream-coreos"], "stream-coreos"],
    ["4.19.0", ["stream-coreos"], "stream-coreos"],
  ])("%s with %j boots %s", (name, tags, expected) => {
    expect(payloadOf(imageStream(name, { tags })).payload.osTags.base).toBe(expected);
  });
});

describe("the per-image flags", () => {
  const imageFlags = {
    "infra-image": "a.example/pause:1",
    "baseos-image": "a.example/os:1",
    "etcd-image": "a.example/etcd:1",
  };

  test("stand in for an ImageStream, with one warning", () => {
    const { payload, findings } = payloadOf(undefined, { imageFlags, payloadVersion: "4.16.2" });
    expect(payload.imageStream.tags.get("pod")?.image).toBe("a.example/pause:1");
    expect(payload.imageStream.tags.get(payload.osTags.base)?.image).toBe("a.example/os:1");
    expect(codesOf(findings)).toEqual(["warning image-flags-deprecated"]);
  });

  test("lose to an ImageStream, even where it lacks the tag", () => {
    const { payload, findings } = payloadOf(imageStream("4.20.0", { tags: BASE_TAGS }), { imageFlags });
    expect(payload.imageStream.tags.get("pod")?.image).toBe(imageOf("pod"));
    expect(payload.imageStream.tags.has("rhel-coreos")).toBe(false);
    expect(codesOf(findings)).toEqual(["warning image-flags-deprecated"]);
  });
});

describe("a release folder", () => {
  test("of format 1 opens", () => {
    const { payload, findings } = payloadOf(undefined, { release: FOLDER });
    expect(payload).toMatchObject({
      release: { version: "4.22.0", matchedBy: "commit" },
      templatesAreTrusted: true,
      operatorVersion: "v4.22.0-example",
      releaseImage: `registry.example.com/ocp/release@sha256:${"ab".repeat(32)}`,
    });
    expect(payload.releaseManifests?.map(({ value }) => value.kind)).toEqual([
      "ClusterImagePolicy",
      "FeatureGate",
      "FeatureGate",
    ]);
    expect([...findings.diagnostics, ...findings.caveats]).toEqual([]);
  });

  test("gives way to each flag", () => {
    const flags = { operatorVersion: "v1", releaseImage: "a.example/release:1" };
    const { payload, findings } = payloadOf(known, {
      release: FOLDER,
      templates: "mine",
      payloadVersion: "4.20.9",
      ...flags,
    });
    expect(payload).toMatchObject({ ...flags, templatesAreTrusted: false, release: { version: "4.20.9" } });
    expect(reasonsOf(findings)).toContain("for another release");
  });

  test("of another release than the asset folder's is approximate", () => {
    const assetDir = scratch({ "image-references": readFileSync(join(CORPUS, "releases/4.22/image-references")) });
    expect(reasonsOf(payloadOf(undefined, { release: FOLDER, assetDir }).findings)).toContain("for another release");
  });

  test("of a newer format, or none, is refused", () => {
    const release = scratch();
    expect(() => payloadOf(undefined, { release })).toThrow("not a release folder");
    cpSync(FOLDER, release, { recursive: true });
    writeFileSync(join(release, "release.json"), '{"formatVersion": 2}');
    expect(() => payloadOf(undefined, { release })).toThrow("has format 2");
  });
});

describe("--os-image-config", () => {
  const [os, extensions] = RHEL_TAGS.map(imageOf);
  const data = {
    baseOSContainerImage: os,
    baseOSExtensionsContainerImage: extensions,
    osImageURL: "",
    releaseVersion: "4.20.3",
  };
  const metadata = { name: "machine-config-osimageurl", namespace: "openshift-machine-config-operator" };

  test.each([
    [{}, []],
    [{ data: { ...data, releaseVersion: "4.20.4" } }, ["error os-image-config-version"]],
    [{ data: { ...data, osImageURL: undefined } }, ["error os-image-config-invalid"]],
    [{ data: { ...data, baseOSContainerImage: "" } }, ["error os-image-config-invalid"]],
    [{ metadata: { name: "other" } }, ["error os-image-config-invalid"]],
  ])("with %j gives %j", (change, expected) => {
    const osImageConfig = fileOf({ apiVersion: "v1", kind: "ConfigMap", metadata, data, ...change });
    expect(codesOf(payloadOf(known, { osImageConfig }).findings)).toEqual(expected);
  });
});
