import { join } from "node:path";
import type { Minor } from "../../../src/releases/timeline";
import { imageOf, imageStream, tipOf } from "../images/support";
import { CORPUS, scratch } from "../../support/cli";

const GROUP = "machineconfiguration.openshift.io";
export const PRE_BUILT = `${GROUP}/pre-built-image`;
export const BUILT_IMAGE = `registry.example.com/ocp/os@sha256:${"12".repeat(32)}`;

export function osConfig(spec: object = {}, { pool = "worker", image = "" } = {}) {
  return {
    apiVersion: `${GROUP}/v1`,
    kind: "MachineOSConfig",
    metadata: { name: pool, ...(image && { annotations: { [PRE_BUILT]: image } }) },
    spec: {
      machineConfigPool: { name: pool },
      imageBuilder: { imageBuilderType: "Job" },
      renderedImagePushSecret: { name: "push" },
      renderedImagePushSpec: "registry.example.com/ocp/os:latest",
      ...spec,
    },
  };
}

export const finalStage = (line: string, containerfileArch?: string) => ({
  containerfileArch,
  content: `FROM configs AS final\n${line}\n`,
});

export function workerConfig(name: string, spec: object) {
  const metadata = { name, labels: { [`${GROUP}/role`]: "worker" } };
  return { apiVersion: `${GROUP}/v1`, kind: "MachineConfig", metadata, spec };
}

export const fileSpec = (path: string, text: string) => ({
  config: {
    ignition: { version: "3.2.0" },
    storage: { files: [{ path, mode: 420, contents: { source: `data:,${encodeURIComponent(text)}` } }] },
  },
});

/** The options that render a small cluster. `manifests` has the documents of each file, and `images` replaces tags'. */
export function clusterOptions(minor: Minor, manifests: Record<string, object[]>, images: Record<string, string> = {}) {
  const stream = imageStream(`${minor}.0`, { commit: tipOf(minor), image: (tag) => images[tag] ?? imageOf(tag) });
  const files = Object.entries(manifests).map(([name, documents]) => [
    `manifests/${name}`,
    documents.map((document) => `---\n${JSON.stringify(document)}\n`).join(""),
  ]);
  const folder = scratch({ ...Object.fromEntries(files), "image-references": JSON.stringify(stream) });
  return {
    installConfig: join(CORPUS, "cases/none/install-config.yaml"),
    imageReferences: join(folder, "image-references"),
    rootCa: join(CORPUS, "tls/root-ca.crt"),
    templates: join(CORPUS, "stand-in-templates"),
    manifests: [join(folder, "manifests")],
  };
}

export function renderArguments(options: object, destination: string) {
  const flags = Object.entries(options).flatMap(([key, value]) =>
    [value ?? []].flat().map((one) => `--${key.replace(/[A-Z]/, "-$&").toLowerCase()}=${one}`),
  );
  return ["render", ...flags, `--dest-dir=${destination}`];
}
