import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { digestMirrors, generate, image, object, PAYLOAD, POLICY, tagMirrors, TEMPLATES } from "./support";

const ATTACHMENTS = "/etc/containers/registries.d/sigstore-registries.yaml";
const ALPHA = "config.openshift.io/v1alpha1";
const KEY = { policyType: "PublicKey", publicKey: { keyData: "a2V5\n" } };
const PKI = { policyType: "PKI", pki: { caRootsData: "Y2E=", pkiCertificateSubject: { hostname: "h.test" } } };

function policy(scopes: string[], { apiVersion, namespace, ...rest }: any = {}) {
  const spec = { scopes, policy: { rootOfTrust: KEY, ...rest } };
  return object(namespace ? "ImagePolicy" : "ClusterImagePolicy", spec, apiVersion, { namespace });
}

function requirement(given: object, version?: string) {
  const { files } = generate([policy(["a.test"], given)], { version });
  return JSON.stringify(JSON.parse(files[POLICY]).transports.docker["a.test"][0]);
}

describe("a requirement", () => {
  const identity = '"signedIdentity":{"type":"matchRepoDigestOrExact"}';

  test("for Fulcio", () => {
    const fulcioSubject = { oidcIssuer: "https://i.test", signedEmail: "a@b.test" };
    const fulcioCAWithRekor = { fulcioCAData: "Y2E=", rekorKeyData: "cms=", fulcioSubject };
    expect(requirement({ rootOfTrust: { policyType: "FulcioCAWithRekor", fulcioCAWithRekor } })).toBe(
      `{"type":"sigstoreSigned","fulcio":{"caData":"Y2E=","oidcIssuer":"https://i.test","subjectEmail":"a@b.test"},"rekorPublicKeyData":"cms=",${identity}}`,
    );
  });

  test("for a PKI lists its unset keys in 4.19 only", () => {
    expect(requirement({ rootOfTrust: PKI, apiVersion: ALPHA }, "4.19.0")).toBe(
      `{"type":"sigstoreSigned","pki":{"caRootsPath":"","caRootsData":"Y2E=","caIntermediatesPath":"","caIntermediatesData":null,"subjectEmail":"","subjectHostname":"h.test"},${identity}}`,
    );
    expect(requirement({ rootOfTrust: PKI })).toContain('"pki":{"caRootsData":"Y2E=","subjectHostname":"h.test"}');
  });

  test.each([
    [{ matchPolicy: "MatchRepository" }, '{"type":"matchRepository"}'],
    [
      { matchPolicy: "ExactRepository", exactRepository: { repository: "busybox" } },
      '{"type":"exactRepository","dockerRepository":"busybox"}',
    ],
    [
      { matchPolicy: "RemapIdentity", remapIdentity: { prefix: "a.test", signedPrefix: "b.test/x" } },
      '{"type":"remapIdentity","prefix":"a.test","signedPrefix":"b.test/x"}',
    ],
  ])("with the identity %j", (signedIdentity, json) => {
    expect(requirement({ signedIdentity })).toBe(`{"type":"sigstoreSigned","keyData":"a2V5","signedIdentity":${json}}`);
  });

  test("may leave out matchPolicy in the older API", () => {
    expect(requirement({ signedIdentity: {}, apiVersion: ALPHA }, "4.19.0")).toContain(identity);
  });

  test.each([
    [{ signedIdentity: {} }, "4.20.0", "signedIdentity: {}"],
    [{ rootOfTrust: PKI, apiVersion: ALPHA }, "4.18.0", "policyType: PKI"],
    [{ rootOfTrust: { policyType: "PublicKey", publicKey: {} } }, "4.20.0", "publicKey: {}"],
    [{ rootOfTrust: { policyType: "PublicKey", publicKey: { keyData: "!" } } }, "4.20.0", "keyData"],
    [
      { signedIdentity: { matchPolicy: "ExactRepository", exactRepository: { repository: "A" } } },
      "4.20.0",
      "repository: A",
    ],
  ])("%j is refused on %s", (given, version, line) => {
    expect(generate([policy(["a.test"], given)], { version }).found).toEqual([
      expect.stringContaining(`error image-policy-invalid 0.yaml: ${line}`),
    ]);
  });
});

describe("policy.json", () => {
  test("is on one line in 4.16, which also spares the release's repository", () => {
    const { files, found } = generate([policy([PAYLOAD, "a.test/b/c/d"], { apiVersion: ALPHA })], {
      version: "4.16.0",
    });
    expect(files[POLICY]).toBe(
      '{"default":[{"type":"insecureAcceptAnything"}],"transports":{"atomic":{},"docker":{"a.test/b/c/d":[{"type":"sigstoreSigned","keyData":"a2V5","signedIdentity":{"type":"matchRepoDigestOrExact"}}]}}}',
    );
    expect(found).toEqual([`warning image-policy-skipped 0.yaml: - ${PAYLOAD}`]);
  });

  test("sorts scopes as text, whatever they look like", () => {
    const { files } = generate([image({ blockedRegistries: ["9", "__proto__", "10"] })]);
    expect(files[POLICY]).toMatch(/"atomic": {\s+"10":[^\]]+],\s+"9":[^\]]+],\s+"__proto__":/);
  });

  test("does not accept unsigned images from an allowed scope that has a policy", () => {
    const { files } = generate([image({ allowedRegistries: ["a.test", PAYLOAD] }), policy(["a.test"])]);
    expect(JSON.parse(files[POLICY]).transports.docker["a.test"]).toMatchObject([{ type: "sigstoreSigned" }]);
  });

  test.each([{ blockedRegistries: ["*.test"] }, { allowedRegistries: [PAYLOAD] }])(
    "refuses a scope under %j",
    (lists) => {
      expect(generate([image(lists), policy(["a.test"])]).found).toEqual([
        "error image-policy-conflict 1.yaml: - a.test",
      ]);
    },
  );
});

describe("namespaces", () => {
  const two = (apiVersion?: string) => ["z", "a"].map((namespace) => policy(["a.test"], { namespace, apiVersion }));

  test("get a file each, in name order, and leave the cluster's policy as it was", () => {
    const { files, entries } = generate(two());
    expect(entries.map(({ path, origin }) => [path, origin.name])).toEqual([
      [POLICY, "1.yaml"],
      [ATTACHMENTS, "1.yaml"],
      ["/etc/crio/policies/a.json", "1.yaml"],
      ["/etc/crio/policies/z.json", "0.yaml"],
    ]);
    expect(files[POLICY]).toBe(TEMPLATES[POLICY]);
    expect(Object.keys(JSON.parse(files["/etc/crio/policies/a.json"]).transports)).toEqual(["atomic", "docker"]);
  });

  test.each([
    ["4.18.0", '{\n "default"'],
    ["4.19.0", '{\n  "default"'],
  ])("are indented as %s does it", (version, start) => {
    const { files } = generate(two(ALPHA), { version });
    expect(files["/etc/crio/policies/a.json"].slice(0, start.length)).toBe(start);
  });

  test("yield to a cluster policy", () => {
    const { files, found } = generate([policy(["a.test"]), policy(["a.test/x"], { namespace: "a" })]);
    expect(Object.keys(files)).toEqual([POLICY, ATTACHMENTS]);
    expect(found).toEqual(["warning image-policy-skipped 1.yaml: - a.test/x"]);
  });

  test("are refused by 4.18 until its fix, and then come in an order that cannot be known", () => {
    const at = (commit: string) => generate(two(ALPHA), { version: "4.18.0", commit });
    expect(at("0672e1261").found).toEqual(["error image-policy-namespaces 1.yaml: namespace: a"]);
    expect(at("8f7a3b8d1").found).toEqual(["warning image-policy-namespaces 1.yaml: namespace: a"]);
    expect(at("8f7a3b8d1").caveats).toHaveLength(1);
  });
});

test.each([
  ["the newer API on 4.19", {}, { version: "4.19.0" }, "apiVersion"],
  ["the older API on 4.20", { apiVersion: ALPHA }, { version: "4.20.0", commit: "7a56cf004" }, "apiVersion"],
  ["a namespace on 4.17", { apiVersion: ALPHA, namespace: "a" }, { version: "4.17.0", commit: "07d2cdaa0" }, "kind"],
  ["its gate off", {}, { gates: { SigstoreImageVerification: false } }, "kind"],
])("a policy is skipped with %s", (_, given, setting, key) => {
  const { files, found } = generate([policy(["a.test"], given)], setting);
  expect([files, found]).toEqual([{}, [expect.stringContaining(`warning image-policy-skipped 0.yaml: ${key}:`)]]);
});

test("a scope that YAML cannot hold is refused", () => {
  const { found } = generate([policy(["a".repeat(1100)])]);
  expect(found).toEqual([expect.stringContaining("error registry-scope-invalid 0.yaml")]);
});

describe("signatures are looked for", () => {
  const mirrors = [
    digestMirrors({ source: "a.test", mirrors: ["d.test/all"] }),
    tagMirrors({ source: "a.test/x/y", mirrors: ["t.test/y"] }),
  ];
  const places = (version: string) => {
    const { files } = generate([...mirrors, policy(["a.test/x"], { apiVersion: ALPHA })], { version });
    return Object.keys(parse(files[ATTACHMENTS]).docker);
  };

  test("on the mirrors around and inside a scope", () => {
    expect(places("4.17.0")).toEqual(["a.test/x", "a.test/x/y", "d.test/all/x", "t.test/y"]);
  });

  test("only on the scope in 4.16", () => expect(places("4.16.0")).toEqual(["a.test/x"]));

  test("in vain under a mirrored docker.io, which is refused", () => {
    const { found } = generate([digestMirrors({ source: "docker.io", mirrors: ["m.test"] }), policy(["docker.io"])]);
    expect(found).toEqual(["error registry-scope-invalid 0.yaml: - source: docker.io"]);
  });
});
