// The items of a list that its name gives away, such as `tokens` or `api_keys`, in YAML, JSON or TOML.
import { BEFORE_ITEMS, hideValue, isSecretName, QUOTED, type Context } from "./names";

/** A mapping needs a plural: under a singular, such as a pod's `secret`, it only says where the secret is. */
export function isSecretListName(name: string, isMapping = false): boolean {
  return (!isMapping && isSecretName(name)) || (/s$/i.test(name) && isSecretName(name.slice(0, -1)));
}

const DESCRIBES =
  /(?:^|[ _.-])(?:name|namespace|kind|type|version|id|user|username|owner|email|role|group|scope|usage|description|comment|host|url|path|file|mode|ref|ttl|created|expires|expiration|at|driver)s?$/;

/** Whether a key in such a list says whose an item is, or what it is for. Any other key's value is hidden. */
export function describesSecret(key: string): boolean {
  return DESCRIBES.test(key.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase());
}

/** The groups: the name, and a bracket that this line does not close. */
const OPENS_LIST = new RegExp(
  String.raw`^[ \t-]*["']?(\w[\w.-]{0,99})["']?[ \t]*(?::[ \t]*${BEFORE_ITEMS}\r?|[:=][ \t]*([[{])[^\]}#]*(?:#.*)?\r?)$`,
);
/** The groups: what leads up to the items, the name, and the items. After `=`, only a quote tells them from code. */
const ON_ONE_LINE =
  /((?<![\w.-])([\w.-]{0,60}(?:password|secret|token|key)s)["']?(?:: *| *= *(?=\[ *["'{]|\{ *[\w"-]{1,64} *=))[[{])((?<=\[)[^\]\n]+|(?!\{)[^}\n]+)/gi;
const BLOCK_HEADER = /^[|>][-+\d]{0,2}$/;
const KEY = String.raw`(${QUOTED}|[^\s"'#,:=[\]{}]{1,200})`;
/** The groups: the indent with YAML's dashes, a key with its colon, that key alone, and a scalar. */
const YAML_LINE = new RegExp(
  String.raw`^([ \t]*(?:-(?: +|\r?$)){0,9})(${KEY}[ \t]*:(?:[ \t]+|\r?$))?(${QUOTED}|(?![#"'[{])\S+(?: [^\s#]\S*){0,99})?`,
);
/** Between brackets, with the same groups but the first. A quote that is not closed takes the rest of the line. */
const FLOW_MEMBER = new RegExp(
  String.raw`(?=[^\s,:[\]{}])(?:#.*|(${KEY}[ \t]*(?::|=[ \t]|=(?=["']))[ \t]*)?(${QUOTED}|["'].*|[^\s"',[\]{}]+(?: [^\s"'#,[\]{}]+){0,99})?)`,
  "g",
);

export function isHidden(key: string | undefined): boolean {
  return key === undefined || !describesSecret(key.replace(/^["']|["']$/g, ""));
}

export function hideMembers(text: string, context: Context): string {
  return text.replace(FLOW_MEMBER, (whole, lead = "", key?: string, value?: string) =>
    value !== undefined && isHidden(key) ? lead + hideValue(value, context) : whole,
  );
}

/** A line, and those that belong to it. */
interface Nest {
  readonly column: number;
  /** `plain` is what stands under a key that describes, and `text` a block scalar. */
  readonly holds: "yaml" | "flow" | "plain" | "text";
}

/** A list's dashes may stand in its key's column, and between brackets so may any text in quotes. */
function isInside(line: string, indent: number, { column, holds }: Nest): boolean {
  if (indent > column) return true;
  if (holds === "flow") return /["']/.test(line.charAt(indent));
  return holds !== "text" && indent === column && /^-(?:\s|$)/.test(line.slice(indent, indent + 2));
}

function listOpenedBy(line: string, next: string): Nest | undefined {
  const [, name, bracket] = OPENS_LIST.exec(line) ?? [];
  if (!name || !isSecretListName(name, bracket ? bracket === "{" : /^\s*[^\s#-]/.test(next))) return undefined;
  return { column: line.search(/[^\s-]/), holds: bracket ? "flow" : "yaml" };
}

export function hideListItems(text: string, context: Context): string {
  if (!/pass|secret|token|key|psk/i.test(text)) return text;
  /** The list, then what is open inside it. */
  const open: Nest[] = [];
  const shownItem = (line: string, indent: number): string => {
    const [whole = "", dashes = "", lead = "", key, value] = YAML_LINE.exec(line) ?? [];
    const rest = line.slice(whole.length);
    const column = key === undefined ? Math.max(dashes.lastIndexOf("-"), indent) : dashes.length;
    if (!isHidden(key)) open.push({ column, holds: "plain" });
    else if (value === undefined) return whole + hideMembers(rest, context);
    else if (BLOCK_HEADER.test(value)) open.push({ column, holds: "text" });
    else return dashes + lead + hideValue(value, context) + rest;
    return line;
  };
  const innermost = (): Nest | undefined => open.at(-1);
  const shown = (line: string, index: number, lines: readonly string[]): string => {
    const indent = line.search(/\S/);
    if (indent < 0) return line;
    if (innermost()?.holds === "text" && indent > (innermost()?.column ?? 0)) {
      return line.replace(/\S(?:.*\S)?/, (secret) => context.hide(secret));
    }
    if (line[indent] === "#") return line;
    for (let nest = innermost(); nest && !isInside(line, indent, nest); nest = innermost()) open.pop();
    const holds = innermost()?.holds;
    if (holds === "yaml") return shownItem(line, indent);
    if (holds === "flow") return hideMembers(line, context);
    const list = listOpenedBy(line, lines[index + 1] ?? "");
    if (list) open.push(list);
    return line.replace(ON_ONE_LINE, (whole, lead: string, name: string, items: string) =>
      isSecretListName(name) ? lead + hideMembers(items, context) : whole,
    );
  };
  return text.split("\n").map(shown).join("\n");
}
