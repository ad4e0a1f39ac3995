import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { Refusal } from "../../../src/model/diagnostics/findings";
import type { RenderOptions } from "../../../src/load/options";
import type { Minor } from "../../../src/releases/timeline";
import { BASE_TAGS, fileOf, imageOf, imageStream } from "../images/support";
import { caseOptions, renderInProcess } from "../../support/in-process";
import { BUILT_IMAGE, clusterOptions, fileSpec, finalStage, osConfig, PRE_BUILT, workerConfig } from "./support";

function rendering(options: RenderOptions) {
  const { files, report, warnings } = renderInProcess(options);
  const file = (path: string) => files.find((one) => one.path === path);
  const text = (name: string) => String(file(`builds/worker/${name}`)?.content);
  return {
    files,
    file,
    text,
    plan: () => JSON.parse(text("build.json")),
    renderedName: report.pools.find(({ name }) => name === "worker")!.renderedConfig,
    codes: warnings.map(({ code }) => code).filter((code) => /built|build|os-config|os-image/.test(code)),
  };
}

const eachInAFile = (objects: object[]) => Object.fromEntries(objects.map((one, index) => [`${index}.yaml`, [one]]));
const full = (minor: Minor, ...objects: object[]) => rendering(clusterOptions(minor, eachInAFile(objects)));
const contexts = (minor: Minor, ...objects: object[]) =>
  rendering({ ...clusterOptions(minor, eachInAFile(objects)), buildOnly: true });

function errorsOf(work: () => unknown) {
  try {
    work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error.diagnostics.filter(({ severity }) => severity === "error").map(({ code }) => code);
  }
  return [];
}

const REALTIME = workerConfig("50-rt", { extensions: ["usbguard", "ipsec", "usbguard"], kernelType: "realtime" });

describe("the Containerfile", () => {
  test("has the config, the extensions and the kernel, then the user's stages", async () => {
    const { text, renderedName } = contexts("4.20", osConfig({ containerFile: [finalStage("RUN true")] }), REALTIME);
    await expect(text("Containerfile").replace(renderedName, "RENDERED")).toMatchFileSnapshot("golden/Containerfile");
  });

  test("keeps the base's kernel before 4.20, and names no extensions image that it does not need", () => {
    const text = contexts("4.19", osConfig(), workerConfig("50-rt", { kernelType: "realtime" })).text("Containerfile");
    expect(text).not.toMatch(/kernel|extensions/);
  });

  test("ends with the user's text as it is", () => {
    const stage = finalStage(`RUN echo '{{pool}} $& <b>' "\\\\" \\\n\t&& true\n`);
    expect(
      contexts("4.20", osConfig({ containerFile: [stage] }))
        .text("Containerfile")
        .endsWith(stage.content),
    ).toBe(true);
  });

  test("exists once for each entry", () => {
    const { plan, text } = contexts(
      "4.22",
      osConfig({ containerFile: [finalStage("RUN a"), finalStage("RUN b", "S390X")] }),
    );
    expect(plan().containerfiles).toEqual({ NoArch: "Containerfile", s390x: "Containerfile.s390x" });
    expect(text("Containerfile.s390x")).toBe(text("Containerfile").replace("RUN a", "RUN b"));
  });

  const override = workerConfig("50-os", { osImageURL: `registry.example.com/mine@sha256:${"34".repeat(32)}` });
  test.each([
    ["4.21", "an override", [osConfig(), override], imageOf("rhel-coreos")],
    ["4.22", "an override", [osConfig(), override], `registry.example.com/mine@sha256:${"34".repeat(32)}`],
    ["4.22", "a pre-built image", [osConfig({}, { image: BUILT_IMAGE })], imageOf("rhel-coreos")],
    [
      "4.22",
      "the pre-built image as an override",
      [osConfig({}, { image: BUILT_IMAGE }), workerConfig("50-os", { osImageURL: BUILT_IMAGE })],
      imageOf("rhel-coreos"),
    ],
  ] as const)("has the right base on %s with %s", (minor, _, objects, base) => {
    expect(contexts(minor, ...objects).text("Containerfile")).toContain(`FROM ${base} AS configs\n`);
  });
});

test("the packed config is the rendered one, over several blocks, and private", () => {
  const { file, text, renderedName } = full(
    "4.20",
    osConfig(),
    workerConfig("50-big", fileSpec("/etc/big", "x".repeat(200_000))),
  );
  const unpacked = gunzipSync(Buffer.from(text("machineconfig/machineconfig.json.gz"), "base64"));
  expect(JSON.parse(String(unpacked))).toEqual(parse(String(file(`machine-configs/${renderedName}.yaml`)?.content)));
  expect(file("builds/worker/machineconfig/machineconfig.json.gz")?.secret).toBe(true);
});

test("the trust bundle is the install-config's", () => {
  const { manifests = [] } = clusterOptions("4.20", { "os.yaml": [osConfig()] });
  const options = caseOptions("none-proxy-trust");
  const { text } = rendering({ ...options, manifests: [...options.manifests!, ...manifests] });
  expect(text("openshift-config-user-ca-bundle.crt")).toMatch(/^-----BEGIN CERTIFICATE-----\n/);
});

test("the MachineOSConfig comes with the rest of its file, which may be secret", () => {
  const secret = { apiVersion: "v1", kind: "Secret", metadata: { name: "push" }, data: { key: "c2VjcmV0" } };
  const { file, text, plan } = rendering({
    ...clusterOptions("4.21", { "os.yml": [secret, osConfig()] }),
    buildOnly: true,
  });
  expect(parseAllDocuments(text("machineosconfig.yaml")).map((one) => one.toJS())).toEqual([secret, osConfig()]);
  expect([file("builds/worker/machineosconfig.yaml")?.secret, plan().install]).toEqual([
    true,
    { kind: "MachineOSConfig", file: "os.yml" },
  ]);
});

describe("the input digest", () => {
  const digest = (...objects: object[]) => contexts("4.22", ...objects).plan().inputDigest;

  test("stays when the pool boots the built image, or the image goes elsewhere", () => {
    const elsewhere = osConfig({ renderedImagePushSpec: "other.example.com/os:1" }, { image: BUILT_IMAGE });
    expect(digest(elsewhere)).toBe(digest(osConfig()));
  });

  test("changes with the config, the base and the user's stages", () => {
    const digests = [
      digest(osConfig()),
      digest(osConfig(), workerConfig("50-a", fileSpec("/etc/a", "a"))),
      digest(osConfig(), workerConfig("50-a", { osImageURL: BUILT_IMAGE })),
      digest(osConfig({ containerFile: [finalStage("RUN a")] })),
      digest(osConfig({ containerFile: [finalStage("RUN a", "ARM64")] })),
    ];
    expect(new Set(digests).size).toBe(digests.length);
  });

  test("tells a stale image", () => {
    const annotations = { [PRE_BUILT]: BUILT_IMAGE, "mco-render/input-digest": digest(osConfig()) };
    const built = { ...osConfig(), metadata: { name: "worker", annotations } };
    expect(full("4.22", built).codes).toEqual([]);
    expect(full("4.22", built, REALTIME).codes).toEqual(["pre-built-image-stale"]);
  });
});

test("an override that hides the pre-built image is pointed out", () => {
  const override = workerConfig("50-os", { osImageURL: BUILT_IMAGE.replace("/os@", "/other@") });
  expect(full("4.21", osConfig({}, { image: BUILT_IMAGE }), override).codes).toEqual(["pre-built-image-ignored"]);
});

describe("--build-only", () => {
  test("writes the contexts and the report, where a full render wants the image", () => {
    expect(errorsOf(() => full("4.21", osConfig()))).toEqual(["pre-built-image-missing"]);
    const paths = contexts("4.21", osConfig()).files.map(({ path }) => path);
    expect(paths.filter((path) => !path.startsWith("builds/worker/"))).toEqual(["render-report.json"]);
  });

  test.each([
    ["nothing-to-build", [REALTIME]],
    ["os-config-pool", [osConfig({}, { pool: "infra" })]],
    ["os-config-invalid", [osConfig(), osConfig()]],
    ["os-config-invalid", [osConfig({ containerFile: [finalStage("RUN a"), finalStage("RUN b", "NoArch")] })]],
    ["build-input-invalid", [osConfig({ renderedImagePushSpec: "registry.example.com/OS:1" })]],
    ["build-input-invalid", [osConfig(), workerConfig("50-os", { osImageURL: "os@sha256:1\nRUN false" })]],
    [
      "build-input-invalid",
      [osConfig(), workerConfig("50-x", { extensions: ["usbguard"], baseOSExtensionsContainerImage: "a b" })],
    ],
  ])("refuses with %s", (code, objects) => {
    expect(errorsOf(() => contexts("4.22", ...objects))).toEqual([code]);
  });
});

test("what stops only a build does not stop a full render", () => {
  const { codes, file } = full("4.20", osConfig({ renderedImagePushSpec: "registry.example.com/OS:1" }));
  expect([codes, file("builds/worker/build.json")]).toEqual([["build-input-invalid"], undefined]);
});

test("a preview's context says that it is one", () => {
  const { text } = rendering({ ...clusterOptions("4.20", { "os.yaml": [osConfig()] }), templates: undefined });
  expect(text("Containerfile")).toContain("LABEL mco-render/fidelity=preview\n");
  expect(parse(text("machineosbuild.yaml")).metadata.annotations["mco-render/fidelity"]).toBe("preview");
});

test("a redacted context holds no config, and its plan can still be read", () => {
  const manifests = { "os.yaml": [osConfig({ containerFile: [finalStage("RUN login --password=hunter2")] })] };
  const { files, text, plan } = rendering({ ...clusterOptions("4.20", manifests), redact: true });
  expect(text("machineconfig/machineconfig.json.gz").length).toBeLessThan(100);
  expect(files.filter(({ content }) => content.includes("hunter2"))).toEqual([]);
  expect(plan().inputDigest).toBe(rendering(clusterOptions("4.20", manifests)).plan().inputDigest);
});

test("a release with a wrapper image takes no override, and has nothing to build on", () => {
  const stream = imageStream("4.11.0", { tags: [...BASE_TAGS, "machine-os-content"] });
  const manifests = { "os.yaml": [osConfig(), workerConfig("50-os", { osImageURL: BUILT_IMAGE })] };
  const options = { ...clusterOptions("4.16", manifests), imageReferences: fileOf(stream) };
  const { file, renderedName, codes } = rendering(options);
  const { spec } = parse(String(file(`machine-configs/${renderedName}.yaml`)?.content));
  expect(spec.osImageURL).toBe(imageOf("machine-os-content"));
  expect(codes).toEqual(["os-config-not-served", "os-image-override-ignored", "build-input-invalid"]);
});

test.each([
  ["4.21", true],
  ["4.22", false],
])("a realtime build of %s asks for kernel-rt-kvm: %s", (release, expected) => {
  expect(contexts(release, osConfig(), REALTIME).text("Containerfile").includes("kernel-rt-kvm")).toBe(expected);
});
