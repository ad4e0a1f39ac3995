import { Findings, Refusal } from "../../../../../src/model/diagnostics/findings";
import { named } from "../../../../../src/model/diagnostics/location";
import { releaseTemplates } from "../../../../../src/engine/controller/generators/release-templates";
import { readTemplateFolder } from "../../../../../src/load/template-folder";
import { findRelease } from "../../../../../src/releases/release";
import { scratch } from "../../../../support/cli";
import { openFileCache } from "../../../../../src/host/disk";

export interface Cluster {
  version?: string;
  commit?: string;
  platform?: object;
  topology?: string;
  spec?: object;
  pullSecret?: string;
  manifests?: object[];
}

export const BASE = "worker/00-worker/_base";

export const fileTemplate = (path: string, text = "x") => `path: ${path}\ncontents:\n  inline: |-\n    ${text}\n`;

export function contextOf({ version = "4.22.0", platform = { type: "None" }, ...cluster }: Cluster = {}): any {
  const status = { platformStatus: platform, controlPlaneTopology: cluster.topology ?? "HighlyAvailable" };
  const infra = { metadata: { name: "cluster" }, status };
  return {
    release: findRelease(version, cluster.commit),
    controllerConfig: { spec: { baseOSContainerImage: "os", infra, ...cluster.spec } },
    pullSecret: Buffer.from(cluster.pullSecret ?? "{}"),
    manifests: (cluster.manifests ?? []).map((value) => ({ value, at: () => named("manifest") })),
    findings: new Findings(),
  };
}

/** Fills a tree of templates, given as its files or as a folder. */
export function fillTree(tree: Record<string, string | Buffer> | string, cluster?: Cluster) {
  const context = contextOf(cluster);
  const templates = releaseTemplates(
    readTemplateFolder(typeof tree === "string" ? tree : scratch(tree), openFileCache()),
    context,
  );
  const configs = templates.components.map(({ value }) => value as any);
  const files = configs[0]?.spec.config.storage?.files ?? [];
  const texts = Object.fromEntries(
    files.map((file: any) => [file.path, decodeURIComponent(file.contents?.source.slice(6))]),
  );
  return { ...templates, configs, files, texts, findings: context.findings as Findings };
}

/** What one line of a template comes to. */
export function fillLine(line: string, cluster?: Cluster) {
  return fillTree({ [`${BASE}/files/a.yaml`]: fileTemplate("/a", `<${line}>`) }, cluster).texts["/a"].slice(1, -1);
}

/** The diagnostics with which a step is refused, each on one line. */
export function refusalOf(step: () => unknown) {
  try {
    step();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error.diagnostics.map(
      ({ location, code, message, fix }) => `${location?.name}:${location?.line} ${code} ${message} ${fix}`,
    );
  }
  return [];
}
