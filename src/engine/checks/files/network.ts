// NetworkManager's connection profiles and its own config, which are GLib key files. No package reads those as GLib does.
import { parseIP } from "../../../formats/go/net";
import type { NodeFile, NodeView } from "../node";
import {
  BYTE_ORDER_MARK,
  type FileFault,
  filesAt,
  linesOf,
  MARK_FAULT,
  oneOf,
  quietly,
  type Reader,
  words,
} from "./reader";

interface KeyfileEntry {
  /** Space after it is a part of it. */
  readonly value: string;
  readonly line: number;
}
type Group = ReadonlyMap<string, KeyfileEntry>;
type KeyFile = ReadonlyMap<string, Group>;

/** Undefined if g_key_file_parse_line gives up, which it does at the first faulty line. */
function* readKeyFile(text: string): Generator<FileFault, KeyFile | undefined> {
  if (text.startsWith(BYTE_ORDER_MARK)) return void (yield MARK_FAULT);
  const groups = new Map<string, Map<string, KeyfileEntry>>();
  let group: Map<string, KeyfileEntry> | undefined;
  for (const { line, text: rest } of linesOf(text)) {
    const name = /^\[([^[\]]+)\][ \t]*$/.exec(rest)?.[1];
    const equals = rest.indexOf("=");
    if (name !== undefined) {
      groups.set(name, (group = groups.get(name) ?? new Map<string, KeyfileEntry>()));
    } else if (equals < 1) {
      const fix = "Correct it. A comment starts with # and needs a line of its own.";
      return void (yield { line, cause: "the text is neither [GROUP] nor KEY=VALUE", fix });
    } else if (!group) {
      return void (yield { line, cause: "a setting is in no group", fix: "Put its [GROUP] above it." });
    } else {
      group.set(rest.slice(0, equals).trimEnd(), { value: rest.slice(equals + 1).trimStart(), line });
    }
  }
  return groups;
}

// The names are those of libnm's headers, and the rules those of each setting's verify function.
const TYPES =
  words(`ethernet 802-3-ethernet wifi 802-11-wireless 6lowpan 802-11-olpc-mesh adsl bluetooth bond bridge cdma
  dummy generic geneve gsm hsr infiniband ip-tunnel ipvlan loopback macsec macvlan ovs-bridge ovs-dpdk ovs-interface
  ovs-patch ovs-port pppoe team tun veth vlan vpn vrf vxlan wifi-p2p wimax wireguard wpan`);
const NEEDS_NAME = words("bond bridge team dummy");
const METHODS = {
  ipv4: words("auto manual disabled link-local shared"),
  ipv6: words("auto dhcp manual disabled ignore link-local shared"),
};
const NOTHING_AFTER = "with no quotes, and no space or comment after it";

function* checkConnection(profile: KeyFile): Iterable<FileFault> {
  const connection: Group = profile.get("connection") ?? new Map();
  const [type, uuid, name] = ["type", "uuid", "interface-name"].map((key) => connection.get(key));
  // Without a type, NetworkManager goes by the group of one.
  if (type ? !TYPES.includes(type.value) : !TYPES.some((known) => profile.has(known))) {
    const fix = `Write a type such as ethernet, bond or vlan under [connection], ${NOTHING_AFTER}.`;
    yield { line: type?.line, cause: "the connection has no valid type", fix };
  }
  if (uuid && !/^[\da-f-]{32,40}$/i.test(uuid.value)) {
    yield { line: uuid.line, cause: "the uuid is not valid", fix: "Remove it: NetworkManager then makes one up." };
  }
  if (type && NEEDS_NAME.includes(type.value) && !name && !profile.get(type.value)?.has("interface-name")) {
    yield { line: type.line, cause: `a ${type.value} has no interface-name`, fix: "Add it under [connection]." };
  }
  const isOvs = type?.value.startsWith("ovs-");
  if (name && !isOvs && !/^[^\s/:]{0,15}$/.test(name.value)) {
    const fix = "Use at most 15 characters, and no space, slash or colon.";
    yield { line: name.line, cause: "interface-name is not valid", fix };
  }
  const hasAddress = ["ethernet", "802-3-ethernet"].some((group) => profile.get(group)?.has("mac-address"));
  const [controller, portType] = [words("master controller"), words("slave-type port-type")].map((names) =>
    names.map((key) => connection.get(key)).find((entry) => entry?.value),
  );
  if (type?.value === "vlan" && !profile.get("vlan")?.has("parent") && !hasAddress && !controller) {
    yield { line: type.line, cause: "a vlan has no parent", fix: "Add parent under [vlan]." };
  }
  if (portType && !controller) {
    yield { line: portType.line, cause: "a port names no controller", fix: "Add master= under [connection]." };
  } else if (controller && !portType && !isOvs && ![...profile.keys()].some((group) => group.endsWith("-port"))) {
    const fix = "Add slave-type=bond, or the controller's other type, under [connection].";
    yield { line: controller.line, cause: "a port does not say what kind it is", fix };
  }
}

function* checkAddresses(family: keyof typeof METHODS, group: Group): Iterable<FileFault> {
  const method = group.get("method");
  if (method && !METHODS[family].includes(method.value)) {
    const fix = `Write ${oneOf(METHODS[family])}, ${NOTHING_AFTER}.`;
    return yield { line: method.line, cause: `the method of [${family}] is not valid`, fix };
  }
  const addresses = [...group].flatMap(([key, entry]) => (entry.value && /^address(?:es)?\d*$/.test(key) ? entry : []));
  const faulty = addresses.filter(
    ({ value }) => !parseIP(value.split(/[/,;]/)[0] ?? "") || /[^\da-f.:/,;\s]/i.test(value.split("/")[1] ?? ""),
  );
  const fix = `Write address1=ADDRESS/PREFIX, ${NOTHING_AFTER}.`;
  if (method?.value === "manual" && faulty.length === addresses.length) {
    // Newer versions take routes in place of addresses.
    const isNote = [...group.keys()].some((key) => key.startsWith("route"));
    return yield {
      line: (faulty[0] ?? method).line,
      cause: `[${family}] is manual, with no valid address`,
      fix,
      isNote,
    };
  }
  for (const { line } of faulty) yield { line, loss: "An address is left out", cause: "it is not valid", fix };
  const gateway = group.get("gateway");
  if (
    method?.value === "disabled" &&
    (addresses.length > faulty.length || /[^;\s]/.test(group.get("dns")?.value ?? ""))
  ) {
    const cause = `[${family}] is disabled, yet has an address or DNS server`;
    yield { line: method.line, cause, fix: "Remove them, or write method=manual." };
  } else if (gateway && /[1-9a-f]/i.test(gateway.value) && addresses.length === 0) {
    yield { line: gateway.line, cause: `[${family}] has a gateway but no address`, fix: "Add address1, or remove it." };
  }
}

/** The names that nm_keyfile_utils_ignore_filename lets through. */
export const PROFILES =
  /^\/etc\/NetworkManager\/system-connections\/(?![^/]*(?:~|\.pem|\.der|\.[a-z\d]{6})$)[^/.][^/]*$/i;

function* readProfile(text: string, file: NodeFile, node: NodeView): Iterable<FileFault> {
  // Certificates and keys are often kept beside the profiles.
  if (!file.value.path.endsWith(".nmconnection") && !text.includes("[connection]")) return;
  const profile = yield* readKeyFile(text);
  if (!profile) return;
  yield* checkConnection(profile);
  for (const family of ["ipv4", "ipv6"] as const) yield* checkAddresses(family, profile.get(family) ?? new Map());

  const uuid = profile.get("connection")?.get("uuid");
  const uuidOf = ({ contents }: NodeFile): string | undefined =>
    quietly(readKeyFile(contents.read() ?? ""))
      ?.get("connection")
      ?.get("uuid")?.value;
  const first = uuid && filesAt(PROFILES, node).find((other) => uuidOf(other) === uuid.value);
  if (first && first !== file) {
    const cause = `the uuid is that of ${JSON.stringify(first.value.path)}`;
    yield { line: uuid.line, loss: "Only one of two profiles is used", cause, fix: "Give each its own, or none." };
  }
}

/** read_config in nm-config.c fails for any of these that GLib refuses, and main then exits. */
const CONFIGS = /^\/etc\/NetworkManager\/(?:NetworkManager|conf\.d\/[^/]+)\.conf$/;

/** Whether NetworkManager is told to keep away from /etc/resolv.conf. See its init_resolv_conf_mode. */
export function leavesResolvConf(node: NodeView): boolean {
  return filesAt(CONFIGS, node).some(({ contents }) =>
    /^[ \t]*(?:dns *= *none|rc-manager *= *unmanaged)[ \t]*$/m.test(contents.read() ?? ""),
  );
}

export const NETWORK: readonly Reader[] = [
  { paths: PROFILES, effect: "NetworkManager will not load a profile", read: readProfile },
  { paths: CONFIGS, effect: "NetworkManager will not start", read: readKeyFile },
];
