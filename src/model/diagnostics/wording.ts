// What messages are made with: counts, text that is safe to print, near misses, and the system's errors in words.

export type Paint = (style: "bold" | "dim" | "red" | "green" | "yellow" | "cyan", text: string) => string;

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function sizeText(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 2 ** 20 ? `${(bytes / 1000).toFixed(1)} kB` : `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

/** Control characters other than tabs and line feeds, and the marks that reorder text. */
const DRIVES_A_TERMINAL = /(?![\t\n])\p{Cc}|[\u2028-\u202e\u2066-\u2069]/gu;

/** Text from an input, with an escape such as `\u001b` in place of whatever could drive a terminal. */
export function printableText(text: string): string {
  return text.replace(DRIVES_A_TERMINAL, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** The same for what belongs on one line, such as a name: a line of its own could pass for our words, or a CI command. */
export function printable(text: string): string {
  return printableText(text).replaceAll("\n", "\\n");
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const substitute = (row[j] ?? 0) + (a[i] === b[j] ? 0 : 1);
      next.push(Math.min(substitute, (row[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1));
    }
    row = next;
  }
  return row[b.length] ?? 0;
}

/** The candidate that a mistyped word most likely meant, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(word.length / 3)) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= bestDistance) continue;
    const distance = editDistance(word.toLowerCase(), candidate.toLowerCase());
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best;
}

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: "permission is denied",
  EDQUOT: "the disk quota is used up",
  EEXIST: "a file is in the way",
  EFBIG: "the file would be larger than this process may write",
  EISDIR: "it is a folder",
  ELOOP: "its links go round in a circle",
  ENAMETOOLONG: "the name is too long",
  ENOENT: "it does not exist",
  ENOSPC: "the disk is full",
  ENOTDIR: "a part of the path is not a folder",
  EPERM: "permission is denied",
  EROFS: "the file system is read-only",
};

/** The operating system's code for a failure, or undefined for any other error. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && "syscall" in error ? (error as NodeJS.ErrnoException).code : undefined;
}

/** Puts a failed system call in words. Any other error is thrown on. */
export function systemCause(error: unknown): string {
  const code = systemCode(error);
  if (code === undefined) throw error;
  return CAUSES[code] ?? `the system reports ${code}`;
}

const MOST_SHOWN = 100;

/** The problems worth showing, each with an ending for its message. The last one's counts those that are left out. */
export function firstFew<T>(problems: readonly T[]): (readonly [problem: T, andMore: string])[] {
  const rest = problems.length - MOST_SHOWN;
  const andMore = rest > 0 ? ` Further problems of this kind, not shown: ${rest}.` : "";
  return problems.slice(0, MOST_SHOWN).map((problem, index) => [problem, index === MOST_SHOWN - 1 ? andMore : ""]);
}
