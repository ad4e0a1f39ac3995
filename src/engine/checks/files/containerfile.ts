// A MachineOSConfig's Containerfile, as Buildah reads it after the operator's own stages.
import type * as Parser from "dockerfile-ast";
import { nearest } from "../../../model/diagnostics/wording";
import { parseFamiliarReference } from "../../../model/image-reference";
import { CONTEXT_FILES } from "../../../model/layering";
import { osConfigOf } from "../daemon/os";
import { type Complaint, lineWithin, type NodeView, type Problem } from "../node";
import { words } from "./reader";

interface Step {
  readonly line: number;
  readonly keyword: string;
  readonly args: readonly string[];
  readonly flags: readonly string[];
  /** The parser has taken these out of `args`. */
  readonly hasEscapes: boolean;
}

/** Each instruction, and how many arguments imagebuilder's dispatchers need. */
const ARGUMENTS = new Map([
  ...words("CMD ENTRYPOINT MAINTAINER").map((keyword) => [keyword, 0] as const),
  ...words("ARG ENV EXPOSE FROM HEALTHCHECK LABEL ONBUILD RUN SHELL STOPSIGNAL USER VOLUME WORKDIR").map(
    (keyword) => [keyword, 1] as const,
  ),
  ...words("ADD COPY").map((keyword) => [keyword, 2] as const),
]);
/** The stage that holds the pool's config, in upstream's Containerfile.on-cluster-build-template. */
const CONFIGS = "configs";
const IN_CONTEXT = ["", ".", "Containerfile", "machineconfig", ...Object.values(CONTEXT_FILES)];
const ASKS_FIRST = /(?:^|[;&|] ?)(?:dnf|yum)(?: -\S+)* (?:install|remove|upgrade|update) /;

/** Up to the first here-document that the parser cannot delimit: Buildah may, and then what follows is no instruction. */
function stepsOf(text: string): Step[] {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- few runs need it, and loading it takes time
  const { DockerfileParser, ModifiableInstruction } = require("dockerfile-ast") as typeof Parser;
  const steps = DockerfileParser.parse(text)
    .getInstructions()
    .map((instruction) => ({
      line: instruction.getRange().start.line + 1,
      keyword: instruction.getKeyword(),
      hasEscapes: /\\./.test(instruction.getTextContent()),
      args: instruction.getArguments().map((argument) => argument.getValue()),
      flags: instruction instanceof ModifiableInstruction ? instruction.getFlags().map((flag) => flag.getName()) : [],
    }));
  const unclear = steps.findIndex(({ args }) => args.some((word) => /^\d*<<-?$|[^<\d-]<</.test(word)));
  return unclear < 0 ? steps : steps.slice(0, unclear);
}

/** A source that the build's context cannot have. */
function isForeign(source: string): boolean {
  const path = source.replace(/^\.?\/|\/$/g, "");
  if (/^\*\.\w+$/.test(path)) return !IN_CONTEXT.some((known) => known.endsWith(path.slice(1)));
  return !/[$*?[]|:\/\/|^git@|^<</.test(source) && !IN_CONTEXT.includes(path);
}

function faultOf(
  { keyword, args, flags, hasEscapes }: Step,
  stages: ReadonlyMap<string, boolean>,
): Complaint | undefined {
  const needed = ARGUMENTS.get(keyword);
  const [first = "", second] = args;
  if (needed === undefined) {
    const meant = [...ARGUMENTS.keys()].find((known) => keyword.length > 2 && known === nearest(keyword, [known]));
    const joined = "end the line before it with a backslash";
    return [
      "the text starts with no instruction",
      meant ? `Write ${meant}, or ${joined}.` : `Put RUN before it, or ${joined}.`,
    ];
  }
  if (args.length < needed && !first.startsWith("[")) return [`${keyword} lacks an argument`, "Add it."];
  if ((keyword === "ENV" || keyword === "LABEL") && second === undefined && !first.includes("=")) {
    return [`${keyword} has no value`, `Write ${keyword} KEY=VALUE.`];
  }
  if ((keyword === "ENV" || keyword === "LABEL") && first.includes("=") && !hasEscapes) {
    const unquoted = words(args.join(" ").replace(/"[^"]*"|'[^']*'/g, "x"));
    if (unquoted.some((word) => !word.includes("=")))
      return [`${keyword} has a word that is not KEY=VALUE`, "Put a value with spaces in quotes."];
  }
  if (keyword === "SHELL" && !first.startsWith("[")) return ["SHELL is no JSON list", 'Write ["/bin/bash", "-c"].'];
  if (keyword === "FROM") {
    if (args.length !== 1 && (args.length !== 3 || second?.toUpperCase() !== "AS")) {
      return ["FROM has more than an image and a name", "Write FROM IMAGE AS NAME, with no comment after it."];
    }
    if (stages.has(first.toLowerCase()) || /\$|:\/\/|^(?:oci|docker)-archive:/.test(first)) return undefined;
    const meant = /[/:.]/.test(first) ? undefined : nearest(first, stages.keys());
    if (meant) return ["FROM names no stage", `Did you mean ${meant}?`];
    if (!parseFamiliarReference(first)) return ["FROM names no valid image", "Write REGISTRY/NAME:TAG, in lower case."];
  }
  if (needed === 2 && !flags.includes("from") && !/^<<|^\[/.test(first) && args.slice(0, -1).some(isForeign)) {
    const fix = "Use COPY --from=IMAGE, or write the file with a MachineConfig.";
    return [`${keyword} reads a file of yours, and the build has none`, fix];
  }
  const command = args.join(" ");
  if (keyword === "RUN" && ASKS_FIRST.test(command) && !/ -[a-z]*y|assumeyes|\byes\b/.test(command)) {
    return ["dnf stops to ask before it changes a package", "Add -y.", "note"];
  }
  return undefined;
}

function* faultsIn(text: string): Iterable<readonly [line: number, ...Complaint]> {
  // Whether each stage holds the pool's config.
  const stages = new Map([
    ["extract", false],
    [CONFIGS, true],
  ]);
  let stray: Step | undefined;
  for (const step of stepsOf(text)) {
    const fault = faultOf(step, stages);
    if (fault) yield [step.line, ...fault];
    if (step.keyword !== "FROM") continue;
    const [base = "", , name = ""] = step.args.map((word) => word.toLowerCase());
    const hasConfig = fault !== undefined || base.includes("$") || stages.get(base) === true;
    if (name) stages.set(name, hasConfig);
    stray = hasConfig ? undefined : step;
  }
  if (!stray || text.includes("<<")) return;
  const cause = `the last stage is not built on ${CONFIGS}, so the image lacks the release's OS and the pool's files`;
  yield [stray.line, cause, `End with a stage FROM ${CONFIGS} AS final.`, "note"];
}

export function* checkContainerfiles(node: NodeView): Iterable<Problem> {
  const config = osConfigOf(node);
  for (const [index, { content }] of config?.value.spec.containerFile?.entries() ?? []) {
    for (const [line, cause, fix, severity] of faultsIn(content)) {
      const start = config?.at("spec", "containerFile", index, "content");
      const message = `The image of ${node.pool.name} ${severity ? "may" : "will"} fail: in line ${line} of its Containerfile, ${cause}.`;
      yield {
        severity: severity ?? "warning",
        code: "containerfile-invalid",
        location: start && lineWithin(start, line),
        message,
        fix,
      };
    }
  }
}
