// Our verdict on kubelet settings beside that of a real kubelet, which is started with the rendered files.
import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http2";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { contentsOf } from "../../src/formats/ignition/contents";
import { Refusal } from "../../src/model/diagnostics/findings";
import { findRelease } from "../../src/releases/release";
import { MINORS } from "../../src/releases/timeline";
import { text, withFile, yamlOf } from "../engine/checks/support";
import { CORPUS, scratch } from "../support/cli";
import { caseOptions, renderInProcess } from "../support/in-process";
import { FILE_SETTINGS, SETTINGS } from "./kubelet-settings";
import { requirePrograms } from "./registry";
import { drawn, expectAgreement, inPairs } from "./verdicts";

const CONF = "/etc/kubernetes/kubelet.conf";
const HEAD = { apiVersion: "kubelet.config.k8s.io/v1beta1", kind: "KubeletConfiguration" };
const STARTED = "Started kubelet";
/** What hangs on this machine's CPUs and memory, which no manifest tells. */
const MACHINES_OWN = /not a subset of online-cpus|unable to reserve the required amount|Expected capacity/;
const KUBECONFIG = {
  clusters: [{ name: "none", cluster: { server: "https://127.0.0.1:1" } }],
  contexts: [{ name: "none", context: { cluster: "none" } }],
  "current-context": "none",
};

interface Input {
  readonly pool: string;
  readonly via: string;
  readonly settings: object;
}

function manifestOf({ pool, via, settings }: Input) {
  if (via === "KubeletConfig") {
    const matchLabels = { [`pools.operator.machineconfiguration.openshift.io/${pool}`]: "" };
    const spec = { machineConfigPoolSelector: { matchLabels }, kubeletConfig: settings };
    return { apiVersion: "machineconfiguration.openshift.io/v1", kind: via, metadata: { name: "site" }, spec };
  }
  const path = via === "file" ? CONF : "/etc/openshift/kubelet.conf.d/50-site.conf";
  const host = via === "file" && { cgroupDriver: "systemd", cgroupRoot: "/", systemCgroups: "/system.slice" };
  return withFile("99-zz-site", text(stringify({ ...HEAD, ...host, ...settings })), { path }, pool);
}

/** Our warnings, and the pool's files and kubelet flags. Undefined if the operator refuses the manifest. */
function rendering(input: Input, minor: string) {
  const { imageReferences, installConfig, rootCa } = caseOptions("none", minor, "install-config");
  const manifests = [scratch({ "site.yaml": yamlOf([manifestOf(input)]) })];
  try {
    const { files, warnings } = renderInProcess({ imageReferences, installConfig, rootCa, manifests });
    const rendered = files.find(({ path }) => path.startsWith(`machine-configs/rendered-${input.pool}-`));
    const { storage, systemd } = parse(String(rendered?.content)).spec.config;
    const saysItStops = /kubelets? will not start/i;
    return {
      ours: warnings.filter(({ severity, message }) => severity === "warning" && saysItStops.test(message)),
      isUncertain: warnings.some(({ severity, code }) => severity === "note" && code === "kubelet-refuses"),
      files: Object.fromEntries(storage.files.map((file: any) => [file.path, String(contentsOf(file.contents))])),
      unit: systemd.units.find(({ name }: any) => name === "kubelet.service").contents as string,
    };
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** A container runtime that says its version, and never that it is ready. */
function runtimeAt(socket: string) {
  const version = ["0.1.0", "stand-in", "1", "v1"].map((word, index) => [
    (index + 1) * 8 + 2,
    word.length,
    ...Buffer.from(word),
  ]);
  return createServer()
    .on("stream", (stream, { ":path": path = "" }) => {
      const body = path.endsWith("/Version") ? version.flat() : [];
      const status = path.endsWith("/RuntimeConfig") ? "12" : "0";
      stream.on("error", () => {}).on("wantTrailers", () => stream.sendTrailers({ "grpc-status": status }));
      stream.respond({ ":status": 200, "content-type": "application/grpc" }, { waitForTrailers: true });
      stream.resume().end(Buffer.from([0, 0, 0, 0, body.length, ...body]));
    })
    .listen(socket);
}

/** Why the kubelet stopped, or nothing if it started. */
async function refusalOf(kubelet: string, gates: string, files: Record<string, string>, unit: string): Promise<string> {
  const variables = Object.fromEntries(
    files["/etc/node-sizing-enabled.env"].split("\n").map((line) => line.split("=")),
  );
  const flags = (unit.match(/--(?:config|config-dir|system-reserved|register-with-taints)=\S+/g) ?? []).map((flag) =>
    flag.replace(/\$\{(\w+)\}/g, (_, name) => variables[name]),
  );
  const own = Object.entries(files).filter(([path]) => path.includes("/kubelet.conf"));
  // OpenShift's kubelet passes over the cluster's own gates, and has NodeLogQuery on.
  const conf = parse(files[CONF]);
  const known = Object.entries(conf.featureGates ?? {}).filter(([name]) => gates.includes(` ${name}=true|false`));
  const root = scratch({
    ...Object.fromEntries(own.map(([path, content]) => [path.slice(1), content])),
    [CONF.slice(1)]: stringify({ ...conf, featureGates: { NodeLogQuery: true, ...Object.fromEntries(known) } }),
    "etc/openshift/kubelet.conf.d/.keep": "",
    "etc/kubernetes/kubelet-ca.crt": readFileSync(join(CORPUS, "tls/kube-ca.crt"), "utf8"),
    "etc/passwd": "root:x:0:0::/:/bin/sh\n",
    kubeconfig: JSON.stringify(KUBECONFIG),
  });
  const runtime = runtimeAt(join(root, "runtime.sock"));
  const isolated = [
    "--kubeconfig=/kubeconfig",
    "--container-runtime-endpoint=unix:///runtime.sock",
    "--hostname-override=node",
  ];
  const child = spawn(join(__dirname, "kubelet-host"), [root, kubelet, ...flags, ...isolated], {
    env: { PATH: process.env.PATH },
    timeout: 60_000,
    killSignal: "SIGKILL",
  });
  let log = "";
  child.stderr.on("data", (data) => (log += data).includes(STARTED) && child.kill("SIGKILL"));
  await new Promise((resolve) => child.on("close", resolve));
  runtime.close();
  if (log.includes(STARTED)) return "";
  const refusal = /(?:"command failed"|^Error:|^panic:).*/m.exec(log)?.[0];
  expect(refusal, log).toBeDefined();
  return String(refusal).slice(0, 400);
}

test("we warn of the settings that stop the kubelet, and of no others", async () => {
  requirePrograms("kubelet", "ip");
  const kubelet = execFileSync("sh", ["-c", 'realpath "$(command -v kubelet)"'], { encoding: "utf8" }).trim();
  const ask = (flag: string) => execFileSync(kubelet, [flag], { encoding: "utf8" });
  const [version, gates] = [ask("--version").trim(), ask("--help").replace(/\s/g, " ")];
  const minor = MINORS.find((name) => version.includes(`v1.${findRelease(name).kubelet.kubernetesMinor}.`));
  if (!minor) throw new Error(`No release has ${version}. Run test/e2e/install-components.`);

  const inputs = fc.record({
    pool: fc.constantFrom("worker", "worker", "master"),
    via: fc.constantFrom("KubeletConfig", "KubeletConfig", "file", "drop-in"),
    others: fc.array(fc.constantFrom(...SETTINGS), { maxLength: 1 }),
  });
  // Every setting has its turn, half of them beside another.
  const all = [...SETTINGS, ...FILE_SETTINGS];
  const chosen = drawn(inputs, all.length).map(({ pool, via, others }, index): Input => {
    const first = all[index % all.length];
    const needsFile = FILE_SETTINGS.includes(first) && via === "KubeletConfig";
    return { pool, via: needsFile ? "file" : via, settings: Object.assign({}, ...others, first) };
  });

  const verdicts = await inPairs(chosen, async (input) => {
    const rendered = rendering(input, minor);
    if (!rendered || rendered.isUncertain) return [];
    const theirs = await refusalOf(kubelet, gates, rendered.files, rendered.unit);
    return MACHINES_OWN.test(theirs)
      ? []
      : [{ input, theirs, ours: rendered.ours.map(({ message }) => message).join(" ") }];
  });
  expectAgreement(version, verdicts.flat(), 200);
}, 600_000);
