import { quoteShell } from "../engine/operator/quoting";
import { type Flag, functionName, type Operand, type Program, type Subcommand, type Values } from "./completion-model";

function action(values: Values): string {
  return typeof values === "string"
    ? { files: "_files", folders: "_files -/", free: " " }[values]
    : `(${values.join(" ")})`;
}

function flagSpecs({ names, description, values, repeats }: Flag): string[] {
  const once = repeats ? "*" : `(${names.join(" ")})`;
  const help = `[${description.replace(/[\\[\]:]/g, "\\$&")}]`;
  return names.map((name) => {
    const joiner = name.startsWith("--") ? "=" : "+";
    return values ? `${once}${name}${joiner}${help}:value:${action(values)}` : `${once}${name}${help}`;
  });
}

function operandSpec({ name, values, repeats }: Operand): string {
  return `${repeats ? "*" : ""}:${name}:${action(values)}`;
}

function continued(specs: readonly string[], indent: string): string {
  return specs.map((spec) => ` \\\n${indent}${quoteShell(spec)}`).join("");
}

function branch({ names, flags, operands }: Subcommand): string {
  const specs = [...flags.flatMap(flagSpecs), ...operands.map(operandSpec)];
  return `    ${names.join(" | ")})\n      _arguments -S${continued(specs, "        ")}\n      ;;`;
}

export function zshScript(program: Program): string {
  const name = functionName(program);
  const commands = program.commands.flatMap(({ names, summary }) =>
    names.map((one) => quoteShell(`${one}:${summary}`)),
  );
  const top = [...program.flags.flatMap(flagSpecs), ":command:->command", "*::argument:->argument"];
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
${program.commands.map(branch).join("\n")}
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
