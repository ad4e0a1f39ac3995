// What a web page, a chat, a merge or a template leaves in a file. A parser's complaint about it would mislead.

interface Mistake {
  readonly offset: number;
  readonly message: string;
  readonly fix: string;
}

/** How far around the parser's complaint the cause is looked for. */
const REACH = 300;

const MISTAKES: readonly (readonly [sign: RegExp, message: string, fix: string])[] = [
  [/^(?:<{7} |={7}$|>{7} )/m, "This line is a marker of a merge conflict.", "Resolve the conflict."],
  [/^```/m, "This line is a Markdown code fence.", "Remove the lines that start with ```."],
  [/^ *\/\//m, "Neither JSON nor YAML has comments that start with //.", "Remove the line."],
  [
    /[\u00a0\u2000-\u200b\u202f\u3000\ufeff](?<=^[ -]*.|:.)/m,
    "This is a no-break space or an invisible character, where an ordinary space belongs.",
    "Delete it, and type spaces. Such characters come with text copied from a web page.",
  ],
  [
    /\{[{%](?<=(?:^|: |- ) *..)/m,
    "This looks like a template's placeholder that was not filled in.",
    "Pass the template's result, or put the value in quotes.",
  ],
];

/** A likely cause of a syntax error at `offset`, on its line or on one next to it. */
export function pastingMistake(text: string, offset: number): Mistake | undefined {
  const before = text
    .slice(Math.max(offset - REACH, 0), offset)
    .split("\n")
    .slice(-2)
    .join("\n");
  const after = text
    .slice(offset, offset + REACH)
    .split("\n", 2)
    .join("\n");
  for (const [sign, message, fix] of MISTAKES) {
    const found = (before + after).search(sign);
    if (found >= 0) return { offset: offset - before.length + found, message, fix };
  }
  return undefined;
}
