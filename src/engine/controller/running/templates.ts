// The template controller in a running cluster, and the operator that feeds it: what makes them fill the templates again.
import { compactJson } from "../../../formats/go/json";
import { compareStrings } from "../../../formats/go/strings";
import { contentsOf } from "../../../formats/ignition/contents";
import type { TemplateFolder } from "../../../load/template-folder";
import type { ControllerConfig, Proxy, ProxySettings } from "../../../model/cluster-config";
import { type Findings, refuse } from "../../../model/diagnostics/findings";
import type { Location } from "../../../model/diagnostics/location";
import { type Component, PULL_SECRET_PATH } from "../../../model/machine-config";
import type { Manifest } from "../../../model/manifests";
import type { APIServer } from "../../../model/node-settings";
import { LOCAL_HOSTS } from "../../installer/proxy";
import { releaseTemplates } from "../generators/release-templates";
import { tlsSettings } from "../generators/tls-profile";
import { ignitionOf } from "../pools/ignition-of";
import { type ClusterFacts, DUMP_FIX, templateFile } from "./cluster";
import type { ClusterObjects } from "./objects";

export const PULL_SECRET = "openshift-config/pull-secret";

function writtenPullSecret(facts: ClusterFacts): Buffer {
  return templateFile(facts, "master", PULL_SECRET_PATH) ?? Buffer.from("{}");
}

/** The Secret's, if a change brings it. A dump needs none, since the templates have written it to a file. */
function pullSecretOf(objects: ClusterObjects, facts: ClusterFacts): Buffer {
  const { data, stringData } = objects.get("Secret", PULL_SECRET)?.value ?? {};
  const [plain, encoded] = [stringData?.[".dockerconfigjson"], data?.[".dockerconfigjson"]];
  if (plain ?? encoded) return plain ? Buffer.from(plain) : Buffer.from(encoded ?? "", "base64");
  return writtenPullSecret(facts);
}

export function hasNewPullSecret(objects: ClusterObjects, facts: ClusterFacts): boolean {
  return compactJson(pullSecretOf(objects, facts).toString()) !== compactJson(writtenPullSecret(facts).toString());
}

export function requireControllerConfig(
  objects: ClusterObjects,
  location: Location | undefined,
): Manifest<ControllerConfig> {
  const message = "The templates cannot be filled without the cluster's ControllerConfig, which is not in the dump.";
  return objects.controllerConfig() ?? refuse("dump-incomplete", location, message, DUMP_FIX);
}

/** The `00-` and `01-` MachineConfigs that a release's templates give for this cluster. */
export function fillTemplates(
  folder: TemplateFolder,
  objects: ClusterObjects,
  facts: ClusterFacts,
  findings: Findings,
): readonly Component[] {
  const controllerConfig = requireControllerConfig(objects, undefined).value;
  const manifests = objects.all("APIServer");
  return releaseTemplates(folder, {
    ...facts,
    controllerConfig,
    pullSecret: pullSecretOf(objects, facts),
    manifests,
    findings,
  }).components;
}

/** Whether some file from the templates lists this profile's ciphers, so that another profile would change it. */
export function templatesShowTls(
  apiServer: APIServer | undefined,
  { release, templateConfigs }: ClusterFacts,
): boolean {
  const { minVersion, cipherSuites } = tlsSettings(apiServer, release);
  return templateConfigs
    .flatMap((component) => ignitionOf(component, release)?.storage?.files ?? [])
    .map(({ contents }) => contentsOf(contents))
    .some((text) => [minVersion, ...cipherSuites].every((setting) => text?.includes(setting)));
}

/** The Proxy's status, which the network operator works out: to noProxy it adds the cluster's own hosts and networks. */
export function proxyStatus(
  proxy: Proxy | undefined,
  earlier: Proxy | undefined,
  objects: ClusterObjects,
  findings: Findings,
): ProxySettings | null {
  const { httpProxy, httpsProxy, noProxy } = proxy?.spec ?? {};
  if (!httpProxy && !httpsProxy && !noProxy) return null;
  if (noProxy === "*") return { httpProxy, httpsProxy, noProxy };

  const entriesOf = (list = ""): string[] => list.split(",").filter(Boolean);
  const [given, wasGiven] = [entriesOf(noProxy), entriesOf(earlier?.spec?.noProxy)];
  const added = entriesOf(earlier?.status?.noProxy).filter((entry) => !wasGiven.includes(entry));
  const network = objects.get("Network")?.value.spec;
  const apiHost = URL.parse(objects.controllerConfig()?.value.spec.infra.status?.apiServerInternalURI ?? "")?.hostname;
  const known = [
    ...LOCAL_HOSTS,
    apiHost,
    ...(network?.serviceNetwork ?? []),
    ...(network?.clusterNetwork ?? []).map(({ cidr }) => cidr),
  ];
  if (added.length === 0) {
    const reason =
      "The cluster adds its machine networks and its platform's hosts to noProxy, and the dump does not show them.";
    findings.approximate(reason, "Expect these entries too, and so another name.");
  } else if (
    wasGiven.some(
      (entry) => !given.includes(entry) && !known.includes(entry) && /\/|^169\.254\.|\.internal\.?$/.test(entry),
    )
  ) {
    const reason =
      "An entry that leaves noProxy may be one that the cluster adds by itself, such as its machine network.";
    findings.approximate(reason, "If it is, it stays.");
  }
  const entries = new Set([...known, ...added, ...given].filter((entry) => entry !== undefined));
  return { httpProxy, httpsProxy, noProxy: [...entries].sort(compareStrings).join(",") };
}
