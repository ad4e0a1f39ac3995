import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { contentsOf } from "../../../src/formats/ignition/contents";
import { Findings } from "../../../src/model/diagnostics/findings";
import { secretMarksOf } from "../../../src/model/secrets/marks";
import { redact, redactContents, redactText } from "../../../src/model/secrets/redact";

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
  "tokens:\n- one\n\n# the second\n- MARKER\n",
  "auth:\r\n  api_keys:\r\n    - 'MARKER'\r\n",
  '{\n  "tokens": [\n    "one",\n    "MARKER"\n  ]\n}',
  "dsn: app:p@ss:MARKER@tcp(db:3306)/app",
  'user = "me:two words MARKER"',
  "--proxy-user me:MARKER",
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
  "imagePullSecrets:\n- name: x",
  "api_keys = [key for key in line]",
  "secrets:\n- kind: Secret\n  name: x\n  namespace: y\n  mountPath: /x",
  "tokens:\n- /etc/app/token",
  'user = "1000:1000"',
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
  const config = redact({ passwd: { users: [{ name: "core", passwordHash: "MARKER" }] }, storage: { files } }, []);
  const [motd, app, pullSecret] = config.storage.files;
  expect(motd).toEqual(files[0]);
  expect(String(contentsOf(app.contents))).toMatch(/^user=me\npassword=redacted-\w{32}\n$/);
  expect(String(contentsOf(pullSecret.contents))).toMatch(/^redacted-\w{32}\n$/);
  expect(JSON.stringify(config)).not.toContain("MARKER");
  expect(redact(config, [])).toEqual(config);
});

const DIGESTS = /redacted-[0-9a-f]{32}/g;
const shown = (path: string, text: string | Buffer) => redactContents(path, Buffer.from(text), []).toString();

/** The secrets stand between « and ». A line that starts with a path says which file the text is. */
test.each([
  // Settings.
  "PASS=«x1»\nENCRYPTION_KEY=«x2»\nPASSWORD='«$x3»'\nMY_SERVICE_KEY=«x4»\nUSER=me",
  "SECRET_KEY_BASE=«x»\nDB_PASSWORD_PROD=«y»\nMYSQL_PWD=«z»\nPGPASSWORD=«w»\nCREDENTIALS=«v»",
  "password = «two words» # a comment\nport = 1",
  "bind password = «two words»",
  "password=«x»  \r\nuser=me\r\n",
  "PASSWORD=«x» USER=me",
  "# password=«x»",
  "password={SSHA}«»".replace("{SSHA}«»", "«{SSHA}abc»"),
  "[Peer]\nPublicKey = abc=\nPresharedKey = «x=»\nPrivateKey = «y=»\nEndpoint = 192.0.2.1:51820",
  "[client.admin]\n\tkey = «AQD==»\n\tcaps mon = allow *",
  "[wifi-security]\nkey-mgmt=wpa-psk\npsk=«x»\nwep-key0=«y»\npassword-flags=0\nprivate-key-password=«z»",
  "aws_access_key_id = AKIAEXAMPLE\naws_secret_access_key = «x/y+z»",
  "//registry.example.com/:_authToken=«x»",
  "//server/share /mnt cifs username=me,password=«x»,vers=3.0 0 0",
  "Server=db;User Id=me;Password=«x»;Encrypt=true",
  "AccountName=a;AccountKey=«x==»;EndpointSuffix=example.com",
  "$password = '«x»';\n'api_key' => '«y»',",
  'password = """«one\ntwo»"""',
  // JSON, YAML and XML.
  '{"password":\n "«x»", "user": "me"}',
  '{"clientSecret":"«x»","apiKey":"«y»","tenant":"t"}',
  '{"private_key": "«-----BEGIN PRIVATE KEY-----\\nAAAA\\n-----END PRIVATE KEY-----\\n»", "a": 1}',
  '{"kty":"oct","k":"«AAAAAAAAAAAAAAAAAAAAAA»"}',
  "db: {password: «x», user: me}",
  "password:\n  «x»\nuser: me",
  "password: «one\n  two»\nuser: me",
  "password: '«it''s»'\nuser: me",
  "- token: >-\n    «one\n\n    two»\n  user: me",
  "key: «A1b2C3d4E5f6G7h8I9j0»",
  "env:\n- name: DB_PASSWORD\n  value: «x»\n- name: MODE\n  value: fast",
  'env:\n- value: "«x»"\n  name: API_TOKEN\n- value: fast\n  name: MODE',
  '[{"name": "TOKEN", "value": "«x»"}, {"name": "MODE", "value": "fast"}]',
  '<property name="db.password" value="«x»"/><user password="«y»" role="r"/>',
  // Lists.
  "tokens:\n- |\n  «one»\n  «# two: x»\n- >- # folded\n  «y»\nhosts:\n- a",
  "tokens:\r\n  - name: ci\r\n    value: «x»\r\n    scopes:\r\n    - read\r\n    id: 7\r\n  - lab: '«y»' # old\r\nport: 1",
  "api_keys:\n- key: |\n    «x»\n  description: |\n    For the lab\n  backup:\n    - «y»\n- {userName: me, key: «z»}",
  "passwords:\n  alice: «x»\n  bob: «two words»\nsecret:\n  optional: maybe",
  '{\n  "tokens": [\n    {\n      "name": "ci",\n      "value": "«x»"\n    }\n  ],\n  "mode": "fast"\n}',
  '{"tokens":[{"id":"a","value":"«x»"},{"b":"«y»"}],"mode":"fast"}\napi_keys: [«x», «y»] # two',
  'tokens = [\n  { name = "ci", value = "«x»" },\n]\nmode = "fast"',
  'tokens = ["«x»", "«y»"]\npasswords: {a: «x»}\n"api_keys": ["«x»",\n  "«y»"]\nsecrets: {{ .Secrets }}',
  "tokens:\n-\n  value: «x»",
  "api_keys = «x,y»\nAUTH_TOKENS=«z»\ndb_passwords: «w»\nmax_tokens = 4096\nimagePullSecrets: pull",
  "tokens: &all\n- «x»\napi_keys: !!seq # two\n- «y»\nsecrets: # one\n- «z»\nothers: *all",
  "tokens: |\n  «x\n  y»\napi_keys: >-\n  «z»\nport: 1",
  "api_keys: # ours\n# prod\n- «x»\ntokens: # two\n\n- «y»\n\"db_passwords\": # old\n  ci: «z»\n#  lab: a\n  'lab': «w»",
  '[secrets]\nuser = { tokens = ["«x»"] }\n; tokens = ["«y»"]\ndb password = «z»\nlab = «w» ; ours\ntokens:\n  - «v»',
  "a:\n  conf: |\n    [secrets]\n    lab = «x»\nmode = fast\nservers:\n  - a.test",
  '["tokens".ci]\nscopes = [\n  "read",\n]\nvalue = """\n«x»\n"""\n[other]\nlab = "fast"',
  '{"token": {"value": «12», "ttl": 5}}\nmax_api_keys: 1000\nAPI_KEYS=()',
  "password: «!x»\n- a note",
  "token: «&all\n- x\n- y»\n# The next one.\nport: 1",
  "a:\n  api_key: «&all # ours\n# old\n  - x»\n  secret: «# two\n\n    - y»\n- token: «&z»\n- other",
  "[db]\nsecret =\n\t«dGhyZWUgYW5kIGZvdXIg\n\tZg==»\nport = 1\n  more",
  "[app]\r\n  api_keys =\r\n    «x\r\n    ; old\r\n\r\n    me:y»\r\n  hosts =\r\n    a.test",
  "[app]\napi_keys = «x\n  y»\n  port = 1\nmax_tokens =\n  100\npassword =\n  /etc/app/pw",
  "api_keys = «x»\n  proxy=\nsecret =\n  «y»\n  proxy=",
  "[app]\npassword= «x»\n  host= db\n  skip-ssl\ntoken =\n  proxy=\n  list += 3",
  "db.password = «one \\\n  two \\\n  three»\n  port = 1\ntoken=«x\\\n  y»\nsecret=«z\\»\nport=1",
  "db.password = \\\n  «one\\\n  two»\napi.keys = \\\r\n  «x, \\\r\n  y»\r\nport = 1",
  "[Service]\nSetCredential=db:« \\\n  one \\\n  two»\nExecStart=/bin/a",
  "FROM a\nRUN set -e; \\\n  API_TOKEN=«x» \\\n    register && \\\n    dnf clean all",
  "TOKEN=«x» \\\n  agent \\\n  --password=«y» \\\n    --verbose",
  "auth: «# providers»\n- github\n- ldap",
  '[[auth.tokens]]\r\nname = "ci"\r\nvalue = "«x»" # old\r\nmore = [\r\n  "«y»",\r\n]\r\n\r\n[server]\r\nhost_mode = "fast"',
  "[api_keys]\n; The lab's.\nlab = «two words»\n[other]\nlab = fast",
  'token:\n  type: bearer\n  value: «x»\nsize:\n  value: big\n{"apiKey": {"id": 1, "value": "«y»"}}',
  // Scripts and units.
  '[Service]\nEnvironment="PASSWORD=«two words»" "MODE=fast"\nEnvironment=TOKEN=«x» MODE=fast',
  "[Service]\nExecStart=/bin/a --api-key «x» --client-secret=«y» --verbose\nSetCredential=db:«z»",
  "#!/bin/sh\nPASSWORD='«$x»' run --now\nexport TOKEN=«y»; run\nrun --password \\\n  «z» --now",
  '#!/bin/sh\nrun "${PASSWORD:-«x»}"\ncurl -d "{\\"token\\":\\"«y»\\",\\"a\\":1}" -H "X-Api-Key: «z»" https://a',
  "#!/bin/sh\nsshpass -p «x» ssh a\nmysql -u me -p«y» db\nipmitool -U me -P «z» power on",
  "#!/bin/sh\necho -n «x» | cryptsetup open /dev/a b\necho '«y»' | podman login --password-stdin a",
  "#!/bin/sh\nnmcli con mod a wifi-sec.psk «x» ipv4.method auto\niscsiadm -n node.session.auth.password -v «y»",
  "#!/bin/sh\nopenssl rsa -passin pass:«x» -in a",
  '#!/bin/sh\necho \'{"auths":{"a":{"auth":"«x»"}}}\' > /tmp/a\nrun',
  "#!/bin/sh\noc apply -f - <<EOF\nkind: Secret\ndata:\n  «a: x»\nEOF\nrun",
  '#!/bin/sh\nPASSWORD="«a(b)»"\nTOKEN=«a[b»',
  "FROM a\nENV API_TOKEN «x»\nARG PASSWORD=«y»",
  "#!/bin/sh\nKEY=«x»\nPASSWORD_DB=«y»\nPASSWORD_FILE=db\nTOKEN=«'a'b»\nusermod -p «z» core",
  'args:\n- --password\n- «x»\n- --verbose\ncommand: ["a", "--token", "«y»", "--now"]',
  '{"passwords": ["«x»"], "pass":\n"«y»"}',
  '<entry key="password">«x»</entry><secret><![CDATA[«y»]]></secret>',
  "password=«~x»\nAuthorization: «abcdefgh»\nurl=https://a.test/?key=«y»&page=2",
  // Directives.
  "/etc/pam_radius.conf\n192.0.2.1 «x» 3",
  "rocommunity «x» 192.0.2.0/24\ncom2sec a default «y»\ntrap2sink 192.0.2.1 «z»",
  'createUser me SHA "«x»" AES «y»',
  "router bgp 1\n neighbor 192.0.2.1 password «x»\n neighbor 192.0.2.1 remote-as 2\npassword «y»",
  " ip ospf message-digest-key 1 md5 «x»\n  key-string «y»",
  'key "rndc" { algorithm hmac-sha256; secret "«x»"; };',
  "machine a.test\n  login me\n  password «x»",
  "requirepass «x»\nrootpw «y»\nstats auth me:«z»",
  '192.0.2.1 192.0.2.2 : PSK "«x»"',
  "1 SHA256 «HEX:AB12»",
  "/root/.pgpass\ndb:5432:app:me:«x»",
  "/etc/ppp/chap-secrets\nme * «x» *",
  // Addresses and kernel arguments.
  "HTTP_PROXY=http://«u:ab/cd»@proxy.example.com:3128\nHTTPS_PROXY=http://«u:12/cd»@proxy:3128",
  "mirror: «site:x»@mirror.example.com/app",
  "url=https://a.test/b?access_token=«x»&page=2&api_key=«y»#top",
  "netroot=iscsi:«user:x:back:y»@192.0.2.1::::iqn.2024-01.com.example:a",
  "rd.iscsi.password=«x» quiet",
  // Keys and tokens.
  "a\n«-----BEGIN RSA PRIVATE KEY-----\nAAAAAAAAAAAAAAAAAAAA\nAAAA»\n\n# cut short\nport = 1",
  "<tls-auth>\n«-----BEGIN OpenVPN Static key V1-----\nab12\n-----END OpenVPN Static key V1-----»\n</tls-auth>",
  "Private-Lines: 1\n«AAAA»\nPrivate-MAC: 1",
  `use «ghp_${"a1".repeat(18)}» or «sha256~${"b".repeat(43)}» or «eyJhbGciOiJub25l.eyJzdWIiOiJh.c2ln» here`,
  "me:«$argon2id$v=19$m=1,t=1,p=1$c2FsdA$aGFzaA»\nyou:«$apr1$salt$abcdefghijkl»",
])("hides just the secrets of %j", (sample) => {
  const [, path = "/etc/app.conf", text] = /^(?:(\/[\w./-]+)\n)?([^]*)/.exec(sample)!;
  const redacted = shown(path, text.replace(/[«»]/g, ""));
  expect(redacted.replace(DIGESTS, "«»")).toBe(text.replace(/«[^»]*»/g, "«»"));
  expect(shown(path, redacted)).toBe(redacted);
});

test.each([
  ["/etc/luks-keys/data", "two words\n"],
  ["/etc/cryptsetup-keys.d/data", Buffer.from([0, 1, 2, 200])],
  ["/etc/app/token", "abc\n"],
  ["/etc/app/db_password.txt", "abc"],
  ["/etc/corosync/authkey", Buffer.from([0, 1, 2, 200])],
  ["/etc/pki/app.p12", Buffer.from([0, 1, 2, 200])],
  ["/etc/app/der", Buffer.from("308204a40201000282010100", "hex")],
])("hides all of %s", (path, contents) => {
  const redacted = shown(path, contents);
  expect(redacted).toMatch(/^redacted-\w{32}\n$/);
  expect(shown(path, redacted)).toBe(redacted);
});

test.each([
  [
    "/etc/sudoers.d/ops",
    "core ALL=(ALL) NOPASSWD: ALL\nops ALL=PASSWD: /bin/ls, NOPASSWD:SETENV: /bin/id\nDefaults passwd_tries=3\n",
  ],
  [
    "/etc/nsswitch.conf",
    "passwd: files ldap\nshadow:     files sss\npasswd:     sss files systemd\npublickey: files\n",
  ],
  ["/etc/pam.d/passwd", "password include system-auth\nauth sufficient pam_unix.so try_first_pass\n"],
  ["/etc/pam.d/sshd", "password    requisite     pam_pwquality.so authtok_type= retry=3\n"],
  [
    "/etc/ssh/sshd_config",
    "PasswordAuthentication no\nHostKey /etc/ssh/a\nPermitRootLogin prohibit-password\nCiphers a,b@openssh.com\n",
  ],
  ["/usr/local/bin/a", '#!/usr/bin/python3\ntoken = read_token()\npassword = os.environ["P"]\n'],
  ["/etc/app.conf", "client-key: tls.key\nsigner_key = $dir/private/a.pem\n"],
  ["/etc/kernel/cmdline", "rd.luks.key=/key:UUID=1 rd.luks.options=password-echo=no console=ttyS0,115200\n"],
  ["/etc/containers/containers.conf", '[secrets]\ndriver = "file"\n\n[secrets.opts]\nroot = "/var/lib/a"\n'],
  ["/etc/login.defs", "PASS_MAX_DAYS 90\nPASS_MIN_LEN=12\n"],
  ["/etc/systemd/logind.conf", "HandlePowerKey=ignore\n"],
  [
    "/etc/audit/rules.d/a.rules",
    "-w /etc/passwd -p wa -k identity\n-a always,exit -F path=/usr/bin/passwd -F key=privileged\n",
  ],
  ["/etc/yum.repos.d/a.repo", "gpgkey=https://a.test/key\nsslclientkey=/etc/pki/a.pem\n"],
  ["/etc/chrony.conf", "server a.test iburst key 1\nkeyfile /etc/chrony.keys\n"],
  ["/etc/corosync/corosync.conf", "totem {\n  token: 3000\n}\n"],
  ["/etc/sssd/sssd.conf", "auth_provider = ldap\nldap_default_authtok_type = password\n"],
  ["/etc/crypttab", "data UUID=1 /etc/luks-keys/data luks,keyfile-timeout=10s\n"],
  [
    "/etc/pod.yaml",
    "- key: node-role.kubernetes.io/master\n  topologyKey: zone\nsecretKeyRef:\n  name: db\n  key: password\n",
  ],
  [
    "/etc/pod.yaml",
    "image: a.test/token:v1@sha256:ab\nsecretName: db\nissuer:\n  kind: Secret\n  name: a\nmail: mailto:a@b.test\n",
  ],
  ["/etc/containers/policy.json", '{"keyData": "LS0tLS1CRUdJTiBQVUJMSUMgS0VZLS0tLS0K"}'],
  [
    "/etc/app.conf",
    "url=https://a.test:8443/b?mail=a@b.test\nrepo=ssh://git@a.test/b\npassword_file=db\ntoken_ttl=5m\nbypass=all\n",
  ],
  ["/etc/pki/sign.key", "-----BEGIN PUBLIC KEY-----\nAAAA\n-----END PUBLIC KEY-----\n"],
  ["/etc/ssh/authorized_keys/core", "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 me@a.test\n"],
  ["/etc/app/secrets/app.conf", "mode = fast\nport = 1\n"],
  [
    "/usr/local/bin/renew-kubeconfig",
    '#!/bin/sh\ngrep -e "-----BEGIN RSA PRIVATE KEY-----" a\nread -p "Password: " p\nrun\n',
  ],
  ["/etc/profile.d/a.sh", 'TOKEN="$1"\nrun --token "$TOKEN" --password-stdin ${PASSWORD:?missing}\necho "PASS: all"\n'],
  [
    "/etc/systemd/system/a.service",
    "[Service]\nLoadCredential=db:/etc/db\nExecStart=/bin/a -v /etc/passwd:/etc/passwd:ro\n",
  ],
])("leaves %s readable", (path, text) => expect(shown(path, text)).toBe(text));

test("digests are those that stored folders hold", () => {
  expect(redactText('password = "hunter2"\nproxy=http://u:p@a\n')).toBe(
    'password = "redacted-a9e0cafb40f88127f93caf5ee0b83606"\nproxy=http://redacted-bd4fccb0bafd1a9f530c76bd28f8300f@a\n',
  );
});

test("only a text's first secrets get the slow digest, and each still has its own", () => {
  const lines = Array.from({ length: 500 }, (_, index) => `token = t${index}`);
  const digests = redactText(lines.join("\n")).match(DIGESTS)!;
  expect(new Set(digests).size).toBe(500);
  expect(redactText(lines[31])).toContain(digests[31]);
  expect(redactText(lines[32])).not.toContain(digests[32]);
});

test("a message loses the passwords that it quotes, and keeps its prose", () => {
  const findings = new Findings();
  findings.error("syntax", undefined, 'The token: "me:x@a.test/b" or rd.iscsi.password=x is not KEY=VALUE', "");
  expect(findings.diagnostics[0].message).toBe('The token: "***@a.test/b" or rd.iscsi.password=*** is not KEY=VALUE');
});

const source = (text: string) => ({ source: `data:,${text}` });
const annotated = (list: string) => ({
  metadata: { annotations: { "mco-render/secret": list } },
  spec: {
    kernelArguments: ["quiet site.id=ARGUMENT"],
    config: {
      storage: {
        files: [
          {
            path: "/etc/app/id",
            contents: { ...source("FILE"), verification: { hash: "HASH" } },
            append: [source("TAIL")],
          },
          { Path: "/etc/app/id2", Contents: { Source: "data:,CASED" } },
          { path: "/etc/a b", contents: { source: "https://a.test/REMOTE" } },
          { path: "/etc/systemd/system/a.service.d/2.conf", contents: source("BESIDE") },
        ],
      },
      systemd: { units: [{ name: "a.service", contents: "UNIT", dropins: [{ name: "1.conf", contents: "DROPIN" }] }] },
    },
  },
});
const PARTS = ["ARGUMENT", "FILE", "HASH", "TAIL", "CASED", "REMOTE", "BESIDE", "UNIT", "DROPIN"];

test.each([
  ["/etc/app/id", "FILE HASH TAIL"],
  ["/etc/app/", "FILE HASH TAIL CASED"],
  ["/etc/app/*2, /etc/a b", "CASED REMOTE"],
  ['["a.service", "site.id="]', "ARGUMENT BESIDE UNIT DROPIN"],
  ["/etc/app/id2\na.service.d/1.conf\n", "CASED DROPIN"],
  ["*", PARTS.join(" ")],
  ["/etc/ap", ""],
])("the annotation %j hides %s", (list, hidden) => {
  const config = annotated(list);
  const marks = secretMarksOf([config]);
  const redacted = redact(config, []);
  expect(PARTS.filter((part) => !JSON.stringify(redacted).includes(part)).join(" ")).toBe(hidden);
  // A rendered config has no annotation of its own.
  expect(redact(config.spec, marks)).toEqual(redacted.spec);
  expect(redact(redacted, [])).toEqual(redacted);
});

test("of a list, a data source name and a .curlrc, only the values are hidden", () => {
  const text = 'tokens:\n- X # ci\nhosts:\n- a\ndsn: app:X@tcp(db:3306)/app\nuser = "me:X"\n';
  expect(redactText(text).replace(/redacted-\w{32}/g, "Y")).toBe(text.replaceAll("X", "Y"));
  expect(redact({ tokens: ["X"], hosts: ["a"] }, [])).toEqual({
    tokens: [expect.stringMatching(/^redacted-/)],
    hosts: ["a"],
  });
  const digest = expect.stringMatching(/^redacted-/);
  expect(redact({ tokens: [{ name: "ci", value: "X" }], passwords: { me: "X" }, secret: { key: "a" } }, [])).toEqual({
    tokens: [{ name: "ci", value: digest }],
    passwords: { me: digest },
    secret: { key: "a" },
  });
});
