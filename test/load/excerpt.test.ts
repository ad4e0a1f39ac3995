import { expect, test } from "vitest";
import { excerptAt } from "../../src/load/excerpt";

const lastLine = (text) => excerptAt(text, text.lastIndexOf("\n") + 1);

test.each([
  `pullSecret: '{"auths":{"a":{"auth":"MARKER"}}}'`,
  `pulSecrt: '{"auths":{"a":{"auth":"MARKER"}}}'`,
  `pullSecret: |\n  {"a":\n    "MARKER"}`,
  `pullSecret: '{"auths":\n  MARKER'`,
  "  password MARKER",
  "      key_file: MARKER",
  "      password_hash: [MARKER]",
  "      http_headers: MARKER",
  "http_headers:\n- name: X-Id\n  value: [MARKER]",
  "tokens:\n- one\n- MARKER",
  "  - {user: a, Password: MARKER}",
  "  httpProxy: http://user:MARKER@proxy:3128",
  "  httpProxy: http://user:MARKER-password@proxy:3128",
  "  value: Bearer MARKER",
  "  httpProxy: user:MAR KER@proxy:3128",
  "  passwordHash: $6$MARKER",
  "  source: data:text/plain;base64,MARKER",
  "data:\n  clouds.yaml: MARKER",
  "  - site:MARKER@mirror.example.com/app",
  "  - netroot=iscsi:me:MARKER@192.0.2.1::::iqn.a",
  "  - ENCRYPTION_KEY=MARKER",
  '  contents: "[Service]\\nExecStart=/bin/a MARKER"',
  "- contents: |\n    # MARKER",
  "  contents: |\n    MARKER: a",
  "annotations: {mco-render/secret: '*'}\nkernelArguments:\n- id=MARKER",
  '{"spec":{"a":1,"token":"MARKER"}}',
])("masks %j", (text) => {
  expect(lastLine(text)).not.toMatch(/MAR|KER/);
});

test.each([
  "    mode: 644",
  "  - cidr: 10.0.0.5/16",
  "  - 192.0.2.5",
  "    contents: |",
  "  sshAuthorizedKeys: x",
  "  httpProxy: ftp://proxy",
])("shows %j", (text) => expect(lastLine(`spec:\n${text}`)).toBe(text));
