import type { Findings } from "../model/diagnostics/findings";
import { locate, type Source } from "./source";

export interface PemBlock {
  readonly label: string;
  readonly bytes: Buffer;
  /** Where it starts and ends in the text. */
  readonly start: number;
  readonly end: number;
}

export const PRIVATE_KEY = /-----BEGIN [A-Z0-9 ]*PRIVATE KEY/;

export function pemBlocks(text: string): PemBlock[] {
  const found = text.matchAll(/^-----BEGIN ([A-Z0-9 ]+)-----[ \t\r]*\n([A-Za-z0-9+/=\s]*)-----END \1-----/gm);
  return Array.from(found, ({ 0: whole, 1: label = "", 2: body = "", index }) => ({
    label,
    bytes: Buffer.from(body, "base64"),
    start: index,
    end: index + whole.length,
  }));
}

/** As Go's pem.Encode writes it. */
export function encodePem({ label, bytes }: PemBlock): string {
  return `-----BEGIN ${label}-----\n${bytes.toString("base64").replace(/.{1,64}/g, "$&\n")}-----END ${label}-----\n`;
}

/** Whether the block is one whole DER sequence. That finds a lost line without the cost of loading an X.509 parser. */
function isWholeCertificate({ label, bytes }: PemBlock): boolean {
  const lengthBytes = (bytes[1] ?? 0) - 0x80;
  if (label !== "CERTIFICATE" || bytes[0] !== 0x30 || lengthBytes < 1 || lengthBytes > 3) return false;
  return bytes.length > 2 + lengthBytes && bytes.length === 2 + lengthBytes + bytes.readUIntBE(2, lengthBytes);
}

function quirksOf({ bytes, text }: Source, blocks: readonly PemBlock[]): string[] {
  const between = blocks.map(({ start }, index) => text.slice(blocks[index - 1]?.end ?? 0, start));
  const outside = between.join("") + text.slice(blocks.at(-1)?.end);
  return [
    bytes[0] === 0xef && "a byte-order mark",
    text.includes("\r") && "CRLF line ends",
    outside.trim() !== "" && "text around its certificates",
    !text.endsWith("\n") && "no final newline",
  ].filter((quirk) => quirk !== false);
}

/**
 * A CA file's bytes, which upstream passes on unread. `lenient` only warns of a file without a certificate,
 * for where upstream's acceptance is all that counts.
 */
export function readCertificates(source: Source, lenient: boolean, findings: Findings): Buffer {
  const keyAt = source.text.search(PRIVATE_KEY);
  if (keyAt >= 0) {
    const message = "This CA file holds a private key, which would be published to the cluster and its nodes.";
    findings.error("private-key", locate(source, keyAt), message, "Pass a file with the certificates alone.");
    return source.bytes;
  }
  const blocks = pemBlocks(source.text);
  const damaged = blocks.find((block) => !isWholeCertificate(block));
  if (damaged || blocks.length === 0) {
    findings.add({
      severity: lenient ? "warning" : "error",
      code: "certificate-invalid",
      location: locate(source, damaged?.start ?? 0),
      message: damaged ? "This PEM block is not a whole certificate." : "This CA file holds no PEM certificate.",
      fix: "Copy it again, from BEGIN CERTIFICATE to END CERTIFICATE. Convert DER with: openssl x509 -inform der",
    });
    return source.bytes;
  }
  // The text has the blocks, so a file that lacks them is in the one other encoding that we read.
  if (!source.bytes.includes("-----BEGIN ")) {
    const message = "This CA file is UTF-16, which no node could read. Its certificates were converted.";
    findings.warning("file-encoding", locate(source, 0), message, "Save it as UTF-8 before you install with it.");
    return Buffer.from(blocks.map(encodePem).join(""));
  }
  const quirks = quirksOf(source, blocks);
  if (quirks.length > 0) {
    const message = `This CA file has ${quirks.join(" and ")}. It is used exactly as saved, so the result differs from a clean file's.`;
    findings.warning("certificate-layout", locate(source, 0), message, "Pass the very file that the install uses.");
  }
  return source.bytes;
}
