import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { stringify } from "yaml";
import { BASE_TAGS, config, fileOf, FOLDER, imageStream, RHEL_TAGS, tipOf } from "../engine/images/support";
import { CORPUS, readTree, run, scratch } from "../support/cli";
import { authfileFor, freeAddress, LOGIN, type Registry, requirePrograms, startRegistry } from "./registry";

const TEMPLATES = join(CORPUS, "stand-in-templates");
const TUNING_ASSETS = join(CORPUS, "stand-in-tuning-assets");
const TUNING_TAG = "cluster-node-tuning-operator";
const BINARY = `\x7fELF\nbuild\t-ldflags="-X github.com/openshift/machine-config-operator/pkg/version.Raw=v4.22.0-e2e -s"\n`;
const OS_LABELS = { "io.openshift.os.streamclass": "rhel-9", "containers.bootc": "1" };
const EXTENSIONS_LABELS = { "io.openshift.os.streamclass": "rhel-9", "io.openshift.os.extensions": "true" };

let registry: Registry;
beforeAll(async () => {
  requirePrograms("oc");
  registry = await startRegistry(LOGIN);
});
afterAll(() => registry?.stop());

const under = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

/** Pushes a 4.22 release whose ImageStream says that the images are at `home`. */
function pushRelease({
  home = registry.address,
  binary = BINARY,
  architectures = ["amd64"],
  osHome = "",
  tuning = readTree(TUNING_ASSETS),
} = {}) {
  const files = { ...under("etc/mcc/templates", readTree(TEMPLATES)), "usr/bin/machine-config-operator": binary };
  const operator = registry.push("ocp/content:operator", { files, architectures });
  const osImages: Record<string, string> = {
    "rhel-coreos": registry.push("ocp/content:os", { labels: OS_LABELS }),
    "rhel-coreos-extensions": registry.push("ocp/content:extensions", { labels: EXTENSIONS_LABELS }),
  };
  const tuningImage = registry.push("ocp/content:tuning", { files: under("root/assets/performanceprofile", tuning) });
  const image = (tag: string) =>
    (osImages[tag] ?? (tag === TUNING_TAG ? tuningImage : operator)).replace(
      registry.address,
      (osImages[tag] && osHome) || home,
    );
  const hosted = config("FeatureGate", {
    metadata: { annotations: { "include.release.openshift.io/ibm-cloud-managed": "x" } },
  });
  const manifests = {
    ...readTree(join(FOLDER, "manifests")),
    "featureGate-Hypershift.yaml": stringify(hosted),
    "crd.yaml":
      "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec:\n  names:\n    kind: FeatureGate\n",
    "image-references": JSON.stringify(
      imageStream("4.22.0", { tags: [...BASE_TAGS, ...RHEL_TAGS, TUNING_TAG], commit: tipOf("4.22"), image }),
    ),
    "release-metadata": JSON.stringify({ kind: "cincinnati-metadata-v0", version: "4.22.0" }),
  };
  const release = registry.push("ocp/release:4.22.0", { files: under("release-manifests", manifests), architectures });
  return release.replace(registry.address, home);
}

function extract(release: string, to: string, ...flags: string[]) {
  const cwd = scratch({ "auth.json": authfileFor(registry) });
  return run(["extract", release, "--to", to, "--insecure", "--authfile=auth.json", ...flags], { cwd });
}

const factsIn = (folder: string) => JSON.parse(readFileSync(join(folder, "release.json"), "utf8"));

/** Renders from the install-config and the CA alone, with OS streams on. */
function reportFrom(release: string) {
  const installConfig = readFileSync(join(CORPUS, "cases/none/install-config.yaml"), "utf8");
  const cwd = scratch({ "install-config.yaml": `${installConfig}featureSet: TechPreviewNoUpgrade\n` });
  const flags = [
    "--install-config=install-config.yaml",
    `--root-ca=${join(CORPUS, "tls/root-ca.crt")}`,
    "--dest-dir=out",
  ];
  const { status, stderr } = run(["render", `--release=${release}`, ...flags], { cwd });
  expect(status, stderr).toBe(0);
  return JSON.parse(readFileSync(join(cwd, "out/render-report.json"), "utf8"));
}

test("a release extracts by its tag, and the folder renders at release fidelity", () => {
  const [release, parent] = [pushRelease({ architectures: ["arm64", "s390x"] }), scratch()];
  const to = join(parent, "odd: name");
  const { status, stdout, stderr } = extract(`${registry.address}/ocp/release:4.22.0`, to);
  expect(status, stderr).toBe(0);
  expect(stderr).toMatch(/^Reading the release/);
  expect(stdout).toContain("Wrote release 4.22.0 (operator v4.22.0-e2e)");
  expect(readdirSync(parent)).toEqual(["odd: name"]);
  expect(readTree(join(to, "templates"))).toEqual(readTree(TEMPLATES));
  expect(readTree(join(to, "manifests"))).toEqual(readTree(join(FOLDER, "manifests")));
  expect(readTree(join(to, "tuning-assets"))).toEqual(readTree(TUNING_ASSETS));
  expect(factsIn(to)).toMatchObject({ formatVersion: 1, releaseImage: release });
  expect(Object.values(factsIn(to).osImageLabels)).toEqual([OS_LABELS, EXTENSIONS_LABELS]);
  expect(reportFrom(to).fidelity).toBe("release");
});

test.each([
  ["--idms-file", "config.openshift.io/v1", "ImageDigestMirrorSet", "imageDigestMirrors"],
  ["--icsp-file", "operator.openshift.io/v1alpha1", "ImageContentSourcePolicy", "repositoryDigestMirrors"],
])("%s reaches a release whose source is down", async (flag, apiVersion, kind, key) => {
  const [home, to] = [await freeAddress(), scratch()];
  const release = pushRelease({ home });
  expect(extract(release, to).status).toBe(2);
  expect(readdirSync(to)).toEqual([]);

  const rule = { source: `${home}/ocp`, mirrors: [`${registry.address}/empty`, `${registry.address}/ocp`] };
  const { status, stderr } = extract(
    release,
    to,
    flag,
    fileOf({ apiVersion, kind, metadata: { name: "site" }, spec: { [key]: [rule] } }),
  );
  expect(status, stderr).toBe(0);
  expect(factsIn(to).releaseImage).toBe(release);
  expect(reportFrom(to).fidelity).toBe("release");
});

test("what cannot be read is left out, not guessed, and a second extract replaces the first", async () => {
  const [release, to] = [pushRelease({ binary: "stripped", osHome: await freeAddress() }), scratch()];
  expect(extract(release, to).stderr).toMatch(/operator-version-unknown.*os-labels-unavailable/s);
  expect(factsIn(to).operatorVersion).toBeUndefined();
  expect(reportFrom(to).fidelity).toBe("approximate");
  expect(extract(release, to, "--operator-version=v1").status).toBe(0);
  expect(factsIn(to).operatorVersion).toBe("v1");
  expect(readdirSync(to)).toEqual([...readdirSync(FOLDER), "tuning-assets"]);
});

test("an image that is no release is refused", () => {
  const to = scratch();
  const { status, stderr } = extract(registry.push("other:1", {}), to);
  expect([status, readdirSync(to)]).toEqual([2, []]);
  expect(stderr).toContain("[not-a-release-image]");
});

test("a release without the tuning assets extracts with a warning, and keeps none of an earlier one's", () => {
  const to = scratch();
  expect(extract(pushRelease(), to).status).toBe(0);
  const { status, stderr } = extract(pushRelease({ tuning: { "notes.txt": "" } }), to);
  expect([status, stderr]).toEqual([0, expect.stringContaining("[tuning-assets-unavailable]")]);
  expect(readdirSync(to)).not.toContain("tuning-assets");
});
