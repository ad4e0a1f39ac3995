// The shells' completion scripts, made from the commands' own definitions.
import type { Argument, Command, Option } from "commander";
import { allCodes } from "../model/diagnostics/codes";
import { quoteShell } from "../formats/quoting";

/** What to offer for a value: files and folders, folders, nothing, or these words. */
type Values = "files" | "folders" | "free" | readonly string[];

interface Flag {
  /** With their dashes, the short one first. */
  readonly names: readonly string[];
  readonly description: string;
  /** Absent for a switch. */
  readonly values?: Values;
  readonly repeats: boolean;
}

interface Operand {
  readonly name: string;
  readonly values: Values;
  readonly repeats: boolean;
}

interface Subcommand {
  /** Its name, then its aliases. */
  readonly names: readonly string[];
  readonly summary: string;
  /** The program's own are among them. */
  readonly flags: readonly Flag[];
  readonly operands: readonly Operand[];
}

interface Program {
  readonly name: string;
  readonly flags: readonly Flag[];
  readonly commands: readonly Subcommand[];
}

/** A value's placeholder, as in `--dest-dir <dir>`, says what it is. */
function valuesNamed(placeholder: string, otherwise: Values): Values {
  if (placeholder === "code") return Object.keys(allCodes()).sort();
  if (/^(dir|folder)$/.test(placeholder)) return "folders";
  if (/^(file|path|source)$/.test(placeholder)) return "files";
  return /pool|image|unit/.test(placeholder) ? "free" : otherwise;
}

function flagOf({ short, long, flags, description, required, argChoices }: Option): Flag {
  const placeholder = /<(.*)>/.exec(flags)?.[1] ?? "";
  return {
    names: [short, long].filter((name) => name !== undefined),
    description,
    values: required ? (argChoices ?? valuesNamed(placeholder, "free")) : undefined,
    repeats: description.includes("repeatable"),
  };
}

function operandOf(argument: Argument): Operand {
  const name = argument.name();
  return { name, values: argument.argChoices ?? valuesNamed(name, "files"), repeats: argument.variadic };
}

function describeProgram(program: Command): Program {
  const help = program.createHelp();
  const visible = help.visibleCommands(program);
  const inherited = program.options.filter(({ long }) => long !== "--version").map(flagOf);
  const topic: Operand = { name: "command", values: program.commands.map((one) => one.name()), repeats: false };
  const commands = visible.map((command): Subcommand => {
    const isHelp = !program.commands.includes(command);
    return {
      names: [command.name(), ...command.aliases()],
      summary: help.subcommandDescription(command),
      flags: isHelp ? [] : [...help.visibleOptions(command).map(flagOf), ...inherited],
      operands: isHelp ? [topic] : command.registeredArguments.map(operandOf),
    };
  });
  return { name: program.name(), flags: help.visibleOptions(program).map(flagOf), commands };
}

/** The name of the shell function that completes a program. */
function functionName({ name }: Program): string {
  return `_${name.replaceAll("-", "_")}`;
}

/** Words are offered after a colon, so that none can be taken for `files` or `folders`. */
function bashSpell(values: Values): string {
  return typeof values === "string" ? values : `':${values.join(" ")}'`;
}

/** A `case` that looks up a command's flags, a flag's values or an operand's values, by "COMMAND:KEY". */
function bashTable(program: Program): string {
  const names = program.commands.flatMap((command) => command.names);
  const top: Subcommand = {
    names: [""],
    summary: "",
    flags: program.flags,
    operands: [{ name: "command", values: names, repeats: false }],
  };
  const rows = [top, ...program.commands].flatMap(({ names, flags, operands }) => {
    const row = (keys: readonly string[], values: Values): string =>
      `    ${names.flatMap((name) => keys.map((key) => `${name}:${key}`)).join(" | ")}) values=${bashSpell(values)} ;;`;
    return [
      row(
        ["flags"],
        flags.flatMap((flag) => flag.names),
      ),
      ...flags.flatMap((flag) => (flag.values ? row(flag.names, flag.values) : [])),
      ...operands.map(({ values, repeats }, index) => row([repeats ? "[0-9]*" : String(index)], values)),
    ];
  });
  return rows.join("\n");
}

/** Needs neither the bash-completion package nor more than the bash 3.2 of macOS. */
function bashScript(program: Program): string {
  const name = functionName(program);
  return `# bash completion for ${program.name}

${name}_values() {
  case "$1:$2" in
${bashTable(program)}
    *) values= ;;
  esac
}

${name}() {
  local current=$2 command='' flag='' operand=0 values word index
  # Bash also breaks words at "=" and ":", so put together what stands between spaces.
  local line=\${COMP_LINE:0:COMP_POINT} words=() rest
  for ((index = 0; index <= COMP_CWORD; index++)); do
    rest=\${line#"\${line%%[![:space:]]*}"}
    word=\${COMP_WORDS[index]}
    if ((index > 0)) && [[ $rest == "$line" ]]; then words[\${#words[@]} - 1]+=$word; else words+=("$word"); fi
    line=\${rest#"$word"}
  done

  for ((index = 1; index < \${#words[@]} - 1; index++)); do
    word=\${words[index]}
    if [[ -n $flag ]]; then
      flag=
    elif [[ $word == -?* ]]; then
      ${name}_values "$command" "$word"
      [[ -z $values ]] || flag=$word
    elif [[ -z $command ]]; then
      command=$word
    else
      operand=$((operand + 1))
    fi
  done

  word=\${words[\${#words[@]} - 1]}
  if [[ -z $flag && $word == --*=* ]]; then flag=\${word%%=*}; fi
  if [[ -z $flag && $word == -* ]]; then flag=flags; fi
  ${name}_values "$command" "\${flag:-$operand}"

  local how=(-W "\${values#:}")
  case $values in
    files) how=(-f) ;;
    folders) how=(-d) ;;
    :*) compopt +o filenames 2>/dev/null ;;
    *) how=(-W '') ;;
  esac
  COMPREPLY=()
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen "\${how[@]}" -- "$current")
}

complete -o filenames -F ${name} ${program.name}
`;
}

function zshAction(values: Values): string {
  return typeof values === "string"
    ? { files: "_files", folders: "_files -/", free: " " }[values]
    : `(${values.join(" ")})`;
}

function zshFlagSpecs({ names, description, values, repeats }: Flag): string[] {
  const once = repeats ? "*" : `(${names.join(" ")})`;
  const help = `[${description.replace(/[\\[\]:]/g, "\\$&")}]`;
  return names.map((name) => {
    const joiner = name.startsWith("--") ? "=" : "+";
    return values ? `${once}${name}${joiner}${help}:value:${zshAction(values)}` : `${once}${name}${help}`;
  });
}

function zshOperandSpec({ name, values, repeats }: Operand): string {
  return `${repeats ? "*" : ""}:${name}:${zshAction(values)}`;
}

function continued(specs: readonly string[], indent: string): string {
  return specs.map((spec) => ` \\\n${indent}${quoteShell(spec)}`).join("");
}

function zshBranch({ names, flags, operands }: Subcommand): string {
  const specs = [...flags.flatMap(zshFlagSpecs), ...operands.map(zshOperandSpec)];
  return `    ${names.join(" | ")})\n      _arguments -S${continued(specs, "        ")}\n      ;;`;
}

function zshScript(program: Program): string {
  const name = functionName(program);
  const commands = program.commands.flatMap(({ names, summary }) =>
    names.map((one) => quoteShell(`${one}:${summary}`)),
  );
  const top = [...program.flags.flatMap(zshFlagSpecs), ":command:->command", "*::argument:->argument"];
  return `#compdef ${program.name}

${name}() {
  local curcontext=$curcontext state state_descr line
  local -A opt_args
  local -a commands=(
    ${commands.join("\n    ")}
  )
  _arguments -C -A '-*'${continued(top, "    ")} && return
  if [[ $state == command ]]; then
    _describe command commands
    return
  fi
  [[ $state == argument ]] || return
  case $words[1] in
${program.commands.map(zshBranch).join("\n")}
  esac
}

# Loaded from $fpath, this file is the completion function. Sourced, it registers one.
if (( $+compstate )); then
  ${name} "$@"
else
  compdef ${name} ${program.name}
fi
`;
}

function fishQuote(text: string): string {
  return `'${text.replace(/['\\]/g, "\\$&")}'`;
}

function fishOffer(values: Values): string {
  if (typeof values !== "string") return `-f -a ${fishQuote(values.join(" "))}`;
  return { files: "-F", folders: "-f -a '(__fish_complete_directories)'", free: "-f" }[values];
}

function fishFlagWords({ names, description, values }: Flag): string {
  const spellings = names.map((name) => (name.startsWith("--") ? `-l ${name.slice(2)}` : `-s ${name.slice(1)}`));
  return [...spellings, ...(values ? ["-r", fishOffer(values)] : []), "-d", fishQuote(description)].join(" ");
}

function fishScript(program: Program): string {
  const at = `_${functionName(program)}_at`;
  const rule = (pattern: string, words: string): string =>
    `complete -c ${program.name} -n ${fishQuote(`${at} "${pattern}"`)} ${words}`;
  const flags = [program, ...program.commands].flatMap((command) => command.flags);
  const withValues = new Set(flags.flatMap(({ names, values }) => (values ? names : [])));

  const rules = [
    ...program.flags.map((flag) => rule(" 0", fishFlagWords(flag))),
    ...program.commands.flatMap(({ names, summary, flags, operands }) => {
      const command = `(${names.join("|")})`;
      return [
        rule(" 0", `${fishOffer(names)} -d ${fishQuote(summary)}`),
        ...flags.map((flag) => rule(`${command} .*`, fishFlagWords(flag))),
        ...operands.map(({ values, repeats }, index) =>
          rule(`${command} ${repeats ? "[0-9]+" : index}`, fishOffer(values)),
        ),
      ];
    }),
  ];
  return `# fish completion for ${program.name}

# Matches a pattern against the command and the number of its operands so far. After a flag, that number is "value".
function ${at}
    set -l operands
    set -l value_follows
    for word in (commandline -opc)[2..]
        if test -n "$value_follows"
            set value_follows
        else if contains -- $word ${[...withValues].join(" ")}
            set value_follows value
        else if not string match -qr -- '^-.' $word
            set -a operands $word
        end
    end
    set -l place (count $operands[2..])
    test -n "$value_follows" -a -n "$operands[1]"; and set place value
    string match -qr -- "^$argv[1]\\$" "$operands[1] $place"
end

complete -c ${program.name} -e
complete -c ${program.name} -f
${rules.join("\n")}
`;
}

const SCRIPTS = { bash: bashScript, zsh: zshScript, fish: fishScript };

export type Shell = keyof typeof SCRIPTS;

export function completionScript(program: Command, shell: Shell): string {
  return SCRIPTS[shell](describeProgram(program));
}
