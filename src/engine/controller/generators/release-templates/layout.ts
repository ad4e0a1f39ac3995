// Which folders of a release's templates a cluster uses: <role>/<config>/<overlay>/<files|units|extensions>.
import type { TemplateFolder } from "../../../../load/template-folder";
import { hasArbiter, isOnPrem, platformName, platformType } from "../../../../model/platform";
import type { Release } from "../../../../releases/release";
import type { TemplateContext } from "../context";
import { hostedDns } from "./functions";

const COMMON = "common";

const ALIBABA = "AlibabaCloud";

/** The platforms that have a folder, which is named in lower case. */
const WITH_FOLDER = [
  ...["AWS", "Azure", "BareMetal", "External", "GCP", "KubeVirt"],
  ...["Libvirt", "Nutanix", "OpenStack", "oVirt", "PowerVS", "VSphere"],
];

/** The folders behind one MachineConfig. A template in a later one replaces any earlier one of its name. */
export interface ConfigLayout {
  readonly name: string;
  readonly path: string;
  readonly folders: readonly string[];
}

/** Upstream ignores the letter case of a platform's type in some places and heeds it in others. */
export function checkPlatformSpelling({ controllerConfig: { spec }, findings }: TemplateContext): void {
  const given = platformType(spec.infra);
  const meant = [...WITH_FOLDER, ALIBABA, "IBMCloud"].find((type) => type.toLowerCase() === given.toLowerCase());
  if (meant === undefined || meant === given) return;
  const reason = `The Infrastructure spells its platform ${given}, which the operator only partly takes for ${meant}.`;
  findings.approximate(reason, `Write status.platformStatus.type as ${meant}.`);
}

function overlaysOf({ controllerConfig: { spec }, release }: TemplateContext): string[] {
  const { hasAlibabaFolder, hasHostedDnsFolder, hasFencingFolder } = release.templates;
  const platform = platformName(spec.infra);
  const type = platformType(spec.infra);
  const hasFolder = WITH_FOLDER.includes(type) || (type === ALIBABA && hasAlibabaFolder);
  const topology = spec.infra.status?.controlPlaneTopology;
  return [
    "_base",
    isOnPrem(spec.infra) && "on-prem",
    hasHostedDnsFolder && hostedDns(spec.infra, release) && "cloud-platform-alt-dns",
    hasFolder ? platform : "none",
    topology === "SingleReplica" && "sno",
    topology === "DualReplica" && hasFencingFolder && "two-node-with-fencing",
  ].filter((overlay) => typeof overlay === "string");
}

/** Any other role is a kind of worker. */
export function roleFolderOf(role: string, release: Release): string {
  return role === "master" || (role === "arbiter" && release.templates.hasArbiterRole) ? role : "worker";
}

/**
 * The roles that get MachineConfigs: the folders at the top. Upstream's generateTemplateMachineConfigs gives a stray
 * folder's role a copy of the worker's configs, names and all.
 */
export function rolesOf(folder: TemplateFolder, { controllerConfig, release }: TemplateContext): string[] {
  const skipsArbiter = release.templates.hasArbiterRole && !hasArbiter(controllerConfig.spec.infra);
  return folder.foldersIn("").filter((role) => role !== COMMON && !(role === "arbiter" && skipsArbiter));
}

/** The common templates go to whichever config comes first, as in upstream's GenerateMachineConfigsForRole. */
export function configLayouts(folder: TemplateFolder, role: string, context: TemplateContext): ConfigLayout[] {
  const roleFolder = roleFolderOf(role, context.release);
  const overlays = overlaysOf(context);
  return folder.foldersIn(roleFolder).map((name, index) => {
    const path = `${roleFolder}/${name}`;
    const parents = index === 0 ? [COMMON, path] : [path];
    return { name, path, folders: parents.flatMap((parent) => overlays.map((overlay) => `${parent}/${overlay}`)) };
  });
}
