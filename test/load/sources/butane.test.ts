import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { render } from "../../../src/library";
import { caseOptions } from "../../support/in-process";
import { butane, generatedMotd, golden, motd, RENDER, replaying, transcript } from "./support";

const SITE = {
  "day0/site.bu": butane(`storage:
  trees:
    - local: tree
      path: /etc/site
  files:
    - path: /etc/site.yaml
      contents:
        local: site.yaml
    - path: /etc/chrony.conf
      contents:
        local: chrony.conf
systemd:
  units:
    - name: site.service
      enabled: true
      contents: |
        [Service]
        ExecStart=/usr/bin/true
        Restrat=always
        [Install]
        WantedBy=multi-user.target
openshift:
  kernel_arguments:
    - loglevel=7
    - nosmt
`),
  "day0/site.yaml": "no: [manifest\n",
  "day0/chrony.conf": "pool ntp.example.com\n",
  "day0/tree/app/settings.json": "{}\n",
};

test("findings and answers stand in the Butane config, whose local files are no manifests", async () => {
  const { env } = replaying(["butane"]);
  const lines = [
    "lint day0",
    "explain day0 nosmt",
    "explain day0 /etc/site/app/settings.json",
    "show day0/site.bu /etc/chrony.conf",
  ];
  await expect(transcript(SITE, [...lines, `${RENDER} --manifests day0`], env)).toMatchFileSnapshot(
    golden("butane-site"),
  );
});

const BAD = {
  "bad/fields.bu": butane(
    "storage:\n  filez: []\n  files:\n    - path: etc/a\n      contents:\n        local: absent\n",
  ),
  "bad/type.bu": butane("storage:\n  files:\n    - path: /etc/a\n      mode: hunter2\n"),
  "bad/unit.bu": butane('systemd:\n  units:\n    - name: a.service\n      contents: "[Service] hunter2"\n'),
  "bad/version.bu": motd("a").replace("4.18.0", "4.99.0"),
  "bad/yaml.bu": "variant: openshift\nstorage: [\n",
};

test("Butane's errors stand at their lines, without the values that they quote", async () => {
  const printed = transcript(BAD, ["lint bad"], replaying(["butane"]).env);
  await expect(printed).toMatchFileSnapshot(golden("butane-errors"));
  expect(printed.split("\n").filter((line) => line.includes("Butane:") && line.includes("hunter2"))).toEqual([]);
  expect(transcript(BAD, ["lint bad"], replaying(["butane"], { OLD_BUTANE: "1" }).env)).toBe(printed);
});

const COPIES = {
  "fresh/motd.bu": motd("one"),
  "fresh/50-site.yaml": generatedMotd("data:,one"),
  "repacked/motd.bu": motd("one"),
  "repacked/motd.yaml": generatedMotd(`data:;base64,${gzipSync("one").toString("base64")}`, "gzip"),
  "stale/motd.bu": motd("two"),
  "stale/motd.yaml": generatedMotd("data:,one"),
  "alone/motd.yaml": motd("two"),
};

test("generated YAML counts once, and a stale copy is a finding", async () => {
  const lines = [
    "lint fresh",
    "lint fresh/50-site.yaml fresh/motd.bu",
    "lint repacked",
    "diff fresh stale",
    "diff stale alone",
  ];
  await expect(transcript(COPIES, lines, replaying(["butane"]).env)).toMatchFileSnapshot(golden("butane-copies"));
});

test("without the program, nothing passes for checked", async () => {
  const lines = ["lint alone", "diff fresh stale", `${RENDER} --manifests fresh`];
  await expect(transcript(COPIES, lines, replaying([]).env)).toMatchFileSnapshot(golden("butane-missing"));
});

test("a file gives the same however it was saved, and its name is never an argument", () => {
  const { env, calls } = replaying(["butane"]);
  const files = { "--strict/-o.bu": Buffer.from(`\ufeff${motd("one")}`, "utf16le") };
  expect(transcript(files, ["show -- --strict/-o.bu /etc/motd"], env)).toMatch(/\none\[0]/);
  expect(calls()).toEqual([expect.stringMatching(/^butane --files-dir=\/\S+\/--strict --raw-errors$/)]);
});

test("the library takes a config and its local files from memory, and a stale copy costs the label", () => {
  const { env } = replaying(["butane"]);
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const local = butane("storage:\n  files:\n    - path: /etc/motd\n      contents:\n        local: files/motd\n");
  const rendered = (files) => render({ ...caseOptions("none"), manifests: ["in-memory"], files }).report;
  const [fromButane, fromYaml] = [
    { "in-memory/a.bu": local, "in-memory/files/motd": "one" },
    { "in-memory/a.yaml": generatedMotd("data:,one") },
  ].map(rendered);
  expect(fromButane.pools).toEqual(fromYaml.pools);
  const stale = rendered({ "in-memory/a.bu": motd("two"), "in-memory/a.yaml": generatedMotd("data:,one") });
  expect(stale.fidelityReasons.map(({ reason }) => reason)).toContainEqual(
    expect.stringContaining("a.yaml is not what Butane makes"),
  );
});
