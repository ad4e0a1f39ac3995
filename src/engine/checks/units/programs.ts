// The programs that units run, set beside the files that the config writes.
import { type Command, commandsOf } from "../../../formats/systemd/unit-file";
import type { NodeFile, NodeView, Problem } from "../node";
import { blame, lastOf, listOf, type LoadedUnit, loaderOf, type Setting, usersUnits } from "./load";

const EXEC_KEYS = "Condition StartPre Start StartPost Reload Stop StopPre StopPost"
  .split(" ")
  .map((key) => `Exec${key}`);
/** Where systemd looks for a bare name, before the OS's own folders. */
const LOCAL_FOLDERS = ["/usr/local/sbin/", "/usr/local/bin/"];
const DEFAULT_MODE = 0o644;
const SHELL_SIGN = /^(?:\|\|?|&&?|\d?>>?|[12]?>[>&]?[/\d].*|&>.*|<)$/;
const TAKES_SHELL_TEXT = /(?:^|\/)(?:(?:ba|da|z|s)?sh|eval|watch|su|runuser)$/;

type Run = Command & { readonly setting: Setting };

export function runsOf(unit: LoadedUnit, keys: readonly string[] = EXEC_KEYS): Run[] {
  const settings = keys.flatMap((key) => listOf(unit, key));
  return settings.flatMap((setting) => (commandsOf(setting.value) ?? []).map((command) => ({ ...command, setting })));
}

/** /usr/local and /opt are links into /var, so a file there has two paths. */
function fileFor(program: string, { files }: NodeView): NodeFile | undefined {
  const paths = program.includes("/") ? [program] : LOCAL_FOLDERS.map((folder) => folder + program);
  const others = paths.map((path) =>
    path.replace(/^\/usr\/local\//, "/var/usrlocal/").replace(/^\/opt\//, "/var/opt/"),
  );
  return [...paths, ...others].map((path) => files.get(path)).find(Boolean);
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

function* checkCommand({ program, args, setting }: Run, unit: LoadedUnit, node: NodeView): Iterable<Problem> {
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
  // Only where a config, and not the OS, would have put it.
  if (!/^\/(?:usr\/local|opt|etc|var)\//.test(program) || fileFor(program, node) || node.links.has(program)) return;
  const name = (path: string): string => path.slice(path.lastIndexOf("/")).replace(/\.\w+$/, "");
  const meant = [...node.files].find(
    ([path, file]) => file.isUsers && (file.value.mode ?? 0) & 0o111 && name(path) === name(program),
  );
  if (meant) yield note("the program is no file of this config", `Did you mean ${JSON.stringify(meant[0])}?`);
}

export function* checkPrograms(node: NodeView): Iterable<Problem> {
  // A file of the user's may replace a script that one of the release's units runs.
  const hidesScript = [...node.files].some(
    ([path, { isUsers, value }]) => isUsers && path.startsWith("/usr/local/") && !((value.mode ?? 0) & 0o111),
  );
  const units = hidesScript ? [...node.units.keys()].map(loaderOf(node)) : usersUnits(node);
  for (const unit of units.filter(({ entry }) => !entry?.value.mask)) {
    for (const run of runsOf(unit)) {
      yield* checkMode(run, unit, node);
      if (run.setting.text?.isUsers) yield* checkCommand(run, unit, node);
    }
  }
}
