// CRI-O's config: each file by itself, then the values that no later file replaces. See its pkg/config.
import { once } from "../../../formats/memo";
import { parseCpuList } from "../../../formats/go/cpu-list";
import { any, bool, field, int64, map, slice, string, struct } from "../../../formats/go/types";
import { isMapping, listAt, type Mapping, type Path, textAt, type Value, valueAt } from "../../../formats/go/value";
import { nearest } from "../../../model/diagnostics/wording";
import { parseImageReference } from "../../../model/image-reference";
import { crioRulesOf } from "../../../releases/node-programs";
import { type NodeView } from "../node";
import { hasOwnImage } from "../daemon/os";
import { type FileFault, filesAt, oneOf, quietly, type Reader, words } from "./reader";
import { keys, readCriosToml, readToml } from "./toml";

const strings = slice(string);

/** The keys of CRI-O 1.29 to 1.37 together. Those of type `any` include the retired ones that old files still have. */
const configType = once(() => {
  const handler = struct(
    ...keys(
      string,
      `runtime_config_path runtime_path runtime_type runtime_root monitor_path monitor_cgroup monitor_exec_cgroup
      container_min_memory exec_cpu_affinity seccomp_profile`,
    ),
    ...keys(
      bool,
      "privileged_without_host_devices runtime_pull_image no_sync_log inherit_default_runtime stream_websockets",
    ),
    ...keys(strings, "allowed_annotations monitor_env"),
    ...keys(map(string), "platform_runtime_paths default_annotations"),
    ...keys(int64, "container_create_timeout"),
  );
  const workload = struct(
    ...keys(string, "activation_annotation annotation_prefix"),
    ...keys(strings, "allowed_annotations"),
    field("resources", struct(...keys(int64, "cpushares cpuquota cpuperiod cpulimit"), ...keys(string, "cpuset"))),
  );
  const runtime = struct(
    ...keys(
      string,
      `default_runtime decryption_keys_path conmon conmon_cgroup seccomp_profile privileged_seccomp_profile
      apparmor_profile blockio_config_file irqbalance_config_file rdt_config_file cgroup_manager default_mounts_file
      container_exits_dir container_attach_socket_dir bind_mount_prefix uid_mappings gid_mappings log_level log_filter
      namespaces_dir pinns_path separate_pull_cgroup infra_ctr_cpuset shared_cpuset irqbalance_config_restore_file
      timezone`,
    ),
    ...keys(
      bool,
      `no_pivot selinux log_to_journald drop_infra_ctr read_only add_inheritable_capabilities blockio_reload
      device_ownership_from_security_context enable_criu_support enable_pod_events hostnetwork_disable_selinux
      disable_hostport_mapping seccomp_use_default_when_empty`,
    ),
    ...keys(
      strings,
      `conmon_env hooks_dir default_capabilities default_env default_sysctls default_ulimits allowed_devices
      additional_devices cdi_spec_dirs additional_artifact_stores absent_mount_sources_to_reject`,
    ),
    ...keys(
      int64,
      "min_injected_gomaxprocs minimum_mappable_uid minimum_mappable_gid pids_limit log_size_max ctr_stop_timeout",
    ),
    ...keys(any, "manage_ns_lifecycle manage_network_ns_lifecycle default_mounts"),
    field("runtimes", map(handler)),
    field("workloads", map(workload)),
  );
  const image = struct(
    ...keys(
      string,
      `default_transport global_auth_file namespaced_auth_dir pause_image pause_image_auth_file pause_command
      signature_policy signature_policy_dir image_volumes big_files_temporary_dir short_name_mode`,
    ),
    ...keys(bool, "auto_reload_registries oci_artifact_mount_support"),
    ...keys(strings, "pinned_images insecure_registries"),
    ...keys(any, "pull_progress_timeout registries"),
  );
  const api = struct(
    ...keys(
      string,
      "listen stream_address stream_port stream_tls_cert stream_tls_key stream_tls_ca stream_idle_timeout tls_min_version",
    ),
    ...keys(int64, "grpc_max_send_msg_size grpc_max_recv_msg_size"),
    ...keys(bool, "stream_enable_tls"),
    ...keys(strings, "tls_cipher_suites"),
  );
  const network = struct(
    ...keys(string, "cni_default_network network_dir plugin_dir"),
    ...keys(strings, "plugin_dirs"),
    ...keys(any, "cni_status_grace_period"),
  );
  const metrics = struct(
    ...keys(string, "metrics_host metrics_socket metrics_cert metrics_key"),
    ...keys(bool, "enable_metrics"),
    ...keys(int64, "metrics_port"),
    ...keys(strings, "metrics_collectors"),
  );
  const crio = struct(
    ...keys(
      string,
      "root runroot imagestore storage_driver log_dir version_file version_file_persist clean_shutdown_file",
    ),
    ...keys(bool, "internal_wipe internal_repair"),
    ...keys(strings, "storage_option"),
    ...Object.entries({ runtime, image, api, network, metrics }).map(([key, type]) => field(key, type)),
    ...keys(any, "tracing stats nri checkpoint_restore"),
  );
  return struct(field("crio", crio));
});

// go-units' ParseUlimit, linux/capability.h and logrus.ParseLevel.
const ULIMITS = "core cpu data fsize locks memlock msgqueue nice nofile nproc rss rtprio rttime sigpending stack";
const CAPABILITIES = `AUDIT_CONTROL AUDIT_READ AUDIT_WRITE BLOCK_SUSPEND BPF CHECKPOINT_RESTORE CHOWN DAC_OVERRIDE
  DAC_READ_SEARCH FOWNER FSETID IPC_LOCK IPC_OWNER KILL LEASE LINUX_IMMUTABLE MAC_ADMIN MAC_OVERRIDE MKNOD NET_ADMIN
  NET_BIND_SERVICE NET_BROADCAST NET_RAW PERFMON SETFCAP SETGID SETPCAP SETUID SYSLOG SYS_ADMIN SYS_BOOT SYS_CHROOT
  SYS_MODULE SYS_NICE SYS_PACCT SYS_PTRACE SYS_RAWIO SYS_RESOURCE SYS_TIME SYS_TTY_CONFIG WAKE_ALARM`;
const LOG_LEVELS = words("trace debug info warn warning error fatal panic");

function isUlimit(text: string): boolean {
  const [, name = "", soft = "", hard = soft] = /^(\w+)=([-+]?\d+)(?::([-+]?\d+))?$/.exec(text) ?? [];
  return words(ULIMITS).includes(name) && (hard === "-1" || (soft !== "-1" && Number(soft) <= Number(hard)));
}

const among = (choices: string): [(text: string) => boolean, string] => [
  (text) => words(choices).includes(text),
  oneOf(words(choices)),
];
const CPUS = [(text: string) => text === "" || parseCpuList(text) !== undefined, "a list such as 0-3,8"] as const;

/** The table, the key, a test of the value or of each item, and what passes it. From the Validate methods. */
const VALUES: readonly (readonly [string, string, (text: string) => boolean, string])[] = [
  ["runtime", "log_level", (text) => LOG_LEVELS.includes(text.toLowerCase()), oneOf(LOG_LEVELS)],
  ["runtime", "cgroup_manager", ...among("systemd cgroupfs")],
  ["runtime", "conmon_cgroup", (text) => /^(?:|pod|.*\.slice)$/.test(text), "pod, or a systemd slice"],
  ["runtime", "log_size_max", (text) => Number(text) < 0 || Number(text) >= 8192, "-1, or at least 8192"],
  ["runtime", "infra_ctr_cpuset", ...CPUS],
  ["runtime", "default_ulimits", isUlimit, "NAME=SOFT:HARD in numbers, such as nofile=1024:2048, with -1 for no limit"],
  ["runtime", "default_sysctls", (text) => /^$|^[^\s=]+=(?:\S(?:.*\S)?)?$/s.test(text), "KEY=VALUE, no space around ="],
  [
    "runtime",
    "default_capabilities",
    (text) => words(CAPABILITIES).includes(text.toUpperCase()),
    "capabilities without CAP_, such as NET_RAW",
  ],
  ["image", "image_volumes", ...among("mkdir ignore bind")],
  ["image", "pause_image", (text) => parseImageReference(text) !== undefined, "an image's full name"],
];

/** What AllAllowedAnnotations holds in some version. */
const annotations = once(() => [
  ...words(`Devices DisableFIPS LinkLogs PlatformRuntimePath PodLinuxOverhead PodLinuxResources ShmSize SkipGoMaxProcs
    TrySkipVolumeSELinuxLabel UnifiedCgroup cgroup2-mount-hierarchy-rw seccompNotifierAction umask userns-mode`).map(
    (name) => `io.kubernetes.cri-o.${name}`,
  ),
  ...words(`cgroup2-mount-hierarchy-rw cpu-c-states cpu-freq-governor cpu-load-balancing cpu-quota cpu-shared devices
    disable-fips irq-load-balancing link-logs platform-runtime-path pod-linux-overhead pod-linux-resources
    seccomp-notifier-action seccomp-profile shm-size skip-gomaxprocs try-skip-volume-selinux-label umask unified-cgroup
    userns-mode`).map((name) => `${name}.crio.io`),
  ...words(`io.containers.trace-syscall io.kubernetes.cri.rdt-class seccomp-profile.kubernetes.cri-o.io bundle run.oci.
    io.kubernetes.cri.container-type module.wasm.image/variant org.criu.config org.systemd.property.`),
]);

function* checkAnnotations(entry: Value | undefined, table: string, loss?: string): Iterable<FileFault> {
  for (const [index, name] of listAt(entry, "allowed_annotations").map(String).entries()) {
    if (annotations().includes(name)) continue;
    const meant = annotations().find((known) => known.toLowerCase() === name.toLowerCase());
    const near = meant ?? nearest(name, annotations());
    const cause = `item ${index + 1} of allowed_annotations in [${table}] is no annotation that CRI-O knows`;
    // A newer CRI-O may know more.
    yield { cause, fix: near ? `Did you mean ${near}?` : "Remove it.", loss, isNote: !meant };
  }
}

/** `own` gives a value only if no later file replaces it. A later table replaces a runtime or workload whole. */
function* checkEntries(
  config: Mapping,
  own: (...path: Path) => Value | undefined,
  chosen?: string,
): Iterable<FileFault> {
  const entries = (kind: string): [string, string, Value | undefined][] => {
    const all = valueAt(config, "crio", "runtime", kind);
    const names = Object.keys(isMapping(all) ? all : {}).filter((name) => own("runtime", kind, name));
    return names.map((name) => [name, `crio.runtime.${kind}.${name}`, valueAt(all, name)]);
  };
  for (const [, table, workload] of entries("workloads")) {
    if (!textAt(workload, "activation_annotation")) {
      const fix = "Give the whole workload here: its table replaces that of an earlier file.";
      yield { cause: `[${table}] has no activation_annotation`, fix };
    }
    if (!CPUS[0](textAt(workload, "resources", "cpuset") ?? "")) {
      yield { cause: `the cpuset of [${table}] is not valid`, fix: `Write ${CPUS[1]}.` };
    }
    yield* checkAnnotations(workload, table);
  }
  for (const [name, table, handler] of entries("runtimes")) {
    const loss = name === chosen ? undefined : "CRI-O leaves out a runtime";
    const type = textAt(handler, "runtime_type") || "oci";
    if (!["oci", "vm", "pod"].includes(type)) {
      yield { loss, cause: `the runtime_type of [${table}] is not valid`, fix: "Write oci, vm or pod." };
    } else if (type !== "vm" && textAt(handler, "runtime_config_path")) {
      yield { loss, cause: `[${table}] has a runtime_config_path`, fix: 'Remove it, or set runtime_type = "vm".' };
    }
    yield* checkAnnotations(handler, table, loss);
  }
}

/** A note, since CRI-O's patch releases often get such keys too. */
function* checkLaterKeys(config: Mapping, { release }: NodeView): Iterable<FileFault> {
  const runtimes = valueAt(config, "crio", "runtime", "runtimes");
  for (const [table = "", key = ""] of crioRulesOf(release).laterKeys.map((later) => later.split("."))) {
    const places =
      table === "*" ? Object.values(isMapping(runtimes) ? runtimes : {}) : [valueAt(config, "crio", table)];
    if (places.every((place) => valueAt(place, key) === undefined)) continue;
    const cause = `${key} needs a newer CRI-O than that of ${release.minor}`;
    yield { loss: "A setting has no effect", cause, fix: "Remove it, or upgrade the cluster.", isNote: true };
  }
}

/** UpdateFromPath reads everything in the folder, whatever the name. */
const PATHS = /^\/etc\/crio\/crio\.conf(?:\.d\/.+)?$/;

function* readCrio(text: string, path: string, node: NodeView): Iterable<FileFault> {
  const config = yield* readCriosToml(configType(), text, node, true);
  if (!config) return;
  yield* checkLaterKeys(config, node);
  const files = filesAt(PATHS, node);
  const all = files.map(({ contents }) => quietly(readToml(configType(), contents.read() ?? "")));
  const later = all.slice(files.findIndex(({ value }) => value.path === path) + 1);
  const own = (...place: Path): Value | undefined =>
    later.some((other) => valueAt(other, "crio", ...place) !== undefined)
      ? undefined
      : valueAt(config, "crio", ...place);

  for (const [table, key, isValid, wanted] of VALUES) {
    const items = [own(table, key) ?? []].flat().map(String);
    if (!items.every(isValid)) yield { cause: `${key} is not valid`, fix: `Write ${wanted}.` };
  }
  if (own("runtime", "cgroup_manager") === "cgroupfs") {
    const [loss, cause] = ["Pods may not start", "cgroup_manager is cgroupfs, but the kubelet is set up for systemd"];
    yield { loss, cause, fix: "Remove the line.", isNote: true };
  }
  const chosen = all.map((one) => textAt(one, "crio", "runtime", "default_runtime")).findLast(Boolean);
  const isDefined = (name: string): boolean =>
    ["crun", "runc"].includes(name) || all.some((one) => valueAt(one, "crio", "runtime", "runtimes", name));
  if (chosen && own("runtime", "default_runtime") && !isDefined(chosen)) {
    yield {
      cause: "default_runtime names a runtime that has no table",
      fix: "Write crun or runc, or add the table [crio.runtime.runtimes.NAME].",
      // A package may bring the table.
      isNote: hasOwnImage(node) || Boolean(node.pool.config.spec?.extensions?.length) || all.includes(undefined),
    };
  }
  yield* checkEntries(config, own, chosen);
}

export const CRIO: Reader = {
  paths: PATHS,
  effect: "CRI-O will not start",
  read: (text, { value }, node) => readCrio(text, value.path, node),
};
