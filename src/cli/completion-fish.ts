import { type Flag, functionName, type Program, type Values } from "./completion-model";

function quote(text: string): string {
  return `'${text.replace(/['\\]/g, "\\$&")}'`;
}

function offer(values: Values): string {
  if (typeof values !== "string") return `-f -a ${quote(values.join(" "))}`;
  return { files: "-F", folders: "-f -a '(__fish_complete_directories)'", free: "-f" }[values];
}

function flagWords({ names, description, values }: Flag): string {
  const spellings = names.map((name) => (name.startsWith("--") ? `-l ${name.slice(2)}` : `-s ${name.slice(1)}`));
  return [...spellings, ...(values ? ["-r", offer(values)] : []), "-d", quote(description)].join(" ");
}

export function fishScript(program: Program): string {
  const at = `_${functionName(program)}_at`;
  const rule = (pattern: string, words: string): string =>
    `complete -c ${program.name} -n ${quote(`${at} "${pattern}"`)} ${words}`;
  const flags = [program, ...program.commands].flatMap((command) => command.flags);
  const withValues = new Set(flags.flatMap(({ names, values }) => (values ? names : [])));

  const rules = [
    ...program.flags.map((flag) => rule(" 0", flagWords(flag))),
    ...program.commands.flatMap(({ names, summary, flags, operands }) => {
      const command = `(${names.join("|")})`;
      return [
        rule(" 0", `${offer(names)} -d ${quote(summary)}`),
        ...flags.map((flag) => rule(`${command} .*`, flagWords(flag))),
        ...operands.map(({ values, repeats }, index) =>
          rule(`${command} ${repeats ? "[0-9]+" : index}`, offer(values)),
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
