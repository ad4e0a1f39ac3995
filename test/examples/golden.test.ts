// Each example's whole output, redacted. `npm test -- -u` accepts a change.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { render } from "../../src/library";
import "../../src/library/vitest.mts";
import { readTree, ROOT, run, scratch } from "../support/cli";

const EXAMPLES = ["aws-proxy", "baremetal-disconnected", "single-node", "telco-single-node", "custom-pool"];

function inputsOf(name: string) {
  const inExamples = (path: string) => join(ROOT, "examples", path);
  const options = {
    imageReferences: inExamples("image-references.yaml"),
    installConfig: inExamples(`${name}/install-config.yaml`),
    rootCa: inExamples("root-ca.crt"),
    manifests: [inExamples(`${name}/manifests`)].filter(existsSync),
  };
  const flags = [
    `--image-references=${options.imageReferences}`,
    `--install-config=${options.installConfig}`,
    `--root-ca=${options.rootCa}`,
    ...options.manifests.map((folder) => `--manifests=${folder}`),
  ];
  return { options, flags };
}

test.each(EXAMPLES)("%s renders its golden folder, with no warning", async (name) => {
  const { options, flags } = inputsOf(name);
  expect(render({ ...options, redact: true })).toMatchGoldenFolder(`golden/${name}`);

  const cwd = scratch();
  const { status, stdout, stderr } = run(["render", ...flags, "--redact", "--strict", "--dest-dir=out"], { cwd });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  await expect(stdout).toMatchFileSnapshot(`golden/${name}.txt`);
  expect(readTree(join(cwd, "out"))).toEqual(readTree(join(import.meta.dirname, "golden", name)));
});

test("the bytes do not depend on the locale or the time zone", () => {
  const trees = [{}, { LC_ALL: "tr_TR.UTF-8", TZ: "Pacific/Kiritimati" }].map((env) => {
    const out = scratch();
    expect(run(["render", ...inputsOf("baremetal-disconnected").flags, `--dest-dir=${out}`], { env }).status).toBe(0);
    return readTree(out);
  });
  expect(trees[1]).toEqual(trees[0]);
});
