// A process starts a plain render from the small bundle, and a thread runs the whole one. They must not differ.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { caseFlags, readTree, ROOT, run, runProcess, scratch } from "../support/cli";

const example = (path: string) => readFileSync(join(ROOT, "examples", path), "utf8");
const MOTD = example("custom-pool/manifests/motd.yaml");

test.each([
  ["YAML with a tag", MOTD.replace("kind: ", "kind: !!str "), 0, ""],
  ["a value that its schema refuses", `${MOTD}  fips: [yes]\n`, 2, "spec.fips must be"],
  [
    "a Containerfile",
    example("layered-image/manifests/worker-os.yaml").replace("RUN ", "RUM "),
    0,
    "containerfile-invalid",
  ],
])("a render loads what it needs for %s", (_, manifest, status, message) => {
  const [small, whole] = [runProcess, run].map((start) => {
    const cwd = scratch({ "in/a.yaml": manifest });
    const result = start(["render", ...caseFlags("single-node"), "--manifests=in", "--dest-dir=out"], { cwd });
    return { ...result, files: readTree(cwd) };
  });
  expect(small).toEqual(whole);
  expect(small.stderr).toContain(message);
  expect(small.status).toBe(status);
});

test.each([["--check"], ["--snapshot=golden.txt"]])("%s starts the whole command", (flag) => {
  const [cwd, args] = [scratch(), ["render", ...caseFlags("single-node"), "--dest-dir=out"]];
  run(args, { cwd });
  expect(runProcess([...args, flag], { cwd }).status).toBe(0);
});
