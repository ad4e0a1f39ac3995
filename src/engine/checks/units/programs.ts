// The programs that units run, set beside the files that the config writes. systemd's exec_child runs no shell: it
// looks the first word up (find_executable_full), and passes the others on as they are.
import { perObject } from "../../../formats/memo";
import { type Command, commandsOf, isTrue } from "../../../formats/systemd/unit-file";
import { OS_OWNERS } from "../../../releases/os-files";
import { hasOwnImage, isMentioned, realPath, usersPrograms } from "../daemon/os";
import { words as wordsIn } from "../files/reader";
import type { NodeFile, NodeView, Problem } from "../node";
import { blame, lastOf, listOf, type LoadedUnit, loaderOf, releaseUnits, type Setting, usersUnits } from "./load";

const EXEC_KEYS = "Condition StartPre Start StartPost Reload Stop StopPre StopPost"
  .split(" ")
  .map((key) => `Exec${key}`);
/** Where systemd looks for a bare name, before the OS's own folders (DEFAULT_PATH). */
const LOCAL_FOLDERS = ["/usr/local/sbin/", "/usr/local/bin/"];
const DEFAULT_MODE = 0o644;
const SHELL_SIGN = /^(?:\|\|?|&&?|\d?>>?|[12]?>[>&]?[/\d].*|&>.*|<)$/;
const TAKES_SHELL_TEXT = /(?:^|\/)(?:(?:ba|da|z|s)?sh|eval|watch|su|runuser)$/;

/** An assignment, or one of the shell's own commands. A program named cd changes nobody's folder but its own. */
const NEEDS_SHELL = /^(?:\w+=[^/]*$|(?:cd|source|export|set|exec|eval|for|if|while|until)$)/;
/** Of a home folder, init.te of RHEL's SELinux policy lets systemd run only what is in bin/ and .local/bin/. */
const IN_HOME = /^\/var\/(?:home\/[^/]+|roothome)\/(?!(?:\.local\/)?bin\/)/;

type Run = Command & { readonly setting: Setting };

const commandsIn = perObject((unit: LoadedUnit): Run[] =>
  EXEC_KEYS.filter((key) => unit.settings.some((setting) => setting.key === key))
    .flatMap((key) => listOf(unit, key))
    .flatMap((setting) => (commandsOf(setting.value) ?? []).map((command) => ({ ...command, setting }))),
);

export function runsOf(unit: LoadedUnit, keys: readonly string[] = EXEC_KEYS): Run[] {
  return commandsIn(unit).filter(({ setting }) => keys.includes(setting.key));
}

/** A file behind one of the OS's links has two paths. */
function fileFor(program: string, { files }: NodeView): NodeFile | undefined {
  const paths = program.includes("/") ? [program] : LOCAL_FOLDERS.map((folder) => folder + program);
  return [...paths, ...paths.map(realPath)].map((path) => files.get(path)).find(Boolean);
}

function canRun({ value: { mode = DEFAULT_MODE, user, group } }: NodeFile, { prefix }: Run, unit: LoadedUnit): boolean {
  const runsAsRoot = /[+!]/.test(prefix) || ["root", "0"].includes(lastOf(unit, "User")?.value ?? "root");
  const isRoots = [user, group].every((owner) => !owner?.id && (owner?.name ?? "root") === "root");
  const hasOtherWay = ["Group", "SupplementaryGroups", "PermissionsStartOnly", "AmbientCapabilities"].some((key) =>
    lastOf(unit, key),
  );
  return (mode & (runsAsRoot || !isRoots || hasOtherWay ? 0o111 : 0o001)) !== 0;
}

function* checkMode(run: Run, unit: LoadedUnit, node: NodeView): Iterable<Problem> {
  const file = fileFor(run.program, node);
  if (!file || canRun(file, run, unit) || lastOf(unit, "RootDirectory") || lastOf(unit, "RootImage")) return;
  const { path, mode = DEFAULT_MODE } = file.value;
  if (runsOf(unit).some(({ setting }) => setting.value.includes("chmod "))) return;
  const author = file.by("mode");
  const location = author.isUsers ? author.at() : blame(run.setting);
  if (!location) return;
  const octal = `0${mode.toString(8)}`;
  const message = `${JSON.stringify(unit.name)} cannot run ${JSON.stringify(path)}, which has the mode ${octal}${mode & 0o111 ? " and belongs to root" : ""}.`;
  yield { code: "unit-program", location, message, fix: "Give the file 'mode: 0755'." };
}

function* checkCommand({ prefix, program, args, setting }: Run, unit: LoadedUnit, node: NodeView): Iterable<Problem> {
  const note = (cause: string, fix: string): Problem => {
    const message = `In ${setting.key}= of ${JSON.stringify(unit.name)}, ${cause}.`;
    return { severity: "note", code: "unit-program", location: blame(setting), message, fix };
  };
  const words = [program, ...args.map(({ text }) => text)];
  if (args.some(({ text, isQuoted }) => !isQuoted && SHELL_SIGN.test(text)) && !TAKES_SHELL_TEXT.test(program)) {
    yield note(
      "a pipe or redirection reaches the program as an argument: systemd is no shell",
      "Run it with /bin/sh -c '…'.",
    );
  }
  if (/\bdate [^;|]*?\+["']?(?:[^%\s]|%%)*%[A-Za-z]/.test(words.join(" "))) {
    yield note("systemd replaces the % and its letter before date sees them", "Write %% for a percent sign.");
  }
  if (TAKES_SHELL_TEXT.test(program) && !prefix.includes(":") && unsetVariable(words.join(" "), unit)) {
    yield note("systemd replaces ${…} with nothing before the shell sets that variable", "Write $$ for a dollar sign.");
  }
  if (IN_HOME.test(realPath(program))) {
    yield note(
      "the program is in a home folder, where SELinux keeps systemd from running it",
      "Put it into /usr/local/bin.",
    );
  }
  if (fileFor(program, node) || node.links.has(program)) return;
  if (NEEDS_SHELL.test(program)) {
    const fix = "Run it with /bin/sh -c '…', or use Environment=, EnvironmentFile= or WorkingDirectory=.";
    yield note("the first word is for a shell: systemd takes it for a program", fix);
  }
  // Only where a config, and not the OS, would have put it.
  if (!/^\/(?:usr\/local|opt|etc|var)\//.test(program)) return;
  const name = (path: string): string => path.slice(path.lastIndexOf("/")).replace(/\.\w+$/, "");
  const meant = [...node.files].find(
    ([path, file]) => file.isUsers && (file.value.mode ?? 0) & 0o111 && name(path) === name(program),
  );
  if (meant) yield note("the program is no file of this config", `Did you mean ${JSON.stringify(meant[0])}?`);
  else if (unit.contents?.isUsers && !prefix.includes("-") && !mayAppear(program, unit, node))
    yield note("the program is no file of this config", "Add the file, unless something else puts it on the node.");
}

/** Whether an image, a mount or a script may supply a program, or its unit asks first whether it is there. */
function mayAppear(program: string, unit: LoadedUnit, node: NodeView): boolean {
  if (hasOwnImage(node) || /[%$]/.test(program) || listOf(unit, /^(?:Condition|Root|RequiresMountsFor)/).length > 0)
    return true;
  const name = program.slice(program.lastIndexOf("/") + 1);
  // A unit named like one of the release's may run the release's script, which a preview lacks.
  if (releaseUnits().has(unit.name)) return true;
  const namesIt = (line: string): boolean =>
    line.includes(name) && !/^\s*(?:#|Description=|Exec\w+=[-@:+!]*\/(?:usr\/local|opt|etc|var)\/)/.test(line);
  return usersPrograms(node).some(({ read }) => read()?.split("\n").some(namesIt));
}

/** A variable in braces that a command's own text sets, and the unit does not: replace_env_argv drops it. */
function unsetVariable(text: string, unit: LoadedUnit): string | undefined {
  const assigned = new Set([...text.matchAll(/\b(?:for (\w+) in |(\w+)=)/g)].map(([, looped, set]) => looped ?? set));
  const given = listOf(unit, /^(?:Pass)?Environment/);
  const isGiven = (name: string): boolean =>
    given.some(({ key, value }) => key === "EnvironmentFile" || value.includes(name));
  return [...text.matchAll(/(?<!\$)\$\{(\w+)\}/g)]
    .map(([, name = ""]) => name)
    .find((name) => assigned.has(name) && !isGiven(name));
}

/** get_fixed_user and get_fixed_group. */
function* checkAccount(unit: LoadedUnit, node: NodeView): Iterable<Problem> {
  for (const [key, known] of Object.entries({ User: OS_OWNERS.user, Group: OS_OWNERS.group })) {
    const setting = lastOf(unit, key);
    if (!setting?.text?.isUsers || !/^[a-z_][\w-]*$/i.test(setting.value) || wordsIn(known).includes(setting.value))
      continue;
    const addsUsers = [...node.files].some(([path, { isUsers }]) => isUsers && path.startsWith("/etc/sysusers.d/"));
    const mayBeAdded =
      addsUsers || hasOwnImage(node) || ["useradd", "groupadd"].some((tool) => isMentioned(tool, node));
    if (mayBeAdded || isTrue(lastOf(unit, "DynamicUser")?.value)) continue;
    const message = `This is no ${key.toLowerCase()} that the OS is known to have, and ${JSON.stringify(unit.name)} cannot start without it.`;
    const fix = "Create it with a file in /etc/sysusers.d, or set DynamicUser=yes.";
    yield { severity: "note", code: "unit-program", location: blame(setting), message, fix };
  }
}

export function* checkPrograms(node: NodeView): Iterable<Problem> {
  // A file of the user's may replace a script that one of the release's units runs.
  const hidesScript = [...node.files].some(
    ([path, { isUsers, value }]) => isUsers && path.startsWith("/usr/local/") && !((value.mode ?? 0) & 0o111),
  );
  const units = hidesScript ? [...node.units.keys()].map(loaderOf(node)) : usersUnits(node);
  for (const unit of units.filter(({ entry }) => !entry?.value.mask)) {
    yield* checkAccount(unit, node);
    for (const run of runsOf(unit)) {
      yield* checkMode(run, unit, node);
      if (run.setting.text?.isUsers) yield* checkCommand(run, unit, node);
    }
  }
}
