// The text of a snapshot. Users commit it, so every later release must read each format.
//
// A heading starts in the first column, where git looks for the title of a hunk. The lines under it are indented:
//   key: value        settings, as YAML
//   -- label          starts a further text, such as a drop-in
//   | text            a line of a text; |"text" where it has to be quoted
//   \ remark          about the text
//   [pool] ...        any of these, for only some of the heading's pools
import { diffArrays } from "diff";
import { SyntaxProblem } from "../../formats/go/document";
import { jsonOrUndefined } from "../../formats/go/json";
import { isMapping, type Mapping } from "../../formats/go/value";
import { parseYaml } from "../../formats/go/yaml/read";
import { toYaml } from "../../formats/go/yaml/write";
import type { Source } from "../../load/source";
import { refuse } from "../../model/diagnostics/findings";
import { printableText } from "../../model/diagnostics/wording";
import { memory } from "../../model/secrets/contents";

const FORMAT_VERSION = 2;
/** Format 1 differs only in that it has no `manifest` but of these kinds, outside any wrapper. */
const IN_FORMAT_1 =
  /^(ControllerConfig|DNS|InternalReleaseImage|KataConfig|Module|Network|NodeNetworkConfigurationPolicy|NUMAResourcesOperator|PinnedImageSet|Proxy|PtpConfig|Sriov\w+|Tuned)(\/|$)/;
const FIRST_LINE = /^mco-render snapshot, format (\d+)$/;
/** Tells a whole file from one that was cut short. */
const LAST_LINE = "end";
const FROM_RELEASE = "from the release: ";
const NO_LINE_END = "\\ no line end";
const EMPTY = "\\ empty";
const ABSENT = "\\ no contents";

const KINDS = ["cluster", "policy", "pool", "build", "manifest", "file", "unit"] as const;
const HEADING = new RegExp(
  String.raw`^(${KINDS.join("|")})(?: ("(?:[^"\\]|\\.)*"|[^\s"(]\S*))?(?: \(([^()]+)\))?(?: (${FROM_RELEASE}\w+))?$`,
);
const OF_POOLS = /^\[([^\]]+)\](?: |$)/;
/** What an editor would trim, a checkout change, or a reviewer overlook. */
const NEEDS_QUOTES = /(?!\t)[\p{Cc}\p{Cf}\u2028\u2029]|\s$/u;
/** Past this, two versions of a file are not worth reading as one. */
const MOST_EDITS = 200;

export interface Text {
  /** Empty for a file's or a unit's own contents. */
  readonly label: string;
  /** With a digest, only the lines that the cluster's inputs filled in. */
  readonly text?: string;
  /** Stands for a text of the release. */
  readonly digest?: string;
}

export interface Body {
  readonly settings: Mapping;
  readonly texts: readonly Text[];
}

export interface Section {
  readonly kind: (typeof KINDS)[number];
  readonly name: string;
  /** The lines under the heading, without their indentation, by pool. The pool is empty if the section has none. */
  readonly bodies: ReadonlyMap<string, string>;
}

// Writing.

function quoted(text: string): string {
  const escape = (found: string): string =>
    found.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return JSON.stringify(text).replace(/[\p{Cc}\p{Cf}\u2028\u2029]/gu, escape);
}

export function word(name: string): string {
  return /^[\w@%+=:,./\\-]+$/.test(name) ? name : quoted(name);
}

function textLines({ label, text, digest }: Text): string[] {
  const lines = text ? text.replace(/\n$/, "").split("\n") : [];
  return [
    ...(label ? [`-- ${label}`] : []),
    ...(digest ? [`\\ ${FROM_RELEASE}${digest}`] : text === undefined ? [ABSENT] : []),
    ...lines.map((line) => (NEEDS_QUOTES.test(line) ? `|${quoted(line)}` : line ? `| ${line}` : "|")),
    ...(text !== undefined && !digest && !text.endsWith("\n") ? [text ? NO_LINE_END : EMPTY] : []),
  ];
}

export function writeBody({ settings, texts }: Body): string {
  const yaml = printableText(toYaml(settings)).replace(
    /^mode: (\d+)$/m,
    (_, mode: string) => `mode: 0${Number(mode).toString(8)}`,
  );
  return [...(yaml === "{}\n" ? [] : [yaml.slice(0, -1)]), ...texts.flatMap(textLines)].join("\n");
}

/** The body of a file or unit that is all the release's. */
export function releaseBody(digest: string): string {
  return FROM_RELEASE + digest;
}

export function isReleaseBody(body: string): boolean {
  return body.startsWith(FROM_RELEASE);
}

/** Pools that share a heading. */
interface Group {
  readonly pools: readonly string[];
  readonly lines: readonly { readonly text: string; readonly pools: readonly string[] }[];
}

function groupOf(body: string, pools: readonly string[]): Group {
  return { pools, lines: body === "" ? [] : body.split("\n").map((text) => ({ text, pools })) };
}

/** Both under one heading, if most of their lines are the same. A change for one pool is then as short as for all. */
function joined(one: Group, other: Group): Group | undefined {
  if ([one, other].some(({ lines }) => isReleaseBody(lines[0]?.text ?? ""))) return undefined;
  const textsOf = ({ lines }: Group): string[] => lines.map(({ text }) => text);
  const parts = diffArrays(textsOf(one), textsOf(other), { maxEditLength: MOST_EDITS });
  let next = 0;
  const lines = parts?.flatMap(({ value, added, removed }) =>
    value.map((text) => ({
      text,
      pools: [...(added ? [] : (one.lines[next++]?.pools ?? [])), ...(removed ? [] : other.pools)].sort(),
    })),
  );
  const isAlike = lines && lines.length <= 1.5 * Math.max(one.lines.length, other.lines.length);
  return isAlike ? { pools: [...one.pools, ...other.pools].sort(), lines } : undefined;
}

function groupsOf(bodies: Section["bodies"]): Group[] {
  const groups: Group[] = [];
  for (const body of new Set(bodies.values())) {
    const own = groupOf(body, [...bodies.keys()].filter((pool) => bodies.get(pool) === body).sort());
    const joins = groups.map((group) => joined(group, own));
    const index = joins.findIndex(Boolean);
    groups[index < 0 ? groups.length : index] = joins[index] ?? own;
  }
  return groups.sort((a, b) => (a.pools.join() < b.pools.join() ? -1 : 1));
}

const writtenSections = memory<string>(({ length }) => length);

function writeSection({ kind, name, bodies }: Section): string {
  const writeGroup = ({ pools, lines }: Group): string => {
    const heading = [kind, name && word(name), pools[0] && `(${pools.join(", ")})`].filter(Boolean).join(" ");
    if (lines[0] && isReleaseBody(lines[0].text)) return `${heading} ${lines[0].text}\n`;
    const indented = lines.map(({ text, pools: own }) =>
      `  ${own.length < pools.length ? `[${own.join(", ")}] ` : ""}${text}`.trimEnd(),
    );
    return `\n${[heading, ...indented].join("\n")}\n\n`;
  };
  const key = [kind, name, ...[...bodies].flat()].join("\0");
  return writtenSections(key, () => groupsOf(bodies).map(writeGroup).join(""));
}

export function writeSections(sections: readonly Section[]): string {
  const ordered = sections.toSorted(
    (a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || (a.name < b.name ? -1 : 1),
  );
  const parts = [`mco-render snapshot, format ${FORMAT_VERSION}\n`, ...ordered.map(writeSection), `\n${LAST_LINE}\n`];
  // One empty line parts two sections.
  return parts.map((part, i) => (parts[i - 1]?.endsWith("\n\n") ? part.replace(/^\n/, "") : part)).join("");
}

// Reading.

/** A checkout on Windows turns the line ends. A carriage return in a node's file is always quoted, so none is lost. */
export function plainText({ text }: Source): string {
  return text.replaceAll("\r", "");
}

export function isFormat1({ text }: Source): boolean {
  return /^mco-render snapshot, format 1\s/.test(text);
}

export function isInFormat1(manifest: string): boolean {
  return IN_FORMAT_1.test(manifest);
}

/** A new snapshot's text as it would have been in format 1, to compare with a stored one of that format. */
export function inFormat1(text: string): string {
  return text
    .replace(/format \d+/, "format 1")
    .replace(/^manifest (.+)\n(?:(?: .*)?\n)*/gm, (section, name: string) =>
      isInFormat1(fromWord(name)) ? section : "",
    );
}

export function isSnapshot({ text }: Source): boolean {
  return text.startsWith("mco-render snapshot, format ");
}

/** Refuses any other file, and a format that is too new. */
export function requireSnapshot(source: Source): void {
  const { file, name, text } = source;
  const version = Number(FIRST_LINE.exec(text.split(/[\r\n]/, 1)[0] ?? "")?.[1]);
  if (version > FORMAT_VERSION) {
    const message = `This snapshot has format ${version}; this release reads up to ${FORMAT_VERSION}.`;
    refuse("format-too-new", { file, name, line: 1 }, message, "Upgrade mco-render.");
  }
  if (version >= 1) return;
  const fix = "Name another file for the snapshot, or remove this one.";
  refuse("not-a-snapshot", { file, name, line: 1 }, "This file is not a snapshot that mco-render wrote.", fix);
}

export function refuseDamaged({ file, name }: Source, line: number | undefined, cause: string): never {
  const fix = "Restore the file, or render the snapshot again.";
  refuse("snapshot-damaged", { file, name, line }, `The snapshot cannot be read: ${cause}.`, fix);
}

function unquoted(text: string): string | undefined {
  const value = text.startsWith('"') ? jsonOrUndefined(text) : text;
  return typeof value === "string" ? value : undefined;
}

export function fromWord(text: string): string {
  return unquoted(text) ?? text;
}

export interface StoredSection extends Section {
  readonly line: number;
}

export function readSections(source: Source): StoredSection[] {
  requireSnapshot(source);
  const lines = plainText(source).trimEnd().split("\n");
  const sections: (Omit<StoredSection, "bodies"> & { readonly byPool: Map<string, string[]> })[] = [];
  for (let index = 1; index < lines.length - 1; index++) {
    const line = lines[index] ?? "";
    const byPool = sections.at(-1)?.byPool;
    if (line === "" || (byPool && line.startsWith("  "))) {
      const [lead = "", pools] = OF_POOLS.exec(line.slice(2)) ?? [];
      for (const pool of pools?.split(", ") ?? byPool?.keys() ?? [])
        byPool?.get(pool)?.push(line.slice(2 + lead.length));
      continue;
    }
    const [, kind, name = "", pools = "", ofRelease] = HEADING.exec(line) ?? [];
    if (!kind) {
      const cause = /^(<{7}|={7}|>{7})/.test(line)
        ? "is a marker of a merge conflict"
        : "was not written by mco-render";
      refuseDamaged(source, index + 1, `this line ${cause}`);
    }
    const own = new Map(pools.split(", ").map((pool) => [pool, ofRelease ? [ofRelease] : []]));
    sections.push({ kind: kind as Section["kind"], name: fromWord(name), line: index + 1, byPool: own });
  }
  if (lines.at(-1) !== LAST_LINE) refuseDamaged(source, lines.length, `its last line is not "${LAST_LINE}"`);
  return sections.map(({ byPool, ...section }) => ({
    ...section,
    bodies: new Map([...byPool].map(([pool, own]) => [pool, own.join("\n").trimEnd()])),
  }));
}

function settingsIn(yaml: string): Mapping | undefined {
  try {
    const value = parseYaml(yaml, { unlimited: true })[0]?.value ?? {};
    return isMapping(value) ? value : undefined;
  } catch (error) {
    if (error instanceof SyntaxProblem) return undefined;
    throw error;
  }
}

/** Undefined if it is damaged. */
export function readBody(body: string): Body | undefined {
  if (isReleaseBody(body)) return { settings: {}, texts: [{ label: "", digest: body.slice(FROM_RELEASE.length) }] };
  const yaml: string[] = [];
  const texts: { label: string; text?: string; digest?: string }[] = [];
  for (const line of body.split("\n")) {
    const isLabel = line.startsWith("-- ");
    if (isLabel || (texts.length === 0 && /^[|\\]/.test(line))) texts.push({ label: isLabel ? line.slice(3) : "" });
    const last = texts.at(-1);
    if (!last) yaml.push(line);
    else if (line === NO_LINE_END || line === EMPTY) last.text = last.text?.slice(0, -1) ?? "";
    else if (line.startsWith(`\\ ${FROM_RELEASE}`)) last.digest = line.slice(2 + FROM_RELEASE.length);
    else if (line.startsWith("|")) {
      const text = line.startsWith('|"') ? unquoted(line.slice(1)) : line.slice(2);
      if (text === undefined) return undefined;
      last.text = `${last.text ?? ""}${text}\n`;
    } else if (!isLabel && line !== ABSENT) return undefined;
  }
  const settings = settingsIn(`${yaml.join("\n")}\n`);
  return settings && { settings, texts };
}
