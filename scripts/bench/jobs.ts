// The work that is timed, for mco-render and for upstream's two programs.
import { createHash } from "node:crypto";
import { join } from "node:path";
import fs from "fs-extra";
import type { RenderOptions } from "../../src/library";
import type { Command, Job } from "./measure";

const ROOT = join(__dirname, "../..");
export const CORPUS = join(ROOT, "test/corpus");
export const RELEASE = join(CORPUS, "releases/4.20");
export const RELEASE_IMAGE = `registry.example.com/ocp/release@sha256:${"ab".repeat(32)}`;
const PAYLOAD_VERSION = "--payload-version=4.20.0";

export const STAND_IN_TEMPLATES = join(CORPUS, "stand-in-templates");

const installerOf = (name: string): string => join(CORPUS, "cases", name, "installer");

/** What bootkube.sh passes, for a case of the corpus. */
const bootstrapOf = (name: string): string[] => [
  "bootstrap",
  `--config-file=${installerOf(name)}/cluster-config.yaml`,
  `--pull-secret=${CORPUS}/pull-secret.yaml`,
  `--root-ca=${CORPUS}/tls/root-ca.crt`,
  `--kube-ca=${CORPUS}/tls/kube-ca.crt`,
  `--image-references=${RELEASE}/image-references`,
  `--release-image=${RELEASE_IMAGE}`,
  PAYLOAD_VERSION,
];

export function ours(...args: string[]): Command {
  return [process.execPath, join(ROOT, "bin/mco-render.js"), ...args];
}

export const bareNode: Job = () => [[process.execPath, "-e", "0"]];

export const example: Job = (out) => [
  ours(
    "render",
    `--image-references=${ROOT}/examples/image-references.yaml`,
    `--install-config=${ROOT}/examples/aws-proxy/install-config.yaml`,
    `--root-ca=${ROOT}/examples/root-ca.crt`,
    `--dest-dir=${out}`,
  ),
];

/** One process that renders and writes 100 single-node clusters through the library. */
export function libraryLoop(templates: string): Job {
  const installConfig = fs.readFileSync(join(ROOT, "examples/single-node/install-config.yaml"), "utf8");
  return (out) => {
    const clusters = Array.from({ length: 100 }, (_, number): RenderOptions => {
      const file = join(out, `${number}.yaml`);
      fs.writeFileSync(file, installConfig.replace("name: edge", `name: edge-${number}`));
      return {
        imageReferences: join(RELEASE, "image-references"),
        installConfig: file,
        rootCa: join(CORPUS, "tls/root-ca.crt"),
        manifests: [join(RELEASE, "manifests")],
        templates,
        destDir: join(out, String(number)),
      };
    });
    const list = join(out, "clusters.json");
    fs.writeFileSync(list, JSON.stringify(clusters));
    const loop = "const [library, clusters] = process.argv.slice(1).map(require); clusters.forEach(library.render);";
    return [[process.execPath, "-e", loop, join(ROOT, "dist/index.cjs"), list]];
  };
}

function manifestFolders(name: string, day0: readonly string[]): string[] {
  return [installerOf(name), join(RELEASE, "manifests"), ...day0];
}

export function ourRender(templates: string, ...day0: string[]): Job {
  const manifests = manifestFolders("baremetal", day0).map((folder) => `--manifests=${folder}`);
  const flags = [...manifests, `--templates=${templates}`, "--operator-version=v4.20"];
  return (out) => [ours(...bootstrapOf("baremetal"), ...flags, `--dest-dir=${out}`)];
}

export function upstreamRender(programs: string, templates: string, day0: readonly string[], name = "baremetal"): Job {
  const installer = installerOf(name);
  return function* (out) {
    const [first, between] = [join(out, "operator"), join(out, "manifests")];
    yield [
      join(programs, "machine-config-operator"),
      ...bootstrapOf(name),
      `--infra-config-file=${installer}/cluster-infrastructure-02-config.yml`,
      `--network-config-file=${installer}/cluster-network-02-config.yml`,
      `--dns-config-file=${installer}/cluster-dns-02-config.yml`,
      `--proxy-config-file=${installer}/cluster-proxy-01-config.yaml`,
      `--dest-dir=${first}`,
    ];
    for (const folder of [join(first, "bootstrap/manifests"), ...manifestFolders(name, day0)]) {
      fs.copySync(folder, between);
    }
    yield [
      join(programs, "machine-config-controller"),
      "bootstrap",
      `--manifest-dir=${between}`,
      `--pull-secret=${between}/machineconfigcontroller-pull-secret`,
      `--templates=${templates}`,
      PAYLOAD_VERSION,
      `--dest-dir=${out}`,
    ];
  };
}

/** 1 kB of settings that no other file has. */
function fileText(seed: string): string {
  const line = (index: number): string =>
    `setting_${index} = ${createHash("md5").update(`${seed} ${index}`).digest("hex")}\n`;
  return Array.from({ length: 23 }, (_, index) => line(index))
    .join("")
    .slice(0, 1000);
}

/** Fills `folder` with worker MachineConfigs of five 1 kB files each. Another `edition` changes every file. */
export function writeMachineConfigs(folder: string, count: number, edition = ""): string {
  fs.ensureDirSync(folder);
  for (let number = 0; number < count; number++) {
    const name = `50-bench-${String(number).padStart(4, "0")}`;
    const files = [0, 1, 2, 3, 4].map((index) => {
      const path = `/etc/bench/${number}/${index}.conf`;
      return `        - path: ${path}
          mode: 420
          overwrite: true
          contents:
            source: data:text/plain;charset=utf-8;base64,${Buffer.from(edition + fileText(path)).toString("base64")}\n`;
    });
    const manifest = `apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: ${name}
  labels:
    machineconfiguration.openshift.io/role: worker
spec:
  config:
    ignition:
      version: 3.2.0
    storage:
      files:\n`;
    fs.writeFileSync(join(folder, `${name}.yaml`), manifest + files.join(""));
  }
  return folder;
}
