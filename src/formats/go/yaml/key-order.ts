const isLetter = (character: string): boolean => (character < "\x80" ? /[a-z]/i : /\p{L}/u).test(character);
const isDigit = (character = ""): boolean => (character < "\x80" ? /\d/ : /\p{Nd}/u).test(character);
const codeOf = (character = ""): number => character.codePointAt(0) ?? 0;

/** go-yaml's "natural" order (keyList.Less): runs of digits compare as numbers, and letters follow all else. */
export function compareKeys(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  let index = 0;
  while (index < shared && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  if (index === shared) return a.length - b.length;
  const [left, right] = [a.charCodeAt(index), b.charCodeAt(index)];
  return isAsciiLetter(left) && isAsciiLetter(right) ? left - right : compareCharacters([...a], [...b]);
}

function isAsciiLetter(code: number): boolean {
  return (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
}

function compareCharacters(a: readonly string[], b: readonly string[]): number {
  const index = a.findIndex((character, at) => character !== b[at]);
  const [left = "", right = ""] = [a[index], b[index]];
  const byCode = codeOf(left) - codeOf(right);
  if (isLetter(left) || isLetter(right)) return Number(isLetter(left)) - Number(isLetter(right)) || byCode;

  // A zero counts when the digits before it have already begun a number.
  let before = index - 1;
  while (a[before] === "0") before--;
  const start = (left === "0" || right === "0") && isDigit(a[before]) ? 1n : 0n;
  const [first, second] = [digitRun(a, index, start), digitRun(b, index, start)];
  return Number(first.number - second.number) || first.end - second.end || byCode;
}

function digitRun(characters: readonly string[], from: number, start: bigint): { number: bigint; end: number } {
  let number = start;
  let end = from;
  while (isDigit(characters[end])) number = BigInt.asIntN(64, number * 10n + BigInt(codeOf(characters[end++]) - 0x30));
  return { number, end };
}
