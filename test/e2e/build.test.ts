import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import type { Minor } from "../../src/releases/timeline";
import { clusterOptions, fileSpec, finalStage, osConfig, PRE_BUILT } from "../engine/layering/support";
import { renderArguments, workerConfig } from "../engine/layering/support";
import { BIN, readTree, run, scratch } from "../support/cli";
import { authfileFor, LOGIN, type Registry, requirePrograms, startRegistry } from "./registry";
import { pushStandIns } from "./stand-in-os";

let registry: Registry;
let home: string;
let env: Record<string, string>;
let images: Record<string, string>;
const authfile = () => `--authfile=${join(home, "auth.json")}`;

beforeAll(async () => {
  requirePrograms("buildah", "podman", "busybox", "jq");
  registry = await startRegistry(LOGIN);
  home = mkdtempSync(join(tmpdir(), "mco-render-storage-"));
  const storage = `[storage]\ndriver = "vfs"\ngraphroot = "${home}/graph"\nrunroot = "${home}/run"\n`;
  writeFileSync(join(home, "storage.conf"), storage);
  writeFileSync(join(home, "auth.json"), authfileFor(registry));
  for (const folder of ["tmp", "stand-ins"]) mkdirSync(join(home, folder));
  env = { CONTAINERS_STORAGE_CONF: join(home, "storage.conf"), BUILDAH_ISOLATION: "chroot", TMPDIR: join(home, "tmp") };
  images = pushStandIns(join(home, "stand-ins"), registry.address, env, [authfile(), "--tls-verify=false"]);
});
afterAll(async () => {
  await registry?.stop();
  if (home) rmSync(home, { recursive: true, force: true });
});

const layering = (repository: string, containerFile: object[], pool = "worker") =>
  osConfig({ renderedImagePushSpec: `${registry.address}/${repository}:latest`, containerFile }, { pool });

/** Renders only the contexts. `again` renders in full into the same folder, with what `build` left there. */
function rendered(minor: Minor, manifests: Record<string, object[]>, out = scratch(), from = images) {
  const options = clusterOptions(minor, manifests, from);
  expect(run([...renderArguments(options, out), "--build-only"])).toMatchObject({ status: 0 });
  const again = () => {
    const { status, stdout, stderr } = run([
      ...renderArguments(options, out),
      `--manifests=${out}/built`,
      "-o",
      "json",
    ]);
    expect([status, stderr]).toEqual([0, expect.not.stringContaining("pre-built-image")]);
    const configs = JSON.parse(stdout).pools.map(({ name, renderedConfig }: any) => [
      name,
      parse(readFileSync(join(out, "machine-configs", `${renderedConfig}.yaml`), "utf8")).spec.osImageURL,
    ]);
    return Object.fromEntries(configs);
  };
  return { out, again };
}

const buildArguments = (out: string, flags: string[], pool = "worker") => [
  "build",
  out,
  pool,
  "--insecure",
  authfile(),
  ...flags,
];
const build = (out: string, ...flags: string[]) => run(buildArguments(out, flags), { env });
const skopeo = (...args: string[]) =>
  spawnSync("skopeo", [...args, authfile(), "--tls-verify=false"], { encoding: "utf8" });
const inspect = (image: string, ...flags: string[]) =>
  JSON.parse(skopeo("inspect", ...flags, `docker://${image}`).stdout);
const buildah = (...args: string[]) =>
  execFileSync("buildah", args, { env: { ...process.env, ...env }, encoding: "utf8" });
const leftovers = () => [
  ...readdirSync(env.TMPDIR!).filter((name) => name.startsWith("mco-render")),
  buildah("ps", "-q"),
];

test("from 4.21: two architectures are tested and pushed, and the MachineOSConfig boots the pool from them", () => {
  const entries = [
    finalStage("RUN printf amd64 > /variant\nLABEL variant=any"),
    finalStage("RUN printf arm64 > /variant\nLABEL variant=arm", "ARM64"),
  ];
  const spec = { ...fileSpec("/etc/motd", "layered\n"), extensions: ["usbguard"], kernelType: "realtime" };
  const { out, again } = rendered("4.22", {
    "os.yaml": [layering("two", entries)],
    "mc.yaml": [workerConfig("50-site", spec)],
  });
  const checks = [
    "grep -qx layered /etc/motd",
    "test -f /etc/kubernetes/kubelet.conf",
    "cmp /variant /architecture; cmp /variant /installed/usbguard",
    "grep -q rendered-worker- /etc/machine-config-daemon/currentconfig",
    "test -e /installed/usbguard -a -e /installed/kernel-rt-core -a ! -e /installed/kernel",
    "test ! -e /etc/yum.repos.d/coreos-extensions.repo -a ! -e /tmp/pool.ign -a ! -e /tmp/packed",
    "grep -qx 'd /var/lib/ipsec/nss 0700 root root -' /usr/lib/tmpfiles.d/usbguard_ipsec.conf",
    "grep -q update-ca-trust /calls",
  ];
  const first = build(out, "--arch=x86_64", "--arch=linux/arm64", `--test=${checks.join("\n")}`, "--push");
  expect(first, first.stderr).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^127\S+\/two@sha256:\w{64}\n$/),
  });
  expect(first.stderr).toMatch(/STEP .* RUN update-ca-trust/);

  const image = first.stdout.trim();
  const variants = inspect(image, "--raw").manifests.map(({ platform, digest }: any) => {
    const { Labels, Architecture } = inspect(image.replace(/@.*/, `@${digest}`));
    return [platform.architecture, Architecture, Labels.variant, Labels.machineconfigpool];
  });
  expect(variants).toEqual([
    ["amd64", "amd64", "any", "worker"],
    ["arm64", "arm64", "arm", "worker"],
  ]);
  const { spec: osBuild } = parse(readFileSync(join(out, "builds/worker/machineosbuild.yaml"), "utf8"));
  expect(inspect(osBuild.renderedImagePushSpec, "--raw")).toEqual(inspect(image, "--raw"));
  expect(readdirSync(join(out, "built"))).toEqual(["os.yaml"]);
  expect(again()).toEqual({ master: images["rhel-coreos"], worker: image });

  const second = build(out, "--arch=arm64", "--arch=amd64", "--push", "-o", "json");
  expect(JSON.parse(second.stdout)).toMatchObject({
    architectures: [{ reused: true }, { reused: true }],
    pushed: { image },
  });
  expect(leftovers()).toEqual([""]);
});

test("before 4.21: a MachineConfig boots the pool, unchanged inputs reuse the image, and --rebuild does not", () => {
  const stage = finalStage("RUN head -c 16 /dev/urandom > /unique");
  const { out, again } = rendered("4.20", { "os.yaml": [layering("older", [stage])] });
  const image = build(out, "--push").stdout.trim();
  expect(readdirSync(join(out, "built"))).toEqual(["99-worker-layered-image.yaml"]);
  expect(again().worker).toBe(image);

  expect(build(out, "--push")).toMatchObject({ stdout: `${image}\n`, stderr: expect.stringMatching(/^Reusing/) });
  const rebuilt = build(out, "--push", "--rebuild").stdout.trim();
  expect(rebuilt).not.toBe(image);
  expect(again().worker).toBe(rebuilt);

  rendered("4.21", { "os.yaml": [layering("older", [stage])] }, out);
  expect(build(out, `--push-to=${registry.address}/elsewhere:v1`).stdout).toContain("/elsewhere@sha256:");
  expect(inspect(`${registry.address}/elsewhere:v1`).Labels.baseOSContainerImage).toBe(images["rhel-coreos"]);
  expect(readdirSync(join(out, "built"))).toEqual(["os.yaml"]);
});

test("a test that fails on one architecture pushes nothing", () => {
  const entries = [finalStage("RUN touch /good"), finalStage("RUN touch /bad", "ARM64")];
  const { out } = rendered("4.21", { "os.yaml": [layering("untested", entries)] });
  const { status, stdout, stderr } = build(
    out,
    "--arch=amd64",
    "--arch=arm64",
    "--test=true",
    "--test=ls /good; true",
    "--push",
  );
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(
    /failed on arm64, so nothing was pushed.*image-test-failed.*\/good: No such file.*arm64-failed/s,
  );
  expect(skopeo("list-tags", `docker://${registry.address}/untested`).stderr).toMatch(/name unknown|not known|404/);
  expect(existsSync(join(out, "built"))).toBe(false);
});

test("a test's text is never read as a Containerfile, and what it does stays out of the image", () => {
  const { out } = rendered("4.21", { "os.yaml": [layering("text", [])] });
  const command = `cat > /left-behind <<'END'\nFROM "x" \\\n# $HOME\nEND\ntest "$(wc -c < /left-behind)" = 19`;
  const { status, stdout, stderr } = build(out, `--test=${command}`, "--test=test ! -e /left-behind");
  expect([status, stdout], stderr).toEqual([0, expect.stringMatching(/^localhost\/mco-render\/worker:\w+-\w+\n$/)]);
});

test("a failed build shows the end of its log, without secrets, and leaves earlier results whole", () => {
  const { out } = rendered("4.21", { "os.yaml": [layering("broken", [finalStage("LABEL state=good")])] });
  const image = build(out, "--push").stdout.trim();
  const [built, stored] = [readTree(join(out, "built")), buildah("images", "--quiet")];

  const failing = finalStage(
    "RUN seq 1000 1100; printf '\\033[2Jfrom https://me:%s@example.com\\n' hun$((1))ter; false",
  );
  rendered("4.21", { "os.yaml": [layering("broken", [failing])] }, out);
  const { status, stdout, stderr } = build(out, "--push");
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/could not build the image of worker.*^ {2}\| 1100$/ms);
  for (const hidden of ["1050", "hun1ter", "\x1b"]) expect(stderr.replace(/\w{12,}|:\d+/g, "")).not.toContain(hidden);
  expect(build(out, "--verbose").stderr).toMatch(/^ {2}1050$/m);
  expect([readTree(join(out, "built")), buildah("images", "--quiet")]).toEqual([built, stored]);
  expect(inspect(image).Labels.state).toBe("good");
  expect(leftovers()).toEqual([""]);
});

test("two pools in one file each keep their image", () => {
  const { out, again } = rendered("4.21", { "both.yaml": [layering("pools", []), layering("pools", [], "master")] });
  const [worker, master] = ["worker", "master"].map((pool) =>
    run(buildArguments(out, ["--push"], pool), { env }).stdout.trim(),
  );
  const documents = parseAllDocuments(readFileSync(join(out, "built/both.yaml"), "utf8"));
  expect(documents.map((document) => document.toJS().metadata.annotations[PRE_BUILT])).toEqual([worker, master]);
  expect(again()).toEqual({ master, worker });
});

test("a base without the architecture is refused, and so is one that needs a login", () => {
  const base = registry.push("single:1", { architectures: ["amd64"] });
  const { out } = rendered("4.21", { "os.yaml": [layering("none", [])] }, scratch(), { "rhel-coreos": base });
  const anonymous = run(["build", out, "worker", "--insecure"], { env });
  expect(anonymous).toMatchObject({ status: 2, stderr: expect.stringMatching(/could not pull.*--authfile/s) });
  const { status, stderr } = build(out, "--arch=s390x");
  expect([status, stderr]).toEqual([2, expect.stringContaining("is for amd64, and has no variant for s390x")]);
});

test("podman builds, tests, reuses and pushes as well", () => {
  const { out, again } = rendered("4.21", { "os.yaml": [layering("podman", [finalStage("RUN touch /podman")])] });
  const single = build(out, "--builder=podman", "--test=test -e /podman", "--push");
  expect(single.status, single.stderr).toBe(0);
  expect(again().worker).toBe(single.stdout.trim());
  const both = build(out, "--builder=podman", "--arch=amd64", "--arch=arm64", "--push");
  expect(both.stderr).toMatch(/Reusing.*with podman|with podman.*Reusing/s);
  expect(inspect(both.stdout.trim(), "--raw").manifests.map(({ platform }: any) => platform.architecture)).toEqual([
    "amd64",
    "arm64",
  ]);
  expect(build(out, "--builder=podman", "--test=false").status).toBe(1);
});

test("an interrupted build leaves no copy of the context", async () => {
  const { out } = rendered("4.21", { "os.yaml": [layering("stopped", [finalStage("RUN sleep 5")])] });
  const child = spawn(process.execPath, [BIN, ...buildArguments(out, ["--push"])], { env: { ...process.env, ...env } });
  let stderr = "";
  child.stderr.on("data", (text) => (stderr += text).includes("RUN sleep") && !child.killed && child.kill());
  expect(await once(child, "close")).toEqual([2, null]);
  expect(stderr).toContain("[interrupted]");
  expect([leftovers()[0], existsSync(join(out, "built"))]).toEqual([expect.not.stringContaining("mco-render"), false]);
});
