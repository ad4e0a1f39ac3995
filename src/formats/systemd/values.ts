// Whether systemd can read a setting's value: each kind stands for a config_parse_ function of its load-fragment.c.
// Where that parser is intricate, these take more than it does, never less.
import { commandsOf, isUnitName, type SystemdVersion, wordsOf } from "./unit-file";

export interface ValueProblem {
  /** Goes on from the key: "Restart= must be one of …". It never quotes the value, which may be secret. */
  readonly cause: string;
  readonly fix?: string;
  /** systemd gives up on the file. Otherwise it passes over the line, or the word. */
  readonly isFatal?: boolean;
}

type Check = (value: string, version: SystemdVersion) => ValueProblem | undefined;

const BOOLEAN = /^(?:[01ytnf]|yes|no|true|false|on|off)$/i;
const TIME_UNIT = String.raw`(?:seconds?|sec|s|minutes?|min|months?|M|msec|ms|m|hours?|hr|h|days?|d|weeks?|w|years?|y|usec|us|\u00b5s|\u03bcs)`;
const TIME = new RegExp(String.raw`^(?:infinity|(?:\+?(?:\d+(?:\.\d+)?|\.\d+)(?!\d)(?:\s*${TIME_UNIT})?\s*)+)$`);
const SIZE = /^(?:infinity|[\d.]+[%\u2030\u2031]|(?:\+?\d+(?:\.\d*)?(?!\d)(?:\s*[BKMGTPE])?\s*)+)$/;
const COUNT = /^\+?(?:\d+|0[xob][\da-f]+)$/i;
const SIGNAL =
  /^(?:SIG)?(?:HUP|INT|QUIT|ILL|TRAP|ABRT|BUS|FPE|KILL|USR[12]|SEGV|PIPE|ALRM|TERM|STKFLT|CHLD|CONT|STOP|TSTP|TTIN|TTOU|URG|XCPU|XFSZ|VTALRM|PROF|WINCH|IO|PWR|SYS|RTM(?:IN|AX)(?:[-+]\d+)?)$/;

// Specifiers, from unit_name_printf and unit_full_printf.
const IN_NAMES = "aAbBgGHijlmMnNopquUvwW";
const IN_TEXT = `${IN_NAMES}cCdEfhIJLPrRsStTVyY`;
/** A specifier may stand for a whole path, so a value that starts with one counts as absolute. */
const ABSOLUTE = /^(?:\/|%[A-Za-z])/;

function specifiers(value: string, known: string): ValueProblem | undefined {
  if (!value.includes("%")) return undefined;
  const unknown = [...value.matchAll(/%(.)/g)].find(
    ([, letter = ""]) => /[^\W_]/.test(letter) && !known.includes(letter),
  );
  return (
    unknown && { cause: "has a % before a letter or digit that is no specifier", fix: "Write %% for a percent sign." }
  );
}

const text: Check = (value, version) => specifiers(value, version === 257 ? `${IN_TEXT}D` : IN_TEXT);

function needs(expected: string, isValid: (value: string, version: SystemdVersion) => boolean): Check {
  return (value, version) => (isValid(value, version) ? undefined : { cause: `must be ${expected}` });
}

function matching(expected: string, pattern: RegExp): Check {
  return needs(expected, (value) => pattern.test(value));
}

/** A word that ends in "+" is 257's alone, and "yes" stands for any boolean. */
function oneOf(list: string): Check {
  return (value, version) => {
    const words = list
      .split(" ")
      .flatMap((word) => (!word.endsWith("+") ? word : version === 257 ? word.slice(0, -1) : []));
    const isValid = words.includes(value) || (words.includes("yes") && BOOLEAN.test(value));
    return isValid ? undefined : { cause: `must be one of ${words.join(", ")}` };
  };
}

function between(least: number, most: number): Check {
  return needs(`a whole number from ${least} to ${most}`, (value) =>
    /^[-+]?0./.test(value) ? true : /^[-+]?\d+$/.test(value) && Number(value) >= least && Number(value) <= most,
  );
}

function all(...checks: Check[]): Check {
  return (value, version) =>
    checks.reduce<ValueProblem | undefined>((found, check) => found ?? check(value, version), undefined);
}

const OPEN_QUOTE: ValueProblem = {
  cause: "has a quote that is never closed",
  fix: "Close it, or put a backslash before it.",
};

function eachWord(check: Check): Check {
  return (value, version) => {
    const words = wordsOf(value);
    return words ? words.map((word) => check(word.text, version)).find(Boolean) : OPEN_QUOTE;
  };
}

function after(prefix: RegExp, check: Check): Check {
  return (value, version) => check(value.replace(prefix, ""), version);
}

function unless(pattern: RegExp, check: Check): Check {
  return (value, version) => (pattern.test(value) ? undefined : check(value, version));
}

/** Where a setting may have one, a leading "-" lets systemd pass over what would stop it. */
function fatal(check: Check, { takesDash = true } = {}): Check {
  return (value, version) => {
    const problem = check(value, version);
    return problem && { ...problem, isFatal: !(takesDash && /^["']?[@:+!]*-/.test(value)) };
  };
}

const boolean = matching("yes or no", BOOLEAN);

const path = all(
  text,
  needs("an absolute path, without quotes or '..'", (value) => ABSOLUTE.test(value) && !/\/\.\.(?:\/|$)/.test(value)),
);

const unit = all(
  (value) => specifiers(value, IN_NAMES),
  needs("a unit's whole name, such as crio.service, with only spaces between names", (value) =>
    isUnitName(value.replace(/%[nN]$/, "a.service").replace(/%[A-Za-z]/g, "a")),
  ),
);

const command: Check = (value, version) => {
  const commands = commandsOf(value);
  if (!commands) return OPEN_QUOTE;
  const isProgram = (name: string): boolean =>
    !/["']|\/$|^\.{0,2}$/.test(name) && (ABSOLUTE.test(name) || !name.includes("/"));
  if (commands.every(({ program }) => isProgram(program))) return text(value, version);
  const fix = "Give the program's absolute path. Variables are expanded only in its arguments.";
  return { cause: "must start with a program's name or absolute path", fix };
};

const assignment: Check = (value) =>
  /^(?:[A-Za-z_]|%\w|\\)[\w%\\]*=|^%\w/.test(value)
    ? undefined
    : { cause: "has a word that is not NAME=VALUE", fix: 'Quote an assignment that has spaces: "NAME=two words".' };

const DAY = "(?:mon|tue|wed|thu|fri|sat|sun|monday|tuesday|wednesday|thursday|friday|saturday|sunday)";
const WEEKDAYS = new RegExp(String.raw`^${DAY}(?:(?:,|\.\.|-)${DAY})*,?(?: +|$)`, "i");
const CALENDAR_WORD = /^(?:(?:minute|hour|dai|month|week|year|quarter)ly|(?:(?:bi|semi)-?)?ann?ually|@\d+)$/i;
const CALENDAR_ITEM = /^(\d+(?:\.\d+)?)(?:\.\.(\d+(?:\.\d+)?))?(?:\/\d+(?:\.\d+)?)?$/;

function fitsFields(fields: readonly string[], limits: readonly (readonly [number, number])[]): boolean {
  return fields.every((field, index) => {
    const [least = 1, beyond = 0] = limits[index] ?? [];
    const fits = (item: string): boolean => {
      const [, from, to = from] = CALENDAR_ITEM.exec(item) ?? [];
      // Of a range with a step, systemd judges only the last value that it reaches.
      return Number(from) >= least && Number(item.includes("/") ? from : to) < beyond;
    };
    return field === "*" || field.split(",").every(fits);
  });
}

function isCalendar(whole: string): boolean {
  const value = whole.replace(/ (?:utc|[A-Z][\w+-]*(?:\/[\w+-]+)*)$/, "");
  if (CALENDAR_WORD.test(value)) return true;
  const parts = value.replace(WEEKDAYS, "").split(" ").filter(Boolean);
  const time = parts.at(-1)?.includes(":") ? parts.pop()?.split(":") : [];
  const date = parts.pop()?.split(/[-~]/) ?? [];
  const dateLimits = [
    [0, 2200],
    [1, 13],
    [1, 32],
  ] as const;
  const timeLimits = [
    [0, 24],
    [0, 60],
    [0, 60],
  ] as const;
  return (
    parts.length === 0 &&
    date.length !== 1 &&
    fitsFields(date, dateLimits.slice(-date.length)) &&
    fitsFields(time ?? [], timeLimits)
  );
}

const output: Check = (value, version) =>
  /^(?:file|append|truncate):/.test(value)
    ? path(value.slice(value.indexOf(":") + 1), version)
    : matching(
        "journal, journal+console, kmsg, null, inherit, tty, socket, or file:, append: or truncate: and a path",
        /^(?:inherit|null|tty|socket|fd(?::.*)?|(?:journal|kmsg|syslog)(?:\+console)?)$/,
      )(value, version);

const isPort = (digits: string): boolean => Number(digits) >= 1 && Number(digits) <= 65535;

function isAddress(value: string): boolean {
  const port = /^(?:(?:\d+(?:\.\d+){3}|\[[\da-f:.]+\]):)?(\d+)$/i.exec(value)?.[1];
  return port === undefined ? /^[/@]|^vsock|%/.test(value) : isPort(port);
}

const CHECKS = {
  any: () => undefined,
  text,
  path,
  unit,
  action: oneOf(
    "none reboot reboot-force reboot-immediate poweroff poweroff-force poweroff-immediate exit exit-force " +
      "soft-reboot+ soft-reboot-force+ kexec+ kexec-force+ halt+ halt-force+ halt-immediate+",
  ),
  address: needs("a port, an IP address and a port, or an absolute path", isAddress),
  boolean,
  calendar: unless(/%/, needs("a calendar time, such as daily, 'Mon *-*-* 03:00' or '*:0/15'", isCalendar)),
  collectMode: oneOf("inactive inactive-or-failed"),
  command: fatal(command),
  condition: after(/^\|?!?/, path),
  count: matching("a whole number", COUNT),
  cpuPolicy: unless(COUNT, oneOf("other batch idle fifo rr")),
  cpus: matching("a list of CPUs, such as 0-3,8", /^(?:numa|[\d\s,"'+-]+|.*(?:%|0x).*)$/),
  directories: eachWord(all(text, matching("a relative path", /^[^/]/))),
  environment: eachWord(all(text, assignment)),
  exitType: oneOf("main cgroup"),
  fatalBoolean: fatal(boolean, { takesDash: false }),
  fatalPath: fatal(path, { takesDash: false }),
  input: matching(
    "null, tty, socket, data, or file: and a path",
    /^(?:null|tty(?:-force|-fail)?|socket|data|fd(?::.*)?|file(?::.+)?)$/,
  ),
  ioClass: unless(COUNT, oneOf("none realtime best-effort idle")),
  jobMode: oneOf(
    "fail replace replace-irreversibly isolate flush ignore-dependencies ignore-requirements triggering restart-dependencies+",
  ),
  killMode: oneOf("control-group mixed process none"),
  limit: needs("a number or infinity, or two of them as SOFT:HARD", (value) =>
    value.split(":").every((part) => SIZE.test(part) || TIME.test(part) || COUNT.test(part) || /^-\d+$/.test(part)),
  ),
  logLevel: unless(/^\+?0*[0-7]$/, oneOf("emerg alert crit err warning notice info debug")),
  mode: matching("an octal mode, such as 0755", /^0*[0-7]{1,4}$/),
  nice: between(-20, 19),
  notifyAccess: oneOf("none main exec all"),
  oomPolicy: oneOf("continue stop kill"),
  oomScore: between(-1000, 1000),
  optionalPath: after(/^-/, path),
  output,
  paths: eachWord(after(/^-?\+?/, path)),
  percentage: matching("a percentage, such as 50%", /^[\d.]+[%\u2030\u2031]$/),
  privateTmp: oneOf("yes no connected+ disconnected+"),
  privateUsers: oneOf("yes no self+ identity+"),
  propagation: oneOf("shared slave private"),
  protectCgroups: oneOf("yes no private+ strict+"),
  protectHome: oneOf("yes no read-only tmpfs"),
  protectSystem: oneOf("yes no full strict"),
  restart: oneOf("no always on-success on-failure on-abnormal on-abort on-watchdog"),
  serviceType: oneOf("simple exec forking oneshot dbus notify notify-reload idle"),
  signal: unless(COUNT, matching("a signal, such as SIGTERM", SIGNAL)),
  size: matching("a size with K, M, G or T, such as 512M, a percentage or infinity", SIZE),
  slice: all(unit, matching("a slice, such as system.slice", /\.slice$|%/)),
  statuses: eachWord(
    needs("exit statuses or signals, with spaces between", (word) =>
      /^\+?\d+$/.test(word) ? Number(word) < 256 : /^[A-Z][A-Z\d_+-]*$|^0x/.test(word),
    ),
  ),
  // 257's config_parse_mount_node takes a tag too.
  swapDevice: (value, version) =>
    (version === 257 && /^(?:PART)?(?:LABEL|UUID)=/.test(value) ? text : path)(value, version),
  tasks: unless(COUNT, matching("a number, a percentage or infinity", /^(?:infinity|[\d.]+[%\u2030\u2031])$/)),
  time: matching("a time span, such as 30, 90s, 5min or infinity", TIME),
  units: (value, version) =>
    value
      .split(/[ \t]+/)
      .map((name) => unit(name, version))
      .find(Boolean),
  urls: eachWord(
    matching("URLs that start with https:, http:, file:, man: or info:", /^(?:https?:\/\/|file:\/|info:|man:).|%/),
  ),
  user: all(fatal(text), (value) =>
    /[:/]/.test(value) ? { cause: "must be one name or number", isFatal: true } : undefined,
  ),
  weight: unless(/^idle$/, between(1, 10_000)),
  workingDirectory: fatal(after(/^-/, unless(/^~$/, path))),
} satisfies Record<string, Check>;

export type ValueKind = keyof typeof CHECKS;

/** An empty value resets a setting. */
export function valueProblem(kind: ValueKind, value: string, version: SystemdVersion): ValueProblem | undefined {
  return value === "" ? undefined : CHECKS[kind](value, version);
}
