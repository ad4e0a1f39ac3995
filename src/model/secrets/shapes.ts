// What a secret looks like in plain text. Every pattern takes time in proportion to the text, whatever it holds.
import { once } from "../../formats/memo";
import { hideListItems } from "./lists";
import { type Hide, hideNamedValues, hideValue, HOLDS_DIGEST, isSecretName, QUOTED, type Context } from "./names";
import { hideSections } from "./sections";

const WORD = String.raw`${QUOTED}|[^\s;|&"'][^\s;|"']*`;
/** The rest of a command, up to an option. */
const OPTIONS = String.raw`\b(?:[^\n|;]|(?<=\\)\n){0,200}?\s`;

/** A pattern of two groups: what leads up to a secret, then the secret. */
const led = (lead: string, secret = WORD, flags = "gm"): RegExp => new RegExp(`(${lead})(${secret})`, flags);
const directive = (lead: string, secret?: string): RegExp => led(String.raw`^[ \t]*(?:${lead})[ \t]+`, secret);
/** The option in a .curlrc. */
const CURL_USER = String.raw`^[ \t]*(?:(?:--)?(?:proxy-)?user|-[uU])(?:[ \t]*=[ \t]*|[ \t]+)`;
/** Neither a container's uid:gid nor one of Kubernetes' own users. */
const LOGIN = String.raw`(?!\d+:\d+\b|system:)[\w.@\\-]{1,200}:`;

/** Each group runs only on a text that holds its hint, which most do not. */
const ledSecrets = once((): readonly (readonly [hint: RegExp, ...shapes: RegExp[]])[] => [
  [
    /pass|pw|secret|token/i,
    // keepalived, LDAP, .netrc, FRR, BIRD, HAProxy and GRUB.
    directive("auth_pass|bindpw", String.raw`\S[^\r\n]*`),
    directive(String.raw`(?:(?:machine +\S+|default) +)?(?:login +\S+ +password|password(?= +\S+ +login ))`),
    directive(String.raw`(?:neighbor +\S+|enable|bgp|username +\S+) +(?:password|secret)(?: +[0578](?= +\S))?`),
    directive(String.raw`(?:isis|area-|domain-) ?password +(?:md5|clear)|user +\S+ +(?:insecure-)?password`),
    led(String.raw`\b(?:secret|password)[ \t]+`, String.raw`"[^"\n]*"(?=[ \t]*[;{])`),
    led(
      String.raw`<[\w:.-]{0,40}(?:password|passwd|passphrase|secret|token)(?: [^<>\n]{0,200})?(?<!/)>`,
      "[^<\\n]+",
      "gi",
    ),
    led(
      String.raw`(?:password|secret|token)(?:><!\[CDATA\[|">(?=[^<\n]{1,999}<\/entry>))`,
      String.raw`[^<\]\n]+`,
      "gi",
    ),
    led(String.raw`(?:password|secret|token)s?["']?: *\[ *`, String.raw`["'][^\]\n]{0,999}["']`, "gi"),
    // Command lines, also as a list of arguments.
    led(String.raw`--[\w-]{0,40}(?:password|secret|token)(?:["'], *|["']?\r?\n *- +)(?!["']?-)`),
    led(String.raw`\bsshpass +-p *|\bhtpasswd +-\w{0,9}b\w{0,9} +(?:\S+ +){1,2}|(?<=\s)-pass(?:in|out)? +pass:`),
    led(
      String.raw`\b(?:echo|printf) +["']?[\w.-]{1,32}:`,
      String.raw`[^\s"']{1,200}(?=["']? *\| *(?:sudo +)?chpasswd)`,
    ),
    led(String.raw`\bchpasswd +<<< *["']?[\w.-]{1,32}:`, String.raw`[^\s"']+`),
  ],
  [
    /stdin|cryptsetup|clevis|kinit/,
    led(
      String.raw`\b(?:echo|printf) +(?:-[ne]+ +|["']?%s["']? +)?`,
      String.raw`(?:"[^"\n]{1,200}"|'[^'\n]{1,200}'|[^\s|"']{1,200})(?= *\|[^\n|;]{0,200}?(?:-stdin|cryptsetup|clevis|kinit))`,
    ),
  ],
  [
    /curl|login|user(?:add|mod)|mysql|mariadb|ipmitool|ldap|redis|snmp/,
    led(String.raw`\bcurl${OPTIONS}(?:-[uU] *|--(?:proxy-)?user[ =]+)["']?[^\s:]{1,200}:`, String.raw`[^\s"']+`),
    led(String.raw`\b(?:podman|docker|skopeo|buildah|oc|helm registry) login${OPTIONS}-p[ =]*`),
    led(String.raw`\b(?:mysql\w*|mariadb)${OPTIONS}-p|\bipmitool${OPTIONS}-P +|\bredis-cli${OPTIONS}-a +`),
    led(String.raw`\buser(?:add|mod)${OPTIONS}-p +|\bldap[a-z]{3,6}${OPTIONS}-w +|\bsnmp[a-z]{3,8}${OPTIONS}-[cAX] +`),
  ],
  [
    /community|com2sec|sink|createUser/,
    directive(
      String.raw`(?:r[ow]community6?|community(?= +\S+$)|snmp-server +community|com2sec6? +\S+ +\S+|(?:trap2?|inform)sink +\S+)`,
    ),
    led(String.raw` (?:MD5|SHA(?:-\d+)?|AES(?:-?\d+)?|DES) (?<=^[ \t]{0,40}createUser.{1,300}) *`),
  ],
  [
    /key|PSK|EAP|XAUTH|HEX:|ASCII:|stats auth/i,
    // OSPF, IPsec, chrony and HAProxy.
    led(String.raw`\b(?:key-string|authentication-key|message-digest-key +\d+ +md5)[ \t]+`),
    led(String.raw`: *(?:PSK|EAP|XAUTH)[ \t]+`),
    directive(String.raw`\d+[ \t]+(?:MD5|SHA\d*|AES\d+)(?=[ \t]+(?:HEX|ASCII):)`),
    // The release's own haproxy.cfg holds a placeholder.
    led(String.raw`\bstats auth +(?!Username:Password$)[^\s:]{1,200}:`),
    led(String.raw`<[\w:.-]{0,40}(?:api|access|private|secret|shared)[_-]?key>|<keyMaterial>`, "[^<\\n]+", "gi"),
  ],
  [
    /authorization|cookie:|sig|SetCredential|iscsi:|"kty"/i,
    led(
      String.raw`\bauthorization\\?["']?[:=] *\\?["']?(?:bearer|basic|token|negotiate|apikey) +`,
      String.raw`[^\s"'\\]+`,
      "gi",
    ),
    led(String.raw`\bAuthorization: +`, String.raw`[^\s"'\\]{8,}(?=["']|\r?$)`),
    led(String.raw`["']cookie: *`, String.raw`[^\n"']+`, "gi"),
    led(String.raw`[?&](?:sig|signature|x-(?:amz|goog)-signature)=`, String.raw`[^\s&"']+`, "gi"),
    led(String.raw`^SetCredential(?:Encrypted)?=[^\s:]{1,200}:`, String.raw`(?:.*\\\r?\n){0,9999}[^\r\n]+`),
    // dracut's netroot=iscsi:user:password[:user:password]@server.
    led(String.raw`\biscsi:`, String.raw`[^\s@:]{1,256}:[^\s"']{1,512}(?=@)`),
    // The private parts of a JSON Web Key.
    led(String.raw`"(?:d|p|q|dp|dq|qi|k)" *: *`, String.raw`"[\w-]{16,}"`),
  ],
  [
    /user|-u/i,
    led(`${CURL_USER}"${LOGIN}`, String.raw`(?:[^"\\\r\n]|\\.){1,999}`),
    led(CURL_USER + LOGIN, String.raw`\S+`),
  ],
  [
    /@(?:tcp[46]?|unix)\(/,
    // A data source name of Go's MySQL driver.
    led(String.raw`(?<![^\s"'=,([])[\w.%-]{1,100}:(?!\/\/)`, String.raw`[^\s"']{1,200}(?=@(?:tcp[46]?|unix)\()`),
  ],
]);

/** Before an `@`, but neither a digest's, nor a unit's, nor that of a cipher's name. */
const AT_A_HOST = String.raw`(?=@(?!sha\d+:|(?:openssh\.com|libssh\.org)\b))`;

/** Each matches a secret and nothing around it. */
const CREDENTIALS = [
  // A password may hold a slash, but a port and a path are no password.
  new RegExp(String.raw`(?<=:\/\/)[^\s/:@"']{0,200}:(?!\d*\/|\$)[^\s/"'@]{0,200}\/[^\s"',]{0,200}${AT_A_HOST}`, "g"),
  new RegExp(String.raw`(?<=:\/\/)(?!git@)[^\s/]+${AT_A_HOST}`, "g"),
  // A proxy may be written without a scheme.
  /(?<=proxy["']?[ \t]?[:=][ \t]?["']?)(?!["']|\w+:\/\/)[^\s"']{1,300}(?=@)/gi,
  /(?<=proxy["']?[ \t]?[:=][ \t]?["']?https?:\/\/)[^\s"',]{1,300}(?=@)/gi,
  // So may a mirror or a server.
  new RegExp(
    String.raw`(?<![^\s"'=,([])(?!mailto:|iscsi:)[\w.%-]{1,100}:(?![/$])[^\s"',=]{1,200}${AT_A_HOST}(?=@[\w-]{1,63}(?:\.(?!service|target|socket|timer)\w|:\d))`,
    "g",
  ),
];

const TOKENS = new RegExp(
  [
    // Password hashes.
    String.raw`\$(?:[1567y]|gy|2[abxy]|apr1|sha1|scrypt|pbkdf2[\w-]{0,8})\$[\w./$=]{12,}`,
    String.raw`\$argon2\w{1,2}\$[\w./$=,+]{12,}|\{S?(?:SHA\d{0,3}|MD5)\}[\w+/=]{12,}|\bgrub\.pbkdf2\.[\w.]+`,
    // Tokens that announce their issuer.
    String.raw`(?<![\w+/-])(?:gh[pousr]_|github_pat_|gl(?:pat|rt|dt|sa)[-_]|xox[abeprs]-|[sr]k_(?:live|test)_|sk-|npm_|pypi-|hf_|dckr_pat_|tskey-|AIza|ya29\.|hv[sbr]\.|sha256~|AGE-SECRET-KEY-)[\w-]{20,}`,
    String.raw`(?<![\w+/-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|\bDHHC-1:\d\d:[\w+/=]+:|\bNVMeTLSkey-1:\d\d:[\w+/=]+:`,
    String.raw`(?<=hooks\.slack\.com\/services\/)[\w/]+|(?<=discord\.com\/api\/webhooks\/)[\w/-]+`,
  ].join("|"),
  "g",
);

const KEY_HEADER = /-{4,5} ?BEGIN (?:[A-Z\d ]{0,30}PRIVATE KEY[A-Z ]{0,10}|OpenVPN [\w -]{1,30}key(?: V\d)?) ?-{4,5}/g;
const KEY_FOOTER = /-{4,5} ?END [\w -]{1,50}?-{4,5}/y;
const KEY_LINES = /(?:(?:\s|\\n){1,200}(?:[A-Za-z\d+/=]{16,}|[A-Za-z\d+/=]+$)){1,9999}/my;
const PUTTY_KEY = /(^Private-Lines: \d+\r?\n)((?:[A-Za-z\d+/=]+\r?\n){0,999}[A-Za-z\d+/=]+$)/gm;

/** A key ends at its footer or, cut short, with its last line of base64. A header alone, as in a grep, is no key. */
function hideKeys(text: string, hide: Hide): string {
  let [shown, done] = ["", 0];
  for (const { 0: header, index: start } of text.matchAll(KEY_HEADER)) {
    if (start < done) continue;
    const body = start + header.length;
    KEY_FOOTER.lastIndex = Math.max(text.indexOf("----", body), body);
    KEY_LINES.lastIndex = body;
    const ending = [KEY_FOOTER, KEY_LINES].find((pattern) => pattern.test(text));
    if (!ending) continue;
    shown += text.slice(done, start) + hide(text.slice(start, ending.lastIndex));
    done = ending.lastIndex;
  }
  return (shown + text.slice(done)).replace(PUTTY_KEY, (_, lead: string, lines: string) => lead + hide(lines));
}

/** A name and a value that are two members, as in a container's `env` and in XML. */
const MEMBER = (key: string): string => String.raw`\b${key}["']?[ \t]*[:=][ \t]*`;
const PAIR_VALUE = String.raw`${QUOTED}|[|>][-+]?(?:\r?\n[ \t]+(?![\w"'-]+:\s|- )\S.*){1,999}|[^\s"'](?:[^\r\n}]{0,999}[^\s,}])?`;
const NAME_THEN_VALUE = new RegExp(
  String.raw`(${MEMBER("(?:name|key)")}["']?([\w.-]{1,100})["']?,?\s{0,200}["']?${MEMBER("value")})(${PAIR_VALUE})`,
  "gi",
);
const VALUE_THEN_NAME = new RegExp(
  String.raw`((?:- |\{\s{0,200}"?)${MEMBER("value")})(${QUOTED}|[^\s"',][^\r\n,]{0,999})(?=,?\s{1,200}"?${MEMBER("name")}["']?([\w.-]{1,100}))`,
  "g",
);
const OVER_MAPPING = String.raw`(?<![\w.-])([\w.-]{0,60}(?:password|secret|token|key))["']?:[ \t]*`;
/** A `value` among a mapping's first members, in braces or below. The groups: the lead, the name, an indent, the value. */
const NAME_OVER_VALUE = [
  String.raw`(${OVER_MAPPING}\{()[^{}]{0,200}?${MEMBER("value")})(${QUOTED}|[^\s"',}][^\r\n,}]{0,999})`,
  String.raw`(${OVER_MAPPING}\r?\n( +)(?:\S.{0,200}\r?\n\3){0,5}?["']?${MEMBER("value")})(${PAIR_VALUE})`,
].map((pattern) => new RegExp(pattern, "gi"));
/** What a Secret holds, in a manifest that is part of some other text. */
const SECRET_DATA = /^( *)((?:data|stringData):\r?\n\1 +)(\S.*(?:\r?\n\1 +\S.*){0,9999})/gm;
export const SECRET_KIND = /^[ \t]*"?kind"?: *"?Secret"?,?\r?$/m;

function hidePairs(text: string, context: Context): string {
  const shown = (lead: string, name: string, value: string): string =>
    lead + (isSecretName(name) ? hideValue(value, context) : value);
  return text
    .replace(NAME_THEN_VALUE, (_, lead: string, name: string, value: string) => shown(lead, name, value))
    .replace(VALUE_THEN_NAME, (_, lead: string, value: string, name: string) => shown(lead, name, value));
}

function hideNestedValues(text: string, context: Context): string {
  const shown = (whole: string, lead: string, name: string, _indent: string, value: string): string =>
    isSecretName(name) && !HOLDS_DIGEST.test(value) ? lead + hideValue(value, context) : whole;
  return /value/i.test(text) ? NAME_OVER_VALUE.reduce((sofar, shape) => sofar.replace(shape, shown), text) : text;
}

/** The text without the user and password of any URL, proxy or mirror. */
function hideCredentials(text: string, hide: Hide): string {
  if (!text.includes("@")) return text;
  return CREDENTIALS.reduce((sofar, shape) => sofar.replace(shape, (secret) => hide(secret)), text);
}

const IS_CODE = /^#!|^\[(?:Unit|Service)\]\r?$/m;

export function isCode(text: string, path = ""): boolean {
  return IS_CODE.test(text) || /\.(?:sh|bash)$|\/\.?(?:bashrc|bash_profile|profile)$/.test(path);
}

/** The order of the steps is part of each digest, where one secret lies inside another. */
export function hideShapes(text: string, hide: Hide, path = ""): string {
  const isKeyring = /keyring$/.test(path) || /^\[(?:client|mon|osd|mgr|mds)\./m.test(text);
  const context = { hide, isCode: isCode(text, path), isKeyring };
  let shown = hideNamedValues(hideKeys(text, hide), context);
  if (/value/i.test(shown)) shown = hidePairs(shown, context);
  if (SECRET_KIND.test(shown)) {
    shown = shown.replace(SECRET_DATA, (_, indent: string, lead: string, data: string) => indent + lead + hide(data));
  }
  for (const [hint, ...shapes] of ledSecrets()) {
    for (const shape of hint.test(shown) ? shapes : []) {
      shown = shown.replace(shape, (_, lead: string, value: string) => lead + hideValue(value, context));
    }
  }
  shown = hideCredentials(shown, hide).replace(TOKENS, (token) => hide(token));
  return hideNestedValues(hideSections(hideListItems(shown, context), context), context);
}

export const MASK = "***";

/** For a message, which may quote an address or an argument. Its prose is left alone. */
export function maskQuoted(message: string): string {
  const hide: Hide = () => MASK;
  // Each word is read as a part of a line, where the prose's KEY=VALUE is no setting.
  const mask = (word: string): string => (/[=@]/.test(word) ? hideShapes(`a ${word}`, hide).slice(2) : word);
  return /[=@]/.test(message) ? message.replace(/\S+/g, mask) : message;
}
