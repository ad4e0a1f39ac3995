// Gathers what `render --release` needs from a release image and from the operator's image in it.
import { join } from "node:path";
import fs from "fs-extra";
import { type Findings, Refusal, refuse } from "../../model/diagnostics/findings";
import { named } from "../../model/diagnostics/location";
import { jsonOrUndefined } from "../../formats/go/json";
import { isMapping } from "../../formats/go/value";
import { checkedImage } from "../../engine/operator/images";
import { osLabelsAmong, streamCandidates } from "../../releases/os-images";
import { readImageStream } from "../../load/image-stream";
import { RELEASE_FOLDER, RELEASE_FORMAT_VERSION, type ReleaseFacts } from "../../load/release-folder";
import { sourceOf } from "../../load/source";
import type { ImageReference } from "../../model/image-reference";
import type { ImageStream, LabelsByImage } from "../../model/images";
import type { StringMap } from "../../model/object";
import { TUNING_ASSET_FOLDERS } from "../../model/tuning";
import { TUNING_TAG } from "../../releases/behaviour/tuning";
import { pickRelease, reportDoubts } from "../../releases/identify";
import { OPERATOR_TAG } from "../../releases/image-roles";
import { buildReleaseFolder, RESULT } from "./destination";
import { readMirrorRules } from "./mirrors";
import { copyFromImage, findImage, type OcSession } from "../programs/oc";
import { type OperatorBuild, operatorBuildOf, pickReleaseManifests } from "./contents";
import { pullspec, type RegistryAccess, registryReference } from "../programs/registry";
import { type Progress, refuseIfInterrupted, untilInterrupted } from "../programs/run";

const OPERATOR_BINARY = "machine-config-operator";

export interface ExtractOptions extends RegistryAccess {
  readonly to: string;
  readonly idmsFile?: readonly string[];
  readonly icspFile?: readonly string[];
  /** It outranks what the operator's binary says. */
  readonly operatorVersion?: string;
}

export async function extractRelease(
  releaseImage: string,
  options: ExtractOptions,
  progress: Progress,
  findings: Findings,
): Promise<ReleaseFacts> {
  const { to, authfile, insecure, idmsFile = [], icspFile = [], operatorVersion } = options;
  const release = registryReference(releaseImage, named("RELEASE_IMAGE"));
  const mirrors = [
    ...idmsFile.flatMap((path) => readMirrorRules(path, "--idms-file", findings)),
    ...icspFile.flatMap((path) => readMirrorRules(path, "--icsp-file", findings)),
  ];
  return untilInterrupted((signal) =>
    buildReleaseFolder(to, async (workFolder) => {
      const session = { authfile, insecure, mirrors, workFolder, progress, signal };
      const facts = await gather(release, operatorVersion, session, findings);
      fs.writeJsonSync(join(workFolder, RESULT, RELEASE_FOLDER.facts), facts, { spaces: 2 });
      refuseIfInterrupted(signal);
      return facts;
    }),
  );
}

async function gather(
  release: ImageReference,
  givenVersion: string | undefined,
  session: OcSession,
  findings: Findings,
): Promise<ReleaseFacts> {
  const { stream, version, releaseImage } = await copyRelease(release, session, findings);
  const build = await copyOperator(stream, session, findings);
  const operatorVersion = givenVersion || build.version;
  if (!operatorVersion) {
    findings.warning(
      "operator-version-unknown",
      undefined,
      "The operator's binary does not state its version. Rendered names do not depend on it, but an install does.",
      "Run `machine-config-operator version` in the operator's image, and give the text before the commit as --operator-version.",
    );
  }
  const identity = pickRelease({ imageStream: stream, stated: [{ version, commit: build.commit }] });
  reportDoubts(identity, stream, findings);
  await copyTuningAssets(stream, session, findings);
  return {
    formatVersion: RELEASE_FORMAT_VERSION,
    version: identity.release.version,
    releaseImage,
    operatorVersion,
    operatorCommit: build.commit,
    osImageLabels: identity.release.images.hasOsStreams ? await readOsLabels(stream, session, findings) : undefined,
  };
}

function refuseAsNoRelease(cause: string): never {
  const fix = "Give a release image, such as the one that `openshift-install version` prints.";
  refuse("not-a-release-image", undefined, `This is not a complete release: ${cause}.`, fix);
}

function readIfPresent(...path: string[]): Buffer | undefined {
  return fs.pathExistsSync(join(...path)) ? fs.readFileSync(join(...path)) : undefined;
}

async function copyRelease(
  release: ImageReference,
  session: OcSession,
  findings: Findings,
): Promise<{ stream: ImageStream; version?: string; releaseImage: string }> {
  session.progress(`Reading the release ${pullspec(release)}`);
  const found = await findImage(release, session);
  await copyFromImage(found, { "/release-manifests/": "release" }, session);
  const [copied, result] = [join(session.workFolder, "release"), join(session.workFolder, RESULT)];

  const references =
    readIfPresent(copied, RELEASE_FOLDER.imageReferences) ??
    refuseAsNoRelease("it has no /release-manifests/image-references");
  const stream = readImageStream(sourceOf(RELEASE_FOLDER.imageReferences, references), findings);
  fs.ensureDirSync(join(result, RELEASE_FOLDER.manifests));
  fs.writeFileSync(join(result, RELEASE_FOLDER.imageReferences), references);
  for (const { path, content } of pickReleaseManifests(copied, findings)) {
    fs.writeFileSync(join(result, RELEASE_FOLDER.manifests, path), content);
  }

  // bootkube.sh takes the version from here, and not from the ImageStream's name.
  const metadata = jsonOrUndefined(readIfPresent(copied, "release-metadata")?.toString() ?? "");
  const version = isMapping(metadata) && typeof metadata.version === "string" ? metadata.version : undefined;
  return { stream, version, releaseImage: `${release.name}@${found.digest}` };
}

async function copyOperator(stream: ImageStream, session: OcSession, findings: Findings): Promise<OperatorBuild> {
  const tagged = stream.tags.get(OPERATOR_TAG) ?? refuseAsNoRelease(`it has no image with the tag ${OPERATOR_TAG}`);
  const operator = registryReference(checkedImage(tagged, findings), tagged.location());
  findings.stopOnErrors();
  session.progress(`Reading the templates and the operator's version from ${pullspec(operator)}`);
  const templates = `${RESULT}/${RELEASE_FOLDER.templates}`;
  const copies = { "/etc/mcc/templates/": templates, [`/usr/bin/${OPERATOR_BINARY}`]: "bin" };
  await copyFromImage(await findImage(operator, session), copies, session);
  if (fs.readdirSync(join(session.workFolder, templates)).length === 0) {
    refuseAsNoRelease("its operator's image has no /etc/mcc/templates");
  }
  const binary = readIfPresent(session.workFolder, "bin", OPERATOR_BINARY);
  return binary ? operatorBuildOf(binary) : {};
}

/** Only a PerformanceProfile needs these, so an image that is out of reach is no reason to fail. */
async function copyTuningAssets(stream: ImageStream, session: OcSession, findings: Findings): Promise<void> {
  const tagged = stream.tags.get(TUNING_TAG);
  if (!tagged) return;
  const copies = TUNING_ASSET_FOLDERS.map(
    (name) => [`/root/assets/performanceprofile/${name}/`, `tuning/${name}`] as const,
  );
  try {
    const image = registryReference(tagged.image, tagged.location());
    session.progress(`Reading the Node Tuning Operator's assets from ${pullspec(image)}`);
    await copyFromImage(await findImage(image, session), Object.fromEntries(copies), session);
    if (copies.every(([, folder]) => fs.readdirSync(join(session.workFolder, folder)).length > 0)) {
      return fs.moveSync(
        join(session.workFolder, "tuning"),
        join(session.workFolder, RESULT, RELEASE_FOLDER.tuningAssets),
      );
    }
  } catch (error) {
    if (!(error instanceof Refusal) || session.signal.aborted) throw error;
  }
  const message =
    "The Node Tuning Operator's assets could not be read, so a PerformanceProfile will render as approximate.";
  findings.warning("tuning-assets-unavailable", undefined, message, "Extract again where its image can be reached.");
}

/** Only a cluster with OS streams needs these, so an image that is out of reach is no reason to fail. */
async function readOsLabels(stream: ImageStream, session: OcSession, findings: Findings): Promise<LabelsByImage> {
  const labelsByImage: Record<string, StringMap> = {};
  for (const image of new Set(streamCandidates(stream))) {
    session.progress(`Reading the labels of ${image}`);
    try {
      const { labels } = await findImage(registryReference(image), session);
      labelsByImage[image] = osLabelsAmong(labels);
    } catch (error) {
      if (!(error instanceof Refusal) || session.signal.aborted) throw error;
      const message = `The labels of ${image} could not be read, so a cluster with OS streams will render as approximate.`;
      findings.warning("os-labels-unavailable", undefined, message, "Extract again where that image can be reached.");
    }
  }
  return labelsByImage;
}
