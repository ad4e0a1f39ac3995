// examples/ci/: actionlint judges the workflow, and its scripts run in a real repository.
import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { BIN, ROOT, scratch } from "../support/cli";

const WORKFLOW = join(ROOT, "examples/ci/node-config.yaml");

test("actionlint accepts the workflow", () => {
  const { status, stdout, error } = spawnSync("actionlint", [WORKFLOW], { encoding: "utf8" });
  expect({ status, stdout, error }).toEqual({ status: 0, stdout: "", error: undefined });
});

test("a pull request gets one comment on its changes, and fails until its snapshots are rendered", () => {
  const cwd = scratch();
  // GitHub itself is out of reach, so `gh` only keeps what it is given.
  const tools = scratch({
    npx: `#!/bin/sh\nshift\nexec "${process.execPath}" "${BIN}" "$@"\n`,
    gh: '#!/bin/sh\ncp "$5" "$(dirname "$0")/comment-on-$3"\n',
  });
  for (const tool of ["npx", "gh"]) chmodSync(join(tools, tool), 0o755);
  const env = { PATH: tools + delimiter + process.env.PATH, GITHUB_STEP_SUMMARY: join(tools, "summary"), NUMBER: "7" };
  const bash = (script: string) => spawnSync("bash", ["-e", "-c", script], { cwd, env }).status;
  const commit = "git add -A && git -c user.name=ci -c user.email=ci@example.com commit -q --allow-empty";
  const steps = parse(readFileSync(WORKFLOW, "utf8")).jobs.check.steps.filter(({ name }) => name);
  const job = () => {
    const statuses = steps.map(({ run }) => bash(run));
    bash("git reset -q --hard && git clean -qfd");
    return { statuses, comment: readFileSync(join(tools, "comment-on-7"), "utf8") };
  };

  expect(bash(`git init -q && ${commit} -m empty`)).toBe(0);
  cpSync(join(ROOT, "examples/ci"), cwd, { recursive: true });
  expect(bash(`npx mco-render fleet render fleet.yaml && ${commit} -m first`)).toBe(0);
  expect(job()).toEqual({ statuses: [0, 0, 0, 0], comment: expect.stringContaining("There is no snapshot yet") });

  const chrony = join(cwd, "common/chrony.yaml");
  writeFileSync(chrony, readFileSync(chrony, "utf8").replaceAll("time.example", "clock.example"));
  bash(`${commit} -m change`);
  const stale = job();
  expect(stale.statuses).toEqual([0, 1, 0, 0]);
  expect(stale.comment).toContain("| **reboot** | 2 | `edge-1`, `edge-2` |\n| **restart** | 1 | `lab` |");
  expect(stale.comment).toContain("+pool clock.example.com iburst");

  bash(`npx mco-render fleet render fleet.yaml && ${commit} --amend -m change`);
  expect(job()).toEqual({ statuses: [0, 0, 0, 0], comment: stale.comment });
});
