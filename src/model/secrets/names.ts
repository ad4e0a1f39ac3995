// Values that their name gives away: `password = …`, `"token": "…"`, `--api-key …`.
import { closingQuote } from "../../formats/go/strings";
import { backslashedLines, indentedLines, indentedWords, type Span } from "./continued";

/** Gives what is to stand in a secret's place. */
export type Hide = (secret: string) => string;

/** What is known of the text around a value. */
export interface Context {
  readonly hide: Hide;
  /** In a script or a unit, `$NAME` is a variable, and a space ends a value. */
  readonly isCode: boolean;
  /** In a keyring, `key` alone names a secret. */
  readonly isKeyring?: boolean;
}

export const HOLDS_DIGEST = /redacted-[0-9a-f]{32}/;

export const QUOTED = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*){0,999}"|'[^'\n]*'`;

const HINT = /pass|secret|token|key|auth|psk|pw|cred|cak|community|pin|signature|bearer/i;
/** What may follow the telling word, as in `password_hash` or `TOKEN_2`. */
const QUALIFIERS =
  /(?: (?:\d+|hash|hashed|crypt|in|out|value|base|b|hex|raw|plain|plaintext|string|enc|encoded|encrypted|old|new|prod|dev|test)){1,4}$/;
/** These three are matched against a name's words, in lower case with spaces between. */
const ALWAYS_SECRET =
  /(?:pass ?(?:word|wd|phrase|code)(?:hash)?|(?:pg|db|ssh|root|admin|user|bind|store|key|auth|priv|proxy|require|\w )pass|(?:root|bind|admin|db|\w )pwd?|secret|secret id|token|authtok|\bpsk|preshared|\bcak|masterauth|(?:ro|rw|snmp|trap) ?community(?: string)?|\bkey data|\bsim pin|(?:api|access|account|activation|admin|app|auth|client|crypt|encryption|hmac|licen[cs]e|luks|master|priv|private|secret|session|shared|signing|wep) ?key)$/;
const OFTEN_SECRET = /\b(?:pass|pwd?|auth|creds|credentials?|community|pin|bearer|key)$|^(?:passwords|secrets|tokens)$/;
/** Other plurals, such as `max_tokens` and `imagePullSecrets`, count or name things. */
const SEVERAL_SECRETS =
  /(?:pass ?(?:words|phrases)|(?:api|access|encryption|licen[cs]e|private|secret|shared|signing) ?keys|(?:api|access|auth|bearer|refresh) ?tokens|(?:app|client|shared) ?secrets)$/;
/** A variable such as PASSWORD_DB, unless its ending says that it is about a secret, as PASSWORD_FILE is. */
const STARTS_SECRET =
  /^(?:PASSWORD|SECRET|TOKEN)_(?!\w*(?:FILE|PATH|DIR|URL|URI|ENDPOINT|NAME|NAMESPACE|TYPE|LEN|LENGTH|TTL|TIMEOUT|DAYS|AGE|POLICY|ID)$)[A-Z\d_]{1,64}$/;
const NEVER_SECRET =
  /^(?:no ?passwd|oldpwd|(?:.* )?(?:no|ask|use|has|first|second|without) pass(?:word)?|rd luks key|(?:load|import|set|condition|assert) credential)$|\b(?:public|pub|gpg|pgp|ssh|host|authorized|trusted|rekor|topology|label|annotation|taint|map|config|sort|cache|primary|foreign|partition|object|power|suspend|hibernate|reboot|hot|port|lacp) key(?: data)?$/;

/**
 * `always`: any value is secret. `often`: the name has other uses, so the form of the line decides.
 * `several`: a plural, which may name a list. `key`: as often a key of a map as of a lock, so the value decides.
 */
function strengthOf(name: string): "always" | "often" | "several" | "key" | undefined {
  if (!HINT.test(name)) return undefined;
  const words = (name.slice(-100).match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? []).join(" ").toLowerCase();
  const telling = words.replace(QUALIFIERS, "");
  // In a signature policy, keyData is a public key.
  if (NEVER_SECRET.test(telling) || name === "keyData") return undefined;
  if (ALWAYS_SECRET.test(telling)) return "always";
  if (telling === "key") return "key";
  if (OFTEN_SECRET.test(telling) || STARTS_SECRET.test(name)) return "often";
  return SEVERAL_SECRETS.test(telling) ? "several" : undefined;
}

/** A label or annotation such as `example.com/push-secret` only names a Secret. */
export function isSecretName(name: string): boolean {
  const strength = name.includes("/") ? undefined : strengthOf(name);
  return strength === "always" || ((strength === "often" || strength === "several") && /^auth$|^[A-Z\d_]+$/.test(name));
}

/** Where a secret is kept is no secret: `--pull-secret=/etc/pull-secret`. */
const PATH =
  /^(?:file:\/*)?\/(?:etc|run|var|tmp|usr|opt|home|root|dev|sys|proc|boot|srv|mnt|secrets?)\/|^(?:~|\.\.?)\/\w/;
const FILE_NAME = /^[\w$./-]+\.(?:pem|key|crt|p12|keytab)(?![^\s"'/,;])/;
const CALL = /^[\w.]+(?:\(.*\)|\[.*\])[;,]?\r?(?:\n|$)/;
const PLACEHOLDER = /^(?:\{\{|\$\{\w+\}|\$\([\w-]+[ )])/;
const COMPUTED = /^(?:\$[({]|\$(?:\w+|[@*])(?![^\s"'\\;&|)/$:,@])|`|%[a-zA-Z]\/|%s\b)/;
const SWITCH = /^(?:|true|false|null|none|yes|no|on|off|enabled?|disabled?|required|optional|[|>][-+]?|\*+|~),?$/i;
/** What the names with other uses are set to there. */
const CHOICE = /^(?:\d{1,3}|\d+:\d+|basic|chap|digest|gssapi|krb5|ldap|ntlm|pam|password|sasl|simple|tls|token|x509)$/i;
const RANDOM = /^(?=[\w+/-]{0,99}\d)(?=[\w+/-]{0,99}[A-Z]|[\da-f]{24})(?:[A-Za-z\d+/]{16}|[\w-]{32})/;
/** A line of nsswitch.conf, and corosync's timeout. */
const LOOK_ALIKE = /^passwd: *(?:files|sss|compat|ldap|nis|systemd|winbind|altfiles|db|usrfiles)\b|^token: *\d{1,6}\s/;
/** How much of a value, or of its line, a decision may look at. It keeps a long line linear. */
const GLANCE = 200;

/** Whether a value only says where a secret comes from. Single quotes switch variables off. */
function isReference(head: string, quote: string, { isCode }: Context): boolean {
  if (PATH.test(head) || FILE_NAME.test(head)) return true;
  if (!isCode) return PLACEHOLDER.test(head);
  return quote === "'"
    ? head.startsWith("{{")
    : PLACEHOLDER.test(head) || COMPUTED.test(head) || (!quote && CALL.test(head));
}

/** A value with its quotes, if any, as it is to be shown. */
export function hideValue(written: string, context: Context): string {
  const quote = /^(["']).*\1$/.exec(written)?.[1] ?? "";
  const value = written.slice(quote.length, written.length - quote.length);
  const isPlain = SWITCH.test(value) || isReference(value.slice(0, GLANCE), quote, context);
  return isPlain ? written : quote + context.hide(value) + quote;
}

/** A name, then a sign or blanks. The groups: the name, and the sign. */
const NAME = /(?<![\w.-])([\w.-]+)(?:(?:\\?["'])?\]?[ \t]*(=>|:=|:(?!:)|=(?![=~][\s"'$=]))[ \t]*|[ \t]+)/g;
const LEADS_A_LINE = /^[ \t]*(?:[-#;] *|(?:export|ENV|ARG|set|option) +)?["']?$/;
/** An anchor, a tag or a comment, when a list starts below it. */
const LEADS_LIST = /(?:&|!!|# ).{0,200}(?=\r?\n(?:[ \t]*(?:#.*)?\r?\n){0,20} *-\s)/y;

// Each finds where a value without quotes ends.
const END_OF_LINE = /[\r\n]|(?<![ \t])[ \t]+(?:$|#\s|--?[a-z]|[\w.-]{1,64}=|\\$)|$/gm;
const END_OF_WORD = /\s|\\n|\\?["'](?![^\s,;)}\]>])|[,;&](?![^\s"'])|[,;&][\w.-]{1,64}(?: \w{1,16})?=|[}\]]+(?!\S)|$/g;
const END_OF_PARAMETER = /[\s&"'<>#\\]|$/g;

/** A name that may be a secret's, in its line. */
interface Found {
  readonly name: string;
  /** Undefined where only blanks follow the name. */
  readonly sign: string | undefined;
  readonly strength: NonNullable<ReturnType<typeof strengthOf>>;
  /** The line up to the name, or its last part. */
  readonly before: string;
  readonly isQuoted: boolean;
  readonly nameStart: number;
  readonly valueStart: number;
}

function find(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

function quoteAt(text: string, start: number): string {
  return /^(?:"""|'''|\\"|["'])/.exec(text.slice(start, start + 3))?.[0] ?? "";
}

/** What stands between the quote at `start` and its partner or, without one nearby, the end of the line. */
function quoted(text: string, start: number, quote: string): Span {
  const from = start + quote.length;
  let end = quote === '"' ? closingQuote(text, from) : text.indexOf(quote, from);
  // YAML doubles a single quote.
  while (quote === "'" && end > from && text[end + 1] === "'") end = text.indexOf("'", end + 2);
  const runsOn = end < 0 || (quote.length < 3 && /\n\S/.test(text.slice(from, end)));
  return { start: from, end: runsOn ? (find(/[\r\n]|$/g, text, from)?.index ?? from) : end };
}

/** Whether what stands around the name lets it be a secret's. */
function isPlausible({ name, sign, strength, before, isQuoted }: Found, head: string, context: Context): boolean {
  const leadsLine = LEADS_A_LINE.test(before);
  if (sign === undefined) {
    if (name.startsWith("--")) return !head.startsWith("-") && (strength === "always" || /creds$|pass$/.test(name));
    // A directive with one value, or a property on the command line of nmcli or iscsiadm.
    const isDirective = leadsLine && !/[#;-]/.test(before) && /^(?:\S+|"[^"\n]*";?)[ \t]*(?:[\r\n]|$)/.test(head);
    const isProperty = /^(?:wifi-sec|802-|macsec|wireguard|pppoe|gsm|node\.|discovery\.|aws_)/.test(name);
    return strength === "always" && (isProperty || isDirective);
  }
  // A tag of sudoers, the end of a path or of an image's name, and the shell's ${NAME:?message}.
  if (sign === ":" && (name === "PASSWD" || /\/etc\/$/.test(before))) return false;
  if (before.endsWith("${")) return strength === "always" && (sign !== ":" || head.startsWith("-"));
  if (strength === "always") return true;
  const value = head.replace(/^\\?["']/, "");
  if (strength === "key") {
    const isSetting = sign === "=" && (/[?&]$/.test(before) || (leadsLine && (name === "KEY" || !context.isCode)));
    return RANDOM.test(value) || context.isKeyring === true || isSetting;
  }
  return sign !== ":" || leadsLine || isQuoted;
}

/** Whether it is a setting of an INI or properties file. A digest stands for a whole value, so it never goes on. */
function mayWrap({ sign, before }: Found, value: string, { isCode }: Context): boolean {
  return sign === "=" && !isCode && before.trim() === "" && value.search(HOLDS_DIGEST) !== 0;
}

/** Whether the value follows the sign, and the sign the name, with nothing between. */
function isTight(text: string, { name, sign, nameStart, valueStart }: Found): boolean {
  return text[valueStart - 1] === sign && nameStart + name.length + 1 === valueStart;
}

/** The rest of a value without quotes whose first line ends at `end`. */
function furtherLines(text: string, end: number, found: Found, context: Context): Span | undefined {
  const { sign, strength, before, valueStart } = found;
  if (mayWrap(found, text.slice(valueStart, end), context)) {
    // In `TOKEN=x \` the blank ends a shell's word, and an indented name is most often in a command.
    const mayGoOn = before === "" && (!isTight(text, found) || text[end - 1] === "\\");
    const rest = mayGoOn ? backslashedLines(text, end) : undefined;
    return rest ?? (isPlural(found) ? indentedWords(text, end, before.length) : undefined);
  }
  const isYaml = sign === ":" && /^[ -]*$/.test(before);
  if (!isYaml) return undefined;
  // What looks like an anchor or a comment may be the password, so it goes together with the list that follows.
  const lead = strength === "always" ? find(LEADS_LIST, text, valueStart) : null;
  return indentedLines(text, lead ? valueStart + lead[0].length : end, before.length, lead !== null);
}

/** Where a value without quotes ends, which depends on the kind of text that its name stands in. */
function bareEnd(text: string, found: Found, context: Context): number {
  const { name, sign, before, nameStart, valueStart } = found;
  const endAt = (pattern: RegExp): number => find(pattern, text, valueStart)?.index ?? valueStart;
  if (/[?&]$/.test(before)) return endAt(END_OF_PARAMETER);
  if (before.endsWith("${")) return endAt(/[}\n]|$/g);
  const tight = isTight(text, found);
  // As in Environment="PASSWORD=two words".
  if (tight && /["']$/.test(before)) return quoted(text, nameStart - 1, before.slice(-1)).end;
  const isWord = sign === undefined || /^(?:--|rd\.)/.test(name) || (tight && context.isCode);
  const hasLineToItself = LEADS_A_LINE.test(before) || (sign === "=" && !tight && /^[\w \t]*$/.test(before));
  if (isWord || !hasLineToItself) return endAt(END_OF_WORD);
  const end = endAt(END_OF_LINE);
  return furtherLines(text, end, found, context)?.end ?? end;
}

/** A value that starts on a later line than its name: a YAML block, an INI file's lines, or a scalar that was wrapped. */
function valueBelow(text: string, found: Found, context: Context): Span | undefined {
  const { sign, before, valueStart } = found;
  const header = sign === ":" ? find(/[|>][-+\d]{0,2}[ \t]*(?:#.*)?(?=\r?\n)/y, text, valueStart) : null;
  if (header) return indentedLines(text, valueStart + header[0].length, before.replace(/["']$/, "").length);
  if (sign === "=" && text[valueStart] !== "\\") {
    const head = text.slice(valueStart, valueStart + GLANCE).trimStart();
    const isValue = mayWrap(found, head, context) && !isReference(head, "", context);
    return isValue ? indentedWords(text, valueStart, before.length) : undefined;
  }
  const gap = find(sign === ":" ? /\s{1,200}/y : /\\\r?\n[ \t]*/y, text, valueStart)?.[0];
  if (gap === undefined) return undefined;
  const start = valueStart + gap.length;
  const line = /^.*/.exec(text.slice(start, start + GLANCE))?.[0] ?? "";
  if (sign === ":") {
    const isNested = /^(?:[-#{[]|"[^"]*"\s*:|[^"']\S*(?: \S+)*:(?:\s|$))/.test(line);
    const isIndented = gap.length - gap.lastIndexOf("\n") - 1 > before.length;
    if (isNested || !(isIndented || (before.endsWith('"') && line.startsWith('"')))) return undefined;
  }
  return valueOnLine(text, { ...found, valueStart: start }, context);
}

function valueOnLine(text: string, found: Found, context: Context): Span | undefined {
  const { name, sign, before, valueStart } = found;
  const head = text.slice(valueStart, valueStart + GLANCE);
  if (!isPlausible(found, head, context) || LOOK_ALIKE.test(`${name}${sign ?? ""} ${head}\n`)) return undefined;
  if (before.endsWith("/") && text[valueStart - 1] === ":") return undefined;
  const lead = /^(?:-v|--value)[ =]/.exec(sign === undefined ? head : "")?.[0] ?? "";
  const start = valueStart + lead.length + Number(before.endsWith("${") && sign === ":");
  const quote = quoteAt(text, start);
  // The quote closes a prompt, as in read -p "Password: ".
  if (quote.length === 1 && before.split(quote).length % 2 === 0 && /^.(?:[\s;)]|$)/.test(head)) {
    if (!found.isQuoted) return undefined;
  }
  const inside = head.slice(start - valueStart + quote.length);
  const opensStructure = !quote && (sign === ":" ? /^[{[]/ : /^[{[(](?:[\s"'{}\])]|$)/).test(inside);
  if (opensStructure || isReference(inside, quote, context)) return undefined;
  const span = quote ? quoted(text, start, quote) : undefined;
  // In a shell, text straight after the closing quote is a part of the value.
  return span && !/\w/.test(text[span.end + quote.length] ?? "")
    ? span
    : { start, end: bareEnd(text, { ...found, valueStart: start }, context) };
}

/** YAML's anchor, tag and comment, which may stand between a key and its list. */
export const BEFORE_ITEMS = String.raw`(?:[&!]\S{1,100}[ \t]*){0,2}(?:#.*)?`;
/** The groups: the indent of the next line that counts, and its dash. */
const BEFORE_NEXT_LINE = new RegExp(String.raw`^(?!#\S)${BEFORE_ITEMS}\r?\n(?:[ \t]*(?:#.*)?\r?\n){0,20}( *)(-\s)?`);
const BLOCK_HEADER = /^[|>][-+\d]{0,2}[ \t]*(?:#.*)?\r?\n/;

function isPlural({ name, strength }: Found): boolean {
  return strength === "several" || /^(?:passwords|secrets|tokens)$/i.test(name);
}

/** Whether a plural's items follow, which `hideListItems` sees to. After another name, `!x` may be the password. */
function opensItems(found: Found, head: string): boolean {
  const { sign, before } = found;
  if (sign !== ":" || !isPlural(found) || !/^[ -]*["']?$/.test(before) || !/^[#&!]/.test(head)) return false;
  const [, indent, dash] = BEFORE_NEXT_LINE.exec(head) ?? [];
  return indent !== undefined && (head.startsWith("#") || dash !== undefined || indent.length > before.length);
}

function secretAfter(text: string, found: Found, context: Context): Span | undefined {
  const { sign, strength, isQuoted, valueStart } = found;
  const head = text.slice(valueStart, valueStart + GLANCE);
  // After such a plural, a bracket opens a list and a number is a limit.
  if (opensItems(found, head) || (strength === "several" && /^(?:[{[(]|\d{1,6}(?!\S))/.test(head))) return undefined;
  const isBlock = BLOCK_HEADER.test(head);
  const isBelow = isBlock || /^\\?\r?\n/.test(head);
  const isListed = isPlural(found) && (isBlock || sign === "=");
  const mayGoOn = strength === "always" || (strength === "often" && isQuoted) || isListed;
  if (isBelow && !mayGoOn) return undefined;
  const span = isBelow ? valueBelow(text, found, context) : valueOnLine(text, found, context);
  const value = span && span.end > span.start ? text.slice(span.start, span.end) : "";
  return SWITCH.test(value) || (strength !== "always" && CHOICE.test(value)) ? undefined : span;
}

/** The text without the values of settings whose name says that they are secret. */
export function hideNamedValues(text: string, context: Context): string {
  if (!HINT.test(text)) return text;
  let [shown, done] = ["", 0];
  for (let match = find(NAME, text, 0); match; match = NAME.exec(text)) {
    const [whole, name = "", sign] = match;
    const strength = strengthOf(name);
    if (!strength) continue;
    const nameStart = match.index;
    const recent = text.slice(Math.max(nameStart - GLANCE, 0), nameStart);
    const before = recent.slice(recent.lastIndexOf("\n") + 1);
    const valueStart = nameStart + whole.length;
    const isQuoted = /^\\?["']/.test(whole.slice(name.length));
    const span = secretAfter(text, { name, sign, strength, before, isQuoted, nameStart, valueStart }, context);
    if (!span) continue;
    shown += text.slice(done, span.start) + context.hide(text.slice(span.start, span.end));
    NAME.lastIndex = done = span.end;
  }
  return shown + text.slice(done);
}
