// A newcomer knows neither who "upstream" is, nor what its "bytes" are.
import { Command } from "commander";
import { expect, test } from "vitest";
import { defineCommands } from "../../src/cli/main";
import { allCodes } from "../../src/model/diagnostics/codes";

const withJargon = (lines: string[]) => lines.filter((line) => /upstream|\bbytes\b/i.test(line));

test("no help text says upstream or bytes", () => {
  let help = "";
  const channel = { write: (text) => (help += text) };
  const program = new Command("mco-render");
  defineCommands(program, { out: channel, err: channel, answerNo: () => undefined });
  for (const command of [program, ...program.commands]) command.outputHelp();
  expect(help).toContain("--templates");
  expect(withJargon(help.split("\n"))).toEqual([]);
});

test("no description of a code does", () => {
  expect(withJargon(Object.values(allCodes()))).toEqual([]);
});
