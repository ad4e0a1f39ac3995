import { expect, test } from "vitest";
import { type Cluster, fillLine, refusalOf } from "./support";

const vips = { apiServerInternalIPs: ["10.0.0.5", "fd00::5"], ingressIPs: ["10.0.0.7"] };
const on = (type: string, status?: object, version?: string): Cluster => ({
  platform: { type, [type.toLowerCase()]: status },
  version,
});
const hosted = {
  cloudLoadBalancerConfig: {
    dnsType: "ClusterHosted",
    clusterHosted: { apiIntLoadBalancerIPs: ["1.1.1.1"], ingressLoadBalancerIPs: ["3.3.3.3"] },
  },
};
const balancers = ["APIInt", "API", "Ingress"].map((kind) => `{{cloudPlatform${kind}LoadBalancerIPs .}}`).join("");
const modernTls = {
  kind: "APIServer",
  metadata: { name: "cluster" },
  spec: { tlsSecurityProfile: { type: "Modern" } },
};

test.each<[string, Cluster, string]>([
  ['{{skip "later"}} {{.Constants.APIServerURLFile}}', {}, "{{.later}} /etc/kubernetes/apiserver-url.env"],
  ['{{indent 2 "a\\nb" | printf "%q"}}', {}, '"  a\\n  b"'],
  ["{{toString .RootCAData}} {{toString .Proxy}} {{toString 7}}", { spec: { rootCAData: "w6k=" } }, "é <nil> 7"],
  ['{{urlHost "https://[fd00::1]:6443/a"}} {{urlPort "https://a"}} {{urlPort "http://a"}}', {}, "fd00::1 443 80"],
  ["{{.Infra.Name}} {{.ControllerConfigSpec.BaseOSContainerImage}} {{platformType $}}", {}, "cluster os None"],
  [
    "{{.PullSecret}}",
    { pullSecret: '{ "b" : "\\u00e9 \\" <",\r\n\t"a": [1.0, 2] }\n' },
    '{"b":"\\u00e9 \\" <","a":[1.0,2]}',
  ],
  ['{{.TLSMinVersion}} {{join (slice .TLSCipherSuites 0 0) ","}}', { manifests: [modernTls] }, "VersionTLS13 "],
  ["{{.InternalRegistryPullSecret}}", { version: "4.16.0", commit: "90660896d" }, ""],
  ["{{.InternalRegistryPullSecret}}", { version: "4.16.0", commit: "eca01e95e" }, "[]"],
  ["{{cloudProvider .}}", on("AWS"), "external"],
  ["{{cloudProvider .}}{{credentialProviderConfigFlag .}}", on("BareMetal"), ""],
  ["{{cloudProvider .}}", on("External"), ""],
  ["{{cloudProvider .}}", on("External", { cloudControllerManager: { state: "External" } }), "external"],
  ["{{slice (credentialProviderConfigFlag .) 162}}", on("Azure"), "/acr-credential-provider.yaml"],
  ["{{onPremPlatformShortName .}} {{onPremPlatformIngressIP .}}", on("BareMetal", vips), "kni 10.0.0.7"],
  ["{{onPremPlatformAPIServerInternalIPs .}}", on("Nutanix", vips), "[10.0.0.5 fd00::5]"],
  ["{{onPremPlatformIngressIPs .}} {{onPremPlatformAPIServerInternalIP .}}", on("VSphere"), "[] <no value>"],
  ["{{isOpenShiftManagedDefaultLB .}}", on("AWS"), "true"],
  ["{{isOpenShiftManagedDefaultLB .}}", on("BareMetal", {}), "true"],
  ["{{isOpenShiftManagedDefaultLB .}}", on("BareMetal", { ...vips, loadBalancer: {} }), "false"],
  ["{{isOpenShiftManagedDefaultLB .}}", on("VSphere", {}), "false"],
  ["{{dnsRecordsType .}}", on("OpenStack", vips), ""],
  ["{{dnsRecordsType .}}", on("Ovirt", { dnsRecordsType: "External" }), "Internal"],
  ['{{printf "%T %d" .IPFamilies (platformType .)}}', {}, "v1.IPFamiliesType %!d(v1.PlatformType=None)"],
  ['{{platformType . | toString | indent 0}} {{eq (platformType .) "None"}}', {}, "None true"],
  [
    "{{.Infra.Status.PlatformStatus.Nutanix}}",
    on("Nutanix", vips, "4.20.0"),
    "{ [10.0.0.5 fd00::5]  [10.0.0.7] <nil>}",
  ],
  [balancers, on("GCP", hosted, "4.16.0"), "[1.1.1.1][][3.3.3.3]"],
  [balancers, on("Azure", hosted, "4.21.0"), "[1.1.1.1][][3.3.3.3]"],
])("%s on %j", (line, cluster, expected) => {
  expect(fillLine(line, cluster)).toBe(expected);
});

test.each<[string, Cluster, string]>([
  [
    '{{join .Nope ","}}',
    { version: "4.16.0" },
    'template-syntax The template does not parse: there is no function "join"',
  ],
  ["{{if false}}{{platformType .}}{{end}}", { version: "4.18.0" }, 'no function "platformType"'],
  ["{{dnsRecordsType .}}", { version: "4.20.0" }, 'no function "dnsRecordsType"'],
  ["{{.TLSMinVersion}}", { version: "4.16.0" }, "template-failed The template cannot be filled: there is no field"],
  ["{{.Proxy.HTTPProxy}}", {}, "nil pointer"],
  ["{{cloudProvider .Infra}}", {}, "must be the outermost dot"],
  ["{{indent 4 .RootCAData}}", {}, "must be a string"],
  ["{{indent 4 .IPFamilies}}", {}, "must be a string, but is a v1.IPFamiliesType"],
  ["{{index .Images (platformType .)}}", {}, "must be a string, but is a v1.PlatformType"],
  ['{{join (cloudPlatformAPILoadBalancerIPs .) ","}}', on("GCP", hosted), "but is a slice of v1.IP"],
  ['{{indent 999999999 "a"}}', {}, "limit-exceeded"],
  ['{{skip "Upper"}}', {}, "in skip"],
  ['{{urlPort "ftp://a"}}', {}, "has no port"],
  ["{{onPremPlatformIngressIPs .}}", on("AWS"), "no VIPs for the platform AWS"],
  ["{{onPremPlatformIngressIP .}}", on("BareMetal", {}), "has no ingressIPs"],
  ["{{cloudPlatformAPILoadBalancerIPs .}}", on("Azure", hosted, "4.20.0"), "no load balancers"],
  ["{{.Infra}}", {}, "template-unsupported"],
])("%s on %j is refused at its line", (line, cluster, cause) => {
  const [refusal, ...others] = refusalOf(() => fillLine(line, cluster));
  expect(refusal).toContain("templates/worker/00-worker/_base/files/a.yaml:4 ");
  expect(refusal).toContain(cause);
  expect(others).toEqual([]);
});

test("a pull secret that is not JSON is refused without being shown", () => {
  const [refusal] = refusalOf(() => fillLine("", { pullSecret: "{hunter2" }));
  expect(refusal).toContain("template-data");
  expect(refusal).not.toContain("hunter2");
});
