// Each function turns any text into one value of a format, so that it can never end the value or start another.

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** A double-quoted string, which YAML, TOML and JSON all read alike. */
export function quoteString(text: string): string {
  // JSON leaves these bare, but YAML folds or refuses them.
  return JSON.stringify(text).replace(/[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g, unicodeEscape);
}

/** One word of a POSIX shell. */
export function quoteShell(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** The value of a line in an environment file, for systemd and the shell alike. */
export function quoteEnv(text: string): string {
  return /^[\w%*+,./:=@[\]-]*$/.test(text) ? text : `"${text.replace(/["$\\`]/g, "\\$&")}"`;
}

/** One word of a systemd unit's command line, with no specifier or variable expanded. */
export function quoteSystemd(text: string): string {
  return /^[\w+,./:=@-]+$/.test(text) ? text : quoteString(text).replace(/[$%]/g, "$&$&");
}
