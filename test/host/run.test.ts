import { expect, test } from "vitest";
import { runProgram } from "../../src/host/programs/run";

const node = { name: process.execPath, install: "" };

test("arguments reach the program as they are", async () => {
  const args = ["two words", "$HOME", "a;b", "*"];
  const { succeeded, stdout } = await runProgram(node, ["-p", "JSON.stringify(process.argv.slice(1))", ...args]);
  expect([succeeded, JSON.parse(stdout)]).toEqual([true, args]);
});

test("a failure comes with the end of the log, all of which was passed on", async () => {
  let seen = "";
  const script = "for (let n = 1; n <= 100; n++) console.error(`line ${n}`); process.exitCode = 3";
  const { succeeded, logEnd } = await runProgram(node, ["-e", script], { onOutput: (text) => (seen += text) });
  expect(succeeded).toBe(false);
  expect(logEnd).toMatch(/^line 86\n.*line 100$/s);
  expect(seen).toMatch(/^line 1\n/);
});

test("a missing program is named", async () => {
  await expect(runProgram({ name: "no-such-program", install: "" }, [])).rejects.toThrow(
    "no-such-program, which is not on the PATH",
  );
});
