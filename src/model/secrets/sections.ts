// The settings of a TOML or INI section that its name gives away, such as `[[tokens]]`.
import { hideMembers, isHidden, isSecretListName } from "./lists";
import { type Context, hideValue, HOLDS_DIGEST, QUOTED } from "./names";

const SECTION = /^[ \t]*\[\[?([\w "'.-]{1,200})\]\]?[ \t]*(?:[#;].*)?\r?$/;
/** The groups: a key with its sign, that key alone, and a value that is neither a list nor a text of several lines. */
const SETTING = new RegExp(
  String.raw`^([ \t]*(${QUOTED}|\w[\w .-]{0,199})[ \t]*=[ \t]*)((?!"""|''')(?:${QUOTED})|(?![#;"'[{])\S+(?: [^\s#;]\S*){0,99})?`,
);

const TRIPLE_QUOTE = /("""|''')/;
const OPENS = /^(?:[[{]|"""|''')/;
const CLOSES = /(?:\]|"""|''')[ \t]*(?:#.{0,200})?\r?$|^\{.*\}/;

/** A list or a long text, or one line of either. */
function hidePart(part: string, context: Context): string {
  return part
    .split(TRIPLE_QUOTE)
    .map((piece, index) => (index % 2 === 0 ? hideMembers(piece, context) : piece))
    .join("");
}

export function hideSections(text: string, context: Context): string {
  if (context.isCode || !/^[ \t]*\[.{0,200}(?:pass|secret|token|key)/im.test(text)) return text;
  /** The indent of the section's header, while it lasts. */
  let column: number | undefined;
  /** Whether a secret value goes on from the line before. */
  let isOpen = false;
  const shown = (line: string): string => {
    const start = line.search(/\S/);
    if (start < 0 || "#;".includes(line.charAt(start))) return line;
    const name = isOpen ? undefined : SECTION.exec(line)?.[1];
    if (name !== undefined) {
      column = name.split(/["'.]/).some((part) => isSecretListName(part, true)) ? start : undefined;
      return line;
    }
    if (column === undefined || start < column) {
      [column, isOpen] = [undefined, false];
      return line;
    }
    if (isOpen) {
      isOpen = !CLOSES.test(line.replace(/^\{/, ""));
      return hidePart(line, context);
    }
    const [whole = "", lead = "", key, value] = SETTING.exec(line) ?? [];
    if (key === undefined || !isHidden(key.trim()) || HOLDS_DIGEST.test(value ?? "")) return line;
    const rest = line.slice(whole.length);
    if (value !== undefined) return lead + hideValue(value, context) + rest;
    isOpen = OPENS.test(rest) && !CLOSES.test(rest.replace(/^(?:"""|''')/, ""));
    return lead + hidePart(rest, context);
  };
  return text.split("\n").map(shown).join("\n");
}
