// Files with the verdict of the program that reads them. test/e2e/node-files.test.ts asks the programs again.
const registry = (lines: string) => `[[registry]]\nlocation = "a.example.com"\n${lines}\n`;
const mirror = (lines: string) => registry(`[[registry.mirror]]\nlocation = "b.example.com"\n${lines}`);

export const REGISTRIES = {
  taken: [
    "",
    'unqualified-search-registries = ["a.example.com:5000", "b.example.com/"]\r\nshort-name-mode = ""\r\n',
    '[[registry]]\nprefix = "*.example.com"\nblocked = true\n',
    mirror('pull-from-mirror = "tag-only"\nInsecure = true'),
    registry("insecure = false") + registry('prefix = "c.example.com"'),
    '[aliases]\n"ubi9/ubi" = "a.example.com/ubi9/ubi"\nold = ""\n',
    '[registries.search]\nregistries = ["a.example.com"]\n',
    'registry = [{ location = "a.example.com", mirror = [ # {\n{ location = "b.example.com" },\n] }]\n',
    `[[registry]]\nlocation = "{a,}\\\\x"\nprefix = '\\e'\nmirror = [{ location = """\n{"\n""" }]\n`,
  ],
  refused: [
    'registry = [{\n  location = "a.example.com" }]\n',
    'registry = [{ location = "a.example.com", }]\n',
    '[[registry]]\nlocation = "\\x61.example.com"\n',
    "[[registry]]\nlocation = a.example.com\n",
    "[[registry]]\nlocation = “a.example.com”\n",
    '[registry]\nlocation = "a.example.com"\n',
    '[[registry]]\nlocation = "https://a.example.com"\n',
    '[[registry]]\nprefix = "a.example.com"\n',
    '[[registry]]\nprefix = "*.example.com/team"\n',
    registry('insecure = "true"'),
    registry('location = "b.example.com"'),
    registry('pull-from-mirror = "all"'),
    registry('[registry.mirror]\nlocation = "b.example.com"'),
    registry("[[registry.mirror]]\ninsecure = true"),
    registry('mirror-by-digest-only = true\n[[registry.mirror]]\nlocation = "b"\npull-from-mirror = "all"'),
    registry("blocked = true") + registry(""),
    mirror('pull-from-mirror = "digest"'),
    'unqualified-search-registries = ["a.example.com/team"]\n',
    'unqualified-search-registries = "a.example.com"\n',
    'short-name-mode = "strict"\n',
    '[aliases]\nubi = "a.example.com/ubi:9"\n',
    `[registries.search]\nregistries = ["a.example.com"]\n${registry("")}`,
  ],
};

const accept = [{ type: "insecureAcceptAnything" }];
const policy = (requirement: object) =>
  JSON.stringify({ default: accept, transports: { docker: { "a.example.com": [requirement] } } }, undefined, 2);
const signed = { type: "signedBy", keyType: "GPGKeys", keyPath: "/etc/pki/rpm-gpg/RPM-GPG-KEY-redhat-release" };

export const POLICIES = {
  taken: [
    JSON.stringify({ default: accept, transports: { "docker-daemon": { "": accept } } }),
    policy({ ...signed, signedIdentity: { type: "remapIdentity", prefix: "a.example.com", signedPrefix: "b.io" } }),
    policy({ type: "sigstoreSigned", keyData: "YQ==", signedIdentity: { type: "matchRepository" } }),
  ],
  refused: [
    "",
    "[]",
    "{}",
    '{"default": []}',
    '{"default": {"type": "reject"}}',
    '{"default": [{"type": "insecureAcceptAnything"},]}',
    '{"default": [{"type": "insecureAcceptAnything"}]} }',
    '{"default": [{"type": "reject"}], "default": [{"type": "insecureAcceptAnything"}]}',
    `\ufeff${JSON.stringify({ default: accept })}`,
    JSON.stringify({ default: accept, transport: {} }),
    policy({ type: "accept" }),
    policy({ type: "reject", comment: "no" }),
    policy({ ...signed, keyType: undefined }),
    policy({ ...signed, keyType: "GPG" }),
    policy({ ...signed, keyData: "YQ==" }),
    policy({ ...signed, keyPath: [signed.keyPath] }),
    policy({ type: "sigstoreSigned", keyData: "-----BEGIN PUBLIC KEY-----" }),
    policy({ ...signed, signedIdentity: { type: "exactRepository" } }),
  ],
};

export const CONTAINERFILES = {
  taken: [
    "LABEL a=b \\ \n  # why\n\n  c=d",
    "env A b",
    `ENV A="b c" \\\n  D='e  f' G=""`,
    "ENV G=h\\ i",
    "COPY Containerfile Containerfile /a/",
    "FROM configs AS one\nFROM one\nCOPY . /context",
  ],
  refused: [
    "RUNN true",
    "LABEL a=b\n  c=d",
    "ENV A",
    "ENV A=b c",
    "WORKDIR",
    "COPY Containerfile site.rpm /tmp/",
    "COPY *.rpm /tmp/",
    "COPY /etc/a",
    "COPY site.conf /etc/",
    "SHELL /bin/bash",
    "FROM configs final",
    "FROM config AS final",
    "FROM a.example.com/Site/os",
  ],
};
