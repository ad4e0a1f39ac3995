// A script's first line, which the kernel's load_script reads to find the interpreter and its one argument.
import { hasOwnImage, isMentioned, realPath } from "../daemon/os";
import type { NodeFile, NodeView, Problem } from "../node";
import { usersUnits } from "../units/load";
import { runsOf } from "../units/programs";
import { BYTE_ORDER_MARK } from "./reader";

const SHELL = /\/(?:ba)?sh$/;
/** Interpreters that people know from their own machines, and that the OS's manifests do not list. */
const ABSENT = /^\/(?:usr\/local|opt)\/|^\/(?:usr\/)?bash$|\/(?:zsh|dash|ash|ksh|fish|python2[.\d]*|ruby|node|pwsh)$/;

interface Start {
  readonly cause: string;
  readonly fix: string;
  /** When it fails, if not always. A shell that is asked to run such a file reads it itself. */
  readonly only?: "without a shell" | "on some nodes";
}

function faultIn(text: string, node: NodeView): Start | undefined {
  const only = "without a shell";
  if (text.startsWith(`${BYTE_ORDER_MARK}#!`)) {
    return { cause: "a byte-order mark comes before its #!", fix: "Save it as UTF-8 without that mark.", only };
  }
  if (/^\s+#!/.test(text)) return { cause: "space comes before its #!", fix: "Start the file with the #!.", only };
  const [, interpreter, rest = ""] = /^#![ \t]*([^ \t\r\n]+)([^\n]*)/.exec(text) ?? [];
  if (interpreter === undefined) {
    const isBinary = text.startsWith("\x7fELF");
    return isBinary ? undefined : { cause: "it does not start with #!", fix: "Make #!/bin/bash its first line.", only };
  }
  const [isShell, isEnv] = [SHELL.test(interpreter), interpreter.endsWith("/env")];
  if (rest === "\r" || (rest.endsWith("\r") && (isShell || isEnv))) {
    return { cause: "its lines end in a carriage return", fix: "Save it with Unix line endings, and encode it again." };
  }
  if (!interpreter.includes("/")) {
    return { cause: "its #! line has no path to the interpreter", fix: "Write a path such as #!/bin/bash." };
  }
  const argument = rest.trim();
  if (/[ \t]/.test(argument) && (isShell || (isEnv && !/^-\w*S|^--split/.test(argument)))) {
    const fix = "Keep one word after the interpreter, and give a shell its options with `set`.";
    return { cause: "the kernel passes the rest of its #! line as one argument", fix };
  }
  const program = isEnv ? `/bin/${argument}` : interpreter;
  if (!ABSENT.test(program) || hasOwnImage(node)) return undefined;
  if ([...node.files.keys(), ...node.links.keys()].some((path) => path.endsWith(program))) return undefined;
  return { cause: "its #! line names an interpreter that the OS lacks", fix: "Use /bin/bash.", only: "on some nodes" };
}

export function* checkScripts(node: NodeView): Iterable<Problem> {
  const isScript = (file: NodeFile): boolean =>
    file.isUsers &&
    (((file.value.mode ?? 0) & 0o111) !== 0 || file.value.path.endsWith(".sh")) &&
    file.contents.isUsers;
  const scripts = [...node.files.values()].filter(isScript);
  const runs = scripts.length > 0 ? usersUnits(node).filter(({ entry }) => !entry?.value.mask) : [];
  const programs = new Set(runs.flatMap((unit) => runsOf(unit).map(({ program }) => realPath(program))));

  for (const { value, contents } of scripts) {
    const text = contents.read();
    const fault = text === undefined ? undefined : faultIn(text, node);
    if (!fault) continue;
    const { cause, fix, only } = fault;
    const isRun = programs.has(realPath(value.path));
    // One that is only ever given to a shell needs no #! line, but carriage returns still spoil its commands.
    const isExecutable = ((value.mode ?? 0) & 0o111) !== 0;
    const spoilsAll = cause.includes("carriage") && /^#!.*\b(?:ba)?sh\b/.test(text ?? "");
    if (only === "without a shell" ? !isRun : !isExecutable && !spoilsAll) continue;
    const mayGetInterpreter = !isRun && !spoilsAll && isMentioned(value.path, node);
    yield {
      severity: only === "on some nodes" || mayGetInterpreter ? "note" : "warning",
      code: "script-first-line",
      location: contents.atLine(1),
      message: `${only === "without a shell" ? "systemd" : "The node"} cannot run ${JSON.stringify(value.path)}: ${cause}.`,
      fix,
    };
  }
}
