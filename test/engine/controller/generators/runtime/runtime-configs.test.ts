import { describe, expect, test } from "vitest";
import { generate, MCO, object, STORAGE } from "./support";

const DROP_INS = "/etc/crio/crio.conf.d";
const dropIn = (line: string) => `[crio]\n  [crio.runtime]\n    ${line}\n`;
const config = (containerRuntimeConfig?: object, selector: object = { matchLabels: { pool: "worker" } }) =>
  object("ContainerRuntimeConfig", { machineConfigPoolSelector: selector, containerRuntimeConfig }, MCO);

describe("a ContainerRuntimeConfig", () => {
  test("makes a drop-in for each setting, which remembers its line", () => {
    const { entries, files, names } = generate([
      config({ defaultRuntime: "runc", logSizeMax: "1.5Mi", pidsLimit: 0, logLevel: "debug" }),
    ]);
    expect(names).toContain("99-worker-generated-containerruntime");
    expect(Object.entries(files)).toEqual([
      [`${DROP_INS}/01-ctrcfg-logLevel`, dropIn('log_level = "debug"')],
      [`${DROP_INS}/01-ctrcfg-pidsLimit`, dropIn("pids_limit = 0")],
      [`${DROP_INS}/01-ctrcfg-logSizeMax`, dropIn("log_size_max = 1572864")],
      [`${DROP_INS}/01-ctrcfg-defaultRuntime`, dropIn('default_runtime = "runc"')],
    ]);
    expect(entries[1].origin.excerpt).toContain("pidsLimit: 0");
  });

  test("passes storage.conf through the release's struct", () => {
    const at = (version: string) => generate([config({ overlaySize: "1024Mi" })], { version }).files[STORAGE];
    expect(at("4.18.0")).toBe(`[storage]
  driver = "overlay"
  runroot = ""
  graphroot = ""
  [storage.options]
    size = "1Gi"
    force_mask = 0
    remap-user = "u"
    auto-userns-min-size = 0
    auto-userns-max-size = 0
`);
    expect(at("4.19.0")).toBe(at("4.18.0").replace('    remap-user = "u"\n', ""));
  });

  test("leaves a storage.conf that cannot be read alone", () => {
    const { files, found } = generate([config({ overlaySize: "1G" })], { templates: { [STORAGE]: "[" } });
    expect([files, found]).toEqual([{}, ["warning runtime-setting-ignored 0.yaml: overlaySize: 1G"]]);
  });

  test.each([
    ["pidsLimit", 19],
    ["pidsLimit", -1],
    ["logLevel", "verbose"],
    ["logSizeMax", "8Ki"],
    ["logSizeMax", "50MB"],
    ["overlaySize", "-1G"],
    ["overlaySize", "10E"],
    ["logSizeMax", "-10E"],
    ["defaultRuntime", "kata"],
  ])("is refused with %s: %s", (key, value) => {
    expect(generate([config({ [key]: value })]).found).toEqual([
      `error runtime-config-invalid 0.yaml: ${key}: ${value}`,
    ]);
  });

  test.each([
    ["a second one for a pool", [config({}), config({})], "error runtime-config-duplicate 1.yaml"],
    ["one without settings", [config()], "error runtime-config-invalid 0.yaml"],
    [
      "a bad selector",
      [config({}, { matchExpressions: [{ key: "a", operator: "Is" }] })],
      "error runtime-config-invalid",
    ],
    ["an empty selector", [config({}, {})], "warning runtime-config-no-pool 0.yaml"],
    ["a selector for no pool", [config({}, { matchLabels: { a: "b" } })], "warning runtime-config-no-pool 0.yaml"],
  ])("reports %s", (_, objects, finding) =>
    expect(generate(objects).found).toEqual([expect.stringContaining(finding)]),
  );
});

describe("additional stores", () => {
  const stores = config({ additionalLayerStores: [{ path: "/l" }], additionalArtifactStores: [{ path: "/a" }] });
  const gates = { AdditionalStorageConfig: true };

  test("are written in 4.22, where layer stores later gained a suffix", () => {
    const at = (commit?: string) => generate([stores], { version: "4.22.0", commit, gates }).files;
    expect(at("449e78f7e")[STORAGE]).toContain('additionallayerstores = ["/l"]');
    expect(at("65804f01d")[STORAGE]).toContain('additionallayerstores = ["/l:ref"]');
    expect(at()[`${DROP_INS}/01-ctrcfg-additionalArtifactStores`]).toBe(dropIn('additional_artifact_stores = ["/a"]'));
  });

  test.each([{ version: "4.22.0" }, { version: "4.21.0", gates }])("are ignored with %j", (setting) => {
    const { files, found } = generate([stores], setting);
    expect(files).toEqual({});
    expect(found).toEqual(Array(2).fill(expect.stringContaining("warning runtime-setting-ignored")));
  });

  test("are checked even while their gate is off", () => {
    const { found } = generate([config({ additionalImageStores: [{ path: "/a//b" }] })], { version: "4.22.0" });
    expect(found).toContain("error runtime-config-invalid 0.yaml: - path: /a//b");
  });
});

describe("a pinned default", () => {
  const runc = dropIn('default_runtime = "runc"');
  const ulimits = dropIn('default_ulimits = ["nofile=1048576"]');

  test.each([
    ["4.17.0", "fd148574a", "99-%-generated-crio-default-container-runtime", "01-mc-defaultContainerRuntimeRunc", runc],
    ["4.17.0", "d7c30c8b0", "00-override-%-generated-crio-default-container-runtime", "01-ctrcfg-defaultRuntime", runc],
    ["4.20.0", "930bff171", "00-override-%-generated-crio-default-ulimits", "01-ctrcfg-defaultUlimits", ulimits],
  ])("comes to %s with %s", (version, commit, name, file, text) => {
    const { names, files } = generate([], { version, commit });
    expect(names.slice(3)).toEqual([name.replace("%", "master"), name.replace("%", "worker")]);
    expect(files).toEqual({ [`${DROP_INS}/${file}`]: text });
  });

  test.each([
    ["4.17.0", "39e1cd3c3"],
    ["4.17.0", "f5d2289db"],
    ["4.18.0", ""],
    ["4.20.0", "7a56cf004"],
    ["4.21.0", ""],
  ])("is absent from %s at %j", (version, commit) => expect(generate([], { version, commit }).files).toEqual({}));
});

describe("a manifest that is not modelled", () => {
  const internal = (version: string) => object("InternalReleaseImage", {}, MCO.replace("v1", version));
  const gates = { NoRegistryClusterInstall: true };

  test.each([
    [internal("v1alpha1"), { version: "4.21.0", gates }, 1],
    [internal("v1alpha1"), { version: "4.21.0" }, 0],
    [internal("v1alpha1"), { version: "4.20.0", gates }, 0],
    [internal("v1"), { version: "4.22.0", gates }, 1],
    [internal("v1"), { version: "4.22.0", commit: "449e78f7e", gates }, 0],
    [{ ...object("ControllerConfig", {}, MCO), fileName: "z.yaml" }, {}, 1],
    [{ ...object("ControllerConfig", {}, MCO), fileName: "a.yaml" }, {}, 0],
  ])("makes the result approximate only where it would act (%#)", (manifest, setting, count) => {
    const { found, caveats } = generate([manifest], setting);
    expect([found.length, caveats.length]).toEqual([count, count]);
  });
});
