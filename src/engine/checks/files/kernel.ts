// The files that set up the kernel at boot: sysctl.d, modules-load.d and modprobe.d.
import { compareStrings } from "../../../formats/go/strings";
import type { NodeFile, NodeView } from "../node";
import {
  BYTE_ORDER_MARK,
  type FileFault,
  filesAt,
  lineAt,
  linesOf,
  MARK_FAULT,
  NO_EFFECT,
  type Reader,
  words,
} from "./reader";

const SYSCTL_FILES = /^\/etc\/sysctl(?:\.d\/[^/.][^/]*)?\.conf$/;
/** The first part is a pattern, or a folder that the kernel gives to register_sysctl on some architecture. */
const SYSCTL_KEY =
  /^\/?(?:abi|cachefiles|crypto|debug|dev|fs|kernel|net|s390(?:dbf)?|sunrpc|user|vm|xen|xpc|[^./*?[]*[*?[][^./]*)[./]\S+$/;
/** Still in many tuning guides. tcp(7) ends the first with Linux 4.11, and TuneD's plugin_scheduler the rest with 5.12. */
const REMOVED_SYSCTLS = words(`net.ipv4.tcp_tw_recycle kernel.sched_min_granularity_ns kernel.sched_latency_ns
  kernel.sched_wakeup_granularity_ns kernel.sched_migration_cost_ns kernel.sched_nr_migrate`);
/** systemd's sysctl_normalize swaps dots and slashes. */
const VLAN_WITH_DOT = /^net\.ipv[46]\.(?:conf|neigh)\.[^./]+\.\d+\./;

interface Sysctl {
  readonly line: number;
  readonly key: string;
  /** Undefined in a line without an equals sign. */
  readonly value?: string;
}

/** As parse_file in systemd's sysctl.c, which leaves quotes and comments in a value. */
function sysctlsIn(text: string): Sysctl[] {
  // "-KEY" alone takes the key out of a pattern.
  const lines = [...linesOf(text, "#;")].filter((entry) => !/^-[^=]*$/.test(entry.text));
  return lines.map(({ line, text: rest }) => {
    const [key = "", ...value] = rest.replace(/^-/, "").split("=");
    return { line, key: key.trimEnd(), value: value.length > 0 ? words(value.join("=")).join(" ") : undefined };
  });
}

/** systemd's package links 99-sysctl.conf to /etc/sysctl.conf. */
const sortedAs = ({ value: { path } }: NodeFile): string => path.replace("/sysctl.conf", "/sysctl.d/99-sysctl.conf");

/** The release's files have names without numbers, so they are read after a 99-. */
function overriders(file: NodeFile, node: NodeView): Map<string, Sysctl & { path: string }> {
  const later = filesAt(SYSCTL_FILES, node).filter((other) => compareStrings(sortedAs(other), sortedAs(file)) > 0);
  const last = new Map<string, Sysctl & { path: string }>();
  for (const { contents } of later) {
    for (const sysctl of sysctlsIn(contents.read() ?? "")) {
      if (contents.isUsers) last.delete(sysctl.key);
      else last.set(sysctl.key, { ...sysctl, path: contents.path });
    }
  }
  return last;
}

function* readSysctls(text: string, file: NodeFile, node: NodeView): Iterable<FileFault> {
  const later = overriders(file, node);
  for (const { line, key, value } of sysctlsIn(text)) {
    const fault = (cause: string, fix: string): FileFault => ({ line, loss: NO_EFFECT, cause, fix });
    const winner = later.get(key);
    if (key.startsWith(BYTE_ORDER_MARK)) yield { ...MARK_FAULT, loss: "A line is not understood" };
    else if (value === undefined) yield fault("the text is not KEY = VALUE", "Add the '=', or make it a comment.");
    else if (!SYSCTL_KEY.test(key)) yield fault("the key is no sysctl", "Write only its name, such as vm.swappiness.");
    else if (REMOVED_SYSCTLS.includes(key)) yield fault(`the node's kernel has no ${key}`, "Remove the line.");
    else if (/^(["'])[-\d ]+\1$/.test(value)) yield fault("the kernel gets the quotes too", "Remove the quotes.");
    else if (VLAN_WITH_DOT.test(key))
      yield fault("systemd splits the interface's name at its dot", "Write eth0/100 for eth0.100.");
    else if (/^[a-z]\w* #/.test(value)) yield fault("the comment is a part of the value", "Give it a line of its own.");
    else if (winner && winner.value !== value) {
      const cause = `${key} is set again by the release's ${JSON.stringify(winner.path)}, which is read later`;
      yield fault(cause, "Give your file a name that sorts after it, such as zz-site.conf.");
    }
  }
}

/** apply_file in systemd's modules-load.c takes a whole line for a name. */
function* readModules(text: string): Iterable<FileFault> {
  for (const { line, text: name } of linesOf(text, "#;")) {
    if (/^[^\s,=\ufeff]+\s*$/.test(name)) continue;
    const fix = "Give each module a line of its own, and put its options into /etc/modprobe.d.";
    yield { line, loss: "A module is not loaded", cause: "the text is not one module's name", fix };
  }
}

/** kmod_config_parse, which splits a line only at spaces and tabs. */
function* readModprobe(text: string): Iterable<FileFault> {
  const spoilt = /^[ \t]*blacklist[ \t]+\S+\r$/m.exec(text);
  if (spoilt) {
    const [cause, fix] = ["a carriage return becomes a part of the module's name", "Save it with Unix line endings."];
    yield { line: lineAt(text, spoilt.index), loss: NO_EFFECT, cause, fix };
  }
  let continues = false;
  for (const { line, text: rest } of linesOf(text)) {
    const isKnown = /^(?:blacklist\s+\S|(?:alias|options|install|remove|softdep|weakdep)\s+\S+\s+\S)|\\$/.test(rest);
    if (!isKnown && !continues) {
      const fix = "Write a command such as 'blacklist MODULE' or 'options MODULE KEY=VALUE'.";
      yield { line, loss: NO_EFFECT, cause: "the text is no command of modprobe's", fix };
    }
    continues = rest.endsWith("\\");
  }
}

export const KERNEL: readonly Reader[] = [
  { paths: SYSCTL_FILES, effect: NO_EFFECT, read: readSysctls },
  { paths: /^\/etc\/modules-load\.d\/[^/.][^/]*\.conf$/, effect: NO_EFFECT, read: readModules },
  { paths: /^\/etc\/modprobe\.d\/[^/.][^/]*\.conf$/, effect: NO_EFFECT, read: readModprobe },
];
