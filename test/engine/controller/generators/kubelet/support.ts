import { parse } from "yaml";
import { resolveFeatureGates } from "../../../../../src/engine/installer/feature-gates";
import { Findings } from "../../../../../src/model/diagnostics/findings";
import type { GeneratorContext } from "../../../../../src/engine/controller/generators/context";
import { kubeletComponents } from "../../../../../src/engine/controller/bootstrap-generators";
import { decodeDataUrl } from "../../../../../src/formats/ignition/contents";
import { manifestsIn } from "../../../../../src/load/manifests";
import { sourceOf } from "../../../../../src/load/source";
import { findRelease } from "../../../../../src/releases/release";

export const CONF = "/etc/kubernetes/kubelet.conf";
export const SIZING = "/etc/node-sizing-enabled.env";

const TEMPLATE = `
maxPods: 250
protectKernelDefaults: true
rotateCertificates: true
serializeImagePulls: false
enableSystemLogQuery: true
evictionHard: {memory.available: 300Mi}
tlsCipherSuites: [A, B]
systemCgroups: /system.slice
systemReservedCgroup: /system.slice
enforceNodeAllocatable: [pods, system-reserved-compressible]
`;

const POOLS = ["master", "worker", "infra"].map((name) => ({ value: { metadata: { name, labels: { pool: name } } } }));

/** A KubeletConfig for the worker pool. `spec` starts at line 6. */
export const kubeletConfig = (spec: string, selector = "{matchLabels: {pool: worker}}") =>
  `apiVersion: machineconfiguration.openshift.io/v1
kind: KubeletConfig
metadata: {name: tuning}
spec:
  machineConfigPoolSelector: ${selector}
  ${spec}`;

export const clusterObject = (kind: string, body: string) =>
  `apiVersion: config.openshift.io/v1\nkind: ${kind}\nmetadata: {name: cluster}\n${body}`;

/** Runs the generators on three pools and the given manifests, which are named 0.yaml, 1.yaml and so on. */
export function generate(texts: string[], { version = "4.20.0", commit = "", template = TEMPLATE } = {}) {
  const findings = new Findings();
  const release = findRelease(version, commit);
  const manifests = texts.flatMap((text, index) => manifestsIn(sourceOf(`${index}.yaml`, text), findings));
  const gates = resolveFeatureGates(manifests, release, findings);
  const templates = { components: [], file: () => Buffer.from(template) };
  const context = { release, manifests, gates, findings, templates, pools: POOLS };
  const components = kubeletComponents(context as unknown as GeneratorContext);

  const component = (name: string) => components.find(({ value }) => value.metadata?.name?.startsWith(name))!;
  const files = (name: string): any[] => (component(name).value.spec?.config as any).storage.files;
  const text = (name: string, path = CONF) => {
    const file = files(name).find((each) => each.path === path);
    return file && decodeDataUrl(file.contents.source)?.toString();
  };
  return {
    gates,
    findings,
    component,
    files,
    text,
    names: components.map(({ value }) => value.metadata?.name),
    settings: (name = "99-worker") => parse(text(name)),
    problems: findings.diagnostics.map(({ severity, code, location }) => `${severity} ${code} ${location?.line}`),
  };
}
