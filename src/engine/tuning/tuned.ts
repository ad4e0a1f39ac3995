// What a profile does to nodes only once they run. TuneD works its kernel arguments out on the host, so all that we can
// say is that they come, and which settings decide them.
import { formatCpuList } from "../../formats/go/cpu-list";
import { toJson } from "../../formats/go/json";
import type { Value } from "../../formats/go/value";
import type { Findings } from "../../model/diagnostics/findings";
import { madeAt, named, type Sourced } from "../../model/diagnostics/location";
import type { LaterSetting } from "../../model/machine-config";
import { type Manifest, ofKind } from "../../model/manifests";
import { nameOf } from "../../model/object";
import { secretMarksOf } from "../../model/secrets/marks";
import { redactArgument } from "../../model/secrets/redact";
import type { PerformanceProfile, ProfileSpec } from "../../model/tuning";
import { notKnownOffline } from "../installer/install";
import { ANNOTATIONS, cpusOf, type RunningOptions } from "./profile";

/** What `render-bootcmd-mc` writes, from the kernel arguments that TuneD works out on the host. */
const KERNEL_ARGUMENTS_FILE = "kernelcmdargs_machineconfig_kargs.yaml";

/** The pages that the kernel reserves at boot. Of 2M it is told even if they are all on NUMA nodes (NewNodePerformance). */
function pagesAtBoot({ defaultHugepagesSize, pages = [] }: NonNullable<ProfileSpec["hugepages"]>): string {
  const spread = pages.filter(({ node }) => node === undefined).map(({ size, count = 0 }) => `${count} of ${size}`);
  const small = pages.filter(({ size }) => size === "2M");
  const isPlaced = small.length > 0 && small.every(({ node }) => node !== undefined);
  return [...spread, ...(defaultHugepagesSize === "1G" && isPlaced ? ["0 of 2M"] : [])].join(", ");
}

/** The settings that TuneD acts on, and with `running`, those that an install leaves to the cluster. No defaults. */
export function laterSettings(
  { value, at }: Sourced<PerformanceProfile>,
  running: RunningOptions = {},
): LaterSetting[] {
  const { cpu = {}, hugepages = {}, workloadHints: hints = {}, ...spec } = value.spec ?? {};
  const marks = secretMarksOf([value]);
  const atBoot = {
    "cpu.isolated": formatCpuList(cpusOf(cpu.isolated)),
    "cpu.ovsDpdk": formatCpuList(cpusOf(cpu.ovsDpdk)),
    "cpu.shared": running.sharedCpus,
    "cpu.balanceIsolated": cpu.balanceIsolated === false && "false",
    "hugepages.defaultHugepagesSize": hugepages.defaultHugepagesSize,
    "hugepages.pages": pagesAtBoot(hugepages),
    additionalKernelArgs: spec.additionalKernelArgs?.map((argument) => redactArgument(argument, marks)).join(" "),
    "workloadHints.realTime": hints.realTime === false && "false",
    "workloadHints.highPowerConsumption": hints.highPowerConsumption,
    "workloadHints.perPodPowerManagement": hints.perPodPowerManagement,
    hardwareTuning: spec.hardwareTuning && "set",
    [ANNOTATIONS.dra]: running.isDraManaged,
    [ANNOTATIONS.ovsBalancing]: running.ovsDpdkCpus && value.metadata?.annotations?.[ANNOTATIONS.ovsBalancing],
  };
  const live = {
    "hardwareTuning.isolatedCpuFreq": spec.hardwareTuning?.isolatedCpuFreq,
    "hardwareTuning.reservedCpuFreq": spec.hardwareTuning?.reservedCpuFreq,
    globallyDisableIrqLoadBalancing: spec.globallyDisableIrqLoadBalancing,
    net: spec.net?.userLevelNetworking && toJson(spec.net as Value),
  };
  return Object.entries({ ...atBoot, ...live })
    .filter(([, setting]) => setting)
    .map(([name, setting]) => ({
      name,
      value: String(setting),
      reboots: name in atBoot,
      location: name.includes("/") ? at("metadata", "annotations", name) : at("spec", ...name.split(".")),
    }));
}

/** The settings of TuneD's that differ between two states of a profile, and whether they cost its pool a reboot. */
export function tunedChange(
  before: PerformanceProfile | undefined,
  after: PerformanceProfile | undefined,
): { settings: string[]; reboots: boolean } {
  const [old = [], now = []] = [before, after].map((profile) => profile && laterSettings(madeAt(profile, named(""))));
  const missingFrom = (others: LaterSetting[]) => (setting: LaterSetting) =>
    !others.some(({ name, value }) => name === setting.name && value === setting.value);
  const changed = [...old.filter(missingFrom(now)), ...now.filter(missingFrom(old))];
  return { settings: [...new Set(changed.map(({ name }) => name))], reboots: changed.some(({ reboots }) => reboots) };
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
    notKnownOffline(findings, at("metadata", "name"), reason, fix);
  } else if (!made) {
    const message = `${subject} once a node runs, as 50-nto-${pool}. They are not shown here, and cost the pool ${pool} a reboot.`;
    const fix =
      "Allow for that reboot, and for one after each change to the CPU lists, huge pages, hints or arguments.";
    findings.note("profile-tuned", at("metadata", "name"), message, fix);
  }
}
