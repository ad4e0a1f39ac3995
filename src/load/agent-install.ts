// An agent-based install adds MachineConfigs that it makes from the hosts it finds, so no offline render is complete.
import { basename, join } from "node:path";
import { textAt } from "../formats/go/value";
import type { Findings } from "../model/diagnostics/findings";
import { unlessRefused } from "../model/diagnostics/outcome";
import type { Manifest } from "../model/manifests";
import { isMerged } from "./installer-files";
import { documentsOf, hasManifestExtension } from "./manifest-stream";
import type { RenderOptions } from "./options";
import type { FileCache } from "./file-cache";

const KINDS = ["AgentConfig", "AgentClusterInstall"];
const NAMES = ["agent-config.yaml", "cluster-manifests"];

/** The files at the top of an asset folder that hold one of the agent's kinds, whatever their names. */
function agentFilesIn(assetDir: string, fileCache: FileCache): string[] {
  const holdsKind = (path: string): boolean | undefined =>
    unlessRefused(() => documentsOf(fileCache.read(path, "--asset-dir")).value)?.some(({ value }) =>
      KINDS.includes(textAt(value, "kind") ?? ""),
    );
  const files = unlessRefused(() => fileCache.list(assetDir, "--asset-dir").files) ?? [];
  return files.filter((path) => hasManifestExtension(path) && holdsKind(path));
}

export function caveatAgentInstall(
  { assetDir, manifests: paths = [], operatorOnly }: RenderOptions,
  manifests: readonly Manifest[],
  fileCache: FileCache,
  findings: Findings,
): void {
  if (operatorOnly) return;
  const folders = [assetDir ?? [], paths].flat().filter((path) => fileCache.isFolder(path));
  const [sign] = [
    ...manifests.filter(({ value }) => KINDS.includes(value.kind)).map(({ fileName }) => fileName),
    ...folders.flatMap((folder) => NAMES.filter((name) => fileCache.exists(join(folder, name)))),
    ...paths.map((path) => basename(path)).filter((name) => NAMES.includes(name)),
    ...(assetDir === undefined ? [] : agentFilesIn(assetDir, fileCache).map((path) => basename(path))),
  ];
  // On the bootstrap host, they are among the manifests by now.
  if (sign === undefined || (assetDir !== undefined && isMerged(assetDir, fileCache))) return;
  findings.approximate(
    `${sign} shows an agent-based install, which adds MachineConfigs of its own for the hosts that it finds.`,
    "For the cluster's names, render from a copy of the bootstrap host's /opt/openshift.",
  );
}
