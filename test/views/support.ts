import { join } from "node:path";
import { stringify } from "yaml";
import { Findings } from "../../src/model/diagnostics/findings";
import { diffSources } from "../../src/views/diff";
import { writeTree } from "../../src/host/write/write-tree";
import { scratch } from "../support/cli";
import { caseOptions, renderInProcess } from "../support/in-process";
import { openFileCache } from "../../src/host/disk";

export const ROLE = "machineconfiguration.openshift.io/role";

export const file = (path, text = "x", rest = {}) => ({
  path,
  contents: { source: `data:;base64,${Buffer.from(text).toString("base64")}` },
  ...rest,
});

export const ignition = ({ files, links, directories, disks, units, users, version = "3.2.0" }: any = {}) => ({
  ignition: { version },
  storage: { files, links, directories, disks },
  systemd: { units },
  passwd: { users },
});

export const mc = (parts: any = {}, name = "50-test", role = "worker") => ({
  apiVersion: "machineconfiguration.openshift.io/v1",
  kind: "MachineConfig",
  metadata: { name, labels: { [ROLE]: role }, ...parts.metadata },
  spec: { config: ignition(parts), ...parts.spec },
});

export const pool = (name, spec) => ({
  apiVersion: "machineconfiguration.openshift.io/v1",
  kind: "MachineConfigPool",
  metadata: { name },
  spec,
});

export const policy = (nodeDisruptionPolicy, rest = {}) => ({
  apiVersion: "operator.openshift.io/v1",
  kind: "MachineConfiguration",
  metadata: { name: "cluster" },
  spec: { nodeDisruptionPolicy, ...rest },
});

export const osConfig = (content = "FROM configs AS final\n") => ({
  apiVersion: "machineconfiguration.openshift.io/v1",
  kind: "MachineOSConfig",
  metadata: { name: "worker" },
  spec: {
    machineConfigPool: { name: "worker" },
    imageBuilder: { imageBuilderType: "Job" },
    renderedImagePushSecret: { name: "push" },
    renderedImagePushSpec: "registry.example.com/os/worker:latest",
    containerFile: [{ content }],
  },
});

export const yaml = (...documents) => documents.map((d) => stringify(d, { version: "1.1" })).join("---\n");

/** A scratch folder in which each object is saved as YAML, or as JSON under such a name. */
export function folderOf(objects: Record<string, any>) {
  const text = (path, value) =>
    typeof value === "string" ? value : path.endsWith(".yaml") ? yaml(...[value].flat()) : JSON.stringify(value);
  return scratch(Object.fromEntries(Object.entries(objects).map(([path, value]) => [path, text(path, value)])));
}

export function diffPaths(before, after, options = {}) {
  const findings = new Findings();
  const result = diffSources(before, after, options, openFileCache(), findings);
  return { ...result, codes: findings.diagnostics.map(({ code }) => code) };
}

/** The one pool of a diff between two objects. */
export function diffOf(before, after, { policy, ...options }: any = {}) {
  const folder = folderOf({ "a.yaml": before, "b.yaml": after, "policy.yaml": policy ?? "" });
  const result = diffPaths(join(folder, "a.yaml"), join(folder, "b.yaml"), {
    ...options,
    policy: policy && join(folder, "policy.yaml"),
  });
  return { ...result.pools[0], codes: result.codes };
}

/** A case of the corpus, with more manifests. */
export function rendering(
  manifests: Record<string, any> = {},
  { name = "none", release = "4.20", ...options }: any = {},
) {
  const base = caseOptions(name, release, "install-config");
  return renderInProcess({ ...base, manifests: [...(base.manifests ?? []), folderOf(manifests)], ...options });
}

export function rendered(...args: Parameters<typeof rendering>) {
  const folder = scratch();
  writeTree(folder, rendering(...args).files);
  return folder;
}
