// From the registry and signature manifests to the files of 99-<pool>-generated-registries.
import { encodeToml } from "../../../../formats/go/toml";
import { findUnwritable, toYaml } from "../../../../formats/go/yaml/write";
import { type Findings, refuse } from "../../../../model/diagnostics/findings";
import { type Location, madeAt, named, type Sourced } from "../../../../model/diagnostics/location";
import { parseImageReference } from "../../../../model/image-reference";
import type { Component } from "../../../../model/machine-config";
import type { Release } from "../../../../releases/release";
import type { GeneratorContext } from "../context";
import { type GeneratedFile, overwritingConfig } from "../generated-config";
import { checkKeyOrder } from "../key-order";
import { type Mirroring, readMirroring } from "./mirror-rules";
import { clusterPolicy, namespacePolicy, readPolicy, writePolicy } from "./policy-json";
import { findRegistry, type LoadedRegistry, loadRegistries, pullSources } from "./pull-sources";
import { applyRules, registriesConfType, type Registry, scopeOf } from "./registries-conf";
import { readRegistryLists, type RegistryLists } from "./registry-lists";
import { covers, quoted, type Scope } from "./scopes";
import { type PolicyContext, readSignaturePolicies, type SignaturePolicies, SIGSTORE_GATE } from "./signature-policies";
import {
  POLICY_JSON,
  readTomlTemplate,
  REGISTRIES_CONF,
  type TemplateFiles,
  templateFiles,
  TemplateProblem,
} from "./template-files";

interface RegistrySettings {
  readonly release: Release;
  readonly mirroring: Mirroring;
  readonly lists: RegistryLists;
  readonly policies: SignaturePolicies;
  readonly findings: Findings;
}

/** One for each of `roles`, even with no file in it. */
export function registryComponents(
  roles: readonly string[],
  releaseImage: string,
  context: GeneratorContext,
): Component[] {
  const { release, gates, templates } = context;
  const settings = readRegistrySettings({ ...context, releaseImage, sigstoreIsOn: !!gates.states.get(SIGSTORE_GATE) });
  const filesByTemplates = new Map<string, GeneratedFile[]>();
  return roles.map((role) => {
    const base = templateFiles(templates, role);
    const key = [base.registries, base.policy].join("\0");
    const files = filesByTemplates.get(key) ?? registryFiles(settings, base);
    filesByTemplates.set(key, files);
    return overwritingConfig({
      name: `99-${role}-generated-registries`,
      role,
      release,
      producer: { kind: "generator", detail: "registries" },
      location: files[0]?.location ?? named("registries generator"),
      files,
    });
  });
}

function readRegistrySettings(context: PolicyContext): RegistrySettings {
  const { manifests, release, releaseImage, findings } = context;
  const mirroring = readMirroring(manifests, findings);
  const lists = readRegistryLists(manifests, mirroring.sources, releaseImage, findings);
  return { release, mirroring, lists, policies: readSignaturePolicies(context, lists), findings };
}

/** In the operator's order, which the hash depends on. A file that nothing changes is left to the templates. */
function registryFiles(
  settings: RegistrySettings,
  templates: Pick<TemplateFiles, "registries" | "policy">,
): GeneratedFile[] {
  const registries = registriesConf(settings, templates.registries);
  return [
    ...(registries ? [registries.file] : []),
    ...policyFiles(settings, templates.policy, registries?.entries ?? []),
    ...searchDropIn(settings),
  ];
}

function registriesConf(
  { release, mirroring, lists: { written, insecure, blocked } }: RegistrySettings,
  template: Buffer,
): { file: GeneratedFile; entries: Sourced<Registry>[] } | undefined {
  const location =
    mirroring.firstSet?.at("spec") ??
    (written?.value.insecureRegistries ? written.at("insecureRegistries") : blocked[0]?.at());
  if (!location) return undefined;
  const type = registriesConfType(release);
  const conf = readTomlTemplate(REGISTRIES_CONF, type, template);
  if (conf instanceof TemplateProblem) return conf.refuse();
  const given = conf.registry as readonly Registry[] | undefined;
  const base = (given ?? []).map((registry) => madeAt(registry, named("--templates")));
  const entries = applyRules(base, { mirrored: mirroring.sources, insecure, blocked });
  const text = encodeToml(type, { ...conf, registry: entries.length > 0 ? entries.map(({ value }) => value) : given });
  return { file: { path: REGISTRIES_CONF, bytes: Buffer.from(text), location }, entries };
}

function policyFiles(
  { release, lists, policies: { cluster, namespaces }, findings }: RegistrySettings,
  template: Buffer,
  entries: readonly Sourced<Registry>[],
): GeneratedFile[] {
  const signed = [...cluster, ...namespaces.flatMap(([, scopes]) => scopes)];
  const cause = lists.rejected[0] ?? lists.allowed[0] ?? signed[0];
  if (!cause) return [];
  const { policyIndent, namespacePolicyIndent, signaturesOnMirrors } = release.runtime;
  const base = readPolicy(template, release);
  const edited = clusterPolicy(base, lists, cluster);
  const files: GeneratedFile[] = [
    { path: POLICY_JSON, bytes: edited ? writePolicy(edited, policyIndent, release) : template, location: cause.at() },
  ];
  if (signed[0]) files.push(sigstoreAttachments(signed, signaturesOnMirrors ? entries : [], signed[0].at(), findings));
  for (const [namespace, scopes] of namespaces) {
    const bytes = writePolicy(namespacePolicy(edited ?? base, scopes), namespacePolicyIndent, release);
    files.push({ path: `/etc/crio/policies/${namespace}.json`, bytes, location: scopes[0]?.at() });
  }
  return files;
}

function searchDropIn({ release, lists: { written } }: RegistrySettings): GeneratedFile[] {
  const search = written?.value.containerRuntimeSearchRegistries;
  if (!search) return [];
  const bytes = Buffer.from(encodeToml(registriesConfType(release), { "unqualified-search-registries": search }));
  const location = written.at("containerRuntimeSearchRegistries");
  return [{ path: "/etc/containers/registries.conf.d/01-image-searchRegistries.conf", bytes, location }];
}

// The file in registries.d that tells the runtime where to look for sigstore signatures.

const SIGSTORE_REGISTRIES = "/etc/containers/registries.d/sigstore-registries.yaml";

/** Lists each signed scope, and each place from which `entries` would pull an image in one. */
function sigstoreAttachments(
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
  checkKeyOrder(docker, SIGSTORE_REGISTRIES, location, findings);
  return { path: SIGSTORE_REGISTRIES, bytes: Buffer.from(toYaml({ docker })), location };
}

function checkWritable({ value, at }: Scope, findings: Findings): void {
  const found = findUnwritable({ [value]: true });
  if (!found) return;
  const message = `The operator cannot write ${SIGSTORE_REGISTRIES} with ${found.cause} in it.`;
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
