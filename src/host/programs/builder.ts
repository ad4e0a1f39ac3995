// buildah and podman, which take nearly the same commands.
import { stripVTControlCharacters } from "node:util";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { printableText } from "../../model/diagnostics/wording";
import { redactText } from "../../model/secrets/redact";
import { jsonOrUndefined } from "../../formats/go/json";
import { isList, isMapping } from "../../formats/go/value";
import type { Architecture } from "../../model/layering";
import { type ProgramResult, type Progress, refuseFailure, runProgram } from "./run";
import { ACCESS_FIX, type RegistryAccess } from "./registry";

export type BuilderName = "buildah" | "podman";

export interface LocalImage {
  readonly id: string;
  readonly architecture: string;
}

export interface BuilderSettings extends RegistryAccess {
  readonly name: BuilderName;
  /** Where the program may leave an ID or a digest for us. */
  readonly workFolder: string;
  readonly signal: AbortSignal;
}

export interface BuildStep {
  readonly context: string;
  readonly containerfile: string;
  readonly architecture: Architecture;
  readonly onOutput?: (text: string) => void;
}

const STORAGE_FIX = "Check that the builder works for this user, and that its storage has room.";

export function installedBuilder(): BuilderName {
  const isInstalled = (name: string): boolean =>
    (process.env.PATH ?? "").split(delimiter).some((folder) => existsSync(join(folder, name)));
  return !isInstalled("buildah") && isInstalled("podman") ? "podman" : "buildah";
}

export class Builder {
  readonly name: BuilderName;
  readonly #signal: AbortSignal;
  readonly #answerFile: string;
  readonly #access: readonly string[];

  constructor({ name, workFolder, signal, authfile, insecure }: BuilderSettings) {
    this.name = name;
    this.#signal = signal;
    this.#answerFile = join(workFolder, "answer");
    this.#access = [
      ...(authfile ? [`--authfile=${resolve(authfile)}`] : []),
      ...(insecure ? ["--tls-verify=false"] : []),
    ];
  }

  #run(args: readonly string[], onOutput?: (text: string) => void): Promise<ProgramResult> {
    const program = { name: this.name, install: "Install the buildah or podman package, and pick it with --builder." };
    return runProgram(program, args, { signal: this.#signal, onOutput });
  }

  async #must(what: string, args: readonly string[], fix = STORAGE_FIX): Promise<string> {
    const { succeeded, stdout, logEnd } = await this.#run(args);
    return succeeded ? stdout.trim() : refuseFailure(`${this.name} could not ${what}`, logEnd, fix);
  }

  #answer(): string {
    return readFileSync(this.#answerFile, "utf8").trim();
  }

  /** Looks in local storage only. */
  async find(image: string): Promise<LocalImage | undefined> {
    const { succeeded, stdout } = await this.#run(["inspect", "--type=image", image]);
    const printed = succeeded ? jsonOrUndefined(stdout) : undefined;
    const facts = isList(printed) ? printed[0] : printed;
    if (!isMapping(facts)) return undefined;
    const architecture = isMapping(facts.OCIv1) ? facts.OCIv1.architecture : facts.Architecture;
    return { id: String(facts.FromImageID ?? facts.Id), architecture: String(architecture) };
  }

  /** What comes may be for another architecture, if the image has only that one. */
  async pull(image: string, architecture: Architecture): Promise<LocalImage | undefined> {
    const args = ["pull", "--quiet", `--platform=linux/${architecture}`, ...this.#access, image];
    return this.find(await this.#must(`pull ${image} for ${architecture}`, args, ACCESS_FIX));
  }

  /** Gives the ID of a new image, which has no name yet; or no ID, if the build failed. */
  async build({ context, containerfile, architecture, onOutput }: BuildStep): Promise<{ id?: string; logEnd: string }> {
    // Cached layers would make a rebuild or a test a no-op, and podman's cache mixes up architectures.
    const flags = ["--layers=false", "--force-rm", `--platform=linux/${architecture}`, `--iidfile=${this.#answerFile}`];
    const args = ["build", ...flags, ...this.#access, `--file=${join(context, containerfile)}`, context];
    const { succeeded, logEnd } = await this.#run(args, onOutput);
    return { id: succeeded ? this.#answer().replace("sha256:", "") : undefined, logEnd };
  }

  async tag(id: string, name: string): Promise<void> {
    await this.#must(`name the image ${name}`, ["tag", id, name]);
  }

  /** Removes this image alone: podman would go on to its nameless parents. */
  async remove(id: string): Promise<void> {
    await this.#run(["rmi", ...(this.name === "podman" ? ["--no-prune"] : []), id]);
  }

  async makeList(name: string, ids: readonly string[]): Promise<void> {
    // This fails if there is no earlier list, which is as good.
    await this.#run(["manifest", "rm", name]);
    await this.#must(`make the list ${name}`, ["manifest", "create", name]);
    for (const id of ids) await this.#must(`add to ${name}`, ["manifest", "add", name, `containers-storage:${id}`]);
  }

  /** Gives the digest that the registry knows it by. */
  async push(local: string, isList: boolean, destination: string): Promise<string> {
    const command = isList ? ["manifest", "push", "--all"] : ["push"];
    const args = [...command, `--digestfile=${this.#answerFile}`, ...this.#access, local, `docker://${destination}`];
    await this.#must(`push to ${destination}`, args, ACCESS_FIX);
    return this.#answer();
  }
}

// What a user sees of a build's output. The Containerfile and the programs it runs may print anything.

const STEP = /^(?:\[\d+\/\d+\] )?STEP \d/;
const LONGEST_STEP = 110;

export function presentable(log: string): string {
  return printableText(redactText(stripVTControlCharacters(log).replace(/\r+$/gm, "")));
}

/** Turns output, as it comes, into lines of progress: the steps or, if `verbose`, all of it. */
export function followBuild(progress: Progress, verbose: boolean): (text: string) => void {
  let unfinished = "";
  return (text) => {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      if (verbose) progress(`  ${presentable(line)}`);
      else if (STEP.test(line)) progress(`  ${shortened(presentable(line))}`);
    }
  };
}

function shortened(step: string): string {
  const text = step.replace(/\s+/g, " ");
  return text.length > LONGEST_STEP ? `${text.slice(0, LONGEST_STEP - 3)}...` : text;
}
