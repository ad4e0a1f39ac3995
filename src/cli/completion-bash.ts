// Needs neither the bash-completion package nor more than the bash 3.2 of macOS.
import { functionName, type Program, type Subcommand, type Values } from "./completion-model";

/** Words are offered after a colon, so that none can be taken for `files` or `folders`. */
function spell(values: Values): string {
  return typeof values === "string" ? values : `':${values.join(" ")}'`;
}

/** A `case` that looks up a command's flags, a flag's values or an operand's values, by "COMMAND:KEY". */
function table(program: Program): string {
  const names = program.commands.flatMap((command) => command.names);
  const top: Subcommand = {
    names: [""],
    summary: "",
    flags: program.flags,
    operands: [{ name: "command", values: names, repeats: false }],
  };
  const rows = [top, ...program.commands].flatMap(({ names, flags, operands }) => {
    const row = (keys: readonly string[], values: Values): string =>
      `    ${names.flatMap((name) => keys.map((key) => `${name}:${key}`)).join(" | ")}) values=${spell(values)} ;;`;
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

export function bashScript(program: Program): string {
  const name = functionName(program);
  return `# bash completion for ${program.name}

${name}_values() {
  case "$1:$2" in
${table(program)}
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
