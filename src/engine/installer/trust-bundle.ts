import { X509Certificate } from "node:crypto";
import { encodePem, type PemBlock, pemBlocks, PRIVATE_KEY } from "../../load/pem";
import type { Install } from "./install";

const KEY = "additionalTrustBundle";

function parseCertificate({ bytes }: PemBlock): X509Certificate | undefined {
  try {
    return new X509Certificate(bytes);
  } catch {
    return undefined;
  }
}

/** The bundle as the installer writes it: its certificates, encoded afresh, without the text between them. */
export function trustBundleOf({ config: { [KEY]: text }, at, findings }: Install): string | undefined {
  if (!text) return undefined;
  const location = at(KEY);
  const report = (cause: string): void => {
    const fix = `Write "${KEY}: |" and, evenly indented under it, each certificate from its BEGIN line to its END line.`;
    findings.error("certificate-invalid", location, `${KEY} ${cause}.`, fix);
  };
  if (PRIVATE_KEY.test(text)) {
    const { file, name, line, column } = location;
    findings.error(
      "private-key",
      { file, name, line, column },
      `${KEY} holds a private key.`,
      "Keep only the certificates.",
    );
    return undefined;
  }
  const blocks = pemBlocks(text);
  if (blocks.length === 0) report("holds no PEM certificate");
  else if (text.slice(blocks.at(-1)?.end).trim()) report("has text after its last whole certificate");
  blocks.forEach((block, index) => {
    const certificate = parseCertificate(block);
    if (!certificate) return report(`is damaged in certificate ${index + 1}`);
    if (certificate.ca) return;
    const message = `Certificate ${index + 1} of ${KEY} is not marked as a CA's, so it vouches for no other.`;
    findings.warning("certificate-not-ca", location, message, "Add the certificate of the CA that signed it.");
  });
  return blocks.map(encodePem).join("");
}
