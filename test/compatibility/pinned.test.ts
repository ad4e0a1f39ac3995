// What programs written against 0.1.0 rely on. 0.1.0.json was recorded from that version: never edit it to pass.
// Additions pass.
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import manifest from "../../package.json";
import { defineCommands } from "../../src/cli/main";
import { allCodes } from "../../src/model/diagnostics/codes";
import { ROOT, run } from "../support/cli";
import { demandsOf, layOutInputs, membersOf, usagesOf } from "./support";

const pinned = JSON.parse(readFileSync(join(import.meta.dirname, "0.1.0.json"), "utf8"));
const library = createRequire(import.meta.url)(join(ROOT, "dist/index.cjs"));
const lost = (wanted: string[], found: string[]) => wanted.filter((one) => !found.includes(one));

test("every command, flag and choice is there, and no command demands more", () => {
  const program = new Command();
  const channel = { write: () => undefined, paint: (_, text) => text };
  defineCommands(program, { out: channel, err: channel, answerNo: () => undefined });
  expect(lost(pinned.usages, usagesOf(program))).toEqual([]);
  for (const command of program.commands.filter((one) => one.name() in pinned.demands)) {
    expect(lost(demandsOf(command), pinned.demands[command.name()]), command.name()).toEqual([]);
  }
});

test("every diagnostic code is there", () => {
  expect(lost(pinned.codes, Object.keys(allCodes()))).toEqual([]);
});

test("every export, entry point and schema is there", () => {
  expect(lost(pinned.exports, Object.keys(library))).toEqual([]);
  expect(lost(pinned.entryPoints, Object.keys(manifest.exports))).toEqual([]);
  expect(pinned.schemas.filter((name) => !existsSync(join(ROOT, "schemas", name)))).toEqual([]);
});

describe("in one folder, in order", () => {
  const [cwd, earlier] = [mkdtempSync(join(tmpdir(), "mco-render-")), process.cwd()];
  beforeAll(() => {
    layOutInputs(ROOT, cwd);
    process.chdir(cwd);
  });
  afterAll(() => {
    process.chdir(earlier);
    rmSync(cwd, { recursive: true });
  });

  test.each<any>(pinned.commandLines)("%# $line", ({ line, status, errors, members }) => {
    const result = run(line.split(" "), { cwd });
    expect(result.status, `${line}\n${result.stderr}`).toBe(status);
    for (const code of errors) expect(result.stderr).toContain(`[${code}]`);
    if (members.length > 0) expect(lost(members, membersOf(JSON.parse(result.stdout))), line).toEqual([]);
  });

  function outcome(name: string, args: unknown[]) {
    try {
      return library[name](...args);
    } catch (error: any) {
      if (!(error instanceof library.Refusal)) throw error;
      return { refusal: { name: error.name, message: error.message, diagnostics: error.diagnostics } };
    }
  }

  test.each<any>(pinned.calls)("%# the library's $name", ({ name, args, members }) => {
    expect(lost(members, membersOf(outcome(name, args)))).toEqual([]);
  });

  test.each(Object.keys(pinned.options))("the library's %s knows each of its options", (name) => {
    const { args } = pinned.calls.find((call) => call.name === name);
    const options = { ...Object.fromEntries(pinned.options[name].map((key) => [key, undefined])), ...args.at(-1) };
    expect(outcome(name, [...args.slice(0, -1), options]).refusal).toBeUndefined();
  });
});
