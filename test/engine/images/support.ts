import { join } from "node:path";
import { Findings } from "../../../src/model/diagnostics/findings";
import { manifestsIn } from "../../../src/load/manifests";
import type { RenderOptions } from "../../../src/load/options";
import { readPayload } from "../../../src/load/payload";
import { sourceOf } from "../../../src/load/source";
import { commitsOf, type Minor } from "../../../src/releases/timeline";
import { ROOT, scratch } from "../../support/cli";
import { openFileCache } from "../../../src/host/disk";

/** A release folder in format 1. Never regenerate it: folders like it are in users' hands. */
export const FOLDER = join(ROOT, "test/fixtures/release-folder-1");

export const BASE_TAGS = ["machine-config-operator", "pod", "kube-rbac-proxy", "baremetal-runtimecfg"];
export const RHEL_TAGS = ["rhel-coreos", "rhel-coreos-extensions"];

export const imageOf = (tag: string) => `registry.example.com/ocp/${tag}:1`;
export const tipOf = (minor: Minor) => commitsOf(minor).at(-1)!;

export function imageStream(
  name: string,
  { tags = [...BASE_TAGS, ...RHEL_TAGS], commit = "", annotations = {}, image = imageOf } = {},
) {
  return {
    apiVersion: "image.openshift.io/v1",
    kind: "ImageStream",
    metadata: { name, annotations },
    spec: {
      tags: tags.map((tag) => ({
        name: tag,
        annotations: tag === "machine-config-operator" ? { "io.openshift.build.commit.id": commit } : null,
        from: { kind: "DockerImage", name: image(tag) },
      })),
    },
  };
}

export function fileOf(content: object | string, name = "image-references") {
  const text = typeof content === "string" ? content : JSON.stringify(content, undefined, 2);
  return join(scratch({ [name]: text }), name);
}

export function payloadOf(stream: object | string | undefined, options: RenderOptions = {}) {
  const findings = new Findings();
  const payload = readPayload({ imageReferences: stream && fileOf(stream), ...options }, openFileCache(), findings);
  return { payload, findings };
}

export function manifestsOf(...objects: object[]) {
  const findings = new Findings();
  const manifests = objects.flatMap((object, index) =>
    manifestsIn(sourceOf(`${index}.json`, JSON.stringify(object)), findings),
  );
  findings.stopOnErrors();
  return manifests;
}

export const config = (kind: string, rest: object) => ({
  apiVersion: "config.openshift.io/v1",
  kind,
  metadata: { name: "cluster" },
  ...rest,
});

export const infrastructureOf = (status: object = {}) => config("Infrastructure", { status });
export const codesOf = ({ diagnostics }: Findings) => diagnostics.map(({ severity, code }) => `${severity} ${code}`);
export const reasonsOf = ({ caveats }: Findings) => caveats.map(({ reason }) => reason).join("\n");
