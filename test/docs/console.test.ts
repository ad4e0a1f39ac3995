// Runs every ```console block of the manual. In a block's output, `...` stands for any text.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { BIN, readTree, ROOT, scratch } from "../support/cli";

const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  ...["docs", "examples"].flatMap((folder) => Object.keys(readTree(join(ROOT, folder))).map((f) => `${folder}/${f}`)),
].filter((path) => path.endsWith(".md"));

const textOf = (page: string) => readFileSync(join(ROOT, page), "utf8");
const blocksOf = (page: string, language: string) =>
  [...textOf(page).matchAll(new RegExp(`^\`\`\`(?:${language})\\n([^]*?)^\`\`\`$`, "gm"))].map(([, block]) => block);

function stepsOf(page: string) {
  const steps = blocksOf(page, "console").flatMap((block) => block.split(/^\$ /m).slice(1));
  return steps.map((step) => {
    const [, command, output] = /^(.*<<'EOF'\n[^]*?\nEOF|(?:.*\\\n)*.*)\n([^]*)$/.exec(step);
    return { command, output };
  });
}

function patternOf(output: string) {
  const parts = output.trim().split(/\s*\.\.\.\s*/);
  return new RegExp(`^${parts.map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("[^]*?")}$`);
}

const withoutTrailingSpace = (text: string) => text.replace(/[ \t]+$/gm, "").trim();

test.each(PAGES.filter((page) => stepsOf(page).length > 0))("the commands in %s print what it shows", (page) => {
  const [cwd, bin] = [scratch(), scratch()];
  cpSync(join(ROOT, "examples"), join(cwd, "examples"), { recursive: true });
  symlinkSync(BIN, join(bin, "mco-render"));
  const env = { ...process.env, NO_COLOR: "1", PATH: [bin, process.env.PATH].join(delimiter) };
  for (const { command, output } of stepsOf(page)) {
    const printed = withoutTrailingSpace(spawnSync("bash", ["-c", `exec 2>&1\n${command}`], { cwd, env }).stdout + "");
    if (!patternOf(withoutTrailingSpace(output)).test(printed)) expect(printed, command).toBe(output.trim());
  }
});

test("every flag that the manual passes exists", () => {
  const lines = PAGES.flatMap((page) => blocksOf(page, "sh|console|yaml"))
    .flatMap((block) => block.replaceAll("\\\n", " ").split("\n"))
    .flatMap((line) => /^[\s$]*(?:npx )?mco-render ([a-z]+)([^|#;]*)/.exec(line)?.slice(1).join(" ") ?? []);
  expect(lines.length).toBeGreaterThan(20);
  const help = new Map<string, string>();
  for (const [command, ...words] of lines.map((line) => line.replace(/'[^']*'|"[^"]*"/g, "").split(/[\s=]+/))) {
    if (!help.has(command)) help.set(command, spawnSync(process.execPath, [BIN, command, "--help"]).stdout + "");
    for (const flag of words.filter((word) => /^--\w/.test(word))) expect(help.get(command)).toContain(`${flag} `);
  }
});

test.each(PAGES)("the links in %s lead somewhere", (page) => {
  const anchorOf = (heading: string) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const broken = [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(join(ROOT, target))) return true;
    return anchor && ![...textOf(target).matchAll(/^#+ (.*)$/gm)].some(([, heading]) => anchorOf(heading) === anchor);
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
