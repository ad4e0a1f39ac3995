// The files that `lint` is pointed at, read as `render` reads manifests, but with subfolders and an install-config.
import { existsSync, realpathSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { type Diagnostic, type Findings, Refusal } from "../../model/diagnostics/findings";
import type { Sourced } from "../../model/diagnostics/location";
import { openConfigFile, readInstallConfig } from "../../load/install-config";
import { hasManifestExtension, manifestFiles, manifestsIn } from "../../load/manifests";
import { RELEASE_FOLDER } from "../../load/release-folder";
import { isRenderedFolder } from "../../load/rendered-folder";
import type { InstallConfig } from "../../model/install-config";
import type { Manifest } from "../../model/manifests";
import { isFolder, takeSnapshot } from "../../host/disk";

const INSTALL_CONFIG = /^install-config\.ya?ml$/;
const PATH = "PATH";

export interface LintInputs {
  readonly manifests: readonly Manifest[];
  readonly installConfig?: Sourced<InstallConfig>;
}

function readManifests(paths: readonly string[], findings: Findings): Manifest[] {
  return manifestFiles(paths, takeSnapshot(), findings).flatMap((file) => manifestsIn(file, findings));
}

/** Golden files and a release folder often lie beside the manifests. */
function isOurOutput(folder: string): boolean {
  const { facts, imageReferences } = RELEASE_FOLDER;
  return (
    isRenderedFolder(folder, takeSnapshot()) || [facts, imageReferences].every((file) => existsSync(join(folder, file)))
  );
}

/** Each subfolder once, however it is linked to. */
function subfolders(folder: string, seen: Set<string>): string[] {
  return takeSnapshot()
    .list(folder, PATH)
    .folders.flatMap((subfolder) => {
      const real = realpathSync(subfolder);
      if (seen.has(real) || isOurOutput(subfolder)) return [];
      seen.add(real);
      return [subfolder, ...subfolders(subfolder, seen)];
    });
}

/** Two subfolders may each have a file of one name, and neither replaces the other. */
function readNested(paths: readonly string[], findings: Findings): Manifest[] {
  const folders = paths.filter(isFolder);
  const named = new Set(paths.map((path) => resolve(path)));
  const isWanted = (file: string): boolean => hasManifestExtension(file) && !named.has(resolve(file));
  const seen = new Set(folders.map((folder) => realpathSync(folder)));
  return folders.flatMap((top) =>
    subfolders(top, seen).flatMap((folder) =>
      readManifests(takeSnapshot().list(folder, PATH).files.filter(isWanted), findings).map((manifest) => ({
        ...manifest,
        fileName: `${relative(top, folder)}/${manifest.fileName}`,
      })),
    ),
  );
}

function isInstallConfig({ code, location }: Diagnostic): boolean {
  return code === "not-a-manifest" && INSTALL_CONFIG.test(location?.name ?? "");
}

/** Refuses a path that cannot be read. What is wrong inside a file is a finding. */
export function readLintInputs(paths: readonly string[], findings: Findings): LintInputs {
  const manifests = [...readManifests(paths, findings), ...readNested(paths, findings)];
  const unreadable = findings.diagnostics.filter(({ code }) => code === "file-unreadable");
  if (unreadable.length > 0) throw new Refusal(unreadable.map((found) => ({ ...found, fix: "Check the path." })));

  const configs = findings.diagnostics.filter(isInstallConfig).flatMap(({ location }) => location ?? []);
  findings.drop(isInstallConfig);
  findings.drop(
    ({ code, location }) => code === "manifest-skipped" && !location?.line && isFolder(location?.file ?? ""),
  );
  const [first, ...others] = configs;
  for (const other of others) {
    const message = "This is a second install-config, but all that is linted together counts as one cluster.";
    findings.error("document-count", other, message, "Run lint once for each cluster.");
  }
  const installConfig =
    first && findings.attempt(() => readInstallConfig(openConfigFile(takeSnapshot().read(first.file, PATH)), findings));
  return { manifests, installConfig };
}
