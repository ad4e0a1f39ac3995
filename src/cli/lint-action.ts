// What `lint` prints: text, JSON, and for CI systems SARIF 2.1.0 and GitHub's workflow commands.
import { isAbsolute, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { version } from "../../package.json";
import { firstFileOf, isFile, openFileCache } from "../host/disk";
import { type Code, allCodes } from "../model/diagnostics/codes";
import { counted } from "../model/diagnostics/wording";
import type { StoredDiagnostic } from "../model/report";
import { lint, type LintOptions } from "../views/lint";
import type { LintResult } from "../views/lint/result";
import { printDiagnostics, printJson, type Terminal } from "./terminal";

const SARIF_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const STDIN_URI = "stdin";
const NO_FILE_URI = "command-line";
/** Of each level, for one step of a workflow. The others reach only the log. */
const MOST_ANNOTATIONS = 10;

/** From `root`, with forward slashes; absolute if outside it. Undefined for a place that is no file, such as a flag. */
function pathFrom(root: string, file: string | undefined): string | undefined {
  if (file === undefined || !isFile(file)) return undefined;
  const path = relative(root, resolve(file));
  return path.split(sep)[0] === ".." || isAbsolute(path) ? resolve(file) : path.split(sep).join("/");
}

function uriOf(path: string): string {
  return isAbsolute(path) ? pathToFileURL(path).href : path.split("/").map(encodeURIComponent).join("/");
}

/** The start of a text that must say where the finding is. */
function placeOf(file: string | undefined, line: number | undefined): string {
  return file === undefined ? "" : `${[file, line].filter(Boolean).join(":")}: `;
}

/** `inputs` are the paths that were linted. */
function sarifLog({ diagnostics }: LintResult, root: string, inputs: readonly string[]): object {
  const codes = [...new Set(diagnostics.map(({ code }) => code as Code))].sort();
  const rules = codes.map((id) => ({ id, shortDescription: { text: allCodes()[id] }, help: { text: allCodes()[id] } }));
  // GitHub rejects the whole upload for one result without a file, so such a finding borrows one.
  const borrowed = pathFrom(root, firstFileOf([...inputs, ...diagnostics.flatMap(({ file }) => file ?? [])]));
  const resultOf = ({ severity, code, message, fix, file, line, column }: StoredDiagnostic): object => {
    const own = file === "<stdin>" ? STDIN_URI : pathFrom(root, file);
    const text = `${own === undefined ? placeOf(file, line) : ""}${message} Fix: ${fix}`;
    const region = own === undefined ? { startLine: 1 } : { startLine: line ?? 1, startColumn: column };
    const uri = uriOf(own ?? borrowed ?? (inputs.includes("-") ? STDIN_URI : NO_FILE_URI));
    return {
      ruleId: code,
      ruleIndex: codes.indexOf(code as Code),
      level: severity,
      // In a SARIF message, brackets make a link and braces a placeholder.
      message: { text: text.replace(/[{}]/g, "$&$&").replace(/\](?=\()/g, "\\]") },
      locations: [{ physicalLocation: { artifactLocation: { uri }, region } }],
    };
  };
  const tool = { driver: { name: "mco-render", semanticVersion: version, rules } };
  const results = diagnostics.map(resultOf);
  return { $schema: SARIF_SCHEMA, version: "2.1.0", runs: [{ tool, columnKind: "utf16CodeUnits", results }] };
}

/** The runner undoes these escapes and no others. Other control characters would reach its log. */
function escapeData(text: string): string {
  return text.replace(/[%\r\n]/g, encodeURIComponent).replace(/\p{Cc}/gu, " ");
}

function escapeProperty(text: string): string {
  return escapeData(text).replace(/[:,]/g, encodeURIComponent);
}

/** It comes first, so that it is among those that are shown. */
function overflowNotice(diagnostics: readonly StoredDiagnostic[]): string {
  const bySeverity = (wanted: string): StoredDiagnostic[] => diagnostics.filter(({ severity }) => severity === wanted);
  const past = (severity: string, room: number): number => Math.max(0, bySeverity(severity).length - room);
  const others = past("error", MOST_ANNOTATIONS) + past("warning", MOST_ANNOTATIONS);
  if (others + past("note", MOST_ANNOTATIONS) === 0) return "";
  const hidden = others + past("note", MOST_ANNOTATIONS - 1);
  const text = `${diagnostics.length} findings in all. GitHub shows only ${MOST_ANNOTATIONS} of each level, so ${hidden} more`;
  return `::notice title=mco-render::${text} can be read only in this step's log.\n`;
}

function githubAnnotations({ diagnostics }: LintResult, root: string): string {
  const annotation = ({ severity, code, message, fix, file, line, column }: StoredDiagnostic): string => {
    const path = pathFrom(root, file);
    const properties = Object.entries({ ...(path !== undefined && { file: path, line, col: column }), title: code })
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => `${key}=${escapeProperty(String(value))}`);
    // The log shows the text alone, without the properties.
    const place = placeOf(path ?? file, line);
    const command = severity === "note" ? "notice" : severity;
    return `::${command} ${properties.join(",")}::${escapeData(`${place}${message}\nFix: ${fix}`)}\n`;
  };
  return overflowNotice(diagnostics) + diagnostics.map(annotation).join("");
}

export interface LintFlags extends LintOptions {
  readonly output: "text" | "json" | "sarif" | "github";
}

/** Empty when there is nothing to say, as a clean run is silent. */
function summary({ diagnostics, manifests, release }: LintResult): string {
  const counts = ["error", "warning", "note"].flatMap((severity) => {
    const { length } = diagnostics.filter((diagnostic) => diagnostic.severity === severity);
    return length > 0 ? [counted(length, severity)] : [];
  });
  if (counts.length === 0) return "";
  return `\n${counts.join(", ")} in ${counted(manifests, "manifest")}, for release ${release.behaviour}.\n`;
}

export function runLint(paths: readonly string[], flags: LintFlags, terminal: Terminal): void {
  const { result, diagnostics } = lint(paths, flags, openFileCache());
  // GitHub finds a file by its path in the repository, whichever folder the step runs in.
  const root = process.env.GITHUB_WORKSPACE || process.cwd();
  if (flags.output === "json") printJson(terminal, result);
  else if (flags.output === "sarif") printJson(terminal, sarifLog(result, root, paths));
  else if (flags.output === "github") terminal.out.write(githubAnnotations(result, root));
  else {
    printDiagnostics(terminal.out, diagnostics);
    terminal.out.write(summary(result));
  }
  if (!result.ok) terminal.answerNo();
}
