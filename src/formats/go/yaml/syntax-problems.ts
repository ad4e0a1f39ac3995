// The `yaml` package's errors in plain words. Its own messages may quote the input, which may be secret.
import type { ErrorCode, YAMLError } from "yaml";
import { SyntaxProblem } from "../document";

/** go-yaml looks no further than this for a key's colon. */
export const MAX_KEY_LENGTH = 1024;

export const LONG_KEY = `a key is longer than ${MAX_KEY_LENGTH} characters`;
export const UNCLOSED_QUOTE = "a quoted string has no closing quote";
export const UNKNOWN_ESCAPE =
  "a double-quoted string holds an unknown escape; double the backslash, or use single quotes";
const STRAY_COLON =
  "a key appears inside a value; check the indentation, or quote a value that holds a colon and a space";

const CAUSES: Partial<Record<ErrorCode, string>> = {
  ALIAS_PROPS: "an alias cannot have an anchor or a tag",
  BAD_ALIAS: "an anchor or alias has no name; quote a value that starts with & or *",
  BAD_DIRECTIVE: "a line that starts with % is not a valid directive",
  BAD_DQ_ESCAPE: UNKNOWN_ESCAPE,
  BAD_INDENT: "this line's indentation does not match the lines before it",
  BAD_SCALAR_START: "a value starts with a character that YAML reserves; quote it",
  BLOCK_IN_FLOW: "an indented block stands inside [ ] or { }; a comma or a closing bracket may be missing",
  KEY_OVER_1024_CHARS: LONG_KEY,
  MULTILINE_IMPLICIT_KEY: "a key has no colon after it, or is wrongly indented",
  TAG_RESOLVE_FAILED: "a tag is not valid; quote a value that starts with !",
};

/** The package has one code for several causes; its message tells them apart. */
const CAUSES_BY_MESSAGE: readonly (readonly [RegExp, string])[] = [
  [/^Missing closing .?quote/, UNCLOSED_QUOTE],
  [/^Flow (map|sequence).* end with/, "a [ or { has no closing bracket"],
  [/^Missing , /, "a comma is missing between two items"],
  [/^Implicit map keys need/, "a key has no colon and space after it, or this line is wrongly indented"],
  [/^Sequence item without|^A block sequence may not/, "list items and keys are mixed at one indentation"],
  [
    /^Block scalar header|^Not a YAML token/,
    "text follows | or > on the same line; quote it, or start it on the next line",
  ],
];

/** go-yaml accepts a comment straight after a quote or a bracket. */
const ACCEPTED_BY_GO = /^Comments must be separated/;

export function syntaxProblemOf(errors: readonly YAMLError[], text: string): SyntaxProblem | undefined {
  const [error] = errors.filter(({ message }) => !ACCEPTED_BY_GO.test(message)).sort((a, b) => a.pos[0] - b.pos[0]);
  if (!error) return undefined;
  const offset = Math.min(error.pos[0], text.length);
  const lineStart = text.lastIndexOf("\n", offset - 1) + 1;
  const beforeTab = /^\n?[ -]*(?=\t)/.exec(text.slice(text[offset] === "\n" ? offset : lineStart));
  if (beforeTab) return tabProblem((text[offset] === "\n" ? offset : lineStart) + beforeTab[0].length);
  if (error.code === "TAB_AS_INDENT") return tabProblem(offset);
  const isNestedKey = error.code === "MULTILINE_IMPLICIT_KEY" && text.slice(lineStart, offset).trim() !== "";
  if (isNestedKey || error.code === "BLOCK_AS_IMPLICIT_KEY") {
    // The package points at the value's start, which is a line too early when the key is indented too far.
    return new SyntaxProblem(STRAY_COLON, offset + Math.max(text.slice(offset).search(/:(?:\s|$)/), 0));
  }
  const cause = CAUSES_BY_MESSAGE.find(([pattern]) => pattern.test(error.message))?.[1] ?? CAUSES[error.code];
  return new SyntaxProblem(cause ?? "this text does not belong here; check the indentation and the quotes", offset);
}

export function tabProblem(offset: number): SyntaxProblem {
  return new SyntaxProblem("a tab is used for indentation; YAML allows only spaces", offset, "tab");
}
