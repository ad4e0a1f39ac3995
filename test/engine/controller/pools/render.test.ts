import { describe, expect, test } from "vitest";
import { Findings } from "../../../../src/model/diagnostics/findings";
import { named } from "../../../../src/model/diagnostics/location";
import { formatPath } from "../../../../src/formats/go/value";
import { CONTROLLER_VERSION_ANNOTATION, machineConfig, ROLE_LABEL } from "../../../../src/model/machine-config";
import { collectPools, poolFiles, renderPools } from "../../../../src/engine/controller/bootstrap-pools";
import { findRelease } from "../../../../src/releases/release";
import { branchPointOf, commitsOf } from "../../../../src/releases/timeline";

const COMMIT = "f".repeat(40);
const GROUP = "machineconfiguration.openshift.io";

const sourced = (value) => ({ value, at: (...path) => named(`${value.metadata.name}:${formatPath(path)}`) });
const config = (name, spec = {}, metadata = {}, role = "worker") => {
  const value = machineConfig(name, role, spec);
  return { ...sourced({ ...value, metadata: { ...value.metadata, ...metadata } }), producer: { kind: "manifest" } };
};
const pool = (name, spec = {}, metadata = {}) => {
  const machineConfigSelector = {
    matchExpressions: [{ key: ROLE_LABEL, operator: "In", values: ["worker", "infra"] }],
  };
  const value = { apiVersion: `${GROUP}/v1`, kind: "MachineConfigPool", metadata: { name, ...metadata } };
  return { ...sourced({ ...value, spec: { machineConfigSelector, ...spec } }), fileName: `${name}.yaml` };
};
const storage = (members) => ({ config: { ignition: { version: "3.2.0" }, storage: members } });
const file = (contents) => storage({ files: [{ path: "/a", contents }] });

function render(components, { minor = "4.20", commit = COMMIT, pools = [pool("infra")], ...rest }: any = {}) {
  const release = findRelease(`${minor}.0`, commit);
  const findings = new Findings();
  const controllerConfig = { spec: { baseOSContainerImage: "os", baseOSExtensionsContainerImage: "extensions" } };
  const inputs = { components, controllerConfig, release, findings, preview: false, ...rest };
  const rendered: any = renderPools({ ...inputs, pools: collectPools(pools, release, findings) });
  const found = findings.diagnostics.map(({ severity, code, location }) => `${severity} ${code} ${location?.file}`);
  return {
    rendered,
    found,
    caveats: findings.caveats,
    ...rendered[0]?.config,
    files: poolFiles(rendered, components, release),
  };
}

describe("merging", () => {
  test("puts worker configs first, joins lists, and keeps a special kernel", () => {
    const { spec } = render([
      config("00", { kernelArguments: ["c"], kernelType: "default", fips: false }, {}, "infra"),
      config("99", { kernelArguments: ["b", "a"], extensions: ["ipsec"] }),
      config("10", { kernelArguments: ["a"], extensions: ["ipsec"], kernelType: "realtime", fips: true }),
      config("50", { kernelArguments: ["x"], kernelType: "invalid" }, {}, "master"),
    ]);
    expect(spec).toEqual({
      config: { ignition: { version: "3.5.0" } },
      kernelArguments: ["a", "b", "a", "c"],
      extensions: ["ipsec", "ipsec"],
      kernelType: "realtime",
      fips: true,
      osImageURL: "os",
      baseOSExtensionsContainerImage: "extensions",
    });
  });

  test.each([
    ["4.19", { compression: "gzip", source: "data:,new" }],
    ["4.20", { source: "data:,new" }],
  ])("in %s, replacing a compressed file gives %j", (minor, contents) => {
    const configs = [
      config("1", file({ compression: "gzip", source: "data:,old" })),
      config("2", file({ source: "data:,new" })),
    ];
    expect(render(configs, { minor }).spec.config.storage.files).toEqual([{ path: "/a", overwrite: true, contents }]);
  });

  test("keeps an empty compression if nothing is merged over the first config", () => {
    const contents = { compression: "", source: "data:," };
    expect(render([config("1", file(contents)), config("2")]).spec.config.storage.files[0].contents).toEqual(contents);
  });

  test.each([
    ["4.21", commitsOf("4.21")[branchPointOf("4.21")], "os", undefined],
    ["4.21", "b59e48e72", "mine@sha256:0", "true"],
  ])("in %s at %s, an early osImageURL gives %s", (minor, commit, image, overridden) => {
    const template = config("01", { osImageURL: "os" }, { annotations: { [CONTROLLER_VERSION_ANNOTATION]: commit } });
    const { spec, metadata } = render([config("00", { osImageURL: "mine@sha256:0" }), template], { minor, commit });
    expect([spec.osImageURL, metadata.annotations[`${GROUP}/os-image-url-overridden`]]).toEqual([image, overridden]);
  });

  test("takes the images of the pool's stream", () => {
    const osStreams = { ofPool: () => ({ os: "os-10", osExtensions: "extensions-10" }) };
    const { spec } = render([config("1")], { minor: "4.22", osStreams });
    expect([spec.osImageURL, spec.baseOSExtensionsContainerImage]).toEqual(["os-10", "extensions-10"]);
  });

  test("marks a preview without changing its name, and keeps the file secret", () => {
    const { metadata, files } = render([config("1")], { preview: true });
    expect(metadata.annotations["mco-render/fidelity"]).toBe("preview");
    expect(files[0]).toMatchObject({
      path: `machine-configs/${render([config("1")]).metadata.name}.yaml`,
      secret: true,
    });
  });
});

describe("findings", () => {
  const selector = (machineConfigSelector) => ({ pools: [pool("infra", { machineConfigSelector })] });
  const notMaster = selector({ matchExpressions: [{ key: ROLE_LABEL, operator: "NotIn", values: ["master"] }] });
  const stream = { minor: "4.22", pools: [pool("infra", { osImageStream: { name: "rhel-10" } })] };
  const link = storage({ links: [{ path: "/a", target: "/t" }] });

  test.each([
    ["error kernel-type 1:spec.kernelType", [config("1", { kernelType: "rt" })]],
    [
      "error kernel-type 1:spec.extensions[0]",
      [config("1", { extensions: ["kernel-devel"] }), config("2", { kernelType: "realtime" })],
    ],
    ["error ignition-version 1:spec.config.ignition.version", [config("1", { config: {} })]],
    ["error ignition-invalid 1:spec.config.storage.files[0].contents.source", [config("1", file({ source: "text" }))]],
    [
      `error other-controller-version 1:metadata.annotations.${CONTROLLER_VERSION_ANNOTATION}`,
      [config("1", {}, { annotations: { [CONTROLLER_VERSION_ANNOTATION]: "old" } })],
    ],
    ["error unwritable-character 1:spec.kernelArguments[0]", [config("1", { kernelArguments: ["\x7f"] })]],
    ["error machine-config-unlabelled 1:metadata", [config("1", {}, { labels: undefined })], notMaster],
    ["error os-image-and-stream 1:spec.osImageURL", [config("1", { osImageURL: "mine@sha256:0" })], stream],
    ["error pool-selector infra:spec.machineConfigSelector", [config("1")], selector({})],
    ["error pool-selector infra:spec.machineConfigSelector", [config("1")], selector(undefined)],
    ["error pool-name ../x:metadata.name", [config("1")], { pools: [pool("../x")] }],
    ["error pool-field infra:spec.maxUnavailable", [config("1")], { pools: [pool("infra", { maxUnavailable: 1.5 })] }],
    ["warning os-image-by-tag 1:spec.osImageURL", [config("1", { osImageURL: "mine:latest" })]],
    ["warning machine-config-duplicate 1:metadata.name", [config("1"), config("1")]],
    ["warning merged-config-invalid 1:spec.config.storage.files[0]", [config("1", file(undefined))]],
    [
      "warning merged-config-invalid 2:spec.config.storage.directories[0]",
      [config("1", link), config("2", storage({ directories: [{ path: "/a/b" }] }))],
    ],
  ])("%s", (expected, components, options = {}) => expect(render(components, options).found).toEqual([expected]));

  test.each([
    ["4.16", commitsOf("4.16")[branchPointOf("4.16")], "warning", "warning"],
    ["4.16", "4da8e68d7", "error", "error"],
    ["4.18", commitsOf("4.18")[branchPointOf("4.18")], "warning", "warning"],
    ["4.18", "158c393d6", "warning", "error"],
    ["4.22", COMMIT, "warning", "error"],
  ])("in %s at %s, an unknown extension is a %s alone and a %s beside Ignition", (minor, commit, ...severities) => {
    const configs = [config("1", { extensions: ["x"] }), config("2", { ...storage({}), extensions: ["x"] })];
    expect(render(configs, { minor, commit }).found.map((line) => line.split(" ")[0])).toEqual(severities);
  });
});

describe("fidelity", () => {
  const oldSource = (version, source) => ({
    config: { ignition: { version }, storage: { files: [{ filesystem: "root", path: "/a", contents: { source } }] } },
  });

  test.each([
    [
      storage({ files: [{ path: "/a" }], Files: [] }),
      "storage.files is also given in another letter case, and Ignition reads both",
    ],
    [oldSource("2.0.0", "http://h/a b"), "Ignition 2.0 may rewrite this URL"],
  ])("is lost by %j", (spec, cause) => {
    expect(render([config("1", spec)]).caveats).toMatchObject([{ reason: `In 1, ${cause}.` }]);
  });

  test.each([
    storage({ Files: [], unknown: 1, other: 2 }),
    oldSource("2.0.0", "https://h:1/a.b?c=d e"),
    oldSource("2.0.0", "data:,a%20b"),
    oldSource("2.1.0", "http://h/a b"),
  ])("is kept by %j", (spec) => {
    expect(render([config("1", spec)])).toMatchObject({ rendered: [{ name: "infra" }], caveats: [] });
  });
});

describe("a pool's file", () => {
  const written = (given, minor = "4.20") => render([config("1")], { minor, pools: [given] }).files[1]?.content;

  test("has each owner with Go's fields, and no others", () => {
    expect(written(pool("infra", {}, { ownerReferences: [{ name: "o", extra: 1 }] }))).toContain(
      '  ownerReferences:\n  - apiVersion: ""\n    kind: ""\n    name: o\n    uid: ""\n',
    );
  });

  test.each([
    ["4.19", true],
    ["4.20", false],
  ])("in %s, has a condition's empty status: %s", (minor, isWritten) => {
    const given = pool("infra");
    given.value.status = { conditions: [{ type: "Updated" }] };
    expect(written(given, minor)?.includes('status: ""')).toBe(isWritten);
  });
});

describe("two pools of one name", () => {
  const stock = pool(
    "worker",
    {
      machineConfigSelector: { matchLabels: { [ROLE_LABEL]: "worker" } },
      nodeSelector: { matchLabels: { "node-role.kubernetes.io/worker": "" } },
    },
    { labels: { [`${GROUP}/mco-built-in`]: "", [`pools.operator.${GROUP}/worker`]: "" } },
  );
  const components = [config("1"), config("2", { fips: true }, {}, "infra")];
  const pools = [pool("worker"), stock];

  test("are both rendered up to 4.21, and the later one wins", () => {
    const { spec, files, found } = render(components, { minor: "4.21", pools });
    expect([spec.fips, files.length, found]).toEqual([false, 3, ["warning pool-duplicate worker:metadata.name"]]);
  });

  test("give way to the user's from 4.22", () => {
    const { spec, files, found } = render(components, { minor: "4.22", pools });
    expect([spec.fips, files.length, found]).toEqual([true, 2, []]);
  });
});
