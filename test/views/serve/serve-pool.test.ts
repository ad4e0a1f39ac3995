// expected.json has the SHA-256 of what upstream's machine-config-server answered for each fixture, or "refused" for a 500.
// 4.16 lacks odd-characters: the server that was asked was built with a newer Go, which escapes them differently.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Findings, Refusal } from "../../../src/model/diagnostics/findings";
import { sourceOf } from "../../../src/load/source";
import { sha256 } from "../../../src/model/report";
import { servePool } from "../../../src/views/serve/serve-pool";
import { CORPUS } from "../../support/cli";
import { caseOptions, renderInProcess } from "../../support/in-process";
import { KUBECONFIG } from "../../support/installer";

const EXPECTED = JSON.parse(readFileSync(join(import.meta.dirname, "fixtures/expected.json"), "utf8"));

function renderedFolder(fixture: string, release: string) {
  const options = caseOptions("none", release);
  const { files, report } = renderInProcess({
    ...options,
    cloudProviderCaFile: join(CORPUS, "tls/root-ca.crt"),
    manifests: [...options.manifests!, join(import.meta.dirname, `fixtures/${fixture}.yaml`)],
  });
  const read = (path: string) => sourceOf(path, String(files.find((file) => file.path === path)?.content));
  return { path: "out", report, read };
}

describe.each(Object.keys(EXPECTED))("%s", (release) => {
  test.each(Object.entries<object>(EXPECTED[release]))("%s is served as upstream serves it", (fixture, expected) => {
    const folder = renderedFolder(fixture, release);
    const kubeconfig = sourceOf("kubeconfig", KUBECONFIG);
    const answer = (specVersion: string) => {
      try {
        return sha256(servePool(folder, "master", { kubeconfig, specVersion }, new Findings()));
      } catch (error) {
        if (error instanceof Refusal && error.diagnostics.at(-1)?.code === "cannot-serve") return "refused";
        throw error;
      }
    };
    expect(Object.fromEntries(Object.keys(expected).map((version) => [version, answer(version)]))).toEqual(expected);
  });
});
