import { Argument } from "commander";
import type { Shell } from "./completion-scripts";
import { type AddCommand, examples } from "./flags";

export const addCompletion: AddCommand = (program, terminal) => {
  program
    .command("completion")
    .summary("print a shell's completion script")
    .description("Print the script that completes commands, flags and their values in a shell.")
    .addArgument(new Argument("<shell>", "the shell").choices(["bash", "zsh", "fish"]))
    .addHelpText(
      "after",
      examples(
        "source <(mco-render completion bash)    # in ~/.bashrc",
        "source <(mco-render completion zsh)     # in ~/.zshrc, after compinit",
        "mco-render completion fish > ~/.config/fish/completions/mco-render.fish",
      ),
    )
    .action(async (shell: Shell) => {
      const { completionScript } = await import("./completion-scripts");
      terminal.out.write(completionScript(program, shell));
    });
};
