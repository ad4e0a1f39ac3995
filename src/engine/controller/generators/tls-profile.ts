// TLS security profiles, in the names that Go programs take.
import type { APIServer, TlsProfile } from "../../../model/node-settings";
import type { Release } from "../../../releases/release";

export interface TlsSettings {
  readonly minVersion: string;
  readonly cipherSuites: readonly string[];
}

type Cipher = readonly [openssl: string, iana: string];

// A named profile also lists ciphers that Go lacks. Those never reach a file, so they are not here.
const MODERN: readonly Cipher[] = [
  ["TLS_AES_128_GCM_SHA256", "TLS_AES_128_GCM_SHA256"],
  ["TLS_AES_256_GCM_SHA384", "TLS_AES_256_GCM_SHA384"],
  ["TLS_CHACHA20_POLY1305_SHA256", "TLS_CHACHA20_POLY1305_SHA256"],
];
const INTERMEDIATE: readonly Cipher[] = [
  ...MODERN,
  ["ECDHE-ECDSA-AES128-GCM-SHA256", "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256"],
  ["ECDHE-RSA-AES128-GCM-SHA256", "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256"],
  ["ECDHE-ECDSA-AES256-GCM-SHA384", "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384"],
  ["ECDHE-RSA-AES256-GCM-SHA384", "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384"],
  ["ECDHE-ECDSA-CHACHA20-POLY1305", "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256"],
  ["ECDHE-RSA-CHACHA20-POLY1305", "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256"],
];
const OLD: readonly Cipher[] = [
  ...INTERMEDIATE,
  ["ECDHE-ECDSA-AES128-SHA256", "TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA256"],
  ["ECDHE-RSA-AES128-SHA256", "TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA256"],
  ["ECDHE-ECDSA-AES128-SHA", "TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA"],
  ["ECDHE-RSA-AES128-SHA", "TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA"],
  ["ECDHE-ECDSA-AES256-SHA", "TLS_ECDHE_ECDSA_WITH_AES_256_CBC_SHA"],
  ["ECDHE-RSA-AES256-SHA", "TLS_ECDHE_RSA_WITH_AES_256_CBC_SHA"],
  ["AES128-GCM-SHA256", "TLS_RSA_WITH_AES_128_GCM_SHA256"],
  ["AES256-GCM-SHA384", "TLS_RSA_WITH_AES_256_GCM_SHA384"],
  ["AES128-SHA256", "TLS_RSA_WITH_AES_128_CBC_SHA256"],
  ["AES128-SHA", "TLS_RSA_WITH_AES_128_CBC_SHA"],
  ["AES256-SHA", "TLS_RSA_WITH_AES_256_CBC_SHA"],
  ["DES-CBC3-SHA", "TLS_RSA_WITH_3DES_EDE_CBC_SHA"],
];
const KNOWN: readonly Cipher[] = [...OLD, ["ECDHE-RSA-DES-CBC3-SHA", "TLS_ECDHE_RSA_WITH_3DES_EDE_CBC_SHA"]];

/** An absent, unknown or incomplete profile is Intermediate, as in upstream's GetSecurityProfileCiphers. */
function contentOf(profile: TlsProfile | undefined): [minVersion: string, ciphers: readonly Cipher[]] {
  if (profile?.type === "Old") return ["VersionTLS10", OLD];
  if (profile?.type === "Modern") return ["VersionTLS13", MODERN];
  if (profile?.type !== "Custom" || !profile.custom) return ["VersionTLS12", INTERMEDIATE];
  const { minTLSVersion = "", ciphers = [] } = profile.custom;
  return [minTLSVersion, ciphers.flatMap((name) => KNOWN.filter(([openssl]) => openssl === name))];
}

export function profileSettings(profile: TlsProfile | undefined, release: Release): TlsSettings {
  const [minVersion, ciphers] = contentOf(profile);
  const mapped = ciphers.filter(([openssl]) => !release.kubelet.unmappedCiphers.includes(openssl));
  return { minVersion, cipherSuites: mapped.map(([, iana]) => iana) };
}

/** The cluster's settings, for the node templates. */
export function tlsSettings(apiServer: APIServer | undefined, release: Release): TlsSettings {
  const { followsApiServerTls } = release.kubelet;
  return profileSettings(followsApiServerTls ? apiServer?.spec?.tlsSecurityProfile : undefined, release);
}
