import { afterAll, beforeAll, expect, test } from "vitest";
import { fileOf, imageStream } from "../engine/images/support";
import { run } from "../support/cli";
import { authfileFor, LOGIN, type Registry, startRegistry } from "./registry";

let registry: Registry;
beforeAll(async () => void (registry = await startRegistry(LOGIN)));
afterAll(() => registry?.stop());

function inspect(image: string, ...flags: string[]) {
  const stream = fileOf(imageStream("4.22.0", { image: () => image }));
  return run(["images", stream, "--inspect", ...flags]);
}
const access = () => ["--insecure", `--authfile=${fileOf(authfileFor(registry), "auth.json")}`];

test("the registry tells a bootable image and its stream", () => {
  const labels = { "containers.bootc": "1", "io.openshift.os.streamclass": "rhel-10" };
  const image = registry.push("os:bootc", { labels: { ...labels, other: "x" } });
  const { status, stdout } = inspect(image, ...access(), "-o", "json");
  expect([status, JSON.parse(stdout).inspection]).toEqual([0, { bootable: true, stream: "rhel-10", labels }]);
});

test("the older label counts too, under a reference with a tag and a digest", () => {
  const image = registry.push("os:ostree", { labels: { "ostree.bootable": "true" } });
  expect(inspect(image.replace("@", ":ostree@"), ...access()).stdout).toContain(
    "the registry says: bootable, no stream",
  );
});

test("an image that cannot boot is the answer no", () => {
  const { status, stdout } = inspect(registry.push("os:plain", {}), ...access());
  expect(status).toBe(1);
  expect(stdout).toContain("not bootable");
});

test("without credentials it shows skopeo's complaint", () => {
  const { status, stderr } = inspect(registry.push("os:private", {}), "--insecure");
  expect(status).toBe(2);
  expect(stderr).toMatch(/skopeo could not inspect.*(unauthorized|authentication).*--authfile/s);
});
