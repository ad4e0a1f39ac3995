import { describe, expect, test } from "vitest";
import { diffOf, diffPaths, file, mc, osConfig, policy, rendered } from "./support";

const adding = (path, options = {}) => diffOf(mc(), mc({ files: [file(path)] }), options);
const CA = "/etc/pki/ca-trust/source/anchors/openshift-config-user-ca-bundle.crt";
const core = (rest) => ({ users: [{ name: "core", sshAuthorizedKeys: ["ssh-ed25519 A"], ...rest }] });
const restart = (serviceName) => ({ type: "Restart", restart: { serviceName } });

test.each([
  ["/etc/motd", "4.20", "reboot", ["drain", "reboot"]],
  ["/var/lib/kubelet/config.json", "4.16", "none", []],
  ["/etc/containers/policy.json", "4.16", "reload", ["reload crio.service"]],
  ["/etc/kubernetes/kubelet-ca.crt", "4.16", "none", []],
  ["/etc/kubernetes/kubelet-ca.crt", "4.17", "reboot", ["drain", "reboot"]],
  [CA, "4.16", "restart", ["restart crio.service"]],
  [CA, "4.17", "restart", ["restart coreos-update-ca-trust.service", "restart crio.service"]],
  ["/etc/nmstate/openshift/a.yml", "4.16", "none", []],
  ["/etc/nmstate/openshift/deep/a.yml", "4.16", "reboot", ["drain", "reboot"]],
  ["/etc/nmstate/openshift/deep/a.yml", "4.17", "none", []],
  ["/etc/nmstate/openshift-other", "4.17", "reboot", ["drain", "reboot"]],
  ["/etc/crio/policies/ns.json", "4.17", "reboot", ["drain", "reboot"]],
  ["/etc/crio/policies/ns.json", "4.18", "reload", ["reload crio.service"]],
  ["/etc/kubernetes/credential-providers/a.yaml", "4.21", "reboot", ["drain", "reboot"]],
  ["/etc/kubernetes/credential-providers/a.yaml", "4.22.3", "restart", ["restart kubelet.service"]],
  ["/run/machine-config-daemon-force", "4.20", "irreconcilable", []],
])("%s in %s: %s", (path, payloadVersion, action, steps) => {
  expect(adding(path, { payloadVersion })).toMatchObject({ action, steps });
});

const link = { links: [{ path: "/etc/a", target: "/etc/b" }] };
const appending = file("/etc/a", "", { append: [{ source: "data:,x" }] });

test.each([
  ["an argument", {}, { spec: { kernelArguments: ["nosmt"] } }, "reboot"],
  [
    "the arguments' order",
    { spec: { kernelArguments: ["a", "b"] } },
    { spec: { kernelArguments: ["b", "a"] } },
    "reboot",
  ],
  ["a repeated argument", { spec: { kernelArguments: ["a"] } }, { spec: { kernelArguments: ["a", "a"] } }, "reboot"],
  ["an extension", {}, { spec: { extensions: ["usbguard"] } }, "reboot"],
  ["the kernel", {}, { spec: { kernelType: "realtime" } }, "reboot"],
  ["the OS image", {}, { spec: { osImageURL: "a/b" } }, "reboot"],
  ["the extensions image", {}, { spec: { baseOSExtensionsContainerImage: "a/b" } }, "none"],
  ["a unit", {}, { units: [{ name: "a.service", enabled: true }] }, "reboot"],
  ["an SSH key", {}, core({}), "none"],
  ["a password", core({}), core({ passwordHash: "x" }), "none"],
  ["removing all users", core({}), {}, "none"],
  ["another user", {}, core({ name: "admin" }), "irreconcilable"],
  ["core's shell", core({}), core({ shell: "/bin/zsh" }), "irreconcilable"],
  ["core without a key", core({}), core({ sshAuthorizedKeys: [] }), "irreconcilable"],
  ["FIPS", {}, { spec: { fips: true } }, "irreconcilable"],
  ["a disk", {}, { disks: [{ device: "/dev/sdb" }] }, "irreconcilable"],
  ["a directory", {}, { directories: [{ path: "/etc/a" }] }, "irreconcilable"],
  ["a new link", {}, link, "irreconcilable"],
  ["removing all links", link, {}, "none"],
  ["anything beside an append", { files: [appending] }, { files: [appending], ...core({}) }, "irreconcilable"],
])("%s", (_, before, after, action) => {
  const pool = diffOf(mc(before), mc(after));
  expect(pool.changes).not.toEqual([]);
  expect(pool.action).toBe(action);
});

test("defaults that are written out are no change", () => {
  const spec = { kernelType: "default", kernelArguments: [], extensions: null, fips: false };
  const explicit = mc({ spec, files: [file("/a", "x", { overwrite: true })] });
  expect(diffOf(mc({ files: [file("/a")] }), explicit).changes).toEqual([]);
});

test("the order of units reboots only without policies", () => {
  const units = ["a.service", "b.service"].map((name) => ({ name, enabled: true }));
  const action = (payloadVersion) =>
    diffOf(mc({ units }), mc({ units: units.toReversed() }), { payloadVersion }).action;
  expect([action("4.16"), action("4.17")]).toEqual(["reboot", "none"]);
});

describe("registries.conf", () => {
  const conf = (text) => mc({ files: [file("/etc/containers/registries.conf", text)] });
  const search = (...names) => `unqualified-search-registries = ${JSON.stringify(names)}\n`;
  const registry = (extra = "") => `[[registry]]\nlocation = "r"\n${extra}\n`;
  const mirror = (name, pull = "digest-only") =>
    `[[registry.mirror]]\nlocation = "${name}"\npull-from-mirror = "${pull}"\n`;
  const byDigest = registry("mirror-by-digest-only = true");

  test.each([
    [search("a"), search("a", "b"), "reload"],
    [search("a"), search("b", "a"), "drain"],
    ["", registry() + mirror("m"), "reload"],
    ["", registry() + mirror("m", "tag-only"), "drain"],
    ["", registry("blocked = true"), "drain"],
    ["", byDigest + mirror("m", ""), "drain"],
    [byDigest, byDigest + mirror("m", ""), "reload"],
    [registry() + mirror("m"), "", "drain"],
    [registry() + mirror("m") + mirror("n"), registry() + mirror("n") + mirror("m"), "reload"],
    [registry() + mirror("m") + mirror("n"), registry() + mirror("n"), "drain"],
    [registry() + mirror("m", "all"), registry() + mirror("m"), "reload"],
    [registry() + mirror("m"), registry() + mirror("m", "all"), "drain"],
    [registry(), registry("insecure = true"), "drain"],
    [registry(), registry("insecure = false"), "reload"],
    ["", "not toml", "drain"],
  ])("%j to %j: %s", (before, after, action) => expect(diffOf(conf(before), conf(after)).action).toBe(action));

  test("a single node is not drained, by flag or by its source", () => {
    const blocked = conf(registry("blocked = true"));
    expect(diffOf(conf(""), blocked, { singleNode: true }).steps).toEqual(["reload crio.service"]);
    const late = { "mc.yaml": { ...blocked, metadata: mc({}, "99-zz", "master").metadata } };
    const [before, after] = [{}, late].map((manifests) => rendered(manifests, { name: "single-node" }));
    expect(diffPaths(before, after).action).toBe("reload");
  });
});

describe("the user's policy", () => {
  const own = policy({
    files: [
      { path: "/etc/app/", actions: [{ type: "None" }] },
      { path: "/etc/app/live", actions: [restart("app.service"), { type: "Drain" }] },
      { path: "/var/lib/kubelet/config.json", actions: [{ type: "Reboot" }] },
    ],
    units: [{ name: "app.service", actions: [{ type: "DaemonReload" }, restart("app.service")] }],
    sshkey: { actions: [restart("sshd.service")] },
  });

  test.each([
    [{ files: [file("/etc/app/a")] }, "none", []],
    [{ files: [file("/etc/app/live/a")] }, "drain", ["drain", "restart app.service"]],
    [{ files: [file("/var/lib/kubelet/config.json")] }, "reboot", ["drain", "reboot"]],
    [{ files: [file("/etc/app/live"), file("/etc/other")] }, "reboot", ["drain", "reboot"]],
    [{ units: [{ name: "app.service", enabled: true }] }, "restart", ["reload systemd", "restart app.service"]],
    [core({}), "restart", ["restart sshd.service"]],
  ])("%j: %s", (after, action, steps) =>
    expect(diffOf(mc(), mc(after), { policy: own })).toMatchObject({ action, steps }),
  );

  test("is found in a rendered folder", () => {
    const after = rendered({ "policy.yaml": own, "mc.yaml": mc({ files: [file("/etc/app/a")] }) });
    expect(diffPaths(rendered(), after)).toMatchObject({ differs: true, action: "none" });
  });

  test("counts in 4.16 only behind its gate, and for exact paths", () => {
    const options = { policy: own, payloadVersion: "4.16" };
    expect(adding("/etc/app/live", options)).toMatchObject({ action: "reboot", codes: ["policy-ignored"] });
    const gate = file("/etc/kubernetes/kubelet.conf", "featureGates:\n  NodeDisruptionPolicy: true\n");
    const action = (path) => diffOf(mc({ files: [gate] }), mc({ files: [gate, file(path)] }), options).action;
    expect([action("/etc/app/live"), action("/etc/app/live/a")]).toEqual(["drain", "reboot"]);
  });

  test("waives storage from 4.20", () => {
    const waiver = policy(undefined, { irreconcilableValidationOverrides: { storage: ["Disks"] } });
    const action = (payloadVersion) =>
      diffOf(mc(), mc({ disks: [{ device: "/dev/sdb" }] }), { policy: waiver, payloadVersion }).action;
    expect([action("4.19"), action("4.20")]).toEqual(["irreconcilable", "none"]);
  });

  test.each([
    [[{ type: "Special" }], /invalid-value/],
    [[{ type: "None" }, { type: "Drain" }], /only action/],
    [[restart("chronyd")], /suffix/],
  ])("refuses %j", (actions, message) => {
    expect(() => adding("/a", { policy: policy({ files: [{ path: "/a", actions }] }) })).toThrow(message);
  });
});

describe("a layered pool", () => {
  const change = (manifests, release) => {
    const sides = [{}, manifests].map((more) => rendered({ "os.yaml": osConfig(), ...more }, { release }));
    return diffPaths(sides[0], sides[1], { pool: "worker" }).pools[0];
  };
  const key = { "mc.yaml": mc(core({})) };

  test.each([
    ["a key in 4.19", key, "4.19", true, "reboot"],
    ["a key in 4.20", key, "4.20", false, "none"],
    ["an extension", { "mc.yaml": mc({ spec: { extensions: ["usbguard"] } }) }, "4.20", true, "reboot"],
    ["its Containerfile", { "os.yaml": osConfig("FROM configs AS final\nRUN true\n") }, "4.20", true, "reboot"],
  ])("%s", (_, manifests, release, needsNewImage, action) => {
    expect(change(manifests, release)).toMatchObject({
      needsNewImage,
      action,
      notes: [expect.stringMatching(/layered/)],
    });
  });
});
