// The line shown under a diagnostic. It works on text alone, so it masks secrets in a file that does not parse, too.
import { hideIn } from "../model/secrets/contents";
import { SECRET_ANNOTATION } from "../model/secrets/marks";
import { MASK } from "../model/secrets/shapes";

const MAX_WIDTH = 160;
/** How far back the keys above a line are looked for. Beyond that, it counts as secret. */
const MAX_LOOK_BACK = 200_000;

/** A word after which the rest of a line may be secret. Loose on purpose: the key may be misspelt. */
const SECRET_WORD =
  /[\w.-]*(?:secret|pass?w|passphrase|token|psk|(?:api|access)[_-]?key|auth(?!ori)|credential|dockerc|private|userdata|key-data|key_?file|http_?headers|tls\.key)[\w.-]*["']?\s*[:=]?\s*/gi;
const SECRET_BLOCK =
  /^[\s-]*["']?(?:\w*secrets?|\w*tokens?|key_?file|http_?headers|data|stringData|inline|auths?|password\w*)["']?\s*:/i;
/** The start of a data URL, of an Authorization header's value, or of a password hash. */
const SECRET_START = /\bdata:[^,\s]*[,\s]|\b(?:Bearer|Basic) |\$\w{1,2}\$/;
const URL_CREDENTIALS = /(:\/\/|proxy["']?\s*[:=]\s*["']?(?![\s"']|\w+:\/\/)).*@/i;
/** The text of a unit or a file, which an annotation in any other manifest may mark as secret. */
const CONTENTS = /\b(?:contents|inline)["']?\s*:\s*(?=[^\s{])/i;
const BLOCK_HEADER = /^[|>][-+\d]*(?:\s+#.*)?$/;
/** Keys whose values are never marked. */
const HARMLESS =
  /^[\s-]*["']?(?:apiVersion|kind|name|path|mode|overwrite|enabled|mask|version|compression|mco-render\/\w+)["']?\s*:[^,{[]*,?$/;
const KEY = /^[\s-]*["']?[\w./-]+["']?\s*:(?=\s|$|["{[])/;
const STRUCTURE = /^\s*(?:[-#{}[\]"]|```\w*$|[<=>]{7}|$)/;

const indentOf = (line: string): number => line.search(/\S/);
/** A list's items are under its key even where their dashes stand in the key's column. */
const depthOf = (line: string): number => indentOf(line) + (/^\s*- /.test(line) ? 0.5 : 0);

/** Whether a line stands, at any depth, under one that matches. */
function isUnder(key: RegExp, text: string, lineStart: number, line: string): boolean {
  let indent = depthOf(line);
  for (let end = lineStart - 1; end > 0 && indent > 0;) {
    if (lineStart - end > MAX_LOOK_BACK) return true;
    const start = text.lastIndexOf("\n", end - 1) + 1;
    const above = text.slice(start, Math.min(end, start + MAX_WIDTH));
    if (indentOf(above) >= 0 && depthOf(above) < indent) {
      // In `- contents: |`, the item's other keys stand in the key's own column.
      if (key.test(above) && above.search(/[^\s-]/) < indent) return true;
      indent = depthOf(above);
    }
    end = start - 1;
  }
  return false;
}

function maskFrom(line: string, index: number): string {
  return index < line.length ? line.slice(0, index) + MASK : line;
}

/** Keeps a line's key and masks the rest. */
export function keyOnly(line: string): string {
  const key = KEY.exec(line)?.[0];
  return maskFrom(line, key === undefined ? Math.max(indentOf(line), 0) : key.length + 1);
}

function maskSecrets(whole: string): string {
  // Credentials go first: a password may hold one of the words, and what comes before a word is shown.
  const line = hideIn(whole.replace(URL_CREDENTIALS, `$1${MASK}@`), () => MASK);
  const contents = CONTENTS.exec(line);
  const opensText = contents && !BLOCK_HEADER.test(line.slice(contents.index + contents[0].length));
  const ends = [...line.matchAll(SECRET_WORD), SECRET_START.exec(line), opensText && contents].flatMap((found) =>
    found ? [found.index + found[0].length] : [],
  );
  return maskFrom(line, Math.min(line.length, ...ends));
}

export function excerptAt(text: string, lineStart: number): string {
  const end = text.indexOf("\n", lineStart);
  const whole = text.slice(lineStart, end < 0 ? undefined : end).trimEnd();
  // A space for each character that could drive a terminal keeps the columns true.
  const line = whole.slice(0, 4 * MAX_WIDTH).replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, " ");
  // A line with neither key nor structure continues some value above it, which may be a secret.
  const isOpaque = !KEY.test(line) && !STRUCTURE.test(line);
  const mayBeMarked = !HARMLESS.test(line) && !/:\s+[|>][-+\d]*$/.test(line) && text.includes(SECRET_ANNOTATION);
  const hidesValue = isOpaque || mayBeMarked || isUnder(SECRET_BLOCK, text, lineStart, line);
  const shown = isUnder(CONTENTS, text, lineStart, line)
    ? maskFrom(line, Math.max(indentOf(line), 0))
    : maskSecrets(hidesValue ? keyOnly(line) : line);
  return shown.length > MAX_WIDTH ? `${shown.slice(0, MAX_WIDTH)}…` : shown;
}
