import { type Findings, refuse } from "../model/diagnostics/findings";
import type { Location, Sourced } from "../model/diagnostics/location";
import { jsonOrUndefined } from "../formats/go/json";
import { isMapping, type Mapping, textAt } from "../formats/go/value";
import { toYaml } from "../formats/go/yaml/write";
import type { Cluster } from "../model/cluster";
import type { Secret } from "../model/object";
import { readObject } from "./manifests";
import type { Source } from "./source";

export type PullSecret = Cluster["pullSecret"];

const SECRET_TYPE = "kubernetes.io/dockerconfigjson";
const SECRET_KEY = ".dockerconfigjson";
const NO_CREDENTIALS = '{"auths":{}}';

function jsonObject(text: string): Mapping | undefined {
  const value = jsonOrUndefined(text);
  return isMapping(value) ? value : undefined;
}

/** The Secret that the installer makes of a Docker config. */
function wrap(text: string): PullSecret {
  const json = Buffer.from(text);
  const secret = {
    apiVersion: "v1",
    kind: "Secret",
    type: SECRET_TYPE,
    metadata: { namespace: "openshift-config", name: "pull-secret" },
    data: { [SECRET_KEY]: json.toString("base64") },
  };
  return { json, manifest: Buffer.from(toYaml(secret)) };
}

function hasCredentials({ auths }: Mapping): boolean {
  const entries = isMapping(auths) ? Object.values(auths) : [];
  return entries.length > 0 && entries.every((entry) => isMapping(entry) && ("auth" in entry || "credsStore" in entry));
}

/** The install-config's pull secret. A preview can do without a real one. */
export function embeddedPullSecret({ value: text, at }: Sourced<string | undefined>, findings: Findings): PullSecret {
  const config = jsonObject(text ?? "");
  if (!config || !hasCredentials(config)) {
    let cause = "lacks credentials: auths needs an entry for each registry, each with auth";
    if (!config) cause = text ? "is not JSON, so an empty one stands in" : "is missing, so an empty one stands in";
    const fix = "Set pullSecret in the install-config, or pass --pull-secret.";
    findings.warning("pull-secret-placeholder", at(), `The pull secret ${cause}.`, fix);
    findings.approximate("The pull secret is not one that an install would have.", fix);
  }
  return wrap(text && config ? text : NO_CREDENTIALS);
}

/** As a cluster stores it, where `stringData` wins. */
export function dockerConfigIn(secret: unknown): Buffer | undefined {
  const [plain, encoded] = ["stringData", "data"].map((key) => textAt(secret, key, SECRET_KEY));
  return plain ? Buffer.from(plain) : encoded === undefined ? undefined : Buffer.from(encoded, "base64");
}

/** As an install reads it. Refuses a Secret that would stop one. */
export function installedDockerConfig({ value, at }: Sourced<Secret>): Buffer {
  const refuseAt = (location: Location, message: string, fix: string): never =>
    refuse("pull-secret-invalid", location, message, fix);
  if (value.type !== SECRET_TYPE) refuseAt(at("type"), "This Secret is not a pull secret.", `Set type: ${SECRET_TYPE}`);
  const json = Buffer.from(value.data?.[SECRET_KEY] ?? "", "base64");
  if (!jsonObject(json.toString())) {
    const fix = `Put the Docker config under data, as ${SECRET_KEY}, in base64. An install does not read stringData.`;
    refuseAt(at("data", SECRET_KEY), `This Secret holds no JSON under ${SECRET_KEY}.`, fix);
  }
  return json;
}

/** A Secret manifest, whose bytes are kept, or a plain Docker config. */
export function readPullSecret(source: Source, operatorOnly: boolean, findings: Findings): PullSecret {
  const plain = jsonObject(source.text);
  if (plain && !("kind" in plain)) return wrap(source.text);
  // Upstream's first step copies the file unread.
  if (operatorOnly) return { manifest: source.bytes, json: Buffer.from(NO_CREDENTIALS) };
  if (/\bkind\b/.test(source.text))
    return { manifest: source.bytes, json: installedDockerConfig(readObject(source, "Secret", findings)) };
  refuse(
    "pull-secret-invalid",
    { file: source.file, name: source.name, line: 1, column: 1 },
    "This file is neither valid JSON nor a Secret manifest.",
    "Pass the pull secret as it was downloaded, or the installer's openshift-config-secret-pull-secret.yaml.",
  );
}
