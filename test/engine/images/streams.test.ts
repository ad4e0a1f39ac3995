import { expect, test } from "vitest";
import { named } from "../../../src/model/diagnostics/location";
import { resolveImages } from "../../../src/engine/operator/images";
import { resolveOsStreams } from "../../../src/engine/controller/os-streams";
import { ofKind } from "../../../src/model/manifests";
import { branchPointOf, commitsOf } from "../../../src/releases/timeline";
import {
  BASE_TAGS,
  codesOf,
  FOLDER,
  imageOf,
  imageStream,
  infrastructureOf,
  manifestsOf,
  payloadOf,
  reasonsOf,
  RHEL_TAGS,
} from "./support";

const tags = [...BASE_TAGS, ...RHEL_TAGS, "rhel-coreos-10", "rhel-coreos-10-extensions"];
const [NINE, TEN] = [imageOf("rhel-coreos"), imageOf("rhel-coreos-10")];

const pool = (name: string, stream: string) => ({
  apiVersion: "machineconfiguration.openshift.io/v1",
  kind: "MachineConfigPool",
  metadata: { name },
  spec: { osImageStream: { name: stream } },
});
const defaultTo = (defaultStream: string, version = "v1alpha1") => ({
  apiVersion: `machineconfiguration.openshift.io/${version}`,
  kind: "OSImageStream",
  metadata: { name: "cluster" },
  spec: { defaultStream },
});

function resolve(
  { payload, findings }: ReturnType<typeof payloadOf>,
  objects: object[] = [],
  { on = true, status = {} } = {},
) {
  const [manifests, infrastructure] = [manifestsOf(...objects), infrastructureOf(status)];
  const gates = { states: new Map([["OSStreams", on]]), location: named("gates") };
  const images = resolveImages(payload, infrastructure, findings);
  const pools = ofKind(manifests, "MachineConfigPool");
  return {
    findings,
    streams: resolveOsStreams({ payload, manifests, pools, gates, infrastructure, images, findings }),
  };
}

const release = (version: string, commit = "") => payloadOf(imageStream(version, { tags, commit }));

test("a pool's stream selects its images, on a stated assumption", () => {
  const { streams, findings } = resolve(release("4.22.0"), [pool("worker", "rhel-10")]);
  expect(streams?.default.os).toBe(NINE);
  expect(streams?.ofPool("worker")).toEqual({
    os: TEN,
    osExtensions: imageOf("rhel-coreos-10-extensions"),
    stream: "rhel-10",
  });
  expect(streams?.ofPool("master").os).toBe(NINE);
  expect(streams?.ofPool("infra")).toMatchObject({ os: TEN });
  expect(reasonsOf(findings)).toContain("rhel-coreos is rhel-9 and rhel-coreos-10 is rhel-10");
});

test("4.21 has no inheritance and reads no OSImageStream", () => {
  const { streams } = resolve(release("4.21.0"), [pool("worker", "rhel-10"), defaultTo("rhel-10")]);
  expect([streams?.default.os, streams?.ofPool("infra").os, streams?.ofPool("worker").os]).toEqual([NINE, NINE, TEN]);
});

test("the default is the manifest's, or else the major version's", () => {
  expect(resolve(release("4.22.0"), [defaultTo("rhel-10")]).streams?.default.os).toBe(TEN);
  expect(resolve(release("5.0.0")).streams?.default.os).toBe(TEN);
});

test.each([
  ["4.22.0", "v1", "rhel-10", NINE],
  ["5.0.0", "v1alpha1", "rhel-9", TEN],
  ["4.23.0", "v1alpha1", "rhel-10", NINE],
])("%s skips an OSImageStream of %s, and says so", (version, apiVersion, stream, expected) => {
  const { streams, findings } = resolve(release(version), [defaultTo(stream, apiVersion)]);
  expect([streams?.default.os, codesOf(findings)]).toEqual([expected, ["warning os-stream-ignored"]]);
});

test("5.0 reads a v1 OSImageStream, which must name a stream", () => {
  expect(resolve(release("5.0.0"), [defaultTo("rhel-9", "v1")]).streams?.default.os).toBe(NINE);
  expect(codesOf(resolve(release("5.0.0"), [defaultTo("", "v1")]).findings)).toEqual(["error os-stream-unknown"]);
});

test("the release's own ImageStream among the manifests is no doubt, and another release's is", () => {
  const reasons = (stream: object) => reasonsOf(resolve(release("5.0.0"), [stream]).findings);
  expect(reasons(imageStream("5.0.0", { tags }))).not.toContain("another release");
  expect(reasons(imageStream("5.0.0"))).toContain("another release");
});

test("OKD has its one stream from 5.0", () => {
  const okd = (version: string) => payloadOf(imageStream(version, { tags: [...BASE_TAGS, "stream-coreos"] }));
  expect(resolve(okd("4.22.0-okd-scos.1")).streams).toBeUndefined();
  expect(resolve(okd("5.0.0-okd-scos.1")).streams?.default.stream).toBe("centos-10");
});

test("a stream that the release lacks is refused where it is named", () => {
  const { findings } = resolve(release("4.22.0"), [defaultTo("rhel-8"), pool("worker", "rhel-11")]);
  expect(findings.diagnostics.map(({ code, location }) => `${code} ${location?.name}`)).toEqual([
    "os-stream-unknown 0.json",
    "os-stream-unknown 1.json",
  ]);
});

test.each([
  ["the gate off", "4.22.0", "", { on: false }],
  ["an external control plane", "4.22.0", "", { status: { controlPlaneTopology: "External" } }],
  ["4.21 as it branched", "4.21.0", commitsOf("4.21")[branchPointOf("4.21")], {}],
])("there are none with %s", (_, version, commit, cluster) => {
  const { streams, findings } = resolve(release(version, commit), [pool("worker", "rhel-10")], cluster);
  expect(streams).toBeUndefined();
  expect(codesOf(findings)).toEqual(["warning os-stream-ignored"]);
});

test("a release folder's labels need no assumption, and outrank the tags", () => {
  const { payload, findings } = payloadOf(undefined, { release: FOLDER });
  const osImageLabels = JSON.parse(JSON.stringify(payload.osImageLabels).replaceAll('"rhel-10"', '"next"'));
  const { streams } = resolve({ payload: { ...payload, osImageLabels }, findings }, [pool("worker", "next")]);
  expect(streams?.ofPool("worker").os).toBe(payload.imageStream.tags.get("rhel-coreos-10")?.image);
  expect([...findings.diagnostics, ...findings.caveats]).toEqual([]);
});
