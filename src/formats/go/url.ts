// Go's url.Parse. It differs from the web's URL: it takes relative references, normalises nothing, and is strict on hosts.
import { unescape as percentDecode } from "node:querystring";
import { parseIP } from "./net";

export interface Url {
  /** In lower case; empty in a relative reference. */
  readonly scheme: string;
  /** What follows the scheme when it does not start with a slash, as in `data:,text`. */
  readonly opaque: string;
  readonly username?: string;
  readonly password?: string;
  /** With its port and brackets. */
  readonly host: string;
  readonly hostname: string;
  readonly port: string;
  /** Decoded. */
  readonly path: string;
  readonly rawQuery: string;
  readonly fragment: string;
}

type Authority = Pick<Url, "username" | "password" | "host" | "hostname" | "port">;

const NO_AUTHORITY: Authority = { host: "", hostname: "", port: "" };
const BAD_ESCAPE = /%(?![\da-f]{2})/i;
const BAD_IN_USER = /[^\w\-.:~!$&'()*+,;=%@]/;
/** A host may escape only the percent sign and bytes beyond ASCII. */
const BAD_IN_HOST = /[^\w\-.~!$&'()*+,;=:[\]<>"%\x80-\uffff]|%(?!25|[89a-fA-F][\da-fA-F])/;

/** Undefined where Go returns an error. */
export function parseUrl(text: string): Url | undefined {
  const [reference, fragment = ""] = cut(text, "#");
  if (/[^ -~\x80-\uffff]/.test(reference) || BAD_ESCAPE.test(fragment)) return undefined;
  const scheme = /^[a-z][a-z\d+.-]*(?=:)/i.exec(reference)?.[0].toLowerCase() ?? "";
  const [rest, rawQuery = ""] = cut(reference.slice(scheme ? scheme.length + 1 : 0), "?");
  const common = { scheme, rawQuery, fragment: percentDecode(fragment) };
  if (scheme && !rest.startsWith("/")) return { ...common, ...NO_AUTHORITY, opaque: rest, path: "" };
  if (/^[^/]*:/.test(rest) || BAD_ESCAPE.test(rest)) return undefined;

  const authorityText = scheme || !rest.startsWith("///") ? (/^\/\/[^/]*/.exec(rest)?.[0] ?? "") : "";
  const authority = parseAuthority(authorityText.slice(2));
  return authority && { ...common, ...authority, opaque: "", path: percentDecode(rest.slice(authorityText.length)) };
}

function parseAuthority(text: string): Authority | undefined {
  const at = text.lastIndexOf("@");
  const host = parseHost(text.slice(at + 1));
  if (!host || at < 0) return host;
  const user = text.slice(0, at);
  if (BAD_IN_USER.test(user)) return undefined;
  const [username, password] = cut(user, ":");
  return { ...host, username: percentDecode(username), password: password && percentDecode(password) };
}

function parseHost(text: string): Authority | undefined {
  if (BAD_IN_HOST.test(text)) return undefined;
  const host = percentDecode(text);
  const [, address, name, port = ""] = /^(?:\[([^[]*)\]|([^[]*?))(?::(\d*))?$/s.exec(host) ?? [];
  if (name !== undefined) return name.includes(":") && !/:\d*$/.test(host) ? undefined : { host, hostname: name, port };
  if (address === undefined) return undefined;
  const [ip, zone] = cut(address, "%");
  return ip.includes(":") && parseIP(ip) && zone !== "" ? { host, hostname: address, port } : undefined;
}

function cut(text: string, separator: string): [before: string, after?: string] {
  const index = text.indexOf(separator);
  return index < 0 ? [text] : [text.slice(0, index), text.slice(index + 1)];
}
