// The mirror set that the installer makes of `imageDigestSources` or `imageContentSources`.
import type { Path } from "../../formats/go/value";
import { isRegistryHost, parseFullReference } from "../../model/image-reference";
import type { Manifest } from "../../model/manifests";
import { errorReporter, type Install, installerManifest, noteIfUndated, refusalReporter } from "./install";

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

type MirrorKey = keyof typeof MIRROR_SETS;

interface MirrorProblem {
  readonly path: Path;
  readonly cause: string;
  readonly fix: string;
  /** A mirror set may hold it. Only the installer objects. */
  readonly renders?: boolean;
}

function repositoryProblem(text: string): Omit<MirrorProblem, "path"> | undefined {
  // Docker Hub's official images have a namespace that a mirror set may leave unsaid.
  const spelledOut = text.replace(/^docker\.io\/(?=[^/]+$)/, "$&library/");
  const reference = parseFullReference(spelledOut);
  if (isRegistryHost(text.replace(/^\*\./, "")) || (reference && !reference.tag && !reference.digest)) {
    if (text.startsWith("*")) {
      const fix = "List each registry, or pass an ImageDigestMirrorSet in --manifests.";
      return { cause: "This is a wildcard.", fix, renders: true };
    }
    const meant = reference ? spelledOut : text.toLowerCase();
    return meant === text
      ? undefined
      : { cause: "This is not the full name in lower case.", fix: `Write ${meant}.`, renders: true };
  }
  if (reference)
    return { cause: "This names an image, but mirroring goes by repository.", fix: "Remove the tag or digest." };
  const fix = "Write host[:port][/path] in lower case, with no scheme and no final slash.";
  return { cause: "This is not a registry or a repository.", fix };
}

function problemsOf(key: MirrorKey, { config }: Install): MirrorProblem[] {
  const check = (text: string | undefined, ...path: Path): MirrorProblem[] => {
    const problem = text === undefined ? undefined : repositoryProblem(text);
    return problem ? [{ ...problem, path: [key, ...path] }] : [];
  };
  return (config[key] ?? []).flatMap(({ source, mirrors = [], sourcePolicy }, index) => [
    ...check(source, index, "source"),
    ...mirrors.flatMap((mirror, position) => check(mirror, index, "mirrors", position)),
    ...(sourcePolicy && mirrors.length === 0
      ? [
          {
            path: [key, index, "sourcePolicy"],
            cause: "sourcePolicy is set without mirrors.",
            fix: "Add one, or remove it.",
          },
        ]
      : []),
  ]);
}

function mirrorSet(key: MirrorKey, { config, at }: Install): Manifest {
  const { fileName, head, listKey } = MIRROR_SETS[key];
  const list = config[key]?.map(({ sourcePolicy, ...rest }) => ({
    ...rest,
    ...(sourcePolicy && { mirrorSourcePolicy: sourcePolicy }),
  }));
  const manifest = installerManifest(fileName, { ...head, spec: { [listKey]: list } }, key, at(key));
  return { ...manifest, at: (_spec, _list, ...path) => at(key, ...path) };
}

function mirrorKeys({ config }: Install): MirrorKey[] {
  return (Object.keys(MIRROR_SETS) as MirrorKey[]).filter((key) => config[key]?.length);
}

/** The installer's test for a cluster that cannot reach the internet. */
export function isDisconnected(install: Install): boolean {
  return install.config.publish === "Internal" && mirrorKeys(install).length > 0;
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
  if (install.config.imageDigestSources?.some(({ sourcePolicy }) => sourcePolicy === "NeverContactSource")) {
    noteIfUndated(install, "sourcePolicy", "know sourcePolicy");
  }
  const problems = keys.flatMap((key) => problemsOf(key, install));
  for (const { path, cause, fix, renders } of problems) {
    (renders ? refusalReporter : errorReporter)(install, "mirror-source-invalid")(path, cause, fix);
  }
  // The registry generator would report the same entries again.
  return problems.every(({ renders }) => renders) ? keys.map((key) => mirrorSet(key, install)) : [];
}
