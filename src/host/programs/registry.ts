// What the programs that talk to a registry share, and the one question that we put to skopeo.
import { resolve } from "node:path";
import { jsonOrUndefined } from "../../formats/go/json";
import { isMapping, type Value, valueAt } from "../../formats/go/value";
import { refuse } from "../../model/diagnostics/findings";
import type { Location } from "../../model/diagnostics/location";
import { type ImageReference, parseFullReference } from "../../model/image-reference";
import type { StringMap } from "../../model/object";
import { type Program, refuseFailure, runProgram } from "./run";

export interface RegistryAccess {
  /** A pull secret's JSON, or another containers-auth.json. */
  readonly authfile?: string;
  /** Allow plain HTTP and certificates that do not verify. */
  readonly insecure?: boolean;
}

export const ACCESS_FIX =
  "Check the reference and the network. --authfile gives credentials, and --insecure allows plain HTTP.";

/** The grammar also keeps out all that a program would read as an option, or as another transport such as `file://`. */
export function registryReference(text: string, location?: Location): ImageReference {
  const fix = "Write it in full, as in quay.io/openshift-release-dev/ocp-release:4.20.0-x86_64.";
  // It is not repeated, since a common mistake is to put a password in front of the host.
  return (
    parseFullReference(text) ??
    refuse("image-reference-invalid", location, "This is not a registry's image reference.", fix)
  );
}

/** A digest makes the tag redundant, and skopeo refuses the two together. */
export function pullspec({ name, tag, digest }: ImageReference): string {
  return digest ? `${name}@${digest}` : `${name}:${tag ?? "latest"}`;
}

/** The labels in an OCI image configuration. */
export function labelsIn(imageConfig: Value | undefined): StringMap {
  const labels = valueAt(imageConfig, "config", "Labels");
  return isMapping(labels) ? (labels as StringMap) : {};
}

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
