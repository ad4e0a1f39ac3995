import { resolve } from "node:path";
import { jsonOrUndefined } from "../../formats/go/json";
import type { ImageReference } from "../../model/image-reference";
import type { StringMap } from "../../model/object";
import { ACCESS_FIX, labelsIn, pullspec, type RegistryAccess } from "./registry";
import { type Program, refuseFailure, runProgram } from "./run";

const SKOPEO: Program = { name: "skopeo", install: "Install the skopeo package of your system." };

/** Reads an image's labels from its registry, without pulling any layer. */
export async function inspectLabels(image: ImageReference, { authfile, insecure }: RegistryAccess): Promise<StringMap> {
  const { succeeded, stdout, logEnd } = await runProgram(SKOPEO, [
    "--override-os=linux",
    "inspect",
    "--config",
    ...(authfile ? [`--authfile=${resolve(authfile)}`] : []),
    ...(insecure ? ["--tls-verify=false"] : []),
    "--",
    `docker://${pullspec(image)}`,
  ]);
  const config = succeeded ? jsonOrUndefined(stdout) : undefined;
  return config ? labelsIn(config) : refuseFailure(`skopeo could not inspect ${pullspec(image)}`, logEnd, ACCESS_FIX);
}
