import fc from "fast-check";
import { parse } from "smol-toml";
import { describe, expect, test } from "vitest";
import { mergeMirrors } from "../../../../../src/engine/controller/generators/runtime/mirror-rules";
import { covers } from "../../../../../src/engine/controller/generators/runtime/scopes";
import { digestMirrors, generate, image, object, PAYLOAD, POLICY, REGISTRIES, STORAGE, tagMirrors } from "./support";

const entriesOf = (objects: object[]) => parse(generate(objects).files[REGISTRIES]).registry as any[];
const never = { mirrorSourcePolicy: "NeverContactSource" };

describe("the order of mirrors", () => {
  test.each([
    ["joins lists that overlap", ["b c", "a b"], "a b c"],
    ["puts unrelated mirrors in name order", ["z", "a"], "a z"],
    ["goes breadth first", ["a b", "c d"], "a c b d"],
    ["keeps the source where a list puts it", ["s a"], "s a"],
    ["breaks a cycle at the first name", ["c b", "b c"], "b c"],
    ["breaks a cycle at the first name even if that is outside it", ["y z a", "z y"], "a y z"],
    ["lists a repeated mirror once", ["b b a"], "a b"],
  ])("%s", (_, lists, merged) => {
    const source = merged.includes("s") ? "s" : "source";
    const order = mergeMirrors(
      source,
      lists.map((list) => list.split(" ")),
    );
    expect(order.filter((name) => name !== "source").join(" ")).toBe(merged);
  });

  test("holds each mirror once, whatever the order of the lists", () => {
    const lists = fc.array(fc.array(fc.constantFrom(..."abcdef"), { minLength: 1 }), { minLength: 1 });
    fc.assert(
      fc.property(lists, (lists) => {
        const merged = mergeMirrors("z", lists);
        expect(merged.filter((name) => name !== "z").sort()).toEqual([...new Set(lists.flat())].sort());
        expect(mergeMirrors("z", lists.toReversed())).toEqual(merged);
      }),
    );
  });
});

test.each([
  ["a.test", "a.test/x", true],
  ["a.test", "a.test:5000", false],
  ["a.test/x", "a.test/xy", false],
  ["*.test", "*.a.test", true],
  ["*.test", "a.test:5000/x", true],
  ["*.test", "a.test/x:tag", false],
  ["*.test", "quay.io/a.test", false],
])("%s covers %s: %s", (outer, inner, expected) => expect(covers(outer, inner)).toBe(expected));

describe("registries.conf", () => {
  test("every pool gets a config, which is empty if nothing is set", () => {
    const { names, files, found } = generate([]);
    expect(names).toEqual(["master", "worker", "infra"].map((pool) => `99-${pool}-generated-registries`));
    expect([files, found]).toEqual([{}, []]);
  });

  test("holds mirrors, flags and wildcards", () => {
    const { files, entries } = generate([
      digestMirrors({ source: "a.test/x", mirrors: ["m.lab/x"], ...never }),
      tagMirrors({ source: "a.test/x", mirrors: ["t.test/x"], ...never }),
      image({ insecureRegistries: ["*.lab"] }),
    ]);
    expect(files[REGISTRIES]).toBe(`unqualified-search-registries = ["search.test"]
short-name-mode = ""
additional-layer-store-auth-helper = ""

[[registry]]
  prefix = ""
  location = "a.test/x"
  blocked = true

  [[registry.mirror]]
    location = "m.lab/x"
    insecure = true
    pull-from-mirror = "digest-only"

  [[registry.mirror]]
    location = "t.test/x"
    pull-from-mirror = "tag-only"

[[registry]]
  prefix = "*.lab"
  insecure = true
`);
    expect(entries).toMatchObject([{ overwrite: true, mode: 0o644, origin: { name: "0.yaml" } }]);
  });

  test("an empty list still rewrites its file, with the release's keys", () => {
    const { files } = generate([image({ insecureRegistries: [], containerRuntimeSearchRegistries: [] })], {
      version: "4.18.0",
    });
    expect(files).toEqual({
      [REGISTRIES]: 'unqualified-search-registries = ["search.test"]\nshort-name-mode = ""\n',
      [`${REGISTRIES}.d/01-image-searchRegistries.conf`]: 'unqualified-search-registries = []\nshort-name-mode = ""\n',
    });
  });

  test("a nested scope inherits flags, and the mirrors of the widest source", () => {
    const entries = entriesOf([
      digestMirrors({ source: "a.test/x", mirrors: ["near.test"] }, { source: "a.test", mirrors: ["wide.test"] }),
      image({ blockedRegistries: ["a.test/x/y"], insecureRegistries: ["a.test/x"] }),
    ]);
    expect(entries.at(-1)).toEqual({
      prefix: "",
      location: "a.test/x/y",
      insecure: true,
      blocked: true,
      mirror: [{ location: "wide.test/x/y", "pull-from-mirror": "digest-only" }],
    });
  });

  test("keeps the template's entries and aliases", () => {
    const template = '[[registry]]\nlocation = "a.test"\n[aliases]\n"a/b" = "a.test/b"\n';
    const { files } = generate([image({ insecureRegistries: ["a.test"] })], { templates: { [REGISTRIES]: template } });
    expect(parse(files[REGISTRIES])).toMatchObject({
      registry: [{ location: "a.test", insecure: true }],
      aliases: { "a/b": "a.test/b" },
    });
  });
});

describe("blocking the release's registry", () => {
  const mirrored = digestMirrors({ source: PAYLOAD, mirrors: ["m.test/release"] });
  const [accept, reject] = [[{ type: "insecureAcceptAnything" }], [{ type: "reject" }]];

  test("is dropped without a mirror", () => {
    const { files, found } = generate([image({ blockedRegistries: ["*.example.com", "b.test"] })]);
    expect(JSON.parse(files[POLICY]).transports.docker).toEqual({ "b.test": reject });
    expect(found).toEqual(['warning blocked-registries-ignored 0.yaml: - "*.example.com"']);
  });

  test("is dropped if the release is named by tag", () => {
    const { files } = generate([mirrored, image({ blockedRegistries: [PAYLOAD] })], { releaseImage: `${PAYLOAD}:1` });
    expect(files[REGISTRIES]).not.toContain("blocked");
  });

  test("with a mirror, leaves the release's repository allowed", () => {
    const { files, found } = generate([mirrored, image({ blockedRegistries: ["registry.example.com"] })]);
    const scopes = { "registry.example.com": reject, [PAYLOAD]: accept };
    expect(JSON.parse(files[POLICY])).toEqual({ default: accept, transports: { docker: scopes, atomic: scopes } });
    expect(found).toEqual([]);
  });

  test("by its exact name rejects everything else", () => {
    const { files, found } = generate([mirrored, image({ blockedRegistries: [PAYLOAD] })]);
    expect(JSON.parse(files[POLICY]).default).toEqual(reject);
    expect(found).toEqual([`warning release-image-not-allowed 1.yaml: - ${PAYLOAD}`]);
  });

  test("unblocks everything if an entry cannot be loaded", () => {
    const { files, found } = generate([image({ blockedRegistries: [PAYLOAD, "b.test", "https://c.test"] })]);
    expect([files, found]).toEqual([{}, ["warning blocked-registries-ignored 0.yaml: - https://c.test"]]);
  });

  test("twice over is refused", () => {
    const { found } = generate([mirrored, image({ blockedRegistries: ["registry.example.com", "*.com"] })]);
    expect(found).toEqual(['error allowed-and-blocked-registries 1.yaml: - "*.com"']);
  });
});

describe.each([
  [
    "a source with a scheme",
    [digestMirrors({ source: "http://a.test" })],
    "error mirror-invalid 0.yaml: - source: http://a.test",
  ],
  [
    "a mirror with a tag",
    [tagMirrors({ source: "a.test", mirrors: ["m.test/x:1"] })],
    "error mirror-invalid 0.yaml: - m.test/x:1",
  ],
  [
    "a forbidden source among its mirrors",
    [digestMirrors({ source: "a.test", mirrors: ["a.test"], ...never })],
    "error mirror-policy-conflict 0.yaml: - a.test",
  ],
  [
    "a legacy rule for a forbidden source",
    [
      object(
        "ImageContentSourcePolicy",
        { repositoryDigestMirrors: [{ source: "a.test" }] },
        "operator.openshift.io/v1alpha1",
      ),
      digestMirrors({ source: "a.test", ...never }),
    ],
    "error mirror-policy-conflict 0.yaml: - source: a.test",
  ],
  [
    "an entry inside a mirrored wildcard",
    [digestMirrors({ source: "*.test", mirrors: ["m.lab"] }), image({ insecureRegistries: ["a.test"] })],
    'error mirror-invalid 0.yaml: - source: "*.test"',
  ],
  ["a misplaced star", [image({ insecureRegistries: ["a.*"] })], "error registry-scope-invalid 0.yaml: - a.*"],
  [
    "both lists",
    [image({ allowedRegistries: [PAYLOAD], blockedRegistries: ["b.test"] })],
    `error allowed-and-blocked-registries 0.yaml: - ${PAYLOAD}`,
  ],
  ["two Image configs", [image({}), image({})], "warning image-config-replaced 0.yaml: kind: Image"],
])("%s", (_, objects, finding) => {
  test("is found by a render", () => expect(generate(objects).found).toEqual([finding]));
});

test("an allow list without the release's repository is a warning", () => {
  expect(generate([image({ allowedRegistries: ["a.test"] })]).found).toEqual([
    "warning release-image-not-allowed 0.yaml: - a.test",
  ]);
});

test("an Image config needs a complete release image", () => {
  expect(generate([image({})], { releaseImage: "release:1" }).found).toEqual([
    "error release-image-unusable --release-image:",
  ]);
});

test.each([
  [STORAGE, undefined],
  [REGISTRIES, "registry = 1"],
  [POLICY, '{"transports": {}}'],
])("templates whose %s is %j are refused", (path, text) => {
  const { found } = generate([image({ blockedRegistries: ["b.test"] })], { templates: { [path]: text } });
  expect(found).toEqual(["error runtime-template-unusable --templates:"]);
});
