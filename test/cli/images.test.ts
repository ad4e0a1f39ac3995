import { expect, test } from "vitest";
import { BASE_TAGS, fileOf, FOLDER, imageOf, imageStream, payloadOf } from "../engine/images/support";
import { run, scratch } from "../support/cli";

const old = imageStream("4.11.0", { tags: [...BASE_TAGS, "machine-os-content"] });

test("shows a release folder's roles and ConfigMap", async () => {
  const { status, stdout, stderr } = run(["images", FOLDER]);
  expect([status, stderr]).toEqual([0, ""]);
  await expect(stdout).toMatchFileSnapshot("golden/images.txt");
});

test("shows what an upgrade changes", async () => {
  const { status, stdout } = run(["images", fileOf(old), "-"], { input: JSON.stringify(imageStream("4.20.0")) });
  expect(status).toBe(0);
  await expect(stdout).toMatchFileSnapshot("golden/images-upgrade.txt");
  expect(JSON.parse(run(["images", FOLDER, FOLDER, "-o", "json"]).stdout).changes).toEqual([]);
});

test.each([
  [old, "machine-os-content", imageOf("machine-os-content")],
  [
    imageStream("4.12.0", { tags: ["machine-os-content", "rhel-coreos-8"] }),
    "rhel-coreos-8",
    imageOf("machine-os-content"),
  ],
  [imageStream("4.20.0"), "rhel-coreos", ""],
])("the ConfigMap of each era is fit for --os-image-config (%#)", (stream, tag, osImageURL) => {
  const { osImageConfig } = JSON.parse(run(["images", fileOf(stream), "-o", "json"]).stdout);
  expect(osImageConfig.data.osImageURL).toBe(osImageURL);
  const { payload, findings } = payloadOf(stream, { osImageConfig: fileOf(osImageConfig) });
  expect([findings.hasErrors, payload.osImageConfig?.os.image]).toEqual([false, imageOf(tag)]);
});

test("--inspect without skopeo says so", () => {
  const stream = fileOf(imageStream("4.20.0", { image: (tag) => `127.0.0.1:1/${tag}:1` }));
  const { status, stderr } = run(["images", stream, "--inspect"], { env: { PATH: scratch() } });
  expect(status).toBe(2);
  expect(stderr).toContain("runs skopeo, which is not on the PATH");
});

test("a release's text cannot drive the terminal", () => {
  const clear = "\x1b[2J";
  const odd = fileOf(imageStream(`4.20.0${clear}`, { commit: clear, image: (tag) => imageOf(tag) + clear }));
  for (const files of [[odd], [fileOf(old), odd]]) {
    const { status, stdout } = run(["images", ...files]);
    expect([status, stdout.includes("\x1b"), stdout.includes("4.20.0\\u001b[2J")]).toEqual([0, false, true]);
  }
});
