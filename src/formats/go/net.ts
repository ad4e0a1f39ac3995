// Addresses and networks as Go's net package reads and prints them. ipaddr.js alone takes spellings that Go refuses.
import ipaddr from "ipaddr.js";
import { unescape as percentDecode } from "node:querystring";

export interface IP {
  /** An IPv4-mapped address (::ffff:1.2.3.4) is IPv4, as it is to Go's To4. */
  readonly family: 4 | 6;
  readonly bits: bigint;
  /** As Go's String. */
  readonly text: string;
}

export interface CIDR {
  /** The address as given, host part included. */
  readonly ip: IP;
  /** The first address. */
  readonly network: IP;
  readonly prefixLength: number;
  /** As Go's IPNet.String: the network and its prefix length. */
  readonly text: string;
}

const WIDTH = { 4: 32, 6: 128 } as const;
const IPV4 = /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.(?!$)|$)){4}$/;

export function parseIP(text: string): IP | undefined {
  if (IPV4.test(text)) return ipOf(4, bitsOf(ipaddr.IPv4.parse(text)));
  const lastColon = text.lastIndexOf(":");
  const tail = text.slice(lastColon + 1);
  // ipaddr.js would read ::1.2.3.4 as ::ffff:1.2.3.4.
  const tailBits = IPV4.test(tail) ? bitsOf(ipaddr.IPv4.parse(tail)) : undefined;
  const hex = tailBits === undefined ? text : `${text.slice(0, lastColon + 1)}0:0`;
  return isHexIPv6(hex) ? ipOf(6, bitsOf(ipaddr.IPv6.parse(hex)) | (tailBits ?? 0n)) : undefined;
}

function isHexIPv6(text: string): boolean {
  const halves = text.split("::");
  const groups = halves.flatMap((half) => (half ? half.split(":") : []));
  const complete = halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8;
  return complete && groups.every((group) => /^[\da-f]{1,4}$/i.test(group));
}

export function parseCIDR(text: string): CIDR | undefined {
  const [, address = "", length] = /^([^/]*)\/(\d+)$/.exec(text) ?? [];
  const ip = parseIP(address);
  const family = address.includes(":") ? 6 : 4;
  const hostBits = WIDTH[family] - Number(length);
  if (!ip || hostBits < 0) return undefined;
  const bits = family === ip.family ? ip.bits : ip.bits | (0xffffn << 32n);
  const network = ipOf(family, (bits >> BigInt(hostBits)) << BigInt(hostBits));
  const prefixLength = WIDTH[network.family] - hostBits;
  return { ip, network, prefixLength, text: `${network.text}/${prefixLength}` };
}

export function contains({ network, prefixLength }: CIDR, ip: IP): boolean {
  const hostBits = BigInt(WIDTH[network.family] - prefixLength);
  return ip.family === network.family && ip.bits >> hostBits === network.bits >> hostBits;
}

export function overlaps(a: CIDR, b: CIDR): boolean {
  return contains(a, b.network) || contains(b, a.network);
}

/** The address `index` places after the network's first, if the network is that large. */
export function nthHost({ network, prefixLength }: CIDR, index: number): IP | undefined {
  const fits = index >= 0 && index < 2 ** (WIDTH[network.family] - prefixLength);
  return fits ? ipOf(network.family, network.bits + BigInt(index)) : undefined;
}

function bitsOf(address: ipaddr.IPv4 | ipaddr.IPv6): bigint {
  return address.toByteArray().reduce((bits, byte) => (bits << 8n) | BigInt(byte), 0n);
}

function ipOf(family: 4 | 6, bits: bigint): IP {
  if (family === 6 && bits >> 32n === 0xffffn) return ipOf(4, BigInt.asUintN(32, bits));
  const bytes = [...Buffer.from(bits.toString(16).padStart(WIDTH[family] / 4, "0"), "hex")];
  return { family, bits, text: family === 4 ? bytes.join(".") : new ipaddr.IPv6(bytes).toRFC5952String() };
}

// Go's url.Parse. It differs from the web's URL: it takes relative references, normalises nothing, and is strict on hosts.

export interface Url {
  /** In lower case; empty in a relative reference. */
  readonly scheme: string;
  /** What follows the scheme when it does not start with a slash, as in `data:,text`. */
  readonly opaque: string;
  readonly username?: string;
  /** With its port and brackets. */
  readonly host: string;
  readonly hostname: string;
  readonly port: string;
  /** Decoded. */
  readonly path: string;
  readonly rawQuery: string;
}

type Authority = Pick<Url, "username" | "host" | "hostname" | "port">;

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
  const common = { scheme, rawQuery };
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
  return { ...host, username: percentDecode(cut(user, ":")[0]) };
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
