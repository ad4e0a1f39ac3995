import type { Timeline } from "../timeline";

/** How the release's controller reads its own templates. */
export interface TemplatesBehaviour {
  /** Template functions that it does not have. */
  readonly lacksFunctions: readonly string[];
  /** Whether templates see `.TLSMinVersion` and `.TLSCipherSuites`. */
  readonly hasTlsFields: boolean;
  /** Whether `.InternalRegistryPullSecret` is a string, empty at install time, that hides the ControllerConfig's. */
  readonly hidesRegistryPullSecret: boolean;
  /** Whether `alibabacloud` is a platform folder. A platform without one gets `none`. */
  readonly hasAlibabaFolder: boolean;
  /** The platforms whose cluster-hosted DNS it knows. */
  readonly hostedDnsPlatforms: readonly string[];
  /** Whether cluster-hosted DNS has a folder of its own, beside the platform's. */
  readonly hasHostedDnsFolder: boolean;
  readonly hasArbiterRole: boolean;
  readonly hasFencingFolder: boolean;
  readonly hasExtensionsFolder: boolean;
  /** Whether each MachineConfig from the templates names the OS image. */
  readonly setsOsImage: boolean;
}

export const TEMPLATES: Timeline<TemplatesBehaviour> = {
  oldest: {
    lacksFunctions: ["join", "platformType", "dnsRecordsType"],
    hasTlsFields: false,
    hidesRegistryPullSecret: true,
    hasAlibabaFolder: true,
    hostedDnsPlatforms: ["gcp"],
    hasHostedDnsFolder: false,
    hasArbiterRole: false,
    hasFencingFolder: false,
    hasExtensionsFolder: false,
    setsOsImage: true,
  },
  changes: [
    {
      from: "4.16",
      at: "562ef07a9",
      set: { lacksFunctions: ["cloudConfigFlag", "join", "platformType", "dnsRecordsType"] },
    },
    { from: "4.17", at: "58aca6909", backports: { "4.16": "eca01e95e" }, set: { hidesRegistryPullSecret: false } },
    { from: "4.17", at: "1ab8e9906", set: { hasAlibabaFolder: false } },
    {
      from: "4.17",
      at: "e7692c8fa",
      set: { lacksFunctions: ["cloudConfigFlag", "platformType", "dnsRecordsType"], hasTlsFields: true },
    },
    { from: "4.18", at: "9a8ee327e", set: { hostedDnsPlatforms: ["gcp", "aws"] } },
    { from: "4.19", at: "0082265a1", set: { hasArbiterRole: true } },
    { from: "4.19", at: "198d79222", set: { hasFencingFolder: true, hasExtensionsFolder: true } },
    {
      from: "4.19",
      at: "01141a259",
      set: { lacksFunctions: ["cloudConfigFlag", "dnsRecordsType"], hasHostedDnsFolder: true },
    },
    { from: "4.21", at: "cd9b709c1", set: { hostedDnsPlatforms: ["gcp", "aws", "azure"] } },
    { from: "4.21", at: "db39958fe", set: { lacksFunctions: ["cloudConfigFlag"] } },
    { from: "4.22", at: "2c3a1ebd0", backports: { "4.21": "b59e48e72" }, set: { setsOsImage: false } },
  ],
};
