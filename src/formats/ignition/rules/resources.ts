// What Ignition refuses in URLs, hashes and headers.
import { parseUrl } from "../../go/net";
import { isDataUrl } from "../contents";
import type { Level, RuleContext } from "../table";
import type { HttpHeader, Proxy, Resource } from "../types";

const HASH_LENGTHS = new Map([
  ["sha512", 128],
  ["sha256", 64],
]);

function schemesAt(level: Level): string[] {
  const always = ["data", "http", "https"];
  if (level < 3) return level === 2 ? [...always, "oem"] : [...always, "oem", "tftp", "s3"];
  return [...always, "tftp", "s3", ...(level >= 3.2 ? ["gs"] : []), ...(level >= 3.4 ? ["arn"] : [])];
}

export function isHttpUrl(url: string | undefined): boolean {
  const scheme = parseUrl(url ?? "")?.scheme;
  return scheme === "http" || scheme === "https";
}

/** Spec 2.0 parses a URL and writes it anew, with its scheme in lower case. */
export function sourceAt(level: Level, source = ""): string {
  return level === 2 ? source.replace(/^\w+:/, (scheme) => scheme.toLowerCase()) : source;
}

function checkSource(given: string | undefined, { level, reject }: RuleContext): void {
  const source = sourceAt(level, given);
  // Go's URL parser comes first, and refuses the line breaks that the data URL parser would let pass.
  if (!source || (isDataUrl(source) && !source.includes("\n"))) return;
  if (/^data:/i.test(source)) {
    const fix = "Percent-encode the text after 'data:,', or give padded base64 on one line after 'data:;base64,'.";
    return reject(["source"], "the source is not a valid data URL", fix);
  }
  const url = parseUrl(source);
  const schemes = schemesAt(level);
  if (!url || !schemes.includes(url.scheme)) {
    const message = url ? "the source has no URL scheme that this Ignition version knows" : "the source is not a URL";
    return reject(["source"], message, `Give a URL with one of the schemes ${schemes.join(", ")}.`);
  }
  if (url.scheme === "arn" && !isS3ObjectArn(url.opaque)) {
    reject(["source"], "the source is not the ARN of an S3 object", "Write it as arn:aws:s3:::BUCKET/KEY.");
  }
  if ((url.scheme === "s3" || url.scheme === "arn") && new URLSearchParams(url.rawQuery).get("versionId") === "") {
    reject(["source"], "the source has an empty versionId", "Give the object's version, or remove versionId.");
  }
}

function isS3ObjectArn(arn: string): boolean {
  const [, service, , , ...resource] = arn.split(":");
  const segments = resource[0]?.startsWith("accesspoint/") ? 3 : 2;
  return service === "s3" && resource.length > 0 && arn.split("/").length >= segments;
}

export function checkResource(resource: Resource, context: RuleContext): void {
  const { compression, httpHeaders, source, verification } = resource;
  const { level, reject } = context;
  checkSource(source, context);
  if (compression && compression !== "gzip") {
    reject(["compression"], `${JSON.stringify(compression)} is not a compression`, "Use gzip, or remove the key.");
  }
  if (verification && source === undefined && level >= 3) {
    reject(["verification", "hash"], "there is a hash but no source", "Add the source, or remove the hash.");
  }
  if (httpHeaders && !isHttpUrl(source)) {
    reject(["httpHeaders"], "httpHeaders need an http or https source", "Remove the headers, or change the source.");
  }
}

/** A config to merge or a certificate authority, which is nothing without its source. */
export function checkReference(resource: Resource, context: RuleContext): void {
  if (!resource.source)
    context.reject(["source"], "this entry has no source", "Add the URL to read it from.", "missing");
  checkResource(resource, context);
}

export function checkVerification({ hash }: { readonly hash?: string }, { level, reject }: RuleContext): void {
  if (hash === undefined) return;
  const known = level >= 3.1 ? ["sha512", "sha256"] : ["sha512"];
  const name = known.find((candidate) => hash.startsWith(`${candidate}-`));
  if (!name) {
    const forms = known.map((candidate) => `${candidate}-HEX`).join(" or ");
    reject(["hash"], "the hash names no function that this Ignition version knows", `Write it as ${forms}.`);
  } else if (Buffer.byteLength(hash) - name.length - 1 !== HASH_LENGTHS.get(name)) {
    reject(["hash"], `the ${name} hash has the wrong length`, `Give all ${HASH_LENGTHS.get(name)} hex digits.`);
  }
}

export function checkHeader({ name, value }: HttpHeader, { reject }: RuleContext): void {
  if (!name) reject(["name"], "the HTTP header has no name", "Add its name.");
  if (value === "") reject(["value"], "the HTTP header's value is empty", "Give a value, or remove the key.");
}

export function checkProxy(proxy: Proxy, { reject }: RuleContext): void {
  for (const key of ["httpProxy", "httpsProxy"] as const) {
    if (proxy[key] === undefined || isHttpUrl(proxy[key])) continue;
    reject([key], `${key} is not an http or https URL`, "Write it as http://HOST:PORT, or remove the key.");
  }
}
