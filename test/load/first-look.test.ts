import { expect, test } from "vitest";
import { render } from "../../src/library";
import { MINORS } from "../../src/releases/timeline";
import { CORPUS } from "../support/cli";

const installConfig = `${CORPUS}/cases/none/install-config.yaml`;

test.each(MINORS)("an install-config and the version %s give a preview of that release", (payloadVersion) => {
  const { report, warnings } = render({ installConfig, payloadVersion });
  expect(report).toMatchObject({
    fidelity: "preview",
    release: { version: `${payloadVersion}.0`, behaviour: payloadVersion },
  });
  expect(warnings).toEqual([]);
});

test.each([{ operatorOnly: true }, { buildOnly: true }, { templates: `${CORPUS}/stand-in-templates` }])(
  "nothing stands in for the release with %j",
  (more) => expect(() => render({ installConfig, payloadVersion: "4.20", ...more })).toThrow("[release-missing]"),
);

test("a first look needs a real version, and cannot be installed", () => {
  expect(() => render({ installConfig, payloadVersion: "latest" })).toThrow("is not a version");
  expect(() => render({ installConfig, payloadVersion: "4.20", inject: true })).toThrow("[not-installable]");
});
