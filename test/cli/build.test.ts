// What `build` refuses before it runs a builder. test/e2e/build.test.ts has the builds.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { clusterOptions, finalStage, osConfig, renderArguments, workerConfig } from "../engine/layering/support";
import { run, scratch } from "../support/cli";

test("build refuses, with the cause and the fix", async () => {
  const cwd = scratch();
  const render = (folder: string, objects: object[], flags: string[] = [], options = {}) => {
    const all = { ...clusterOptions("4.20", { "os.yaml": objects }), ...options };
    expect(run([...renderArguments(all, folder), ...flags], { cwd }).status).toBe(0);
  };
  const internal = "image-registry.openshift-image-registry.svc:5000/ocp/os:latest";
  render("out", [osConfig({ renderedImagePushSpec: internal })]);
  render("preview", [osConfig()], [], { templates: undefined });
  render("redacted", [osConfig()], ["--redact"]);
  render("plain", []);
  render("arm", [
    osConfig({ containerFile: [finalStage("RUN a", "ARM64"), finalStage("RUN b", "AMD64")] }),
    workerConfig("50-pages", { kernelType: "64k-pages" }),
  ]);
  appendFileSync(join(cwd, "arm/builds/worker/Containerfile.arm64"), "RUN edited\n");

  const lines = [
    "preview worker",
    "redacted worker",
    "plain worker",
    "missing worker",
    "out master",
    "out worker --push",
    "out worker --push-to=os",
    `out worker --push-to=registry.example.com/os@sha256:${"0".repeat(64)}`,
    "out worker --authfile=missing.json",
    "out worker --arch=amd64,arm64",
    "out worker --test=",
    "arm worker --arch=S390X",
    "arm worker --arch=x86_64",
    "arm worker --arch=linux/arm64/v8",
    "out worker",
    "out worker --builder=podman",
  ];
  const transcript = lines.map((line) => {
    // With no builder on the PATH, nothing can reach a registry.
    const { status, stdout, stderr } = run(["build", ...line.split(" "), "--arch=aarch64"], {
      cwd,
      env: { PATH: cwd },
    });
    expect([line, status, stdout]).toEqual([line, 2, ""]);
    return `$ mco-render build ${line}\n${stderr}`;
  });
  await expect(transcript.join("\n")).toMatchFileSnapshot("golden/build-refusals.txt");
});
