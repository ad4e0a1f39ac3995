// Each shell runs in a terminal of its own, and is sent a line and a Tab, as a user would.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { run, scratch } from "../support/cli";

/** Ctrl-T writes the line as it stands to a file, and clears it. */
const SHELLS = {
  bash: {
    start: "bash --noprofile --rcfile ../setup -i",
    setup: `source ../script
      bind -x '"\\C-t": printf "%s\\n" "$READLINE_LINE" >>../lines; READLINE_LINE='`,
  },
  zsh: {
    start: "env ZDOTDIR=.. zsh -d -i",
    setup: `autoload -U compinit; compinit -u -D; source ../script; unsetopt auto_list auto_menu
      record() { print -r -- "$BUFFER" >>../lines; BUFFER= }; zle -N record; bindkey -e; bindkey '^T' record`,
  },
  "zsh from fpath": {
    start: "env ZDOTDIR=.. zsh -d -i",
    setup: `cp ../script ../_mco-render; fpath=(\${PWD:h} $fpath); autoload -U compinit; compinit -u -D
      unsetopt auto_list auto_menu
      record() { print -r -- "$BUFFER" >>../lines; BUFFER= }; zle -N record; bindkey -e; bindkey '^T' record`,
  },
  fish: {
    start: "fish --no-config -i -C 'source ../setup'",
    setup: `source ../script; set -g fish_autosuggestion_enabled 0; fish_default_key_bindings
      bind \\ct 'commandline >>../lines; commandline ""'`,
  },
};

/** What is typed after the program's name, and what one Tab makes of it. */
const CASES = [
  ["rend", "render"],
  ["boots", "bootstrap"],
  ["--vers", "--version"],
  ["--color nev", "--color never"],
  ["--color never lin", "--color never lint"],
  ["help compl", "help completion"],
  ["completion fi", "completion fish"],
  ["completion fish zs", "completion fish zs"],
  ["lint --stri", "lint --strict"],
  ["lint -o sa", "lint -o sarif"],
  ["lint --output=gi", "lint --output=github"],
  ["lint --color al", "lint --color always"],
  ["lint --disable override-l", "lint --disable override-loses"],
  ["lint --strict pool.y", "lint --strict pool.yaml"],
  ["lint pool.yaml my", "lint pool.yaml my\\ file.yaml"],
  ["lint my\\ f", "lint my\\ file.yaml"],
  ["lint --payload-version pool.y", "lint --payload-version pool.y"],
  ["render --dest-dir ou", "render --dest-dir out/"],
  ["render --dest-dir=ou", "render --dest-dir=out/"],
  ["bootstrap --root-ca out/ro", "bootstrap --root-ca out/root.crt"],
  ["render --release-image quay.io/a:b --injec", "render --release-image quay.io/a:b --inject"],
  ["render --alsologto", "render --alsologto"],
  ["ignition --spec-version 3.2 ou", "ignition --spec-version 3.2 out/"],
  ["ignition out pool.y", "ignition out pool.y"],
];

async function complete(name: keyof typeof SHELLS, lines: string[]) {
  const [shell = ""] = name.split(" ");
  for (const program of [shell, "script"]) {
    expect(spawnSync(program, ["--version"]).error, `${program} must be installed`).toBeUndefined();
  }
  const { start, setup } = SHELLS[name];
  const files = ["pool.yaml", "my file.yaml", "outline.txt", "out/root.crt"].map((path) => [`work/${path}`, ""]);
  const script = run(["completion", shell]).stdout;
  const home = scratch({ ...Object.fromEntries(files), script, setup, ".zshrc": setup, lines: "" });
  // fish completes only a command that exists.
  mkdirSync(join(home, "bin"));
  writeFileSync(join(home, "bin/mco-render"), "", { mode: 0o755 });
  const env = { HOME: home, PATH: `${home}/bin:${process.env.PATH}`, TERM: "xterm", LANG: "C.UTF-8" };
  const terminal = spawn("script", ["-qec", start, "/dev/null"], { cwd: join(home, "work"), env });
  const closed = once(terminal, "close");
  const recorded = () => readFileSync(join(home, "lines"), "utf8").split("\n").slice(0, -1);
  try {
    await once(terminal.stdout, "data");
    terminal.stdout.resume();
    for (const [index, line] of lines.entries()) {
      terminal.stdin.write(`mco-render ${line}\t\x14`);
      await expect.poll(() => recorded().length, { timeout: 60_000 }).toBe(index + 1);
    }
    return recorded().map((line) => line.replace("mco-render ", "").trimEnd());
  } finally {
    terminal.kill();
    await closed;
  }
}

describe.each(Object.keys(SHELLS) as (keyof typeof SHELLS)[])("%s", (shell) => {
  test("completes commands, aliases, flags, choices, files and folders", async () => {
    const typed = CASES.map(([line = ""]) => line);
    expect(await complete(shell, typed)).toEqual(CASES.map(([, completed]) => completed));
  });
});
