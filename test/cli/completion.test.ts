// test/e2e/completion.test.ts tries the scripts in the shells.
import { expect, test } from "vitest";
import { run } from "../support/cli";

test.each(["bash", "zsh", "fish"])("the script for %s has the commands and their visible flags", (shell) => {
  const { status, stdout } = run(["completion", shell]);
  const commands =
    run(["--help"])
      .stdout.split("Commands:")[1]
      ?.match(/(?<=^ {2})[a-z]+(?=.* {2})/gm) ?? [];
  expect([status, commands.includes("lint")]).toEqual([0, true]);
  for (const word of [...commands, "bootstrap", "dest-dir", "sarif", "override-loses"]) expect(stdout).toContain(word);
  expect(stdout).not.toContain("logtostderr");
});

test("every --disable offers the codes", () => {
  const offers = run(["completion", "bash"]).stdout.matchAll(/(\w+):--disable\) values=.*override-loses/g);
  expect([...offers].map(([, command]) => command)).toEqual(["bootstrap", "plan", "lint"]);
});

test("another shell is a usage error that lists the three", () => {
  const { status, stderr } = run(["completion", "csh"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("bash, zsh, fish")]);
});
