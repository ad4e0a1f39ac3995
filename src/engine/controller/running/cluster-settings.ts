// What the controllers do when one of the cluster-wide settings changes.
import { isDeepStrictEqual } from "node:util";
import type { TemplateFolder } from "../../../load/template-folder";
import { CUSTOM_SET, type FeatureGate, type Proxy } from "../../../model/cluster-config";
import { refuse } from "../../../model/diagnostics/findings";
import type { Manifest } from "../../../model/manifests";
import type { APIServer, Node } from "../../../model/node-settings";
import { kindAndName, type KubeObject } from "../../../model/object";
import { tlsSettings } from "../generators/tls-profile";
import { differ } from "./api-server";
import { syncStateOf } from "./objects";
import type { Session } from "./session";
import { fillTemplates, proxyStatus, requireControllerConfig, templatesShowTls } from "./templates";

const LOW_LATENCY = "LowUpdateSlowReaction";

export function onNodeConfig(session: Session, before: Node | undefined, after: Manifest<Node>): void {
  const profiles = [before, after.value].map((node) => node?.spec?.workerLatencyProfile || "Default");
  if (!before || !profiles.includes("Default") || !profiles.includes(LOW_LATENCY))
    return syncNodeConfig(session, after);
  // updateNodeConfig drops the event, so a changed cgroupMode waits too.
  const message = `The controller ignores a jump from the latency profile ${profiles.join(" to ")} until it next starts.`;
  session.findings.warning(
    "change-no-effect",
    after.at("spec", "workerLatencyProfile"),
    message,
    "Go through MediumUpdateAverageReaction, and let the workers update in between.",
  );
}

function syncNodeConfig(session: Session, cause: Manifest): void {
  session.controllers.syncNodeConfig();
  const failed = session.objects.all("KubeletConfig").find((config) => syncStateOf(config) === "failed");
  if (!failed || ![...session.controllers.writes.values()].some((write) => write.cause === cause)) return;
  session.findings.warning(
    "change-no-effect",
    cause.at("spec"),
    `The kubelet's config stays as it is: the controller gives up on this change at ${kindAndName(failed.value)}, which has failed.`,
    "Correct that KubeletConfig, or delete it.",
  );
}

export function onApiServer(session: Session, before: APIServer | undefined, after: Manifest<APIServer>): void {
  const { facts } = session.controllers;
  const { release } = facts;
  if (!release.kubelet.followsApiServerTls) {
    if (!differ(before, after.value, "spec", "tlsSecurityProfile")) return;
    const message = `In ${release.minor} this profile does not reach the kubelets.`;
    return session.findings.note(
      "change-no-effect",
      after.at("spec", "tlsSecurityProfile"),
      message,
      "Set tlsSecurityProfile in a KubeletConfig.",
    );
  }
  const isTlsChanged = !isDeepStrictEqual(tlsSettings(before, release), tlsSettings(after.value, release));
  if (isTlsChanged && (session.given.templates || templatesShowTls(before, facts)))
    refill(session, after, "TLS profile");
  if (!session.objects.get("Node")) session.lacks("the Node config, from which the kubelet's configs are made again");
  syncNodeConfig(session, after);
}

export function onProxy(session: Session, before: Proxy | undefined, after: Manifest<Proxy>): void {
  if ((before?.spec?.trustedCA?.name ?? "") !== (after.value.spec?.trustedCA?.name ?? "")) {
    session.unchecked(after, "The certificates that trustedCA names reach every node");
  }
  const settings = ({ spec }: Proxy): unknown[] => [spec?.httpProxy || "", spec?.httpsProxy || "", spec?.noProxy || ""];
  if (before && isDeepStrictEqual(settings(before), settings(after.value))) return;
  requireTemplates(session, after, "proxy");
  const config = requireControllerConfig(session.objects, after.at());
  const proxy = proxyStatus(after.value, before, session.objects, session.findings);
  const changed: Manifest[] = [
    { ...config, value: { ...config.value, spec: { ...config.value.spec, proxy } } as KubeObject },
    { ...after, value: { ...after.value, status: proxy ?? {} } as KubeObject },
  ];
  for (const manifest of changed) session.objects.put(manifest);
  refill(session, after, "proxy");
}

/** Another operator lists the new gates, and the controller starts again when it sees them. */
export function onFeatureGate(session: Session, before: FeatureGate | undefined, after: Manifest<FeatureGate>): void {
  const { featureSet, customNoUpgrade: { enabled = [], disabled = [] } = {} } = after.value.spec ?? {};
  session.unchecked(
    after,
    "A gate can change any part of the operator, and all gates go into kubelet.conf, so expect every node to reboot",
  );
  if (featureSet !== CUSTOM_SET || (before?.spec?.featureSet || CUSTOM_SET) !== CUSTOM_SET) return;
  const { facts } = session.controllers;
  const states = new Map([
    ...facts.gates.states,
    ...disabled.map((name) => [name, false] as const),
    ...enabled.map((name) => [name, true] as const),
  ]);
  session.controllers.facts = { ...facts, gates: { states, location: after.at("spec") } };
  session.controllers.start();
}

function requireTemplates(session: Session, cause: Manifest, what: string): TemplateFolder {
  const { version } = session.controllers.facts.release;
  const message = `A new ${what} makes the operator fill its templates again, and a dump does not hold them.`;
  return (
    session.given.templates ??
    refuse(
      "release-missing",
      cause.at("spec"),
      message,
      `Pass --release, with the folder that \`mco-render extract\` makes of ${version}.`,
    )
  );
}

export function refill(session: Session, cause: Manifest, what: string): void {
  const folder = requireTemplates(session, cause, what);
  requireControllerConfig(session.objects, cause.at());
  const { controllers } = session;
  controllers.facts = {
    ...controllers.facts,
    templateConfigs: fillTemplates(folder, session.objects, controllers.facts, session.findings),
  };
  controllers.syncTemplates();
}
