// Findings for CI systems: SARIF 2.1.0, and GitHub's workflow commands.
import { existsSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { version } from "../../package.json";
import { type Code, CODES } from "../model/diagnostics/codes";
import type { LintResult } from "../views/lint/result";
import type { StoredDiagnostic } from "../model/report";

const SARIF_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/** From `root`, with forward slashes; absolute if outside it. Undefined for a place that is no file, such as a flag. */
function pathFrom(root: string, file: string | undefined): string | undefined {
  if (file === undefined || !existsSync(file)) return undefined;
  const path = relative(root, resolve(file));
  return path.split(sep)[0] === ".." || isAbsolute(path) ? resolve(file) : path.split(sep).join("/");
}

function uriOf(path: string): string {
  return isAbsolute(path) ? pathToFileURL(path).href : path.split("/").map(encodeURIComponent).join("/");
}

function sarifLocations({ file, line, column }: StoredDiagnostic, root: string): object[] {
  const path = pathFrom(root, file);
  if (path === undefined && line === undefined) return [];
  const artifactLocation = path === undefined ? { description: { text: file } } : { uri: uriOf(path) };
  return [{ physicalLocation: { artifactLocation, region: { startLine: line ?? 1, startColumn: column } } }];
}

export function sarifLog({ diagnostics }: LintResult, root: string): object {
  const codes = [...new Set(diagnostics.map(({ code }) => code as Code))].sort();
  const rules = codes.map((id) => ({ id, shortDescription: { text: CODES[id] }, help: { text: CODES[id] } }));
  const results = diagnostics.map((diagnostic) => ({
    ruleId: diagnostic.code,
    ruleIndex: codes.indexOf(diagnostic.code as Code),
    level: diagnostic.severity,
    // In a SARIF message, brackets make a link and braces a placeholder.
    message: {
      text: `${diagnostic.message} Fix: ${diagnostic.fix}`.replace(/[{}]/g, "$&$&").replace(/\](?=\()/g, "\\]"),
    },
    locations: sarifLocations(diagnostic, root),
  }));
  const tool = { driver: { name: "mco-render", semanticVersion: version, rules } };
  return { $schema: SARIF_SCHEMA, version: "2.1.0", runs: [{ tool, columnKind: "utf16CodeUnits", results }] };
}

/** The runner undoes these escapes and no others. Other control characters would reach its log. */
function escapeData(text: string): string {
  return text.replace(/[%\r\n]/g, encodeURIComponent).replace(/\p{Cc}/gu, " ");
}

function escapeProperty(text: string): string {
  return escapeData(text).replace(/[:,]/g, encodeURIComponent);
}

export function githubAnnotations({ diagnostics }: LintResult, root: string): string {
  const annotation = ({ severity, code, message, fix, file, line, column }: StoredDiagnostic): string => {
    const path = pathFrom(root, file);
    const properties = Object.entries({ ...(path !== undefined && { file: path, line, col: column }), title: code })
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => `${key}=${escapeProperty(String(value))}`);
    const place = path === undefined && file !== undefined ? `${[file, line].filter(Boolean).join(":")}: ` : "";
    const command = severity === "note" ? "notice" : severity;
    return `::${command} ${properties.join(",")}::${escapeData(`${place}${message}\nFix: ${fix}`)}\n`;
  };
  return diagnostics.map(annotation).join("");
}
