// The user's files, each as the program that reads it would: whether it looks at the file, and whether it takes it.
import { isMentioned } from "../daemon/os";
import type { NodeFile, NodeView, Problem } from "../node";
import { CONTAINERS } from "./containers";
import { CRIO } from "./crio";
import { IMAGE_POLICY } from "./image-policy";
import { KERNEL } from "./kernel";
import { NETWORK, PROFILES } from "./network";
import { BYTE_ORDER_MARK, linesOf, NO_EFFECT, parsed, problemOf, type Reader } from "./reader";

const syntax = (paths: RegExp, format: "JSON" | "YAML", effect: string): Reader => ({
  paths,
  effect,
  read: (text) => (text.trim() ? parsed(text, format) : []),
});

/** The one section that each of systemd's programs names to config_parse. */
const SECTIONS = { system: "Manager", journald: "Journal", logind: "Login", coredump: "Coredump" };

const SYSTEMD = Object.entries(SECTIONS).map(([name, section]): Reader => ({
  paths: new RegExp(`^/etc/systemd/${name}\\.conf(?:\\.d/[^/]+\\.conf)?$`),
  effect: NO_EFFECT,
  *read(text) {
    let isInside = false;
    for (const { line, text: rest } of linesOf(text.replace(BYTE_ORDER_MARK, ""), "#;")) {
      if (rest.startsWith("[")) isInside = rest.trimEnd() === `[${section}]`;
      else if (!isInside) {
        const cause = `the setting is not under [${section}]`;
        return yield { line, loss: this.effect, cause, fix: `Put a line [${section}] before it.` };
      }
    }
  },
}));

const READERS: readonly Reader[] = [
  CRIO,
  IMAGE_POLICY,
  ...CONTAINERS,
  ...NETWORK,
  ...KERNEL,
  ...SYSTEMD,
  // In turn: containers/image's parse of an auth file, seccomp.LoadProfile, hooks.Read, the kubelet's
  // tryDecodeSinglePod and NMState's apply.rs.
  syntax(/^\/var\/lib\/kubelet\/config\.json$/, "JSON", "The node cannot pull images"),
  syntax(/^\/var\/lib\/kubelet\/seccomp\/.+\.json$/, "JSON", "Pods with this seccomp profile will not start"),
  syntax(/^\/etc\/containers\/oci\/hooks\.d\/[^/]+\.json$/, "JSON", "CRI-O cannot load its hooks"),
  syntax(/^\/etc\/kubernetes\/manifests\/[^/.][^/]*\.ya?ml$/, "YAML", "The kubelet will not run a static pod"),
  syntax(/^\/etc\/nmstate\/(?:openshift\/)?[^/]+\.yml$/, "YAML", "NMState will not set up the network"),
];

/** A folder in /etc, the program that reads it, and the endings of the names that it reads. */
const ENDINGS: readonly (readonly [RegExp, string, ...string[]])[] = [
  [/^(?:sysctl|modules-load|tmpfiles|sysusers|systemd\/\w+\.conf)\.d$/, "systemd", ".conf"], // conf_files_list
  [/^udev\/rules\.d$/, "udev", ".rules"], // udev-rules.c
  [/^modprobe\.d$/, "modprobe", ".conf", ".alias"], // conf_files_filter_out
  [/^audit\/rules\.d$/, "augenrules", ".rules"],
  [/^NetworkManager\/conf\.d$/, "NetworkManager", ".conf"], // _get_config_dir_files
  [/^containers\/registries\.conf\.d$/, "CRI-O", ".conf"], // dropInConfigs
  [/^containers\/registries\.d$/, "CRI-O", ".yaml"], // loadAndMergeConfig
  [/^containers\/oci\/hooks\.d$/, "CRI-O", ".json"], // hooks.Read
  [/^nmstate(?:\/openshift)?$/, "NMState", ".yml"], // service.rs, and the templates' nmstate-configuration.sh
  [/^ssh\/sshd_config\.d$/, "sshd", ".conf"], // The Include line of RHEL's sshd_config
];
/** Paths in /etc that are easily taken for the right one, and the folder that its program reads instead. */
const MISPLACED: readonly (readonly [RegExp, string])[] = [
  [/^sysctl\.conf\.d\//, "sysctl.d"],
  [/^(?:module-load|modules?[._]load|modules)\.d\//, "modules-load.d"],
  [/^crio\/(?:conf|crio|config)\.d\/|^crio\.conf\.d\//, "crio/crio.conf.d"],
  [/^containers\/registry\.conf\.d\//, "containers/registries.conf.d"],
  [
    /^(?:NetworkManager(?:\/system-?[cC]onnection)?|sysconfig\/network-scripts)\/[^/]+\.nmconnection$/,
    "NetworkManager/system-connections",
  ],
];
const NOT_MEANT_TO_BE_READ = /^\.|^README|^nmstate\.conf$|\.(?:bak|disabled|example|md|orig|te?mpl(?:ate)?)$/i;
const DISPATCHER_SCRIPTS = /^\/etc\/NetworkManager\/dispatcher\.d\/(?:(?:pre-up|pre-down|no-wait)\.d\/)?[^/.][^/]*$/;

/** A test of the mode, and a mode that passes. See check_permissions in nm-dispatcher.c, and nms-keyfile-utils.c. */
const MODES: readonly (readonly [RegExp, (mode: number) => boolean, string])[] = [
  [PROFILES, (mode) => (mode & 0o077) === 0, "0600"],
  [DISPATCHER_SCRIPTS, (mode) => (mode & 0o122) === 0o100, "0755"],
];

function* checkNoticed(file: NodeFile, node: NodeView): Iterable<Problem> {
  const { path, mode = 0o644, user } = file.value;
  const [, folder = "", name = ""] = /^\/etc\/(.+)\/([^/]+)$/.exec(path) ?? [];
  function* ignored(program: string, member: string, cause: string, fix: string): Iterable<Problem> {
    const author = file.by(member);
    // A script or unit that names the file may use it in a way of its own.
    if (!author.isUsers || NOT_MEANT_TO_BE_READ.test(name) || (!PROFILES.test(path) && isMentioned(path, node))) return;
    const message = `${program} ignores ${JSON.stringify(path)}: ${cause}.`;
    yield { code: "file-ignored", location: author.at(), message, fix };
  }

  const [, program, ...endings] = ENDINGS.find(([folders]) => folders.test(folder)) ?? [];
  const [, meant] = MISPLACED.find(([paths]) => paths.test(`${folder}/${name}`)) ?? [];
  if (program && !endings.some((ending) => name.endsWith(ending))) {
    yield* ignored(program, "path", `its name does not end in ${endings[0]}`, `Name it NAME${endings[0]}.`);
  } else if (meant) {
    yield* ignored("The node", "path", "no program reads its folder", `Move it to /etc/${meant}.`);
  } else if (folder === "sudoers.d" && name.includes(".")) {
    // read_dir_files in its toke.l.
    yield* ignored("sudo", "path", "its name has a dot", "Give it a name without one.");
  } else if (path.startsWith("/etc/sysconfig/network-scripts/ifcfg-") && node.pool.stream?.endsWith("-10")) {
    // NetworkManager.spec builds it without ifcfg_rh.
    yield* ignored("NetworkManager", "path", "RHEL 10 reads no ifcfg files", "Write it as a keyfile.");
  }

  const [, isAccepted, wanted] = MODES.find(([paths]) => paths.test(path)) ?? [];
  if (!isAccepted || /\.(?:crt|cer|key|p12)$/.test(name)) return;
  if (!isAccepted(mode)) {
    yield* ignored("NetworkManager", "mode", `its mode is 0${mode.toString(8)}`, `Give it 'mode: ${wanted}'.`);
  }
  if (user?.id ?? (user?.name || "root") !== "root") {
    yield* ignored("NetworkManager", "user", "it does not belong to root", "Remove user.");
  }
}

/** Covers the paths of all the tables above, and spares most files a look at each row. */
const READ_BY_ANY = /^\/etc\/(?:.+\.d\/|containers|crio|kubernetes|NetworkManager|nmstate|sys)|^\/var\/lib\/kubelet\//;

/** A file in the wrong format has a fault in every line. */
const MOST_FAULTS = 10;

export function* checkFiles(node: NodeView): Iterable<Problem> {
  for (const [path, file] of node.files) {
    if (!file.isUsers || !READ_BY_ANY.test(path)) continue;
    yield* checkNoticed(file, node);
    const reader = file.contents.isUsers ? READERS.find(({ paths }) => paths.test(path)) : undefined;
    const text = reader && file.contents.read();
    if (!reader || text === undefined) continue;
    let count = 0;
    for (const fault of reader.read(text, file, node)) {
      yield problemOf(fault, reader.effect, file);
      if (++count === MOST_FAULTS) break;
    }
  }
}
