// The `machine-config-osimageurl` ConfigMap, checked as the operator checks it in a cluster.
import type { Findings } from "../model/diagnostics/findings";
import { OS_IMAGE_CONFIG, type TaggedImage } from "../model/images";
import type { Identity } from "../releases/identify";
import { readObject } from "./manifests";
import { readSource } from "./source";

const KEYS = ["baseOSContainerImage", "baseOSExtensionsContainerImage", "osImageURL", "releaseVersion"];
const VERSION_PLACEHOLDER = "0.0.1-snapshot";

export interface OsImageConfig {
  readonly os: TaggedImage;
  readonly osExtensions: TaggedImage;
}

export function readOsImageConfig(path: string, { release, osTags }: Identity, findings: Findings): OsImageConfig {
  const { value, at } = readObject(readSource(path, "--os-image-config"), "ConfigMap", findings);
  const { metadata = {}, data = {} } = value;
  const fix = "Use the ConfigMap that `mco-render images` prints for this release, or the cluster's own.";
  const baseKey = osTags.format === "wrapper" ? "osImageURL" : "baseOSContainerImage";

  if (metadata.name !== OS_IMAGE_CONFIG.name || metadata.namespace !== OS_IMAGE_CONFIG.namespace) {
    const message = `This is not the ConfigMap ${OS_IMAGE_CONFIG.name} of the namespace ${OS_IMAGE_CONFIG.namespace}.`;
    findings.error("os-image-config-invalid", at("metadata", "name"), message, fix);
    findings.stop();
  }

  const needsEveryKey = release.images.osImageConfigNeedsEveryKey && osTags.extensions !== undefined;
  const missing = KEYS.filter((key) => (key === baseKey ? !data[key] : needsEveryKey && data[key] === undefined));
  if (missing.length > 0) {
    findings.error("os-image-config-invalid", at("data"), `The ConfigMap lacks ${missing.join(" and ")}.`, fix);
  }

  const { releaseVersion = "" } = data;
  if (releaseVersion !== release.version && !missing.includes("releaseVersion")) {
    const meaning = releaseVersion === VERSION_PLACEHOLDER ? ", the placeholder in the operator's source" : "";
    const message = `The ConfigMap is for release "${releaseVersion}"${meaning}, but the payload is ${release.version}.`;
    findings.error("os-image-config-version", at("data", "releaseVersion"), message, fix);
  }

  const under = (key: string): TaggedImage => ({
    image: data[key] ?? "",
    annotations: {},
    location: () => at("data", key),
  });
  return { os: under(baseKey), osExtensions: under("baseOSExtensionsContainerImage") };
}
