// Mirror sets for `extract`. We follow them ourselves: oc's subcommands differ in which kind they take.
import { type Findings, refuse } from "../../model/diagnostics/findings";
import { manifestsIn } from "../../load/manifests";
import { locate } from "../../load/source";
import { type ImageReference, parseFullReference } from "../../model/image-reference";
import { ofKind } from "../../model/manifests";
import type { SourceMirrors } from "../../model/node-settings";
import { openFileCache } from "../disk";

/** The rules of every ImageDigestMirrorSet and ImageContentSourcePolicy in a file. */
export function readMirrorRules(path: string, flag: string, findings: Findings): SourceMirrors[] {
  const source = openFileCache().read(path, flag);
  const manifests = manifestsIn(source, findings);
  findings.stopOnErrors();
  const sets = [
    ...ofKind(manifests, "ImageDigestMirrorSet").map(({ value }) => value.spec?.imageDigestMirrors ?? []),
    ...ofKind(manifests, "ImageContentSourcePolicy").map(({ value }) => value.spec?.repositoryDigestMirrors ?? []),
  ];
  if (sets.length > 0) return sets.flat();
  const message = "This file holds no ImageDigestMirrorSet and no ImageContentSourcePolicy.";
  refuse(
    "mirror-set-invalid",
    locate(source, 0),
    message,
    "Give the mirror set that oc-mirror or `oc adm release mirror` wrote.",
  );
}

/** What is left of a repository's name after a rule's source. Undefined if the rule does not cover it. */
function remainder(source: string, { name, domain = "", path }: ImageReference): string | undefined {
  if (source.startsWith("*.")) return domain.endsWith(source.slice(1)) ? `/${path}` : undefined;
  return `${name}/`.startsWith(`${source}/`) ? name.slice(source.length) : undefined;
}

/** Where to look for an image, in order, as a node would: the mirrors of the most specific source, then the source. */
export function placesOf(image: ImageReference, rules: readonly SourceMirrors[]): ImageReference[] {
  if (!image.digest) return [image];
  const covering = rules.flatMap(({ source = "", ...rule }) => {
    const rest = remainder(source, image);
    return rest === undefined ? [] : [{ ...rule, source, rest }];
  });
  const longest = Math.max(...covering.map(({ source }) => source.length));
  const closest = covering.filter(({ source }) => source.length === longest);
  const names = new Set(closest.flatMap(({ mirrors = [], rest }) => mirrors.map((mirror) => mirror + rest)));
  const mirrored = [...names].flatMap((name) => parseFullReference(`${name}@${image.digest}`) ?? []);
  const isBlocked = names.size > 0 && closest.some((rule) => rule.mirrorSourcePolicy === "NeverContactSource");
  return isBlocked ? mirrored : [...mirrored, image];
}
