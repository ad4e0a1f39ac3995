import { describe, expect, test } from "vitest";
import { isPolicyIncluded, PROFILE_ANNOTATION } from "../../../src/releases/manifests";
import { withPayloadManifests } from "../../../src/engine/installer/payload-manifests";
import { ofKind, singleton } from "../../../src/model/manifests";
import { BASE_TAGS, codesOf, config, FOLDER, imageStream, manifestsOf, payloadOf, reasonsOf } from "./support";

const gate = (spec: object, status?: object) => config("FeatureGate", { spec, status });
const custom = (customNoUpgrade: object, status?: object) =>
  gate({ featureSet: "CustomNoUpgrade", customNoUpgrade }, status);
const unmanaged = config("ClusterVersion", {
  spec: {
    overrides: [{ group: "config.openshift.io", kind: "ClusterImagePolicy", name: "openshift", unmanaged: true }],
  },
});

function complete(...objects: object[]) {
  const { payload, findings } = payloadOf(undefined, { release: FOLDER });
  const manifests = withPayloadManifests(payload, manifestsOf(...objects), findings);
  const entries = singleton(manifests, "FeatureGate")?.value.status?.featureGates;
  const names = (list: "enabled" | "disabled") => entries?.[0]?.[list]?.map(({ name }) => name).sort();
  return { payload, findings, manifests, version: entries?.[0]?.version, on: names("enabled"), off: names("disabled") };
}

describe("with a release folder", () => {
  test("a missing FeatureGate is the Default set's", () => {
    expect(complete()).toMatchObject({
      version: "4.22.0",
      on: ["SigstoreImageVerification"],
      off: ["EventedPLEG", "OSStreams"],
    });
  });

  test("the installer's FeatureGate gets its set's lists", () => {
    expect(complete(gate({ featureSet: "TechPreviewNoUpgrade" })).on).toEqual([
      "OSStreams",
      "SigstoreImageVerification",
    ]);
  });

  test("the release's bare FeatureGate is not taken for the Default set", () => {
    const bare = config("FeatureGate", {
      metadata: { name: "cluster", annotations: { [PROFILE_ANNOTATION]: "true" } },
    });
    const { payload, findings } = payloadOf(undefined, { release: FOLDER });
    const releaseManifests = [...manifestsOf({ ...bare, spec: {} }), ...payload.releaseManifests!];
    expect(withPayloadManifests({ ...payload, releaseManifests }, [], findings)).toMatchObject(
      complete().manifests.map(({ value }) => ({ value })),
    );
  });

  test("empty lists are filled in, and other lists than the release's are doubted", () => {
    const listing = (lists: object) => complete(gate({}, { featureGates: [{ version: "4.22.0", ...lists }] }));
    expect(listing({ enabled: [] })).toMatchObject({ on: ["SigstoreImageVerification"], findings: { caveats: [] } });
    expect(reasonsOf(listing({ enabled: [{ name: "Mine" }] }).findings)).toContain("other gates than the release");
  });

  test("a custom set is the Default set with the overrides", () => {
    expect(
      complete(custom({ enabled: ["EventedPLEG", "Mine"], disabled: ["SigstoreImageVerification"] })),
    ).toMatchObject({
      on: ["EventedPLEG", "Mine"],
      off: ["OSStreams", "SigstoreImageVerification"],
    });
  });

  test("a status for another version is replaced, unless the set is custom", () => {
    const status = { featureGates: [{ version: "4.21.0" }] };
    expect(complete(gate({}, status)).version).toBe("4.22.0");
    expect(complete(custom({}, status)).version).toBe("4.21.0");
  });

  test("a feature set that the release lacks is refused", () => {
    expect(codesOf(complete(gate({ featureSet: "DevPreviewNoUpgrade" })).findings)).toEqual([
      "error feature-set-not-in-release",
    ]);
  });

  test("the release's policy is added, and nothing twice", () => {
    const { payload, findings, manifests } = complete();
    expect(manifests.map(({ fileName }) => fileName)).toEqual(["0000_90_image-policy.yaml", "99_feature-gate.yaml"]);
    expect(withPayloadManifests(payload, manifests, findings)).toEqual(manifests);
    expect(findings.caveats).toEqual([]);
  });

  test("an override keeps the policy out", () => {
    expect(ofKind(complete(unmanaged).manifests, "ClusterImagePolicy")).toEqual([]);
  });

  test("an override is doubted on a day when the release may not yet have honoured it", () => {
    const { payload, findings } = payloadOf(undefined, { release: FOLDER });
    withPayloadManifests(
      { ...payload, release: { ...payload.release, neighbours: ["4.21"] } },
      manifestsOf(unmanaged),
      findings,
    );
    expect(reasonsOf(findings)).toContain("overrides");
  });

  test("OKD's own feature set is a doubt if its gates differ, unless a set is named", () => {
    const reasons = (...objects: object[]) => {
      const { payload, findings } = payloadOf(undefined, { release: FOLDER });
      const releaseManifests = payload.releaseManifests!.map((one) => ({
        ...one,
        value: JSON.parse(JSON.stringify(one.value).replaceAll("TechPreviewNoUpgrade", "OKD")),
      }));
      const osTags = { ...payload.osTags, distribution: "scos" as const };
      withPayloadManifests({ ...payload, osTags, releaseManifests }, manifestsOf(...objects), findings);
      return reasonsOf(findings);
    };
    expect([reasons(), reasons(gate({ featureSet: "OKD" }))]).toEqual([expect.stringContaining("OKD"), ""]);
  });

  test.each([
    [{}, true],
    [{ [PROFILE_ANNOTATION]: "false" }, false],
    [{ "release.openshift.io/feature-set": "TechPreviewNoUpgrade" }, false],
    [{ "release.openshift.io/feature-set": "OKD,Default" }, true],
    [{ "release.openshift.io/feature-gate": "On, -Off" }, true],
    [{ "release.openshift.io/feature-gate": "-On" }, false],
    [{ "release.openshift.io/feature-gate": "On", "release.openshift.io/feature-set": "Default" }, false],
  ])("a policy with %j is included: %s", (annotations, expected) => {
    const policy = config("ClusterImagePolicy", {
      metadata: { annotations: { [PROFILE_ANNOTATION]: "true", ...annotations } },
    });
    expect(isPolicyIncluded(policy, "Default", new Set(["On"]))).toBe(expected);
  });
});

describe("without one", () => {
  function reasons(stream: object, objects: object[], options = {}) {
    const { payload, findings } = payloadOf(stream, options);
    withPayloadManifests(payload, manifestsOf(...objects), findings);
    return reasonsOf(findings);
  }
  const preview = gate({ featureSet: "TechPreviewNoUpgrade" });

  test.each([
    ["4.16.0", [preview], false],
    ["4.20.0", [], false],
    ["4.20.0", [preview], true],
    ["4.21.0", [], true],
    ["4.22.0", [unmanaged], false],
  ])("%s with %j lacks the release's policy: %s", (version, objects, expected) => {
    expect(reasons(imageStream(version), objects).includes("ClusterImagePolicy")).toBe(expected);
  });

  test("OKD has no policy to lack", () => {
    expect(reasons(imageStream("4.21.0-okd-scos.0", { tags: [...BASE_TAGS, "stream-coreos"] }), [])).not.toContain(
      "Policy",
    );
  });

  test("a made-up release image matters only where registries are blocked", () => {
    const image = (registrySources: object) => [config("Image", { spec: { registrySources } })];
    const [stream, blocked] = [imageStream("4.20.0"), image({ blockedRegistries: ["a.example"] })];
    expect(reasons(stream, blocked)).toContain("release image");
    expect(reasons(stream, blocked, { releaseImage: "a.example/release:1" })).not.toContain("release image");
    expect(reasons(stream, image({ allowedRegistries: ["a.example"] }))).not.toContain("release image");
  });
});
