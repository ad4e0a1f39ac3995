// What a user sees of a build's output. The Containerfile and the programs it runs may print anything.
import { stripVTControlCharacters } from "node:util";
import { printableText } from "../../model/diagnostics/wording";
import { redactText } from "../../model/secrets/redact";
import type { Progress } from "../programs/run";

const STEP = /^(?:\[\d+\/\d+\] )?STEP \d/;
const LONGEST_STEP = 110;

export function presentable(log: string): string {
  return printableText(redactText(stripVTControlCharacters(log).replace(/\r+$/gm, "")));
}

/** Turns output, as it comes, into lines of progress: the steps or, if `verbose`, all of it. */
export function followBuild(progress: Progress, verbose: boolean): (text: string) => void {
  let unfinished = "";
  return (text) => {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      if (verbose) progress(`  ${presentable(line)}`);
      else if (STEP.test(line)) progress(`  ${shortened(presentable(line))}`);
    }
  };
}

function shortened(step: string): string {
  const text = step.replace(/\s+/g, " ");
  return text.length > LONGEST_STEP ? `${text.slice(0, LONGEST_STEP - 3)}...` : text;
}
