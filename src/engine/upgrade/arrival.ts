// What a new release brings to a cluster before its controller starts: gates, policies, images and filled templates.
import { decode, encode } from "../../formats/go/codec";
import { jsonOrUndefined } from "../../formats/go/json";
import { listAt, textAt, type Value } from "../../formats/go/value";
import type { Payload } from "../../load/payload";
import type { TemplateFolder } from "../../load/template-folder";
import type { ControllerConfig, ControllerConfigSpec, FeatureGate, FeatureGates } from "../../model/cluster-config";
import { type Findings, refuse } from "../../model/diagnostics/findings";
import type { Location } from "../../model/diagnostics/location";
import type { Images, OSImageStream, OsImages, OsStreams } from "../../model/images";
import { PULL_SECRET_PATH } from "../../model/machine-config";
import type { Manifest } from "../../model/manifests";
import { type KubeObject, nameOf } from "../../model/object";
import { controllerConfigSpecType } from "../../releases/api/objects";
import { PROFILE_ANNOTATION } from "../../releases/manifests";
import { builtInStream } from "../../releases/os-images";
import type { Route } from "../../releases/release";
import { resolveOsStreams } from "../controller/os-streams";
import { type ClusterFacts, DUMP_FIX, hasOsStreams, templateFile } from "../controller/running/cluster";
import { type ClusterObjects, POOL_SETTINGS } from "../controller/running/objects";
import { fillTemplates, PULL_SECRET, requireControllerConfig } from "../controller/running/templates";
import { resolveFeatureGates } from "../installer/feature-gates";
import { withPayloadManifests } from "../installer/payload-manifests";
import { nodeImages } from "../operator/controller-config";
import { resolveImages } from "../operator/images";

/** The release that a cluster goes to, and the way there. */
export interface Destination {
  readonly payload: Payload;
  readonly templates: TemplateFolder;
  readonly route: Route;
}

const NEEDED = { FeatureGate: "FeatureGate", Node: "Node config", Image: "Image config", APIServer: "APIServer" };
const COMPARE = "Expect another name if it does. To be sure, upgrade a test cluster and compare dumps.";

/** The new controller writes every generated MachineConfig again, so it needs all that they are made from. */
export function requireInputs(objects: ClusterObjects, location: Location): void {
  const owners = objects.components().flatMap(({ value }) => value.metadata?.ownerReferences ?? []);
  const missing = [
    ...(objects.controllerConfig() ? [] : ["ControllerConfig"]),
    ...Object.entries(NEEDED).flatMap(([kind, name]) => (objects.get(kind as keyof typeof NEEDED) ? [] : name)),
    ...POOL_SETTINGS.flatMap((kind) =>
      owners.flatMap(({ kind: owner, name = "" }) =>
        owner === kind && !objects.get(kind, name) ? `${kind} ${name}` : [],
      ),
    ),
  ];
  if (missing.length === 0) return;
  const names = new Intl.ListFormat("en").format(new Set(missing));
  const message = `An upgrade makes the operator's MachineConfigs again, from objects that the dump lacks: the ${names}.`;
  refuse("dump-incomplete", location, message, DUMP_FIX);
}

/** The cluster-version operator owns what has its profile's annotation. */
export function isReleasesOwn({ value }: Manifest): boolean {
  return value.metadata?.annotations?.[PROFILE_ANNOTATION] !== undefined;
}

/** Lists the new gates in the FeatureGate, and puts the new release's image policies in place of the old one's. */
function applyReleaseManifests(objects: ClusterObjects, payload: Payload, findings: Findings): FeatureGates {
  const gate = objects.get("FeatureGate") as Manifest<FeatureGate>;
  const featureGates = gate.value.status?.featureGates?.filter(({ version }) => version === payload.release.version);
  const policies: Manifest[] = [...objects.all("ClusterImagePolicy"), ...objects.all("ImagePolicy")];
  const given = [
    { ...gate, value: { ...gate.value, status: { featureGates } } },
    ...objects.all("ClusterVersion"),
    ...policies.filter((policy) => !isReleasesOwn(policy)),
  ];
  const manifests = withPayloadManifests(payload, given, findings);
  for (const manifest of manifests) objects.put(manifest);
  return resolveFeatureGates(manifests, payload.release, findings);
}

/** getDefaultStreamSet: a cluster keeps its default stream, and one without streams goes by the release it was installed with. */
function keptStream(objects: ClusterObjects, { release }: ClusterFacts, payload: Payload, findings: Findings): string {
  const streams = objects.get("OSImageStream")?.value;
  const chosen = streams?.spec?.defaultStream || streams?.status?.defaultStream;
  if (chosen) return chosen;
  const history = listAt(objects.get("ClusterVersion", "version")?.value, "status", "history");
  const installed = textAt(history.at(-1), "version");
  const stream = builtInStream({ ...payload.release, version: installed ?? release.version }, payload.osTags);
  if (!installed || release.images.hasOsStreams) {
    const reason = `The dump does not say which OS stream is the cluster's default, so ${stream} is assumed.`;
    findings.approximate(reason, DUMP_FIX);
  }
  return stream;
}

/** syncRenderConfig takes the images from the release, and the rest from objects that an upgrade leaves alone. */
function withNewImages(
  config: Manifest<ControllerConfig>,
  { release, releaseImage }: Payload,
  images: Images,
  { os, osExtensions }: OsImages,
): Manifest<ControllerConfig> {
  const type = controllerConfigSpecType(release);
  const given = {
    ...config.value.spec,
    releaseImage,
    baseOSContainerImage: os,
    baseOSExtensionsContainerImage: osExtensions,
    images: nodeImages({ images, release }),
  };
  const spec = encode(type, decode(type, given as unknown as Value).value) as unknown as ControllerConfigSpec;
  return { ...config, value: { ...config.value, spec } };
}

/** The parts of the ControllerConfig that a new minor may fill differently. */
function noteRewrites(spec: ControllerConfigSpec, old: ClusterFacts, to: Destination, findings: Findings): void {
  const { minor, upgrade } = to.payload.release;
  if (spec.cloudProviderConfig && to.route.kind !== "patch") {
    const reason = `The cluster's cloud config is taken as it is, but the operators of ${minor} may write it differently.`;
    findings.approximate(reason, COMPARE);
  }
  if (upgrade.rotatesRootCa !== old.release.upgrade.rotatesRootCa) {
    const reason = `The root CA in /etc/kubernetes/ca.crt is taken as it is, but ${minor} reads it from another ConfigMap, which may differ.`;
    findings.approximate(reason, COMPARE);
  }
}

/** A dump has no Secret, but the old templates have written the pull secret to a file. */
function standInForPullSecret(objects: ClusterObjects, old: ClusterFacts, at: Manifest, findings: Findings): void {
  const written = templateFile(old, "master", PULL_SECRET_PATH)?.toString() ?? "";
  if (objects.get("Secret", PULL_SECRET) || jsonOrUndefined(written) !== undefined) return;
  findings.approximate(
    `The dump's ${PULL_SECRET_PATH} is missing or censored, so an empty pull secret stands in, and shows as a change.`,
    "Use the dump as `oc get` printed it.",
  );
  const [namespace, name] = PULL_SECRET.split("/");
  const stringData = { ".dockerconfigjson": "{}" };
  const value = { apiVersion: "v1", kind: "Secret", metadata: { namespace, name }, stringData };
  objects.put({ ...at, value: value as KubeObject });
}

/** Changes `objects`. What stops the new release's operator goes to `obstacles`. */
export function arrive(
  objects: ClusterObjects,
  old: ClusterFacts,
  to: Destination,
  findings: Findings,
  obstacles: Findings,
): ClusterFacts {
  const { payload, templates } = to;
  const { release, releaseImage } = payload;
  const config = requireControllerConfig(objects, undefined);
  const infrastructure = config.value.spec.infra;
  const gates = applyReleaseManifests(objects, payload, findings);
  const images = resolveImages(payload, infrastructure, findings);

  let streams: OsStreams | undefined;
  if (hasOsStreams(gates) && release.images.hasOsStreams) {
    const spec = { defaultStream: keptStream(objects, old, payload, findings) };
    const value: OSImageStream = { apiVersion: release.images.streamApiVersion, kind: "OSImageStream", spec };
    const { at, fileName } = objects.get("OSImageStream") ?? config;
    const manifests = [{ value, at, fileName }];
    const pools = objects.all("MachineConfigPool");
    streams = resolveOsStreams({ payload, manifests, pools, gates, infrastructure, images, findings: obstacles });
  }
  const plain = { os: images.os, osExtensions: images.osExtensions };
  objects.put(withNewImages(config, payload, images, streams?.default ?? plain));
  noteRewrites(config.value.spec, old, to, findings);
  standInForPullSecret(objects, old, config, findings);

  const osImagesOf: ClusterFacts["osImagesOf"] = (pool) => streams?.ofPool(nameOf(pool)) ?? plain;
  const facts = { ...old, release, gates, releaseImage, osImagesOf };
  return { ...facts, templateConfigs: fillTemplates(templates, objects, facts, findings) };
}
