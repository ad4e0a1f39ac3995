import { Findings } from "../../model/diagnostics/findings";
import type { Path } from "../../formats/go/value";
import { isRegistryHost, parseFullReference } from "../../model/image-reference";
import type { Manifest } from "../../model/manifests";
import { type Install, installerManifest } from "./install";

const MIRROR_SETS = {
  imageDigestSources: {
    fileName: "image-digest-mirror-set.yaml",
    head: {
      apiVersion: "config.openshift.io/v1",
      kind: "ImageDigestMirrorSet",
      metadata: { name: "image-digest-mirror" },
    },
    listKey: "imageDigestMirrors",
  },
  imageContentSources: {
    fileName: "image-content-source-policy.yaml",
    head: {
      apiVersion: "operator.openshift.io/v1alpha1",
      kind: "ImageContentSourcePolicy",
      metadata: { name: "image-policy" },
    },
    listKey: "repositoryDigestMirrors",
  },
} as const;

type Key = keyof typeof MIRROR_SETS;

function checkRepository(text: string, path: Path, { at, findings }: Install): void {
  // Docker Hub's official images have a namespace that a mirror rule may leave unsaid.
  const spelledOut = text.replace(/^docker\.io\/(?=[^/]+$)/, "$&library/");
  const reference = parseFullReference(spelledOut);
  if (isRegistryHost(text.replace(/^\*\./, "")) || (reference && !reference.tag && !reference.digest)) return;
  const [message, fix] = reference
    ? ["This names an image, but mirroring goes by repository.", "Remove the tag or digest."]
    : [
        "This is not a registry or a repository.",
        "Write host[:port][/path] in lower case, with no scheme and no final slash.",
      ];
  findings.error("mirror-source-invalid", at(...path), message, fix);
}

function checkEntries(key: Key, install: Install): void {
  install.config[key]?.forEach(({ source, mirrors = [], sourcePolicy }, index) => {
    if (source !== undefined) checkRepository(source, [key, index, "source"], install);
    mirrors.forEach((mirror, position) => checkRepository(mirror, [key, index, "mirrors", position], install));
    if (sourcePolicy && mirrors.length === 0) {
      const location = install.at(key, index, "sourcePolicy");
      install.findings.error(
        "mirror-source-invalid",
        location,
        "sourcePolicy is set without mirrors.",
        "Add one, or remove it.",
      );
    }
  });
}

function mirrorSet(key: Key, { config, at }: Install): Manifest {
  const { fileName, head, listKey } = MIRROR_SETS[key];
  const list = config[key]?.map(({ sourcePolicy, ...rest }) => ({
    ...rest,
    ...(sourcePolicy && { mirrorSourcePolicy: sourcePolicy }),
  }));
  const manifest = installerManifest(fileName, { ...head, spec: { [listKey]: list } }, key, at(key));
  return { ...manifest, at: (_spec, _list, ...path) => at(key, ...path) };
}

export function mirrorKeys({ config }: Install): Key[] {
  return (Object.keys(MIRROR_SETS) as Key[]).filter((key) => config[key]?.length);
}

export function mirrorManifests(install: Install): Manifest[] {
  const keys = mirrorKeys(install);
  const old = install.at("imageContentSources");
  if (keys.length > 1) {
    const message = "imageContentSources and imageDigestSources cannot both be set.";
    install.findings.error("mirror-source-invalid", old, message, "Move all entries to imageDigestSources.");
  } else if (keys[0] === "imageContentSources") {
    const message = "imageContentSources is deprecated. It makes an ImageContentSourcePolicy.";
    install.findings.warning("setting-deprecated", old, message, "Rename it to imageDigestSources.");
  }
  const own = new Findings();
  for (const key of keys) checkEntries(key, { ...install, findings: own });
  for (const diagnostic of own.diagnostics) install.findings.add(diagnostic);
  // The registry generator would report the same entries again.
  return own.hasErrors ? [] : keys.map((key) => mirrorSet(key, install));
}
