// Reading images out of a registry with oc.
import { join, resolve } from "node:path";
import fs from "fs-extra";
import { jsonOrUndefined } from "../../formats/go/json";
import { isList, isMapping } from "../../formats/go/value";
import type { ImageReference } from "../../model/image-reference";
import type { StringMap } from "../../model/object";
import type { SourceMirrors } from "../../model/node-settings";
import { placesOf } from "../extract/mirrors";
import { ACCESS_FIX, labelsIn, pullspec, type RegistryAccess } from "./registry";
import { type Program, type ProgramResult, type Progress, refuseFailure, runProgram } from "./run";

const OC: Program = { name: "oc", install: "Install the OpenShift client, oc, and put it on the PATH." };

export interface OcSession extends RegistryAccess {
  readonly mirrors: readonly SourceMirrors[];
  /** Where oc runs, and files are copied to. */
  readonly workFolder: string;
  readonly progress: Progress;
  readonly signal: AbortSignal;
}

export interface FoundImage {
  /** Where it was found, by the digest of one architecture's manifest. */
  readonly pullspec: string;
  /** The digest that the reference stands for: the list's, if it has several architectures. */
  readonly digest: string;
  readonly labels: StringMap;
}

function ocImage(verb: string, flags: readonly string[], image: string, session: OcSession): Promise<ProgramResult> {
  const { authfile, insecure, workFolder, signal } = session;
  const access = [...(authfile ? [`--registry-config=${resolve(authfile)}`] : []), ...(insecure ? ["--insecure"] : [])];
  return runProgram(OC, ["image", verb, ...flags, ...access, "--", image], { cwd: workFolder, signal });
}

/** Looks for an image in its mirrors and at its source. Refuses if none of them has it. */
export async function findImage(image: ImageReference, session: OcSession): Promise<FoundImage> {
  const failures: string[] = [];
  for (const place of placesOf(image, session.mirrors)) {
    if (place.name !== image.name) session.progress(`  trying the mirror ${place.name}`);
    const { succeeded, stdout, logEnd } = await ocImage(
      "info",
      ["--output=json", "--show-multiarch"],
      pullspec(place),
      session,
    );
    const printed = succeeded ? jsonOrUndefined(stdout) : undefined;
    // All that we copy is the same for every architecture.
    const info = isList(printed) ? printed[0] : printed;
    if (isMapping(info) && typeof info.digest === "string") {
      const digest = image.digest ?? String(info.listDigest || info.digest);
      return { pullspec: `${place.name}@${info.digest}`, digest, labels: labelsIn(info.config) };
    }
    failures.push(logEnd);
  }
  const mirrorHint =
    session.mirrors.length > 0 && !image.digest ? " A mirror set covers only references by digest." : "";
  refuseFailure(`oc could not read ${pullspec(image)}`, failures.join("\n"), ACCESS_FIX + mirrorHint);
}

/**
 * Copies paths of an image into new folders of the work folder. A path that ends in a slash gives its contents.
 * A path that the image lacks is no failure to oc, and leaves its folder empty.
 */
export async function copyFromImage(image: FoundImage, folderByPath: StringMap, session: OcSession): Promise<void> {
  const copies = Object.entries(folderByPath);
  for (const [, folder] of copies) fs.ensureDirSync(join(session.workFolder, folder));
  // The folders are relative because oc splits each --path at a colon. Links are left out: they could lead anywhere.
  const flags = ["--only-files", ...copies.map(([path, folder]) => `--path=${path}:${folder}`)];
  const { succeeded, logEnd } = await ocImage("extract", flags, image.pullspec, session);
  if (!succeeded) refuseFailure(`oc could not extract ${image.pullspec}`, logEnd, ACCESS_FIX);
}
