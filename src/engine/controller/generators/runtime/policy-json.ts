// /etc/containers/policy.json, and CRI-O's copy of it for each namespace that has policies.
import { decode, marshalJson } from "../../../../formats/go/codec";
import { SyntaxProblem } from "../../../../formats/go/document";
import { parseJson } from "../../../../formats/go/json";
import {
  bytes,
  field,
  type Field,
  type GoType,
  map,
  optional,
  pointer,
  slice,
  string,
  struct,
} from "../../../../formats/go/types";
import type { Mapping } from "../../../../formats/go/value";
import type { Release } from "../../../../releases/release";
import type { RegistryLists } from "./registry-lists";
import type { SignedScope } from "./signature-policies";
import { POLICY_JSON, TemplateProblem } from "./template-files";

type Requirements = readonly Mapping[];
type Scopes = ReadonlyMap<string, Requirements>;

export type Policy = {
  readonly default: Requirements;
  readonly transports: Readonly<Record<string, Readonly<Record<string, Requirements>> | undefined>>;
};

const ACCEPT: Requirements = [{ type: "insecureAcceptAnything" }];
const REJECT: Requirements = [{ type: "reject" }];

/** containers/image's signature.Policy. One struct serves every kind of requirement, as their keys agree in order. */
function policyType({ runtime }: Release): GoType {
  const texts = (...keys: string[]): Field[] => keys.map((key) => optional(key, string));
  const match = struct(
    field("type", string),
    ...texts("dockerReference", "dockerRepository", "prefix", "signedPrefix"),
  );
  const fulcio = struct(...texts("caPath"), optional("caData", bytes), ...texts("oidcIssuer", "subjectEmail"));
  const pkiField = runtime.pkiRoots === "all-keys" ? field : optional;
  const pki = struct(
    ...["caRoots", "caIntermediates"].flatMap((key) => [pkiField(`${key}Path`, string), pkiField(`${key}Data`, bytes)]),
    pkiField("subjectEmail", string),
    pkiField("subjectHostname", string),
  );
  const keySources = (key: string): Field[] => [
    optional(`${key}Path`, string),
    optional(`${key}Paths`, slice(string)),
    optional(`${key}Data`, bytes),
    optional(`${key}Datas`, slice(bytes)),
  ];
  const requirement = struct(
    field("type", string),
    ...texts("keyType"),
    ...keySources("key"),
    optional("fulcio", pointer(fulcio)),
    ...keySources("rekorPublicKey"),
    optional("pki", pointer(pki)),
    optional("signedIdentity", pointer(match)),
    optional("baseLayerIdentity", pointer(match)),
  );
  return struct(field("default", slice(requirement)), field("transports", map(map(slice(requirement)))));
}

export function readPolicy(template: Buffer, release: Release): Policy {
  try {
    const { value, problems, unknown } = decode(policyType(release), parseJson(template.toString()).value);
    const policy = value as Partial<Policy> | null;
    if (problems.length + unknown.length === 0 && policy?.default?.length) {
      const transports = Object.entries(policy.transports ?? {}).map(([name, scopes = {}]) => [
        name,
        Object.fromEntries(Object.entries(scopes).map(([scope, list]) => [scope, list.map(withIdentity)])),
      ]);
      return { default: policy.default.map(withIdentity), transports: Object.fromEntries(transports) };
    }
  } catch (error) {
    if (!(error instanceof SyntaxProblem)) throw error;
  }
  return new TemplateProblem(POLICY_JSON, "is not a signature policy").refuse();
}

/** containers/image fills in the default identity as it reads a requirement. */
function withIdentity(requirement: Mapping): Mapping {
  const isSigned = requirement.type === "signedBy" || requirement.type === "sigstoreSigned";
  if (!isSigned || requirement.signedIdentity) return requirement;
  return { ...requirement, signedIdentity: { type: "matchRepoDigestOrExact" } };
}

export function writePolicy(policy: Policy, indent: string, release: Release): Buffer {
  return Buffer.from(marshalJson(policyType(release), policy, { indent }));
}

/** Replaces what the template says about registries. Undefined if there is nothing to say. */
export function clusterPolicy(
  template: Policy,
  { allowed, rejected }: RegistryLists,
  signed: readonly SignedScope[],
): Policy | undefined {
  const signedNames = new Set(signed.map(({ value }) => value));
  const unsigned = allowed.filter(({ value }) => !signedNames.has(value));
  const listed = new Map([
    ...unsigned.map(({ value }) => [value, ACCEPT] as const),
    ...rejected.map(({ value }) => [value, REJECT] as const),
  ]);
  const docker = withSigned(listed, signed);
  if (docker.size === 0) return undefined;
  const fallback = rejected.length > 0 ? ACCEPT : allowed.length > 0 ? REJECT : template.default;
  const atomic = new Map([...docker].filter(([scope]) => fitsAtomic(scope)));
  return withTransports({ ...template, default: fallback }, docker, atomic);
}

export function namespacePolicy(cluster: Policy, signed: readonly SignedScope[]): Policy {
  const scopesOf = (transport: string): Scopes => new Map(Object.entries(cluster.transports[transport] ?? {}));
  const forAtomic = signed.filter(({ value }) => fitsAtomic(value));
  return withTransports(cluster, withSigned(scopesOf("docker"), signed), withSigned(scopesOf("atomic"), forAtomic));
}

/** The atomic transport knows only host/namespace/stream. */
function fitsAtomic(scope: string): boolean {
  return scope.split("/").length <= 3;
}

function withSigned(scopes: Scopes, signed: readonly SignedScope[]): Scopes {
  const all = new Map(scopes);
  for (const { value, requirement } of signed) all.set(value, [...(all.get(value) ?? []), requirement.json]);
  return all;
}

function withTransports(policy: Policy, docker: Scopes, atomic: Scopes): Policy {
  const added = { docker: Object.fromEntries(docker), atomic: Object.fromEntries(atomic) };
  return { ...policy, transports: { ...policy.transports, ...added } };
}
