// The file in registries.d that tells the runtime where to look for sigstore signatures.
import { type Findings, refuse } from "../../../../model/diagnostics/findings";
import type { Location, Sourced } from "../../../../model/diagnostics/location";
import { findUnwritable, toYaml } from "../../../../formats/go/yaml/write";
import { parseImageReference } from "../../../../model/image-reference";
import type { GeneratedFile } from "../generated-config";
import { checkKeyOrder } from "../key-order";
import { findRegistry, type LoadedRegistry, loadRegistries, pullSources } from "./pull-sources";
import { type Registry, scopeOf } from "./registries-conf";
import { covers, quoted, type Scope } from "./scopes";

const PATH = "/etc/containers/registries.d/sigstore-registries.yaml";

/** Lists each signed scope, and each place from which `entries` would pull an image in one. */
export function sigstoreAttachments(
  signed: readonly Scope[],
  entries: readonly Sourced<Registry>[],
  location: Location,
  findings: Findings,
): GeneratedFile {
  for (const scope of signed) checkWritable(scope, findings);
  const registries = loadRegistries(entries);
  const inside = entries
    .map(({ value, at }) => ({ value: scopeOf(value), at }))
    .filter(({ value }) => signed.some((scope) => covers(scope.value, value)));
  const places = [
    ...signed.map(({ value }) => value),
    ...[...signed, ...inside].flatMap((scope) => placesOf(scope, registries)),
  ];
  const docker = Object.fromEntries(places.map((place) => [place, { "use-sigstore-attachments": true }]));
  checkKeyOrder(docker, PATH, location, findings);
  return { path: PATH, bytes: Buffer.from(toYaml({ docker })), location };
}

function checkWritable({ value, at }: Scope, findings: Findings): void {
  const found = findUnwritable({ [value]: true });
  if (!found) return;
  const message = `The operator cannot write ${PATH} with ${found.cause} in it.`;
  findings.error("registry-scope-invalid", at(), message, "Write host[:port][/path][:tag], or *.domain.");
}

/**
 * Only an image can be looked up, so addScopeMirrorsSigstoreRegistriesdConfig makes one up inside the scope. The made-up
 * parts are its own, because they can show in the result.
 */
function placesOf(scope: Scope, registries: readonly LoadedRegistry[]): string[] {
  const registry = findRegistry(registries, scope.value);
  if (!registry) return [];
  const padding = scope.value.includes("/") ? "" : "/a";
  const image = parseImageReference(scope.value.replace(/^\*\./, "matched.") + padding);
  if (!image) {
    const fix = "Write host[:port][/path][:tag], with the path in lower case and no final slash, or *.domain.";
    refuse("registry-scope-invalid", scope.at(), `${quoted(scope)} cannot be matched with its mirrors.`, fix);
  }
  return [`${image.name}@sha256:${"a".repeat(64)}`, `${image.name}:aaa`]
    .flatMap((reference) => pullSources(registry, reference))
    .filter(({ hasLocation }) => hasLocation)
    .map(({ repository }) => (padding ? repository.replace(/\/a$/, "") : repository));
}
