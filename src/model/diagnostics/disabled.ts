// The codes that a user switches off.
import { CODES } from "./codes";
import { nearest } from "./nearest";

/** Each entry may hold several codes, with commas between. */
export function splitCodes(entries: readonly string[]): string[] {
  return entries.flatMap((entry) => entry.split(/[,\s]+/)).filter(Boolean);
}

/** The cause and the fix, for each that is no code. */
export function unknownCodes(codes: readonly string[]): { message: string; fix: string }[] {
  return codes
    .filter((code) => !Object.hasOwn(CODES, code))
    .map((code) => {
      const known = Object.keys(CODES);
      const meant = nearest(code, known) ?? known.find((candidate) => candidate.includes(code.toLowerCase()));
      return {
        message: `There is no diagnostic with the code ${JSON.stringify(code)}.`,
        fix: meant ? `Did you mean ${meant}?` : "Use the code that stands in brackets after a message.",
      };
    });
}
