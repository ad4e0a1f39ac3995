// A pool's kernel arguments: whether the daemon finds them again, and whether the kernel does what they ask.
// An argument's value may be a secret, so messages name only its key.
import { mention } from "../../../model/object";
import { words } from "../files/reader";
import type { Complaint, KernelArgument, NodeView, Problem } from "../node";

interface Argument extends KernelArgument {
  /** The kernel takes - and _ for the same. */
  readonly key: string;
  readonly value: string | undefined;
}

/** As the daemon's splitKernelArguments does. */
function split(item: KernelArgument): Argument[] {
  return (item.text.match(/(?:[^\s"]|"[^"]*"?)+/g) ?? []).map((text) => {
    const [key = "", ...value] = text.replaceAll('"', "").split("=");
    return { ...item, text, key: key.replaceAll("-", "_"), value: value.length > 0 ? value.join("=") : undefined };
  });
}

// Kernel facts are from the function that Linux 6.12 registers for each key with __setup, early_param or module_param.

/** Those of which only one value counts. Many others, such as console and ip, are meant to be repeated. */
const SINGLE = new Set(
  words(`audit audit_backlog_limit crashkernel enforcing fips intel_idle.max_cstate iommu.passthrough ipv6.disable
  irqaffinity mitigations module_blacklist net.ifnames nohz nohz_full numa_balancing processor.max_cstate psi pti
  rcu_nocbs selinux skew_tick systemd.cpu_affinity systemd.unified_cgroup_hierarchy transparent_hugepage`),
);
/** These add up a list of options, in which only a few contradict each other. */
const SWITCHED = new Map([
  ["intel_iommu", /^o(?:n|ff)$/],
  ["intel_pstate", /^(?:disable|active|passive)$/],
  ["iommu", /^(?:no)?pt$/],
  ["nmi_watchdog", /^[01]$/],
]);
/** The last value counts, except that none undoes these: see audit_enable, intel_pstate_setup and housekeeping_setup. */
const FINAL = new Map([
  ["audit", /^(?:0|off)$/i],
  ["intel_pstate", /^disable$/],
  ["nohz_full", /./],
]);

/** What bitmap_parselist takes. */
const CPU_LIST = /^(?:(?:(?:\d+|N)(?:-(?:\d+|N))?|all)(?::\d+\/\d+)?(?:,+|$))*$/i;
/** The others are read by housekeeping_isolcpus_setup, hugepages_setup and setup_transparent_hugepage. */
const FORMS = new Map<string, readonly [form: RegExp, example: string]>([
  ...words("nohz_full rcu_nocbs irqaffinity").map((key) => [key, [CPU_LIST, "2-5,8"]] as const),
  ["isolcpus", [new RegExp(CPU_LIST.source.replace("^", "^(?:[a-z_]+,)*"), "i"), "managed_irq,2-5,8"]],
  ["hugepages", [/^\d/, "16"]],
  ["transparent_hugepage", [/^(?:always|madvise|never)$/, "never"]],
]);

/** Arguments that work against the rest of the cluster. */
const HARMFUL: Readonly<Record<string, (value: string, node: NodeView) => Complaint | false>> = {
  // The network operator's start-ovnkube-node sets an IPv6 sysctl in every cluster, and OpenShift's manual names the crash.
  "ipv6.disable": (value, { controllerConfig }) =>
    value === "1" &&
    controllerConfig?.spec.networkType === "OVNKubernetes" && [
      "Nodes with ipv6.disable are reported to stay NotReady: OVN-Kubernetes expects IPv6 in the kernel.",
      "Remove it, and switch IPv6 off for single interfaces in their NetworkManager profiles.",
      "note",
    ],
  // OpenShift's manual says so, under "Adding kernel arguments to nodes".
  selinux: (value) =>
    value === "0" && [
      "OpenShift does not support nodes without SELinux.",
      "Use enforcing=0, and only to debug.",
      "note",
    ],
  // The daemon's checkFIPS compares spec.fips with the running kernel.
  fips: (value, { pool }) =>
    value === (pool.config.spec?.fips ? "0" : "1") && [
      "The argument fips contradicts the pool's spec.fips, so the node's daemon refuses every later update.",
      "Remove it. FIPS mode is chosen in the install-config.",
    ],
  // systemd's cg_is_unified_wanted puts it before cgroup_no_v1, which the kernel obeys all the same.
  "systemd.unified_cgroup_hierarchy": (value, { kernelArguments }) =>
    /^(?:0|n|no|off|false)$/i.test(value) &&
    kernelArguments.some(({ text, isUsers }) => !isUsers && text.startsWith("cgroup_no_v1=")) && [
      "systemd.unified_cgroup_hierarchy asks for cgroup v1, which the release's cgroup_no_v1 switches off.",
      "Remove it. Where the release still has v1, choose it with cgroupMode in the Node config.",
    ],
  // DefaultSysSpec of Kubernetes' system-validators.
  cgroup_disable: (value) =>
    /(?:^|,)(?:cpu|cpuset|memory|pids)(?:,|$)/.test(value) && [
      "cgroup_disable takes away a controller that Kubernetes needs.",
      "Leave cpu, cpuset, memory and pids on.",
    ],
};

function faultOf({ text, key, value }: Argument, next: Argument | undefined, node: NodeView): Complaint | false {
  const title = value !== undefined && /^[\w.]{1,60}$/.test(key) ? `The kernel argument ${key}` : "A kernel argument";
  if (text.split('"').length % 2 === 0) return [`${title} has a quote that is not closed.`, "Close it, or remove it."];
  if (/ /.test(text)) {
    // validateKernelArguments splits what the node booted with at every space, and then looks for the argument whole.
    const fix = "Write it without spaces, or set it in a file such as /etc/modprobe.d/NAME.conf.";
    return [`${title} has a space inside quotes. The node's daemon cannot verify that, and degrades.`, fix];
  }
  // The daemon's generateKargs appends every item as it is.
  if (/^(?:-\w|!)/.test(text))
    return ["A kernel argument starts with - or !, which removes none.", "Leave it out.", "note"];
  // The kernel's next_arg splits at each space outside double quotes, and nowhere else. A last comma does no harm.
  if (key === "" || (text.endsWith(",") && next?.isUsers && next.value === undefined)) {
    return ["A space splits a kernel argument in two.", "Write KEY=VALUE with no space around '=' or after a comma."];
  }
  const joined = [...(value ?? "").matchAll(/[,;]([\w.]+)=/g)].find(
    ([, name = ""]) => SINGLE.has(name) || SWITCHED.has(name) || /^hugepages(?:z)?$/.test(name),
  );
  if (joined) return [`${title} has ${joined[1]} in its value.`, "Give each argument an item of its own."];
  const [form, example] = FORMS.get(key) ?? [];
  if (value && form?.test(value) === false)
    return [`${title} has a value that the kernel cannot read.`, `Write it as in ${key}=${example}.`];
  if (value?.startsWith("'") && !value.endsWith("'"))
    return [`${title} has a space inside single quotes, which the kernel does not know.`, "Write it without spaces."];
  return Object.hasOwn(HARMFUL, key) && (HARMFUL[key]?.(value ?? "", node) ?? false);
}

function conflict(argument: Argument, cause: string, fix: string, severity: Problem["severity"]): Problem {
  const message = `This ${argument.key} has no effect: ${cause}.`;
  return { severity, code: "kernel-argument-conflict", location: argument.at(), message, fix };
}

function* checkRepeats(all: readonly Argument[]): Iterable<Problem> {
  const competes = ({ key, value = "" }: Argument): boolean =>
    SINGLE.has(key) ? !/,(?:high|low)$/.test(value) : SWITCHED.get(key)?.test(value) === true;
  const rivals = all.filter(competes);
  const isFinal = ({ key, value = "" }: Argument): boolean => FINAL.get(key)?.test(value) === true;
  const winners = new Map([...rivals, ...rivals.filter(isFinal).reverse()].map((rival) => [rival.key, rival]));
  const decided = new Set<string>();
  for (const argument of rivals) {
    const winner = winners.get(argument.key);
    if (winner === argument) decided.add(argument.key);
    if (!argument.isUsers || !winner || winner.value === argument.value) continue;
    const isSame = winner.config === argument.config;
    const who = isSame ? "another item" : mention(winner.config.value);
    if (decided.has(argument.key)) {
      yield conflict(argument, `${who} gives a value that no later one undoes`, "Keep one of them.", "warning");
      continue;
    }
    const fix = winner.isUsers ? "Keep one of them." : `Give this MachineConfig a name that sorts after ${who}.`;
    // One config of the user's may be meant to override another.
    const severity = winner.isUsers && !isSame ? "note" : "warning";
    yield conflict(argument, `${who} gives another value, and the last one counts`, fix, severity);
  }
}

/** The kernel's memparse. */
function bytesIn(size = ""): number {
  const [, digits, unit = ""] = /^(0x[\da-f]+|\d+)([kmgt]?)/i.exec(size) ?? [];
  return Number(digits) * 1024 ** " kmgt".indexOf(unit.toLowerCase() || " ");
}

/** What arch_hugetlb_valid_size may take on some architecture. */
const isPageSize = (bytes: number): boolean => bytes >= 65536 && Number.isInteger(Math.log2(bytes));

/** hugepagesz_setup takes each size once, and hugepages_setup one count after it. */
function* checkHugePages(all: readonly Argument[]): Iterable<Problem> {
  const fix = "Give each size once in the pool, as hugepagesz=SIZE and then hugepages=COUNT.";
  const counts = new Map<number, string | undefined>();
  const named = new Set<number>();
  // Zero stands for the architecture's default size.
  let size = 0;
  const first = all.find(({ key, value }) => key === "default_hugepagesz" && isPageSize(bytesIn(value)));
  for (const argument of all) {
    const { key, value, isUsers } = argument;
    if (key === "default_hugepagesz" && first !== argument && isPageSize(bytesIn(value))) {
      const differs = isUsers && bytesIn(first?.value) !== bytesIn(value);
      if (differs) yield conflict(argument, "an earlier one gives another size", "Keep one of them.", "warning");
    } else if (key === "hugepagesz" || key === "default_hugepagesz") {
      const earlier = size;
      size = bytesIn(value);
      // The default size may come back after another one, as long as it has no pages.
      if (size !== earlier && size === bytesIn(first?.value) && counts.get(size) === "0") counts.delete(size);
      if (key === "hugepagesz") named.add(size);
      if (!isPageSize(size) && isUsers) yield conflict(argument, "no page has that size", "Write 2M or 1G.", "warning");
    } else if (key === "hugepages" && !counts.has(size)) {
      counts.set(size, value);
    } else if (key === "hugepages" && isUsers && counts.get(size) !== value) {
      yield conflict(argument, "an earlier one counts for pages of this size", fix, "warning");
    }
  }
  const early = all.find(({ key }) => key === "hugepages");
  if (early?.isUsers && counts.has(0) && !first && [...named].some((one) => one > 2 ** 21 && !counts.has(one))) {
    yield conflict(early, "it counts pages of the default size, since its hugepagesz comes after it", fix, "note");
  }
}

export function* checkKernelArguments(node: NodeView): Iterable<Problem> {
  if (!node.kernelArguments.some(({ isUsers }) => isUsers)) return;
  const all = node.kernelArguments.flatMap(split);
  const sound: Argument[] = [];
  for (const [index, argument] of all.entries()) {
    const fault = argument.isUsers && faultOf(argument, all[index + 1], node);
    if (!fault) sound.push(argument);
    else {
      const [message, fix, severity = "warning"] = fault;
      yield { severity, code: "kernel-argument", location: argument.at(), message, fix };
    }
  }
  yield* checkRepeats(sound);
  yield* checkHugePages(sound);
}
