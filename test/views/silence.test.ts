// Whatever can reach a node is rendered or named at its line, by every command and in every form of input.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { digested } from "../../src/engine/rendering/unrendered";
import { openFileCache } from "../../src/host/disk";
import { diff, lint, render } from "../../src/library";
import "../../src/library/vitest.mts";
import { sourceOf } from "../../src/load/source";
import { Findings } from "../../src/model/diagnostics/findings";
import { redact } from "../../src/model/secrets/redact";
import { checkTree } from "../../src/views/diff/check-tree";
import { explain } from "../../src/views/explain";
import { readShown } from "../../src/views/show";
import { checkSnapshot } from "../../src/views/snapshot/check";
import { inFormat1 } from "../../src/views/snapshot/format";
import { CORPUS, ROOT, run, scratch } from "../support/cli";
import { dump, planOf } from "./plan/support";
import { file, mc, pool, yaml } from "./support";

const payloadVersion = "4.20.0";
const MCO = "openshift-machine-config-operator";
const base64 = (text) => Buffer.from(text).toString("base64");
const pem = (n) => `-----BEGIN CERTIFICATE-----\n${base64(`certificate ${n}`)}\n-----END CERTIFICATE-----\n`;
const auths = (n) => JSON.stringify({ auths: { "quay.example.com": { auth: base64(`user:hunter${n}`) } } });
const INSTALL_CONFIG = readFileSync(join(CORPUS, "cases/none/install-config.yaml"), "utf8");
/** The password, as it is and in each form that base64 gives it here. */
const LEAKS = new RegExp(["hunter", base64("user:hunter").slice(0, 14), base64(auths(1)).slice(0, 20)].join("|"));

const object = (apiVersion, kind, spec, name = "cluster") => ({ apiVersion, kind, metadata: { name }, spec });
const config = (...rest) => object("config.openshift.io/v1", ...rest);
const core = (kind, namespace, name, rest) => ({ apiVersion: "v1", kind, metadata: { name, namespace }, ...rest });
const configMap = (namespace, name, data) => core("ConfigMap", namespace, name, { data });
const bundle = (namespace, name) => (n) => configMap(namespace, name, { "ca-bundle.crt": pem(n) });
const pullSecret = (rest) =>
  core("Secret", "openshift-config", "pull-secret", { type: "kubernetes.io/dockerconfigjson", ...rest });

/** What `diff` of manifests shows as changed, and the object in two versions. Any others stay the same. */
const REACHING: Record<string, [changed: string, make: (n: number) => any, ...others: object[]]> = {
  "the pull secret": [
    "/var/lib/kubelet/config.json",
    (n) => pullSecret({ data: { ".dockerconfigjson": base64(auths(n)) } }),
  ],
  "the pull secret in stringData": [
    "/var/lib/kubelet/config.json",
    (n) => pullSecret({ stringData: { ".dockerconfigjson": auths(n) } }),
  ],
  "a pull secret that is no JSON": [
    "Secret/openshift-config/pull-secret",
    (n) => pullSecret({ stringData: { ".dockerconfigjson": `hunter${n}` } }),
  ],
  "user-ca-bundle": [
    "/etc/pki/ca-trust/source/anchors/openshift-config-user-ca-bundle.crt",
    bundle("openshift-config", "user-ca-bundle"),
  ],
  "a bundle that a Proxy elsewhere may name": [
    "ConfigMap/openshift-config/corporate",
    bundle("openshift-config", "corporate"),
  ],
  "the registries' CAs": [
    "ConfigMap/openshift-config/registries",
    (n) => core("ConfigMap", "openshift-config", "registries", { binaryData: { "r.example.com": base64(`ca ${n}`) } }),
    config("Image", { additionalTrustedCA: { name: "registries" } }),
  ],
  "the cloud config": [
    "ConfigMap/openshift-config/cloud-provider-config",
    (n) => configMap("openshift-config", "cloud-provider-config", { config: `[Global]\npassword = hunter${n}\n` }),
  ],
  "the kubelets' client CA": [
    "ConfigMap/openshift-config-managed/kube-apiserver-client-ca",
    bundle("openshift-config-managed", "kube-apiserver-client-ca"),
  ],
  "the root CA": ["ConfigMap/kube-system/root-ca", (n) => configMap("kube-system", "root-ca", { "ca.crt": pem(n) })],
  "the OS images": [
    `ConfigMap/${MCO}/machine-config-osimageurl`,
    (n) => configMap(MCO, "machine-config-osimageurl", { baseOSContainerImage: `quay.example.com/os:${n}` }),
  ],
  "the stored install-config": [
    "/etc/kubernetes/apiserver-url.env",
    (n) =>
      configMap("kube-system", "cluster-config-v1", {
        "install-config": INSTALL_CONFIG.replace(/^baseDomain: /m, `$&n${n}.`),
      }),
  ],
  "a pointer config": [
    "Secret/openshift-machine-api/infra-user-data",
    (n) => core("Secret", "openshift-machine-api", "infra-user-data", { stringData: { userData: `hunter${n}` } }),
  ],
  "the Proxy": ["Proxy/cluster", (n) => config("Proxy", { httpProxy: `http://user:hunter${n}@proxy.example.com` })],
  "the Network": ["Network/cluster", (n) => config("Network", { serviceNetwork: [`172.3${n}.0.0/16`] })],
  "the DNS": ["DNS/cluster", (n) => config("DNS", { baseDomain: `n${n}.example.com` })],
  "the network operator's config": [
    "Network.operator/cluster",
    (n) => object("operator.openshift.io/v1", "Network", { migration: { mtu: { machine: { to: 9000 + n } } } }),
  ],
  "the Image config's CAs": [
    "additionalTrustedCA of Image/cluster",
    (n) => config("Image", { additionalTrustedCA: { name: `cas-${n}` } }),
  ],
  "the API server's client CA": [
    "clientCA of APIServer/cluster",
    (n) => config("APIServer", { clientCA: { name: `ca-${n}` } }),
  ],
  "an upgrade": [
    "desiredUpdate of ClusterVersion/version",
    (n) => config("ClusterVersion", { desiredUpdate: { version: `4.20.${n}` } }, "version"),
  ],
  "pinned images": [
    "PinnedImageSet/pins",
    (n) =>
      object(
        "machineconfiguration.openshift.io/v1",
        "PinnedImageSet",
        { pinnedImages: [{ name: `a.example.com/i${n}` }] },
        "pins",
      ),
  ],
  "credential providers": [
    "CRIOCredentialProviderConfig/cluster",
    (n) =>
      object("config.openshift.io/v1alpha1", "CRIOCredentialProviderConfig", { matchImages: [`r${n}.example.com`] }),
  ],
};

const OWN = mc({ files: [file("/etc/a")] });
const list = (items) => ({ apiVersion: "v1", kind: "List", items });
const syncSet = (resources, more = {}) => object("hive.openshift.io/v1", "SyncSet", { resources, ...more }, "nodes");
const stored = (one) => ({ ...one, metadata: { ...one.metadata, uid: "0", resourceVersion: "1" } });
const changedIn = ({ pools }) => pools.flatMap(({ changes }) => changes.map(({ name }) => name));
const placesOf = (diagnostics) =>
  diagnostics.flatMap(({ location, file = location?.file, line = location?.line }) => (line ? file : []));

function renderOf(objects, files = { "day0/x.yaml": yaml(...objects) }, options = {}) {
  return render({
    payloadVersion,
    installConfig: "i.yaml",
    manifests: ["day0"],
    files: { "i.yaml": INSTALL_CONFIG, ...files },
    ...options,
  });
}

function differenceOf(old, fresh) {
  const contents = new Map(old.files.map(({ path, content }) => [path, Buffer.from(content)]));
  return {
    folders: diff(old, fresh),
    golden: checkTree("golden", fresh.files, (path) => contents.get(path)),
    snapshot: checkSnapshot("golden.txt", sourceOf("golden.txt", old.snapshot), fresh.snapshot, "4.20"),
  };
}

function diffOf(save, path = "x.yaml", named = "") {
  const files = Object.fromEntries([1, 2].map((n) => [`${n}/${path}`, save(n)]));
  const result = diff(`1/${named}`, `2/${named}`, { files, payloadVersion });
  expect(JSON.stringify(result)).not.toMatch(LEAKS);
  return result;
}

/** Each takes the objects of one version. */
const FORMS = {
  "a file": (objects, changed) =>
    expect(changedIn(diffOf((n) => yaml(OWN, ...objects(n)), "x.yaml", "x.yaml"))).toContain(changed),
  "a List": (objects, changed) => expect(changedIn(diffOf((n) => yaml(list(objects(n)))))).toContain(changed),
  "a dump": (objects) => {
    const idOf = ({ kind, metadata }) => `${kind}/${metadata.name}`;
    const others = dump().filter((one) => !objects(1).map(idOf).includes(idOf(one)));
    const result = diffOf((n) => JSON.stringify(list([...others, ...objects(n).map(stored)])), "x.json", "x.json");
    expect([result.differs, placesOf(result.warnings)]).toEqual([true, expect.arrayContaining(["2/x.json"])]);
  },
  "stored renders": (objects) => {
    const [old, fresh] = [1, 2].map((n) => renderOf(objects(n), undefined, { redact: true }));
    const found = differenceOf(old, fresh);
    for (const result of Object.values(found)) expect(changedIn(result)).not.toEqual([]);
    expect(JSON.stringify([found, fresh.report]) + fresh.snapshot).not.toMatch(LEAKS);
  },
  "stored renders of a wrapper": (objects) => {
    const [old, fresh] = [1, 2].map((n) => renderOf([syncSet(objects(n))], undefined, { redact: true }));
    const found = differenceOf(old, fresh);
    for (const result of Object.values(found)) expect(changedIn(result).join()).toContain("SyncSet/nodes/");
    expect(JSON.stringify(found) + fresh.snapshot).not.toMatch(LEAKS);
  },
  "show and explain": (objects, changed) => {
    const files = openFileCache().with({ "in/x.yaml": yaml(OWN, ...objects(1)) });
    const [showing, explaining] = [new Findings(), new Findings()];
    const shown = readShown("in", { payloadVersion }, files, showing);
    explain("in", "/etc/a", { payloadVersion }, files, explaining);
    if (changed.startsWith("/")) return expect(JSON.stringify(shown.configs)).toContain(changed);
    for (const { diagnostics } of [showing, explaining]) expect(placesOf(diagnostics)).toContain("in/x.yaml");
  },
};

describe.each(Object.entries(REACHING).map(([name, row], index) => [name, row, index]))(
  "%s",
  (_, [changed, make, ...others], index) => {
    const objects = (n) => [make(n), ...others];

    test("differs between folders", () => {
      const result = diffOf((n) => yaml(...objects(n)));
      expect(changedIn(result)).toContain(changed);
      if (!changed.startsWith("/")) expect(placesOf(result.warnings)).toContain("2/x.yaml");
    });

    test("is named by lint, and is planned or named", () => {
      const linted = lint(["in"], { files: { "in/x.yaml": yaml(...objects(1)) }, payloadVersion }).diagnostics;
      expect(placesOf(linted)).toContain("in/x.yaml");
      let planned;
      try {
        planned = planOf(objects(2).reverse()).diagnostics;
      } catch (refusal) {
        // A dump lacks the templates that a new pull secret or proxy would fill.
        planned = refusal.diagnostics;
        expect(planned).toMatchObject([{ code: "release-missing" }]);
      }
      expect(placesOf(planned)).toContain(`${others.length}.yaml`);
      expect(JSON.stringify([linted, planned])).not.toMatch(LEAKS);
    });

    // Each object takes one of the forms, unless CORPUS=all.
    const forms = Object.entries(FORMS).filter((_, at) => process.env.CORPUS === "all" || at === index % 6);
    test.each(forms)("is not passed over in %s", (_, check) => check(objects, changed));
  },
);

test.each([
  ["another namespace's pull secret", (n) => core("Secret", "shop", "pull-secret", { stringData: { a: `${n}` } })],
  ["an identity provider's CA", (n) => configMap("openshift-config", "ldap", { "ca.crt": pem(n) })],
  ["an update channel", (n) => config("ClusterVersion", { channel: `stable-4.2${n}` }, "version")],
  ["an audit profile", (n) => config("APIServer", { audit: { profile: n === 1 ? "Default" : "None" } })],
])("%s is no difference", (_, make) => {
  expect(diffOf((n) => yaml(OWN, make(n)))).toMatchObject({ differs: false, warnings: [] });
});

describe("a setting that is in no config", () => {
  const infra = (spec) => pool("infra", { machineConfigSelector: { matchLabels: OWN.metadata.labels }, ...spec });
  const status = { apiServerInternalURI: "https://api-int.example.com:6443", controlPlaneTopology: "HighlyAvailable" };

  test.each([
    [
      "nodeSelector of MachineConfigPool/infra",
      "reboot",
      (n) => infra({ nodeSelector: { matchLabels: { rack: `${n}` } } }),
    ],
    ["pinnedImageSets of MachineConfigPool/infra", "none", (n) => infra({ pinnedImageSets: [{ name: `pins-${n}` }] })],
    [
      "settings of FeatureGate/cluster",
      "reboot",
      (n) => config("FeatureGate", { featureSet: `${n === 1 ? "Tech" : "Dev"}PreviewNoUpgrade` }),
    ],
    [
      "settings of Infrastructure/cluster",
      "reboot",
      (n) => ({
        ...config("Infrastructure", {}),
        status: { ...status, platformStatus: { type: "None" }, infrastructureName: `c${n}` },
      }),
    ],
    [
      "ConfigMap/openshift-config/own",
      "reboot",
      (n) => configMap("openshift-config", "own", { a: `${n}` }),
      config("Proxy", { trustedCA: { name: "own" } }),
    ],
    [
      "Node/w0",
      "reboot",
      (n) => ({ apiVersion: "v1", kind: "Node", metadata: { name: "w0", labels: { rack: `${n}` } } }),
    ],
    [
      "settings of ClusterVersion/version",
      "reboot",
      (n) => config("ClusterVersion", { overrides: [{ name: `p${n}`, unmanaged: true }] }, "version"),
    ],
    [
      "Image/cluster",
      "reboot",
      (n) => config("Image", { registrySources: { insecureRegistries: [`r${n}.example.com`] } }),
      config("Image", {}),
    ],
    [
      "SyncSet/nodes/Secret/pull-secret",
      "reboot",
      (n) => syncSet([], { secretMappings: [{ sourceRef: { name: `s${n}` }, targetRef: { name: "pull-secret" } }] }),
    ],
    ...[
      ["v1", "Secret", "pull-secret", "stringData"],
      ["v1", "ConfigMap", "cloud-provider-config", "data"],
      ["config.openshift.io/v1", "ClusterVersion", "version", "spec/desiredUpdate"],
    ].map(([apiVersion, kind, name, path]) => [
      `SyncSet/nodes/${kind}/${name}`,
      "reboot",
      (n) => {
        const value = kind === "Secret" ? `hunter${n}` : `${n}`;
        const patch = JSON.stringify([{ op: "replace", path: `/${path}/a`, value }]);
        return syncSet([], { patches: [{ apiVersion, kind, name, patch, patchType: "json" }] });
      },
    ]),
  ])("%s", (changed, action, make, ...others) => {
    const result = diffOf((n) => yaml(OWN, make(n), ...others));
    expect([...new Set(changedIn(result)), result.action]).toEqual([changed, action]);
    expect(placesOf(result.warnings)).toContain("2/x.yaml");
  });

  test("a Proxy whose status was not changed with its spec", () => {
    const save = (n) => yaml(config("Proxy", { httpProxy: `http://user:hunter${n}@proxy.example.com` }));
    expect(changedIn(diffOf(save, "cluster-proxy-01-config.yaml"))).toContain("settings of Proxy/cluster");
  });

  test("the API server's CA, between two renders", () => {
    const [old, fresh] = ["root-ca.crt", "kube-ca.crt"].map((name) =>
      renderOf([OWN], undefined, { kubeCa: join(CORPUS, "tls", name) }),
    );
    const result = diff(old, fresh);
    expect([changedIn(result)[0], result.action]).toEqual(["kubeAPIServerServingCAData of ControllerConfig", "none"]);
  });

  test("no report has a quick digest of a password, so a redacted render compares with an unredacted one", () => {
    const objects = (n) => [REACHING["a pointer config"][1](n)];
    const [plain, redacted] = [false, true].map((redact) => renderOf(objects(1), undefined, { redact }));
    const quick = digested({ kind: "Secret", stringData: objects(1)[0].stringData }).digest;
    expect(plain.report.unrendered).toEqual(redacted.report.unrendered);
    expect(JSON.stringify(plain.report)).not.toContain(quick);
    expect(changedIn(diff(renderOf(objects(2)), redacted))).toContain("Secret/openshift-machine-api/infra-user-data");
  });

  test("nor has it one of the proxy's password", () => {
    const proxy = REACHING["the Proxy"][1](1);
    const { report } = renderOf([], { "day0/cluster-proxy-01-config.yaml": yaml({ ...proxy, status: proxy.spec }) });
    const { digest } = report.unrendered.find(({ name }) => name === "settings of Proxy/cluster");
    expect(digest).toBe(digested(redact(proxy.spec, [])).digest);
  });

  test("nothing stored has a quick digest of a template's text", () => {
    const raw = "{{ range . }}\nkind: MachineConfig\nid: hunter1\n{{ end }}";
    const policy = object("policy.open-cluster-management.io/v1", "ConfigurationPolicy", {
      "object-templates-raw": raw,
    });
    const { report, snapshot } = renderOf([policy]);
    expect(snapshot).toMatch(/^manifest ConfigurationPolicy\/cluster\/MachineConfig\n +digest: /m);
    expect(JSON.stringify(report) + snapshot).not.toContain(digested(raw).digest);
  });

  test("the role of a config that stands alone", () => {
    const result = diffOf(
      (n) => yaml(mc({ files: [file("/etc/a")] }, "50-a", n === 1 ? "worker" : "master")),
      "x.yaml",
      "x.yaml",
    );
    expect(changedIn(result)).toEqual(["/etc/a", "/etc/a"]);
  });

  test("the disruption policy is named, and is no difference", () => {
    const policy = (n) =>
      object("operator.openshift.io/v1", "MachineConfiguration", {
        nodeDisruptionPolicy: { files: [{ path: `/etc/${n}`, actions: [{ type: "None" }] }] },
      });
    const result = diffOf((n) => yaml(OWN, policy(n)));
    expect([result.differs, placesOf(result.warnings)]).toEqual([false, ["2/x.yaml"]]);
  });
});

test("what only one kind of source can know is named beside the verdict", () => {
  const pins = stored(REACHING["pinned images"][1](1));
  const cwd = scratch({ "a.json": JSON.stringify(list(dump())), "b.json": JSON.stringify(list([...dump(), pins])) });
  expect(run(["diff", "a.json", "b.json"], { cwd })).toMatchObject({
    status: 0,
    stdout:
      "No differences in what both sides have.\nKnown to only one side, and so not compared: PinnedImageSet/pins.\n",
  });
});

test("lint refuses the installer's pull secret where a render does", () => {
  const files = {
    "day0/openshift-config-secret-pull-secret.yaml": yaml(
      pullSecret({ stringData: { ".dockerconfigjson": auths(1) } }),
    ),
  };
  expect(() => renderOf([], files)).toThrow("holds no JSON");
  expect(lint(["day0"], { files }).diagnostics).toMatchObject([{ severity: "error", code: "pull-secret-invalid" }]);
});

test("a snapshot of format 1 passes, with a warning at what it lacks, until it is rendered again", () => {
  const wrapper = (text) => yaml(syncSet([mc({ files: [file("/etc/a", text)] })]));
  const cwd = scratch({
    "golden.txt": readFileSync(join(ROOT, "test/fixtures/snapshot-1-wrapped.txt"), "utf8"),
    "day0/wrapper.yaml": wrapper("one"),
    "day0/pins.yaml": yaml(REACHING["pinned images"][1](1)),
    "fleet.yaml": JSON.stringify({
      formatVersion: 1,
      clusters: [
        {
          name: "lab",
          installConfig: join(CORPUS, "cases/none/install-config.yaml"),
          imageReferences: join(CORPUS, "releases/4.20/image-references"),
          rootCa: join(CORPUS, "tls/root-ca.crt"),
          templates: join(CORPUS, "stand-in-templates"),
          manifests: ["day0"],
          snapshot: "golden.txt",
        },
      ],
    }),
  });
  const fleet = (command) => {
    const { status, stdout, stderr } = run(["fleet", command, "fleet.yaml"], { cwd });
    return [status, stdout + stderr];
  };
  expect(fleet("check")).toEqual([
    0,
    expect.stringMatching(/wrapper.yaml:\d+.*without SyncSet\/nodes\/MachineConfig\/50-test/),
  ]);
  fleet("render");
  expect(fleet("check")).toEqual([0, expect.not.stringContaining("not-compared")]);
  writeFileSync(join(cwd, "day0/wrapper.yaml"), wrapper("two"));
  expect(fleet("check")).toEqual([1, expect.stringContaining("changed SyncSet/nodes/MachineConfig/50-test")]);
});

test("a wrapped unit with an empty line, or a Tuned in an unknown kind, leaves a snapshot of format 1 up to date", () => {
  const units = [{ name: "a.service", contents: "[Unit]\nDescription=a\n\n[Service]\nExecStart=/bin/true\n" }];
  const wrapped = { ...OWN, spec: { config: { ignition: { version: "3.2.0" }, systemd: { units } } } };
  const stored = sourceOf("a.txt", inFormat1(renderOf([OWN]).snapshot));
  const unknown = object("example.com/v1", "Bundle", { objects: [object("tuned.openshift.io/v1", "Tuned", { a: 1 })] });
  expect(checkSnapshot("a.txt", stored, renderOf([OWN, syncSet([wrapped]), unknown]).snapshot, "4.20")).toBeUndefined();
});

test("a kind that the operator's API lacks is named, however far it is from a known one", () => {
  const result = diffOf((n) =>
    yaml(OWN, object("machineconfiguration.openshift.io/v1", "KubeletSettings", { maxPods: n })),
  );
  expect(placesOf(result.warnings)).toEqual(["1/x.yaml", "2/x.yaml"]);
});

test("a compressed dump is called so", () => {
  const { diagnostics } = lint(["dump.yaml.gz"], { files: { "dump.yaml.gz": gzipSync(yaml(OWN)) } });
  expect(diagnostics).toMatchObject([{ code: "not-text", message: "This file is compressed." }]);
});

test("the matchers name what an older golden file lacks", () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const result = renderOf([syncSet([OWN])]);
  // With `not`, no run of `vitest -u` rewrites a fixture.
  expect(result).not.toMatchGoldenSnapshot("../fixtures/snapshot-1-wrapped.txt");
  expect(result).not.toMatchGoldenFolder("../fixtures/rendered-folder-1");
  for (const what of ["snapshot", "golden folder"])
    expect(warn.mock.calls.join()).toMatch(
      new RegExp(`x.yaml:\\d+: [^,]*${what}, without SyncSet/nodes/MachineConfig`),
    );
});

// Never write this fixture again: it stands for the files that users have committed.
test("a snapshot of format 2 is read whole", () => {
  const text = readFileSync(join(ROOT, "test/fixtures/snapshot-2.txt"), "utf8");
  const edited = text
    .replace("name: 50-test", "name: 50-other")
    .replace(/(dockerconfigjson: redacted-)\w{4}/, "$10000");
  const [master] = checkSnapshot("a.txt", sourceOf("a.txt", text), edited, "4.20").pools;
  expect(master.changes.map(({ name }) => name)).toEqual([
    "Secret/openshift-config/pull-secret",
    "SyncSet/nodes/MachineConfig/50-test",
  ]);
});

test("a change that needs no reboot does not hide a changed feature set", () => {
  const [before, after] = ["Tech", "Dev"].map((set) =>
    scratch({
      "gate.yaml": yaml(config("FeatureGate", { featureSet: `${set}PreviewNoUpgrade` })),
      "keys.yaml": yaml(mc({ users: [{ name: "core", sshAuthorizedKeys: [`ssh-ed25519 AAAA ${set}`] }] })),
    }),
  );
  const worker = diff(before, after, { payloadVersion }).pools.find(({ name }) => name === "worker")!;
  expect(worker.action).toBe("none");
  expect(worker.notes).toEqual([expect.stringMatching(/settings of FeatureGate\/cluster.*may reboot/)]);
});
