// Leads from a difference back to the input of a render that it usually comes from.
import { BINARY_CHANGE } from "./compare/files";
import type { ChangeKind, Difference } from "./result";

/** `at` matches the path or unit, and `line` a line that was added or removed. */
interface Clue {
  readonly at: RegExp;
  readonly line?: RegExp;
  /** What the details must also hold. */
  readonly beside?: (details: string) => boolean;
  readonly input: string;
}

const KUBELET_CONF = /^\/etc\/kubernetes\/kubelet\.conf$/;
const PROXY_USERS = /proxy\.env$|10-default-env\.conf$|\.service$|^\/etc\/kubernetes\/|resolv-prepender/;
const ON_PREM_FILES = /\/(keepalived|haproxy|coredns)\b|resolv-prepender|^nodeip-configuration/;

const swapsCgroupMode = (details: string): boolean =>
  details.includes("hierarchy=0") && details.includes("hierarchy=1");

/** Each changed line goes to the first clue that fits. */
const CLUES: readonly Clue[] = [
  { at: PROXY_USERS, line: /\bno_proxy\b/i, input: "the Proxy's noProxy, to which the cluster adds its own networks" },
  { at: PROXY_USERS, line: /\bhttps?_proxy\b/i, input: "the Proxy's httpProxy or httpsProxy" },
  { at: /\/proxy\.env$/, input: "the Proxy" },
  { at: /^\/var\/lib\/kubelet\/config\.json$/, input: "the pull secret" },
  { at: /^\/etc\/kubernetes\/cloud\.conf$/, input: "the cloud config (--cloud-config-file)" },
  { at: /^kubelet\.service$/, line: /--cloud-(provider|config)/, input: "the cloud config, or the platform" },
  { at: /\/cloud-config\/ca-bundle\.pem$/, input: "the cloud provider's CA (--cloud-provider-ca-file)" },
  { at: /user-ca-bundle\.crt$/, input: "additionalTrustBundle, or the Proxy's trustedCA" },
  { at: /\/kubelet-ca\.crt$/, input: "the API server's CA bundle (--kube-ca)" },
  { at: /^\/etc\/kubernetes\/ca\.crt$/, input: "the root CA (--root-ca)" },
  { at: /\/apiserver-url\.env$/, input: "the Infrastructure's API URL: the cluster's name and base domain" },
  { at: KUBELET_CONF, line: /^\s+"?[A-Z]\w*"?: (true|false)/, input: "a feature gate (the FeatureGate)" },
  { at: KUBELET_CONF, line: /tlsMinVersion|TLS_/, input: "the TLS profile of the APIServer or a KubeletConfig" },
  { at: KUBELET_CONF, line: /^\s*(- )?"?[\d.:a-f]*[.:][\da-f]+"?,?$/, input: "the Network's serviceNetwork" },
  { at: KUBELET_CONF, line: /nodeStatusUpdateFrequency/, input: "the Node config's workerLatencyProfile" },
  { at: KUBELET_CONF, input: "a KubeletConfig" },
  { at: /\/node-sizing-enabled\.env$/, input: "a KubeletConfig's autoSizingReserved or systemReserved" },
  { at: /^\/etc\/containers\/registries\.conf/, input: "the mirror rules, or the Image config's registrySources" },
  { at: /^\/etc\/containers\/policy\.json$/, input: "the Image config's registrySources, or a ClusterImagePolicy" },
  { at: /sigstore-registries\.yaml$|^\/etc\/crio\/policies\//, input: "a ClusterImagePolicy or an ImagePolicy" },
  { at: /\/crio\.conf\.d\/01-ctrcfg-|^\/etc\/containers\/storage\.conf$/, input: "a ContainerRuntimeConfig" },
  { at: /workload-pinning$/, input: "cpuPartitioningMode, or a PerformanceProfile" },
  { at: /\.service$|^\/etc\/(kubernetes|crio)\/|resolv-prepender/, line: /@sha256:/, input: "the release's images" },
  { at: ON_PREM_FILES, line: /\d+\.\d+\.\d+\.\d+|::/, input: "the Infrastructure's VIPs or load balancer" },
  {
    at: /^kernelArguments$/,
    line: /cgroup_(hierarchy|no_v1|controller)=/,
    beside: swapsCgroupMode,
    input: "the Node config's cgroupMode",
  },
  {
    at: /^kernelArguments$/,
    line: /cgroup_(hierarchy|no_v1|controller)=/,
    input: "a custom pool, which has the cgroup arguments twice at bootstrap and once in the cluster",
  },
  { at: /^kernelArguments$/, line: /\bnosmt\b/, input: "the install-config's hyperthreading" },
  { at: /^core$/, line: /SSH key/, input: "the install-config's sshKey" },
  { at: /^ignition\.version$/, input: "the release: the two were rendered by different controllers" },
];

const BY_KIND: Readonly<Partial<Record<ChangeKind, string>>> = {
  fips: "the install-config's fips",
  "os-image": "the release's images, an OS stream, or a MachineConfig's osImageURL",
  "extensions-image": "the release's images, or an OS stream",
  order: "the names of the MachineConfigs, which decide the merge order",
};

const CHANGED_LINE = /^[-+](?!-- |\+\+ )(.*)$/gm;

/** Lines that only moved, or only went from YAML to JSON, say nothing about an input. */
function changedLines({ diff, details }: Difference): readonly string[] {
  if (diff === undefined) return details;
  const sides = new Map<string, { readonly line: string; readonly marks: Set<string> }>();
  for (const [whole, line = ""] of diff.matchAll(CHANGED_LINE)) {
    const key = line.replace(/^\s*- |[\s",]/g, "");
    const seen = sides.get(key) ?? { line, marks: new Set() };
    sides.set(key, seen);
    seen.marks.add(whole.charAt(0));
  }
  return [...sides.values()].filter(({ marks }) => marks.size === 1).map(({ line }) => line);
}

/** The clues are about what a file says, and not about its mode or encoding. */
function keepsContents({ kind, change, diff, details }: Difference): boolean {
  const isBinary = details.some((detail) => detail.startsWith(BINARY_CHANGE));
  return kind === "file" && change === "changed" && diff === undefined && !isBinary;
}

export function likelyInputOf(difference: Difference): string | undefined {
  if (keepsContents(difference)) return undefined;
  const clues = CLUES.filter(
    ({ at, beside }) => at.test(difference.name) && (beside?.(difference.details.join()) ?? true),
  );
  if (clues.length === 0) return BY_KIND[difference.kind];
  const lines = changedLines(difference);
  const found = new Set(
    (lines.length > 0 ? lines : [""]).map((text) => clues.find(({ line }) => line?.test(text) ?? true)),
  );
  const inputs = clues.filter((clue) => found.has(clue)).map(({ input }) => input);
  return inputs.join("; ") || undefined;
}
