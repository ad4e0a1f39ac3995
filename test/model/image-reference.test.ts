import { expect, test } from "vitest";
import { parseFamiliarReference, parseFullReference, parseImageReference } from "../../src/model/image-reference";

const digest = `sha256:${"a".repeat(64)}`;

test.each([
  ["busybox", { name: "busybox", path: "busybox" }],
  ["host:5000", { name: "host", path: "host", tag: "5000" }],
  ["a_b/c", { name: "a_b/c", path: "a_b/c" }],
  [`A.test:1/x/y__z:v1@${digest}`, { name: "A.test:1/x/y__z", domain: "A.test:1", path: "x/y__z", tag: "v1", digest }],
])("splits %s", (text, parts) => expect(parseImageReference(text)).toEqual(parts));

test.each(["", "a.test/", "a.test/X", "a.test/x\n", "a.test/x@sha256:ab", "http://a.test/x", "a".repeat(256)])(
  "refuses %j",
  (text) => expect(parseImageReference(text)).toBeUndefined(),
);

test.each([
  ["busybox", "docker.io/library/busybox"],
  ["team/app", "docker.io/team/app"],
  ["docker.io/app", "docker.io/library/app"],
  ["index.docker.io/team/app", "docker.io/team/app"],
  ["localhost/app", "localhost/app"],
  ["host:1/app", "host:1/app"],
])("completes %s", (text, name) => {
  expect(parseFamiliarReference(text)?.name).toBe(name);
  expect(parseFullReference(text)?.name).toBe(text === name ? name : undefined);
});
