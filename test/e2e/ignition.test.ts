// Ignition itself reads what we render and serve.
import { readFileSync, readlinkSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { caseFlags, readTree, run, scratch } from "../support/cli";
import { corpusFile, KUBECONFIG } from "../support/installer";
import { appliedRoot, asSpec33, EXAMPLE_NAMES, exampleFlags, poolConfigs, rendered, runProgram } from "./rendered";

const ACCEPTED = { status: 0, output: "" };
const validate = (config: string) => runProgram("ignition-validate", ["-"], { input: config });

function served(out: string, pool: string, version: string) {
  const args = ["ignition", out, pool, "--kubeconfig=-", `--spec-version=${version}`];
  const { status, stdout, stderr } = run(args, { input: KUBECONFIG });
  expect(status, stderr).toBe(0);
  return stdout;
}

test.each(EXAMPLE_NAMES)("ignition-validate has nothing against examples/%s", (name) => {
  const out = rendered(exampleFlags(name));
  const pointers = Object.entries(readTree(join(out, "user-data"))).filter(([path]) => path.endsWith(".ign"));
  const configs = [...Object.values(poolConfigs(out)), ...pointers.map(([, text]) => JSON.parse(text))];
  expect(configs.length).toBeGreaterThanOrEqual(4);
  for (const config of configs) expect(validate(asSpec33(config))).toEqual(ACCEPTED);
});

test.each(["3.1", "3.2", "3.3"])("ignition-validate accepts what is served as %s", (version) => {
  for (const name of ["awkward-text", "baremetal-ipv6-mirrors"]) {
    expect(validate(served(rendered(caseFlags(name)), "worker", version))).toEqual(ACCEPTED);
  }
});

test("ignition-validate does notice a mistake", () => {
  const config = JSON.parse(served(rendered(caseFlags("none")), "master", "3.3"));
  config.storage.files.push(config.storage.files[0]);
  expect(validate(JSON.stringify(config))).toEqual({ status: 1, output: expect.stringContaining("duplicate") });
});

const TEXT = '100% plain + ünïcode\r\n\ttabs & <angles>, "quotes"\n';
const UNIT = "[Service]\nExecStart=/usr/local/bin/site\n[Install]\nWantedBy=multi-user.target\n";
const base64Url = (bytes: Buffer) => `data:;base64,${bytes.toString("base64")}`;

const machineConfig = (name: string, config: object) =>
  stringify({
    apiVersion: "machineconfiguration.openshift.io/v1",
    kind: "MachineConfig",
    metadata: { name, labels: { "machineconfiguration.openshift.io/role": "worker" } },
    spec: { kernelArguments: [name], config: { ignition: { version: "3.2.0" }, ...config } },
  });

const DAY_0 = {
  "first.yaml": machineConfig("50-first", {
    storage: {
      files: [
        { path: "/etc/site/replaced", contents: { source: "data:,first" } },
        {
          path: "/usr/local/bin/site",
          mode: 0o755,
          contents: { source: base64Url(gzipSync(TEXT)), compression: "gzip" },
        },
      ],
      links: [{ path: "/etc/site/link", target: "replaced" }],
    },
    systemd: { units: [{ name: "site.service", enabled: true, contents: UNIT }] },
  }),
  "second.yaml": machineConfig("60-second", {
    storage: {
      files: [{ path: "/etc/site/replaced", mode: 0o640, contents: { source: base64Url(Buffer.from(TEXT)) } }],
    },
    systemd: {
      units: [
        { name: "site.service", dropins: [{ name: "10-nice.conf", contents: "[Service]\nNice=5\n" }] },
        { name: "unwanted.service", mask: true },
      ],
    },
  }),
};

test.each(["3.1", "3.3"])("a config served as %s puts the expected files on disk", async (version) => {
  const out = rendered([...caseFlags("none"), `--manifests=${scratch(DAY_0)}`]);
  const root = appliedRoot(served(out, "worker", version));
  const text = (path: string) => readFileSync(join(root, path), "utf8");
  const file = (path: string) => [statSync(join(root, path)).mode & 0o7777, text(path)];

  expect(file("etc/site/replaced")).toEqual([0o640, TEXT]);
  expect(file("usr/local/bin/site")).toEqual([0o755, TEXT]);
  expect(readlinkSync(join(root, "etc/site/link"))).toBe("replaced");
  expect(text("etc/systemd/system/site.service")).toBe(UNIT);
  expect(text("etc/systemd/system/site.service.d/10-nice.conf")).toContain("Nice=5");
  expect(text("etc/systemd/system-preset/20-ignition.preset")).toContain("enable site.service\n");
  expect(readlinkSync(join(root, "etc/systemd/system/unwanted.service"))).toBe("/dev/null");

  // What the server adds.
  const name = JSON.parse(readFileSync(join(out, "render-report.json"), "utf8")).pools[1].renderedConfig;
  const { spec } = parse(readFileSync(join(out, `machine-configs/${name}.yaml`), "utf8"));
  expect(file("etc/kubernetes/kubeconfig")).toEqual([0o644, KUBECONFIG]);
  expect(text("etc/kubernetes/kubelet-ca.crt")).toBe(corpusFile("tls/kube-ca.crt"));
  expect(Object.values(JSON.parse(text("etc/machine-config-daemon/node-annotations.json")))).toEqual([
    name,
    name,
    "Done",
  ]);
  expect(JSON.parse(text("etc/mcs-machine-config-content.json")).spec).toEqual(spec);
  expect(JSON.parse(text("etc/ignition-machine-config-encapsulated.json")).spec).toEqual({
    ...spec,
    config: { ignition: { version: "3.5.0" } },
  });
  await expect(`${Object.keys(readTree(root)).join("\n")}\n`).toMatchFileSnapshot("golden/worker-root.txt");
});
