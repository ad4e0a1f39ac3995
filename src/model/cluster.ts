import type { Sourced } from "./diagnostics/location";
import type { DNS, Infrastructure, Network, Proxy } from "./cluster-config";
import type { Manifest } from "./manifests";

/** All that an install has made by the time it calls the operator. */
export interface Cluster {
  readonly infrastructure: Sourced<Infrastructure>;
  readonly network: Sourced<Network>;
  readonly dns: Sourced<DNS>;
  readonly proxy: Sourced<Proxy>;
  /** `ca-bundle.crt` of the user's CA bundle ConfigMap, if there is one. */
  readonly trustBundle?: string;
  /** The text of cloud.conf; empty if the platform has none. */
  readonly cloudConfig: string;
  readonly pullSecret: {
    /** The Secret manifest, which the first step passes on unchanged. */
    readonly manifest: Buffer;
    /** The `.dockerconfigjson` inside it. */
    readonly json: Buffer;
  };
  /** The install-config or the ConfigMap that holds it, unchecked. Only a PerformanceProfile needs it. */
  readonly installConfig?: unknown;
  readonly rootCA: Buffer;
  readonly kubeCA?: Buffer;
  readonly cloudProviderCA?: Buffer;
  /** The installer's manifests, those of the steps before the operator's, and the user's. */
  readonly manifests: readonly Manifest[];
}
