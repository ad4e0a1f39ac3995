import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { contentsOf } from "../../../src/formats/ignition/contents";
import { redact, redactText } from "../../../src/model/secrets/redact";

test.each([
  "HTTP_PROXY=http://user:MARKER@proxy:3128",
  'Environment="HTTPS_PROXY=https://u:p@ss-MARKER@proxy"',
  'password = "a \\" MARKER"',
  '{"aadClientSecret": "MARKER", "cloud": "x"}',
  "application-credential-secret = $MARKER",
  "    token: MARKER",
  "psk=two words MARKER",
  "https_proxy=user:MARKER@proxy:3128",
  '#!/bin/sh\necho "{\\"auth\\":\\"MARKER\\"}"',
  "curl -H 'Authorization: Bearer MARKER' https://a/?sig=MARKER&b",
  "tool --pull-secret=/etc/a --token MARKER",
  "db:\n  password: |\n    one\n    MARKER\n  port: 1\n",
  "node.session.auth.password_in = MARKER",
  "DB_PASS=MARKER",
  "  auth_pass MARKER",
  "machine a.test login me password MARKER",
  "<password>MARKER</password>",
  "password_pbkdf2 root grub.pbkdf2.sha512.10000.MARKER.AB",
  "curl -s -u 'me:MARKER' https://a",
  "podman login -u me -p MARKER registry",
  "echo 'core:MARKER' | chpasswd",
  "core:$6$salt$MARKERMARKERMARKER:1",
  "-----BEGIN EC PRIVATE KEY-----\nMARKER\n-----END EC PRIVATE KEY-----",
])("hides the secret in %j, changes with it, and is settled after one pass", (text) => {
  const redacted = redactText(text);
  expect(redacted).not.toContain("MARKER");
  expect(redactText(text.replace("MARKER", "MARKET"))).not.toBe(redacted);
  expect(redactText(redacted)).toBe(redacted);
});

test.each([
  "docker://registry:5000/image@sha256:ab",
  'secret-name = "vsphere-creds"',
  "automountServiceAccountToken: false",
  "#!/bin/sh\ntoken=$(cat /run/token)",
  "secret:\n  name: x",
  "password: |\nport: 1",
  "auth_pass {{ .Cluster.Name }}_api_vip",
  "password   required  pam_deny.so",
  "#!/bin/sh\ncurl -u me:$PASSWORD https://a\npodman run -p 80:80 a",
  "- --pull-secret=/etc/mcc/pull-secret",
  `motd: ${Buffer.from("Welcome to this node, whoever you are.").toString("base64")}`,
])("leaves %j alone", (text) => expect(redactText(text)).toBe(text));

test("finds secrets in packed files, and keeps what holds none as it was", () => {
  const packed = (text) => ({ compression: "gzip", source: `data:;base64,${gzipSync(text).toString("base64")}` });
  const files = [
    { path: "/etc/motd", contents: packed("hello") },
    { path: "/etc/app.conf", contents: packed("user=me\npassword=MARKER\n") },
    { path: "/var/lib/kubelet/config.json", contents: { source: "data:,MARKER" } },
  ];
  const config = redact({ passwd: { users: [{ name: "core", passwordHash: "MARKER" }] }, storage: { files } });
  const [motd, app, pullSecret] = config.storage.files;
  expect(motd).toEqual(files[0]);
  expect(String(contentsOf(app.contents))).toMatch(/^user=me\npassword=redacted-\w{32}\n$/);
  expect(String(contentsOf(pullSecret.contents))).toMatch(/^redacted-\w{32}\n$/);
  expect(JSON.stringify(config)).not.toContain("MARKER");
  expect(redact(config)).toEqual(config);
});
