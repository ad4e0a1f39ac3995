// Fills each role with the release's image for it.
import type { Findings } from "../../model/diagnostics/findings";
import type { Payload } from "../../load/payload";
import type { Infrastructure } from "../../model/cluster-config";
import type { Images, OsImages, TaggedImage } from "../../model/images";
import { apiVips, hasHostedDns, hasManagedLoadBalancer, isOnPrem, platformName } from "../../model/platform";
import { IMAGE_ROLES, type ImageRole, type Need, OS_FLAGS, REQUIRED_FLAGS } from "../../releases/image-roles";

const PLACEHOLDER_HOST = "placeholder.url.oc.will.replace.this.org";
/** Where nodeip-configuration.service runs whatever the topology, the on-prem platforms aside. */
const PLATFORMS_WITHOUT_CLOUD = ["none", "external", "kubevirt"];

const IS_NEEDED: Readonly<Record<Need, (infrastructure: Infrastructure) => boolean>> = {
  everywhere: () => true,
  "self-hosted-vips": hasManagedLoadBalancer,
  "self-hosted-dns": (infrastructure) => apiVips(infrastructure).length > 0 || hasHostedDns(infrastructure),
  "node-networking": (infrastructure) =>
    isOnPrem(infrastructure) ||
    hasHostedDns(infrastructure) ||
    PLATFORMS_WITHOUT_CLOUD.includes(platformName(infrastructure)) ||
    infrastructure.status?.controlPlaneTopology === "SingleReplica",
  optional: () => false,
};

export function resolveImages(payload: Payload, infrastructure: Infrastructure, findings: Findings): Images {
  const entries = IMAGE_ROLES.map((role) => [role.role, imageFor(role, payload, infrastructure, findings)]);
  return { ...Object.fromEntries(entries), ...osImages(payload, findings) };
}

function imageFor(role: ImageRole, payload: Payload, infrastructure: Infrastructure, findings: Findings): string {
  const tagged = payload.imageStream.tags.get(role.tag);
  if (tagged) return checkedImage(tagged, findings);
  if (IS_NEEDED[role.need](infrastructure)) {
    const where = role.need === "everywhere" ? "" : ` on the platform ${platformName(infrastructure)}`;
    reportMissing(payload, { ...role, neededBy: role.neededBy + where }, findings);
  } else if (role.need === "node-networking" || (role.need !== "optional" && isOnPrem(infrastructure))) {
    // The unit or pod that names it is still written, and merely disabled here.
    findings.approximate(
      `The image ${role.tag} is missing. This cluster never runs it, but a file on its nodes may name it.`,
      "Give the release's complete --image-references.",
    );
  }
  return "";
}

/** The OS images: the ConfigMap's if one was given, as in a cluster, or else the ImageStream's. */
function osImages(payload: Payload, findings: Findings): OsImages {
  const { imageStream, osTags, osImageConfig } = payload;
  const choose = (tag: string | undefined, configured: TaggedImage | undefined): string => {
    const listed = tag === undefined ? undefined : imageStream.tags.get(tag);
    if (listed && configured && listed.image !== configured.image) reportDisagreement(listed, configured, findings);
    const chosen = configured ?? listed;
    return chosen ? checkedImage(chosen, findings) : "";
  };
  const os = choose(osTags.base, osImageConfig?.os);
  const osExtensions = choose(osTags.extensions, osImageConfig?.osExtensions);

  if (!os && !osImageConfig) {
    const flag = osTags.format === "wrapper" ? OS_FLAGS.wrapper : OS_FLAGS.base;
    reportMissing(payload, { tag: osTags.base, flag, neededBy: "every node, as its operating system" }, findings);
  }
  if (!osExtensions && osTags.extensions) {
    const neededBy = "any MachineConfig with extensions or another kernel";
    reportMissing(payload, { tag: osTags.extensions, flag: OS_FLAGS.extensions, neededBy }, findings, "warning");
  }
  return { os, osExtensions };
}

function reportMissing(
  { imageStream: { location } }: Payload,
  { tag, flag, neededBy }: Pick<ImageRole, "tag" | "flag" | "neededBy">,
  findings: Findings,
  severity: "error" | "warning" = "error",
): void {
  const [cause, fix] = location
    ? [`The release has no image with the tag ${tag}`, "Give the release's complete image-references."]
    : [`No flag gives the image ${tag}`, `Give --image-references${flag ? `, or --${flag}` : ""}.`];
  // Upstream accepts a call without the flags that came later, and older scripts do not pass them.
  const isExcused = !location && !REQUIRED_FLAGS.includes(flag ?? "");
  findings[isExcused ? "warning" : severity](
    "image-missing",
    location?.(),
    `${cause}. It is needed by ${neededBy}.`,
    fix,
  );
}

function reportDisagreement(listed: TaggedImage, configured: TaggedImage, findings: Findings): void {
  findings.warning(
    "os-image-config-differs",
    configured.location(),
    `The ConfigMap has ${configured.image || "no image"} where the ImageStream has ${listed.image}. The ConfigMap wins.`,
    "Make them agree: an install renders from the ImageStream first and from the ConfigMap later, and fails if they differ.",
  );
  findings.approximate(
    "The OS images are those of --os-image-config, but an install would take the ImageStream's.",
    "Leave out --os-image-config, or make the two agree.",
  );
}

/** The pullspec, which is reported if it never became a real one. */
export function checkedImage({ image, location }: TaggedImage, findings: Findings): string {
  if (image.startsWith(`${PLACEHOLDER_HOST}/`)) {
    findings.error(
      "image-placeholder",
      location(),
      `${image} is a placeholder, which no node can pull. This file is from the operator's source, ` +
        "or its release was assembled without that image, so `oc adm release new` never replaced it.",
      "Take the file from a built release, with `mco-render extract` or `oc adm release info -o json`.",
    );
  }
  return image;
}
