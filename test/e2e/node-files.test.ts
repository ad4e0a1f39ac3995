// The verdicts that the unit tests expect of us, asked of skopeo and Buildah. CRI-O reads these files with skopeo's code.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { CONTAINERFILES, POLICIES, REGISTRIES } from "../engine/checks/file-cases";
import { scratch } from "../support/cli";
import { requirePrograms } from "./registry";

beforeAll(() => requirePrograms("skopeo", "buildah", "unshare"));

const offline = (...command: string[]) => spawnSync("unshare", ["-rn", ...command], { encoding: "utf8" });
const verdicts = ({ taken, refused }: typeof REGISTRIES) => [
  ...taken.map((text) => [text, true] as const),
  ...refused.map((text) => [text, false] as const),
];

test.each(verdicts(REGISTRIES))("registries.conf %j: %s", (text, isTaken) => {
  const file = join(scratch({ file: text }), "file");
  const { stderr } = offline("skopeo", "--registries-conf", file, "inspect", "docker://127.0.0.1:1/a");
  expect(stderr).toContain(isTaken ? "pinging container registry" : "loading registries configuration");
});

test.each(verdicts(POLICIES))("policy.json %j: %s", (text, isTaken) => {
  const folder = scratch({ file: text });
  const { stderr } = offline("skopeo", "--policy", join(folder, "file"), "copy", `dir:${folder}`, `dir:${folder}/to`);
  expect(stderr).toContain(isTaken ? "manifest.json" : "loading trust policy");
});

test.each(verdicts(CONTAINERFILES))("a Containerfile with %j: %s", (lines, isTaken) => {
  const folder = scratch({ "context/Containerfile": `FROM scratch AS configs\nFROM configs AS final\n${lines}\n` });
  const storage = ["--root", join(folder, "root"), "--runroot", join(folder, "run"), "--storage-driver", "vfs"];
  const build = ["build", "--pull-never", "--isolation", "chroot", join(folder, "context")];
  const { status, stderr } = offline("buildah", ...storage, ...build);
  expect(status === 0, stderr).toBe(isTaken);
});
