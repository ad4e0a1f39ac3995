// Manifests that the operator's controller acts on and this tool does not.
import { compareStrings } from "../../../../formats/go/strings";
import { MCO_API_VERSION, MCO_GROUP } from "../../../../model/machine-config";
import type { Manifest } from "../../../../model/manifests";
import { type KubeObject, nameOf } from "../../../../model/object";
import type { GeneratorContext } from "../context";

interface ImageStream extends KubeObject {
  readonly spec?: { readonly tags?: unknown };
}

/** Of several ControllerConfigs, the controller keeps the one whose file comes last. */
const OWN_CONTROLLER_CONFIG = "machineconfigcontroller-controllerconfig.yaml";

export function reportUnmodelled(context: GeneratorContext): void {
  for (const manifest of context.manifests) {
    const effect = manifest.foreign && !manifest.producer ? effectOf(manifest, context) : undefined;
    if (!effect) continue;
    const reason = `The ${manifest.value.kind} in ${manifest.fileName} ${effect}, which is not reproduced.`;
    const fix = "Remove the manifest, or take the rendered names from the operator itself.";
    context.findings.warning("manifest-not-modelled", manifest.at("kind"), reason, fix);
    context.findings.approximate(reason, fix);
  }
}

function effectOf(
  { value, fileName }: Manifest,
  { release: { runtime, images }, gates }: GeneratorContext,
): string | undefined {
  const { apiVersion, kind } = value;
  if (kind === "ControllerConfig" && apiVersion === MCO_API_VERSION) {
    return compareStrings(fileName, OWN_CONTROLLER_CONFIG) >= 0 ? "replaces the operator's own" : undefined;
  }
  if (kind === "InternalReleaseImage" && gates.states.get("NoRegistryClusterInstall") && nameOf(value) === "cluster") {
    const isRead = runtime.internalReleaseImageVersions.some((version) => apiVersion === `${MCO_GROUP}/${version}`);
    return isRead ? "makes the operator add a registry on the nodes" : undefined;
  }
  if (kind === "ImageStream" && apiVersion === "image.openshift.io/v1" && images.hasOsStreams) {
    return gates.states.get("OSStreams") && isRelease(value) ? "may supply the OS image streams" : undefined;
  }
  return undefined;
}

function isRelease({ spec }: ImageStream): boolean {
  const tags = Array.isArray(spec?.tags) ? (spec.tags as ({ name?: unknown } | null)[]) : [];
  return tags.some((tag) => tag?.name === "machine-config-operator");
}
