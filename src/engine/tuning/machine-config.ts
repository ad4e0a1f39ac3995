// `50-performance-<profile>`. The units' text is the Node Tuning Operator's to the letter, because it is hashed.
import { cpuMask } from "../../formats/go/cpu-list";
import type { Path } from "../../formats/go/value";
import { UNIT_FOLDER } from "../../formats/ignition/rules/nodes";
import type { MachineConfigSpec } from "../../model/machine-config";
import type { StringMap } from "../../model/object";
import type { TuningAssets } from "../../model/tuning";
import type { RuntimeVariable } from "../../releases/behaviour/tuning";
import { textFile } from "../installer/machine-configs";
import { assetText, RUNTIMES_ASSET } from "./assets";
import { ANNOTATIONS, cpusOf, type Profile, type RunningOptions } from "./profile";

export const KUBELET_PINNING_PATH = "/etc/kubernetes/openshift-workload-pinning";
export const CRIO_FOLDER = "/etc/crio/crio.conf.d";
export const TUNED_UNIT = "ocp-tuned-one-shot.service";
const OVS_SLICE = { OvsSliceName: "ovs.slice" };
const RESERVED: Path = ["spec", "cpu", "reserved"];
const KILOBYTES: Readonly<Record<string, number>> = { k: 1, M: 1024, G: 1024 * 1024 };

interface NodeOptions extends RunningOptions {
  readonly assets?: TuningAssets;
  readonly isPartitioned: boolean;
  /** The pool's default container runtime, where a ContainerRuntimeConfig sets it. */
  readonly runtime?: string;
}

/** `cause` is the setting of the profile that calls for it, where one does. */
interface ProfileFile {
  readonly path: string;
  readonly text: string;
  readonly mode?: number;
  readonly cause?: Path;
}

interface ProfileUnit {
  readonly name: string;
  readonly contents: string;
  readonly enabled?: true;
  readonly cause?: Path;
}

type FilesAndUnits = Generator<ProfileFile | ProfileUnit>;

const scriptPath = (name: string): string => `/usr/local/bin/${name}.sh`;

function script(name: string, { assets }: NodeOptions, variables?: StringMap): ProfileFile {
  return { path: scriptPath(name), text: assetText(assets, `scripts/${name}.sh`, variables), mode: 0o700 };
}

function unitText(sections: Readonly<Record<string, readonly string[]>>): string {
  return Object.entries(sections)
    .map(([name, lines]) => [`[${name}]`, ...lines, ""].join("\n"))
    .join("\n");
}

/** A unit that runs the script of its name once at boot. `first` and `last` surround the usual lines of [Service]. */
function bootUnit(name: string, unit: string[], first: string[] = [], last: string[] = []): ProfileUnit {
  const service = [...first, "Type=oneshot", "RemainAfterExit=true", `ExecStart=${scriptPath(name)}`, ...last];
  const contents = unitText({ Unit: unit, Service: service, Install: ["WantedBy=multi-user.target"] });
  return { name: `${name}.service`, contents, enabled: true };
}

function steersPackets({ spec, annotations, behaviour: { rps } }: Profile): boolean {
  const asked = annotations[ANNOTATIONS.rps] ?? "";
  return rps.on.includes(asked) || (!rps.off.includes(asked) && rps.byHint && spec.workloadHints?.realTime !== false);
}

/** Before it padded them, CPUListToMaskList cut a wide mask into words from the left, and lost what was left over. */
function maskInWords({ spec, behaviour }: Profile): string {
  const mask = cpuMask(cpusOf(spec.cpu?.reserved));
  const isCut = !behaviour.padsWideMasks && mask.length > 64;
  const padded = isCut ? mask : mask.padStart(Math.ceil(mask.length / 8) * 8, "0");
  return padded.match(/.{8}/g)?.join(",") ?? "";
}

function runtimeSettings({ spec, annotations, behaviour }: Profile, options: NodeOptions): ProfileFile {
  const { assets, runtime, sharedCpus } = options;
  const byRelease: Record<RuntimeVariable, string | undefined> = {
    RuntimePath: runtime === "crun" ? "/usr/bin/crun" : "/bin/runc",
    RuntimeRoot: runtime === "crun" ? "/run/crun" : "/run/runc",
    ExecCPUAffinity: annotations[ANNOTATIONS.execAffinity] === "disable" ? undefined : "first",
    MinInjectedGOMAXPROCS: "4",
  };
  const variables = {
    ReservedCpus: spec.cpu?.reserved ?? "",
    ...(sharedCpus && { SharedCpus: sharedCpus, CrioSharedCPUsAnnotation: "cpu-shared.crio.io" }),
    ...Object.fromEntries(
      behaviour.runtimeVariables.flatMap((name) => (byRelease[name] ? [[name, byRelease[name]]] : [])),
    ),
  };
  return {
    path: `${CRIO_FOLDER}/99-runtimes.conf`,
    text: assetText(assets, RUNTIMES_ASSET, variables),
    cause: RESERVED,
  };
}

function* packetSteering(profile: Profile, { assets }: NodeOptions): FilesAndUnits {
  const text = assetText(assets, "configs/99-default-rps-mask.conf", { RPSMask: maskInWords(profile) });
  yield { path: "/etc/sysctl.d/99-default-rps-mask.conf", text, cause: RESERVED };
  if (profile.annotations[ANNOTATIONS.physicalRps] === "true") return;
  const rules = "99-netdev-physical-rps.rules";
  yield { path: `/etc/udev/rules.d/${rules}`, text: assetText(assets, `configs/${rules}`) };
  const contents = unitText({
    Unit: ["Description=Sets network devices RPS mask"],
    Service: ["Type=oneshot", `ExecStart=${scriptPath("set-rps-mask")} %I 0`],
  });
  yield { name: "update-rps@.service", contents };
}

/** Pages without a NUMA node are kernel arguments, which are TuneD's. */
function* hugePages({ spec }: Profile): FilesAndUnits {
  for (const [index, { size = "", count = 0, node }] of (spec.hugepages?.pages ?? []).entries()) {
    if (node === undefined) continue;
    const kilobytes = parseInt(size, 10) * (KILOBYTES[size.slice(-1)] ?? 0);
    const unit = bootUnit(
      "hugepages-allocation",
      [`Description=Hugepages-${kilobytes}kB allocation on the node ${node}`, "Before=kubelet.service"],
      [`HUGEPAGES_COUNT=${count}`, `HUGEPAGES_SIZE=${kilobytes}`, `NUMA_NODE=${node}`].map(
        (pair) => `Environment=${pair}`,
      ),
    );
    const name = `hugepages-allocation-${kilobytes}kB-NUMA${node}.service`;
    yield { ...unit, name, cause: ["spec", "hugepages", "pages", index] };
  }
}

/** The texts that keep the cluster's own pods on some CPUs, for the kubelet and for CRI-O. */
export function pinningTexts(cpus: string, assets: TuningAssets | undefined): { kubelet: string; crio: string } {
  const variables = { Workload: "management", ReservedCpus: cpus };
  return {
    kubelet: assetText(assets, "configs/openshift-workload-pinning", variables),
    crio: assetText(assets, "configs/99-workload-pinning.conf", variables),
  };
}

function* cpuSets({ spec: { cpu = {} } }: Profile, options: NodeOptions): FilesAndUnits {
  if (options.isPartitioned) {
    const { kubelet, crio } = pinningTexts(cpu.reserved ?? "", options.assets);
    yield { path: `${CRIO_FOLDER}/99-workload-pinning.conf`, text: crio, cause: RESERVED };
    yield { path: KUBELET_PINNING_PATH, text: kubelet, cause: RESERVED };
  }
  yield script("cpuset-configure", options, OVS_SLICE);
  const contents = unitText({
    Unit: ["Description=Move services to reserved cpuset", "Before=kubelet.service", "After=crio.service"],
    Service: ["Type=oneshot", `ExecStart=${scriptPath("cpuset-configure")}`],
    Install: ["WantedBy=multi-user.target crio.service"],
  });
  yield { name: "cpuset-configure.service", contents, enabled: true, cause: RESERVED };

  if (cpu.offlined !== undefined) {
    const list = cpusOf(cpu.offlined).join(",");
    const unit = [`Description=Set cpus offline: ${list}`, "Before=kubelet.service"];
    const cause = ["spec", "cpu", "offlined"];
    yield { ...bootUnit("set-cpus-offline", unit, [`Environment=OFFLINE_CPUS=${list}`]), cause };
  }
  const description = "Description=Clear the IRQBalance Banned CPU mask early in the boot";
  yield bootUnit(
    "clear-irqbalance-banned-cpus",
    [description, "Before=kubelet.service", "Before=irqbalance.service"],
    [],
    options.ovsDpdkCpus ? [`Environment=OVS_DPDK_CPUS=${cpuMask(cpusOf(options.ovsDpdkCpus))}`] : [],
  );
}

function* openVSwitch({ annotations, behaviour }: Profile, options: NodeOptions): FilesAndUnits {
  const { assets, ovsDpdkCpus } = options;
  const cause = ["spec", "cpu", "ovsDpdk"];
  const filled = (name: string): string => assetText(assets, `configs/${name}`, OVS_SLICE);
  yield { path: `${UNIT_FOLDER}/ovs.slice`, text: filled("ovs.slice") };
  const daemons = behaviour.hasOvsDpdk ? ["ovsdb-server", "ovs-vswitchd"] : ["ovs-vswitchd", "ovsdb-server"];
  for (const service of ["openvswitch", ...daemons]) {
    const path = `${UNIT_FOLDER}/${service}.service.d/01-use-ovs-slice.conf`;
    const lines = ["Slice=ovs.slice", "Delegate=cpuset cpu pids", `Environment=OVS_DPDK_CPUS=${ovsDpdkCpus}`];
    if (ovsDpdkCpus && service === "ovs-vswitchd") yield { path, text: unitText({ Service: lines }), cause };
    else yield { path, text: filled("01-use-ovs-slice.conf") };
  }
  yield { path: "/var/lib/ovn-ic/etc/enable_dynamic_cpu_affinity", text: filled("ovs-enable-dynamic-cpu-affinity") };
  if (!ovsDpdkCpus) return;

  const name = "ovs-dpdk-cpus-configure";
  const isBalanced = annotations[ANNOTATIONS.ovsBalancing]?.toLowerCase() !== "disable";
  const variables = { OvsDpdkCpus: ovsDpdkCpus, PartitionType: isBalanced ? "member" : "isolated" };
  yield { ...script(name, options, variables), cause };
  const description = "Description=Configure OVS-DPDK cpuset partition inside ovs-vswitchd.service cgroup";
  const order = ["Requires=ovs-vswitchd.service", "Before=kubelet.service", "After=ovs-vswitchd.service"];
  yield { ...bootUnit(name, [description, ...order]), cause };
}

/** In the operator's order, which the hash depends on. */
function* filesAndUnits(profile: Profile, options: NodeOptions): FilesAndUnits {
  const { assets } = options;
  const steers = steersPackets(profile);
  const scripts = ["hugepages-allocation", "set-rps-mask", "set-cpus-offline", "clear-irqbalance-banned-cpus"];
  for (const name of scripts) if (steers || name !== "set-rps-mask") yield script(name, options);
  yield runtimeSettings(profile, options);
  if (steers) yield* packetSteering(profile, options);
  yield* hugePages(profile);
  yield* cpuSets(profile, options);
  yield { name: TUNED_UNIT, contents: assetText(assets, `configs/${TUNED_UNIT}`), enabled: true };
  yield* openVSwitch(profile, options);
  if (profile.behaviour.configuresStalld) {
    const path = "/etc/sysconfig/stalld-backend";
    yield { path, text: 'BE="-b sched_debug"\n' };
    const text = unitText({ Service: [`EnvironmentFile=${path}`] });
    yield { path: `${UNIT_FOLDER}/stalld.service.d/stalld-backend.conf`, text };
  }
  if (options.sharedCpus) {
    const name = "openshift-workload-mixed-cpus";
    const text = assetText(assets, `configs/${name}`, { ContainersLimit: "256" });
    yield { path: `/etc/kubernetes/${name}`, text, cause: ["spec", "cpu", "shared"] };
  }
}

function kernelOf({ spec }: Profile): [type: string, cause: Path] {
  if (spec.realTimeKernel?.enabled) return ["realtime", ["spec", "realTimeKernel", "enabled"]];
  return spec.kernelPageSize === "64k" ? ["64k-pages", ["spec", "kernelPageSize"]] : ["default", []];
}

/** The MachineConfig's spec, and for a path in it, the setting of the profile that is behind it. */
export function machineConfigSpec(
  profile: Profile,
  options: NodeOptions,
): { spec: MachineConfigSpec; causeOf: (path: Path) => Path | undefined } {
  const entries = [...filesAndUnits(profile, options)];
  const files = entries.filter((entry) => "path" in entry);
  const units = entries.filter((entry) => "name" in entry);
  const [kernelType, kernelCause] = kernelOf(profile);
  const config = {
    ignition: { version: "3.2.0" },
    storage: { files: files.map(({ path, text, mode }) => textFile(path, text, mode)) },
    systemd: { units: units.map(({ cause, ...unit }) => unit) },
  };
  return {
    spec: { config, kernelType },
    causeOf: ([, part, , list, index]) =>
      part === "kernelType" ? kernelCause : (list === "files" ? files : units)[Number(index)]?.cause,
  };
}
