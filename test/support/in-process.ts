import { existsSync } from "node:fs";
import { join } from "node:path";
import { Findings } from "../../src/model/diagnostics/findings";
import type { RenderOptions } from "../../src/load/options";
import { openFileCache } from "../../src/host/disk";
import { loadInputs } from "../../src/load/inputs";
import { render } from "../../src/engine/render";
import { CORPUS } from "./cli";

/** The options that render a case of the corpus, from the installer's manifests or from its install-config. */
export function caseOptions(name: string, release = "4.20", from = "installer"): RenderOptions {
  const inCase = (path: string) => join(CORPUS, "cases", name, path);
  const ifPresent = (path: string) => [inCase(path)].filter(existsSync);
  const installed = from === "installer";
  return {
    installConfig: inCase(installed ? "installer/cluster-config.yaml" : "install-config.yaml"),
    pullSecret: installed ? join(CORPUS, "pull-secret.yaml") : undefined,
    imageReferences: join(CORPUS, "releases", release, "image-references"),
    rootCa: join(CORPUS, "tls/root-ca.crt"),
    kubeCa: join(CORPUS, "tls/kube-ca.crt"),
    releaseImage: `registry.example.com/ocp/release@sha256:${"ab".repeat(32)}`,
    operatorVersion: `v${release.slice(0, 4)}`,
    cloudConfigFile: ifPresent("cloud-config.yaml")[0],
    manifests: [
      ...(installed ? [inCase("installer")] : []),
      ...ifPresent("day0"),
      join(CORPUS, "releases", release, "manifests"),
    ],
    templates: join(CORPUS, "stand-in-templates"),
  };
}

export function renderInProcess(options: RenderOptions) {
  const findings = new Findings(options.disable);
  return findings.guard(() => render(loadInputs(options, openFileCache(), findings), findings));
}
