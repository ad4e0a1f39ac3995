// The names that upstream's programs gave at commits inside the branches, where no other recorded result reaches.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { CORPUS, scratch } from "../support/cli";
import { caseOptions, renderInProcess } from "../support/in-process";

const recorded = JSON.parse(readFileSync(join(import.meta.dirname, "mid-branch.json"), "utf8"));

function namesAt(minor, commit, name) {
  const options = caseOptions(name, minor);
  const stream = JSON.parse(readFileSync(join(CORPUS, "releases", minor, "image-references"), "utf8"));
  const operator = stream.spec.tags.find((tag) => tag.name === "machine-config-operator");
  operator.annotations["io.openshift.build.commit.id"] = commit;
  const imageReferences = join(scratch({ "image-references": JSON.stringify(stream) }), "image-references");
  const { files } = renderInProcess({ ...options, imageReferences }).report;
  return files.filter(({ path }) => path.startsWith("machine-configs/")).map(({ path }) => basename(path, ".yaml"));
}

describe.each(Object.keys(recorded))("%s", (minor) => {
  test.each(Object.entries<object>(recorded[minor]))("%s", (commit, cases) => {
    const names = Object.keys(cases).map((name) => [name, namesAt(minor, commit, name).sort()]);
    expect(Object.fromEntries(names)).toEqual(cases);
  });
});
