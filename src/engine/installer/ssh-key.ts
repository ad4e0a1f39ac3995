import { PRIVATE_KEY } from "../../load/pem";
import type { Install } from "./install";

/** A line of authorized_keys: perhaps options, then the type and the key. */
const KEY_LINE = /(?:^|\s)((?:ssh|ecdsa|sk)-\S+)[ \t]+([A-Za-z0-9+/]+={0,2})(?:\s|$)/;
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

function keyTypeOf(line: string): string | undefined {
  const [, type, base64 = ""] = KEY_LINE.exec(line) ?? [];
  return type !== undefined && !line.startsWith("#") && isWholeKey(type, Buffer.from(base64, "base64"))
    ? type
    : undefined;
}

export function checkSshKey({ config: { sshKey, fips }, at, findings }: Install): void {
  const location = at("sshKey");
  const fix = "Set sshKey to the text of a .pub file, with each key on a line of its own.";
  // The installer takes a config without a key and makes the same of it, so this costs no fidelity.
  if (!sshKey)
    return findings.warning("ssh-key-missing", location, "There is no SSH key, so nobody can log in to a node.", fix);
  if (PRIVATE_KEY.test(sshKey)) {
    const { file, name, line, column } = location;
    return findings.error("private-key", { file, name, line, column }, "sshKey holds a private key.", fix);
  }
  const lines = sshKey.split("\n");
  const types = lines.map(keyTypeOf);
  const damaged = lines.findIndex((line, index) => line !== "" && !types[index]);
  if (damaged >= 0) {
    const message = `Line ${damaged + 1} of sshKey is not a whole public key, which the installer refuses.`;
    findings.warning("ssh-key-invalid", location, message, fix);
    findings.approximate("The SSH key is not one that an install would have.", fix);
  }
  const first = types.find(Boolean);
  if (fips && first && !FIPS_TYPE.test(first)) {
    findings.error(
      "ssh-key-invalid",
      location,
      "FIPS mode allows no SSH key of this type.",
      "Use an RSA or ECDSA key.",
    );
  }
}
