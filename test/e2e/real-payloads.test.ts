// `extract`, then `render --release`, on releases that carry a real payload's FeatureGates and image policy.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { decodeDataUrl } from "../../src/formats/ignition/contents";
import { imageStream, tipOf } from "../engine/images/support";
import { CORPUS, readTree, ROOT, run, scratch } from "../support/cli";
import { TEMPLATES, under } from "../support/installer";
import { type Registry, requirePrograms, startRegistry } from "./registry";

const PAYLOADS = join(ROOT, "../shared/real/payloads");
const WITH_POLICY = ["4.21", "4.22"];

let registry: Registry;
let operator: string;
beforeAll(async () => {
  requirePrograms("oc");
  registry = await startRegistry();
  const files = { ...under("etc/mcc/templates", readTree(TEMPLATES)), "usr/bin/machine-config-operator": "stripped" };
  operator = registry.push("ocp/content:operator", { files });
});
afterAll(() => registry?.stop());

test.each(readdirSync(PAYLOADS))("%s gives the kubelet the Default set's gates", (minor) => {
  const payload = readTree(join(PAYLOADS, minor));
  const stream = imageStream(`${minor}.0`, { commit: tipOf(minor), image: () => operator });
  const files = under("release-manifests", { ...payload, "image-references": JSON.stringify(stream) });
  const release = registry.push(`ocp/release:${minor}.0`, { files });

  const cwd = scratch();
  const inputs = [`--install-config=${CORPUS}/cases/none/install-config.yaml`, `--root-ca=${CORPUS}/tls/root-ca.crt`];
  for (const args of [
    ["extract", release, "--to=release", "--insecure", "--operator-version=v1"],
    ["render", "--release=release", ...inputs, "--dest-dir=out"],
  ]) {
    const { status, stderr } = run(args, { cwd });
    expect(status, stderr).toBe(0);
  }

  const [, published] = Object.entries(payload).find(([name]) => name.endsWith("-Default.yaml"))!;
  const [{ enabled, disabled }] = parse(published).status.featureGates;
  const gates = [...disabled.map(({ name }) => [name, false]), ...enabled.map(({ name }) => [name, true])];
  expect(JSON.parse(readFileSync(join(cwd, "out/render-report.json"), "utf8")).fidelity).toBe("release");
  for (const config of Object.values(readTree(join(cwd, "out/machine-configs")))) {
    const onNode = (wanted: string) =>
      String(
        decodeDataUrl(parse(config).spec.config.storage.files.find(({ path }) => path === wanted).contents.source),
      );
    expect(parse(onNode("/etc/kubernetes/kubelet.conf")).featureGates).toMatchObject(Object.fromEntries(gates));
    expect(onNode("/etc/containers/policy.json").includes("sigstoreSigned")).toBe(WITH_POLICY.includes(minor));
  }
});
