// The public keys in an install-config: SSH keys, and the certificates of the trust bundle.
import { X509Certificate } from "node:crypto";
import { encodePem, type PemBlock, pemBlocks, PRIVATE_KEY } from "../../load/pem";
import type { Location } from "../../model/diagnostics/location";
import { type Install, refusalReporter } from "./install";

/** A line of authorized_keys: perhaps options, then the type and the key. */
const KEY_LINE = /(?:^|\s)((?:ssh|ecdsa|sk)-\S+)[ \t]+([A-Za-z0-9+/]+={0,2})(?:\s|$)/;
const BUNDLE = "additionalTrustBundle";
const FIPS_TYPE = /^(?:ssh-rsa$|ecdsa-sha2-nistp)/;

/** A key is a run of fields, each with its length in front. One that was cut short does not add up. */
function isWholeKey(type: string, key: Buffer): boolean {
  if (key.toString("latin1", 4, 4 + type.length) !== type) return false;
  // A certificate has fields without a length too.
  if (type.includes("-cert-")) return true;
  let [end, fields] = [0, 0];
  for (; end + 4 <= key.length; fields++) end += 4 + key.readUInt32BE(end);
  return end === key.length && fields >= 2;
}

const isComment = (line: string): boolean => /^\s*(?:#|$)/.test(line);

function keyTypeOf(line: string): string | undefined {
  const [, type, base64 = ""] = KEY_LINE.exec(line) ?? [];
  return type !== undefined && !isComment(line) && isWholeKey(type, Buffer.from(base64, "base64")) ? type : undefined;
}

/** The line would show the key. */
function withoutExcerpt({ file, name, line, column }: Location): Location {
  return { file, name, line, column };
}

export function checkSshKey({ config: { sshKey, fips }, at, findings }: Install): void {
  const location = at("sshKey");
  const fix = "Set sshKey to the text of a .pub file, with each key on a line of its own.";
  // The installer takes a config without a key and makes the same of it, so this costs no fidelity.
  if (!sshKey)
    return findings.warning("ssh-key-missing", location, "There is no SSH key, so nobody can log in to a node.", fix);
  if (PRIVATE_KEY.test(sshKey))
    return findings.error("private-key", withoutExcerpt(location), "sshKey holds a private key.", fix);
  const lines = sshKey.split("\n");
  const types = lines.map(keyTypeOf);
  // The installer asks only that one line is a key.
  const first = types.find(Boolean);
  const damaged = lines.findIndex((line, index) => !types[index] && !isComment(line));
  if (!first) {
    findings.warning("ssh-key-invalid", location, "sshKey holds no whole public key. The installer refuses this.", fix);
    findings.approximate("The SSH key is not one that an install would have.", fix);
  } else if (damaged >= 0) {
    const message = `Line ${damaged + 1} of sshKey is not a whole public key, so nobody can log in with it.`;
    findings.warning("ssh-key-invalid", location, message, fix);
  }
  if (fips && first && !FIPS_TYPE.test(first)) {
    findings.error(
      "ssh-key-invalid",
      location,
      "FIPS mode allows no SSH key of this type.",
      "Use an RSA or ECDSA key.",
    );
  }
}

function parseCertificate({ bytes }: PemBlock): X509Certificate | undefined {
  try {
    return new X509Certificate(bytes);
  } catch {
    return undefined;
  }
}

/** The bundle as the installer writes it: its certificates, encoded afresh, without the text between them. */
export function trustBundleOf(install: Install): string | undefined {
  const { config, at, findings } = install;
  const text = config[BUNDLE];
  if (!text) return undefined;
  const location = at(BUNDLE);
  const report = (cause: string): void => {
    const fix = `Write "${BUNDLE}: |" and, evenly indented under it, each certificate from its BEGIN line to its END line.`;
    findings.error("certificate-invalid", location, `${BUNDLE} ${cause}.`, fix);
  };
  if (PRIVATE_KEY.test(text)) {
    findings.error(
      "private-key",
      withoutExcerpt(location),
      `${BUNDLE} holds a private key.`,
      "Keep only the certificates.",
    );
    return undefined;
  }
  const blocks = pemBlocks(text);
  const rest = text.slice(blocks.at(-1)?.end);
  if (blocks.length === 0) report("holds no PEM certificate");
  else if (rest.trim()) report("has text after its last whole certificate");
  else if (/\n./s.test(rest)) {
    const fix = `Remove it, or write "${BUNDLE}: |" without a plus.`;
    refusalReporter(install, "certificate-invalid")([BUNDLE], `${BUNDLE} ends in a blank line.`, fix);
  }
  blocks.forEach((block, index) => {
    const certificate = parseCertificate(block);
    if (!certificate) return report(`is damaged in certificate ${index + 1}`);
    if (certificate.ca) return;
    const message = `Certificate ${index + 1} of ${BUNDLE} is not marked as a CA's, so no other certificate is trusted through it.`;
    findings.warning("certificate-not-ca", location, message, "Add the certificate of the CA that signed it.");
  });
  return blocks.map(encodePem).join("");
}
