// The real Kustomize, alone and inside oc, gives what `npm test` replays.
import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CASES } from "../load/sources/kustomize-cases";
import { golden, transcript } from "../load/sources/support";
import { scratch } from "../support/cli";

/** Kustomize's own words differ between its versions. */
const withoutItsWords = (text: string) => text.replace(/Kustomize: .*/g, "Kustomize:");

test.each(["kustomize", "oc"].flatMap((program) => Object.keys(CASES).map((name) => [program, name])))(
  "%s builds the case %s",
  (program, name) => {
    const PATH = scratch();
    symlinkSync(execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim(), join(PATH, program));
    const printed = transcript(...CASES[name], { PATH });
    expect(printed).not.toContain("hunter2");
    expect(withoutItsWords(printed)).toBe(withoutItsWords(readFileSync(golden(`kustomize-${name}`), "utf8")));
  },
);
