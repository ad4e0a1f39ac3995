import { Argument } from "commander";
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
    .action(async (shell: "bash" | "zsh" | "fish") => {
      const { describeProgram } = await import("./completion-model");
      const scripts = {
        bash: async () => (await import("./completion-bash")).bashScript,
        zsh: async () => (await import("./completion-zsh")).zshScript,
        fish: async () => (await import("./completion-fish")).fishScript,
      };
      terminal.out.write((await scripts[shell]())(describeProgram(program)));
    });
};
