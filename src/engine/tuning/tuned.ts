// What reaches nodes through TuneD. It works its kernel arguments out on the host, so we can only say that they come.
import { isDeepStrictEqual } from "node:util";
import { formatCpuList } from "../../formats/go/cpu-list";
import type { Mapping } from "../../formats/go/value";
import type { Findings } from "../../model/diagnostics/findings";
import { type Manifest, ofKind } from "../../model/manifests";
import { nameOf } from "../../model/object";
import type { PerformanceProfile } from "../../model/tuning";
import { cpusOf } from "./profile";

/** What `render-bootcmd-mc` writes, from the kernel arguments that TuneD works out on the host. */
const KERNEL_ARGUMENTS_FILE = "kernelcmdargs_machineconfig_kargs.yaml";

/** A profile's settings that TuneD acts on, by their paths. One that has its default is left out. */
export interface TunedSettings {
  /** These decide the kernel's arguments. */
  readonly boot: Mapping;
  /** TuneD applies these to a running node. */
  readonly live: Mapping;
}

export function tunedSettings({ spec = {} }: PerformanceProfile): TunedSettings {
  const { cpu = {}, hugepages = {}, workloadHints: hints = {} } = spec;
  const { defaultHugepagesSize, pages = [] } = hugepages;
  const spread = pages.filter(({ node }) => node === undefined).map(({ size, count = 0 }) => `${count} of ${size}`);
  // So that the kernel knows the size at all (NewNodePerformance).
  const small = pages.filter(({ size }) => size === "2M");
  if (defaultHugepagesSize === "1G" && small.length > 0 && small.every(({ node }) => node !== undefined))
    spread.push("0 of 2M");
  const set = (all: object): Mapping =>
    Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined && value !== ""));
  return {
    boot: set({
      "cpu.isolated": formatCpuList(cpusOf(cpu.isolated)),
      "cpu.ovsDpdk": formatCpuList(cpusOf(cpu.ovsDpdk)),
      "cpu.balanceIsolated": cpu.balanceIsolated === false ? false : undefined,
      "hugepages.defaultHugepagesSize": defaultHugepagesSize,
      "hugepages.pages": spread.join(", "),
      additionalKernelArgs: spec.additionalKernelArgs?.join(" "),
      "workloadHints.realTime": hints.realTime === false ? false : undefined,
      "workloadHints.highPowerConsumption": hints.highPowerConsumption || undefined,
      "workloadHints.perPodPowerManagement": hints.perPodPowerManagement || undefined,
      hardwareTuning: spec.hardwareTuning && true,
    }),
    live: set({
      "hardwareTuning.isolatedCpuFreq": spec.hardwareTuning?.isolatedCpuFreq,
      "hardwareTuning.reservedCpuFreq": spec.hardwareTuning?.reservedCpuFreq,
      globallyDisableIrqLoadBalancing: spec.globallyDisableIrqLoadBalancing || undefined,
      net: spec.net?.userLevelNetworking ? spec.net : undefined,
    }),
  };
}

/** The settings of TuneD's that differ between two states of a profile, and whether they cost its pool a reboot. */
export function tunedChange(
  before: PerformanceProfile | undefined,
  after: PerformanceProfile | undefined,
): { settings: string[]; reboots: boolean } {
  const [old, now] = [before, after].map((profile) => profile && tunedSettings(profile));
  const differing = (part: keyof TunedSettings): string[] =>
    Object.keys({ ...old?.[part], ...now?.[part] }).filter(
      (key) => !isDeepStrictEqual(old?.[part][key], now?.[part][key]),
    );
  return { settings: [...differing("boot"), ...differing("live")], reboots: differing("boot").length > 0 };
}

export function sayWhatTunedAdds(
  { value, at }: Manifest<PerformanceProfile>,
  pool: string,
  install: { readonly manifests: readonly Manifest[]; readonly bootstrapsInPlace: boolean },
  findings: Findings,
): void {
  const made = ofKind(install.manifests, "MachineConfig").find((config) => nameOf(config.value) === `50-nto-${pool}`);
  const subject = `TuneD adds kernel arguments for the profile ${nameOf(value)}`;
  if (install.bootstrapsInPlace && pool === "master") {
    if (made?.fileName === KERNEL_ARGUMENTS_FILE) return;
    const reason = `${subject}, which depend on the host. With bootstrapInPlace they are part of the install's config, and here they are left out.`;
    const fix = `Add ${KERNEL_ARGUMENTS_FILE} from the manifests of an install on the same hardware.`;
    findings.warning("not-known-offline", at("metadata", "name"), reason, fix);
    findings.approximate(reason, fix);
  } else if (!made) {
    const message = `${subject} once a node runs, as 50-nto-${pool}. They are not shown here, and cost the pool ${pool} a reboot.`;
    const fix =
      "Allow for that reboot, and for one after each change to the CPU lists, huge pages, hints or arguments.";
    findings.note("profile-tuned", at("metadata", "name"), message, fix);
  }
}
