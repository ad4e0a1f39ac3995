import { stringify } from "yaml";
import { Findings } from "../../../../../src/model/diagnostics/findings";
import { madeAt, named } from "../../../../../src/model/diagnostics/location";
import { runtimeComponents } from "../../../../../src/engine/controller/bootstrap-generators";
import { contentsOf } from "../../../../../src/formats/ignition/contents";
import { manifestsIn } from "../../../../../src/load/manifests";
import { sourceOf } from "../../../../../src/load/source";
import { findRelease } from "../../../../../src/releases/release";

export const PAYLOAD = "registry.example.com/ocp/release";
export const REGISTRIES = "/etc/containers/registries.conf";
export const POLICY = "/etc/containers/policy.json";
export const STORAGE = "/etc/containers/storage.conf";
export const MCO = "machineconfiguration.openshift.io/v1";

export const TEMPLATES: Record<string, string | undefined> = {
  [REGISTRIES]: "unqualified-search-registries = ['search.test']\n",
  [POLICY]: '{"default": [{"type": "insecureAcceptAnything"}]}\n',
  [STORAGE]: '# A comment.\n[storage]\ndriver = "overlay"\nunknown = 1\n[storage.options]\nremap-user = "u"\n',
};

export const object = (kind: string, spec: unknown, apiVersion = "config.openshift.io/v1", metadata = {}) => ({
  apiVersion,
  kind,
  metadata: { name: "cluster", ...metadata },
  spec,
});
export const image = (registrySources: object) => object("Image", { registrySources });
export const digestMirrors = (...imageDigestMirrors: object[]) =>
  object("ImageDigestMirrorSet", { imageDigestMirrors });
export const tagMirrors = (...imageTagMirrors: object[]) => object("ImageTagMirrorSet", { imageTagMirrors });

/** Each object is a file of its own: 0.yaml, 1.yaml and so on, unless it has a `fileName`. */
function read(objects: object[], findings: Findings) {
  return objects.flatMap(({ fileName, ...value }: any, index) =>
    manifestsIn(sourceOf(fileName ?? `${index}.yaml`, stringify(value)), findings),
  );
}

export interface Setting {
  version?: string;
  commit?: string;
  gates?: Record<string, boolean>;
  releaseImage?: string;
  templates?: typeof TEMPLATES;
}

/** Runs the generators for the pools master, worker and infra. */
export function generate(objects: object[], setting: Setting = {}) {
  const { version = "4.21.0", commit, gates, releaseImage = `${PAYLOAD}@sha256:${"ab".repeat(32)}` } = setting;
  const findings = new Findings();
  const pools = ["master", "worker", "infra"].map((name) =>
    object("MachineConfigPool", {}, MCO, { name, labels: { pool: name } }),
  );
  const templates = { ...TEMPLATES, ...setting.templates };
  const context: any = {
    release: findRelease(version, commit),
    manifests: read(objects, findings),
    pools: pools.map((pool) => madeAt(pool, named("pools"))),
    gates: { states: new Map(Object.entries({ SigstoreImageVerification: true, ...gates })), location: named("gates") },
    templates: { file: (_: string, path: string) => templates[path] && Buffer.from(templates[path]) },
    findings,
  };
  const components = runtimeComponents(releaseImage, context);
  const entries = components
    .filter(({ value }) => value.metadata?.name?.includes("-worker-"))
    .flatMap(({ value, at }) =>
      ((value.spec?.config as any).storage?.files ?? []).map((file: any, index: number) => ({
        ...file,
        origin: at("spec", "config", "storage", "files", index),
      })),
    );
  return {
    components,
    names: components.map(({ value }) => value.metadata?.name),
    /** The worker's files, in order. */
    entries,
    files: Object.fromEntries(entries.map(({ path, contents }) => [path, String(contentsOf(contents))])),
    found: summarise(findings),
    caveats: findings.caveats,
  };
}

/** "error mirror-invalid 0.yaml: source: x", with the text of the line that it points to. */
function summarise({ diagnostics }: Findings) {
  return diagnostics.map(({ severity, code, location }) =>
    `${severity} ${code} ${location?.name}: ${location?.excerpt?.trim() ?? ""}`.trim(),
  );
}
