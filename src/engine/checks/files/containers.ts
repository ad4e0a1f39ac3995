// The files in /etc/containers that say where images come from and where they are kept, as containers/image and
// containers/storage read them for CRI-O and Podman.
import { once } from "../../../formats/memo";
import { bool, field, map, slice, string, struct } from "../../../formats/go/types";
import { isList, isMapping, listAt, type Mapping, textAt, type Value, valueAt } from "../../../formats/go/value";
import { isRegistryHost, parseImageReference } from "../../../model/image-reference";
import { crioRulesOf } from "../../../releases/node-programs";
import { storageConfType } from "../../controller/generators/runtime/storage-conf";
import { type NodeFile, type NodeView } from "../node";
import { type FileFault, filesAt, parsed, quietly, type Reader, words } from "./reader";
import { keys, readCriosToml, readToml } from "./toml";

const registriesType = once(() => {
  const endpoint = [...keys(string, "location pull-from-mirror"), ...keys(bool, "insecure")];
  const registry = struct(
    ...endpoint,
    ...keys(string, "prefix"),
    ...keys(bool, "blocked mirror-by-digest-only"),
    field("mirror", slice(struct(...endpoint))),
  );
  return struct(
    field("registry", slice(registry)),
    ...keys(slice(string), "unqualified-search-registries credential-helpers"),
    ...keys(string, "short-name-mode additional-layer-store-auth-helper"),
    field("aliases", map(string)),
    field("registries", struct(...keys(struct(field("registries", slice(string))), "search insecure block"))),
  );
});

const HAS_SCHEME = /^https?:\/\//;
const NO_SCHEME = "Write only the host and path, without https://.";
const settingOf = (table: Value, key: string): string => (textAt(table, key) ?? "").replace(/(?<!\/)\/+$/, "");

interface Registry {
  readonly table: Value;
  readonly prefix: string;
  readonly location: string;
  readonly mirrors: readonly Value[];
  /** The file's other entries for the same location. */
  readonly twins: readonly Value[];
}

const differs = (key: string): ((registry: Registry) => boolean) => {
  const isSet = (table: Value): boolean => valueAt(table, key) === true;
  return ({ table, twins }) => twins.some((twin) => isSet(twin) !== isSet(table));
};
const pullsOf = ({ mirrors }: Registry): string[] => mirrors.map((mirror) => settingOf(mirror, "pull-from-mirror"));

/** What postProcessRegistries and loadConfigFile refuse in a [[registry]], with the fix. */
const REGISTRY_RULES: readonly (readonly [(registry: Registry) => boolean, string, string])[] = [
  [
    ({ prefix, location, mirrors }) =>
      [prefix, location, ...mirrors.map((mirror) => settingOf(mirror, "location"))].some((one) => HAS_SCHEME.test(one)),
    "has a URL as a prefix or location",
    NO_SCHEME,
  ],
  [({ prefix, location }) => !location && !prefix.startsWith("*."), "has no location", "Add location."],
  [
    ({ prefix, location }) => /^\*\..*[/@:]/.test(prefix || location),
    "has a path or port after a wildcard",
    "Write the prefix as *.example.com.",
  ],
  [
    ({ table }) => settingOf(table, "pull-from-mirror") !== "",
    "has pull-from-mirror outside a mirror",
    "Move it under [[registry.mirror]].",
  ],
  [
    ({ mirrors }) => mirrors.some((mirror) => !settingOf(mirror, "location")),
    "has a mirror without a location",
    "Add location under [[registry.mirror]].",
  ],
  [
    (registry) => valueAt(registry.table, "mirror-by-digest-only") === true && pullsOf(registry).some(Boolean),
    "has both mirror-by-digest-only and pull-from-mirror",
    "Remove mirror-by-digest-only.",
  ],
  [
    (registry) => pullsOf(registry).some((pull) => !["", "all", "digest-only", "tag-only"].includes(pull)),
    "has a pull-from-mirror that is not valid",
    "Write all, digest-only or tag-only.",
  ],
  [differs("insecure"), "differs in insecure from an earlier one of its location", "Make them agree."],
  [differs("blocked"), "differs in blocked from an earlier one of its location", "Make them agree."],
];

/** A name without a tag or digest, and whether it starts with a registry. Undefined for any other text. */
function hasRegistry(text: string): boolean | undefined {
  const reference = parseImageReference(text);
  return reference?.name === text ? /[.:]|^localhost$/.test(reference.domain ?? "") : undefined;
}

function* checkRegistryFormat(config: Mapping, path: string): Iterable<FileFault> {
  const isOld = ["search", "insecure", "block"].some((table) => valueAt(config, "registries", table, "registries"));
  const cause = "the old tables [registries.search], [registries.insecure] or [registries.block] stand";
  const fix = "Write unqualified-search-registries = […], and a [[registry]] with insecure or blocked for each.";
  if (isOld && path.includes(".conf.d/")) yield { cause: `${cause} in a drop-in`, fix };
  else if (isOld && Object.entries(config).some(([key, value]) => key !== "registries" && value))
    yield { cause: `${cause} beside newer settings`, fix };
}

function* readRegistries(text: string, { value: { path } }: NodeFile, node: NodeView): Iterable<FileFault> {
  const config = yield* readCriosToml(registriesType(), text, node, true);
  if (!config) return;
  yield* checkRegistryFormat(config, path);
  const byLocation = new Map<string, Value[]>();
  for (const [index, table] of listAt(config, "registry").entries()) {
    const [prefix, location] = [settingOf(table, "prefix"), settingOf(table, "location")];
    const twins = byLocation.get(location || prefix) ?? [];
    const registry = { table, prefix, location, mirrors: listAt(table, "mirror"), twins };
    const title = `[[registry]] number ${index + 1}`;
    for (const [applies, cause, fix] of REGISTRY_RULES)
      if (applies(registry)) yield { cause: `${title} ${cause}`, fix };
    if (valueAt(table, "blocked") && (prefix || location) === "quay.io" && registry.mirrors.length === 0) {
      const loss = "The node may not get the release's images";
      yield { loss, cause: `${title} blocks quay.io`, fix: "Give the release a mirror first.", isNote: true };
    }
    byLocation.set(location || prefix, [...twins.slice(0, 1), table]);
  }
  const searched = listAt(config, "unqualified-search-registries").map((host) =>
    String(host).replace(/(?<!\/)\/+$/, ""),
  );
  if (!searched.every((host) => isRegistryHost(host) || host.startsWith("["))) {
    const cause = "an item of unqualified-search-registries is no host name";
    yield { cause, fix: "Give each host as an item of its own, without https:// or a path." };
  }
  if (!["", "enforcing", "permissive", "disabled"].includes(textAt(config, "short-name-mode") ?? "")) {
    yield { cause: "short-name-mode is not valid", fix: "Write enforcing, permissive or disabled." };
  }
  const aliases = Object.entries(isMapping(config.aliases) ? config.aliases : {});
  if (aliases.some(([name, full]) => hasRegistry(name) !== false || (full && !hasRegistry(String(full))))) {
    yield { cause: "an alias is not valid", fix: 'Write "NAME" = "REGISTRY/REPOSITORY", with no tag on either side.' };
  }
}

// The names given to graphdriver.MustRegister, and what go-units' parseSize takes.
const DRIVERS = words("overlay overlay2 vfs btrfs zfs devicemapper");
const SIZE = /^(?:\d[\d.]* ?(?:[kmgtp]i?)?b?)?$/i;

function* readStorage(text: string, _: NodeFile, node: NodeView): Iterable<FileFault> {
  const config = yield* readCriosToml(storageConfType(node.release), text, node);
  if (!config) return;
  // loadStoreOptionsFromConfFile starts from nothing once this file exists.
  const missing = ["runroot", "graphroot"].filter((key) => !textAt(config, "storage", key));
  if (missing.length > 0 && !crioRulesOf(node.release).fillsInRoots) {
    const fix =
      'This file replaces the whole of the default. Add runroot = "/run/containers/storage" and graphroot = "/var/lib/containers/storage".';
    yield { cause: `[storage] has no ${missing.join(" and no ")}`, fix };
  }
  const driver = textAt(config, "storage", "driver");
  if (driver && !DRIVERS.includes(driver)) yield { cause: "the driver is not known", fix: 'Write driver = "overlay".' };
  const options = valueAt(config, "storage", "options");
  if (![textAt(options, "size"), textAt(options, "overlay", "size")].every((size = "") => SIZE.test(size))) {
    yield { cause: "size is not valid", fix: "Write a size such as 10G." };
  }
}

const SIGNATURE_STORES = /^\/etc\/containers\/registries\.d\/[^/]+\.yaml$/;
/** The package containers-common has a file for each, under that name. */
const OS_SIGNATURE_STORES = ["registry.redhat.io", "registry.access.redhat.com"];

function scopesIn(config: Value | undefined): string[] {
  const docker = valueAt(config, "docker");
  return [...Object.keys(isMapping(docker) ? docker : {}), ...(valueAt(config, "default-docker") ? [""] : [])];
}

/** loadAndMergeConfig takes each registry from one file only. */
function* readSignatureStores(text: string, file: NodeFile, node: NodeView): Iterable<FileFault> {
  const config = (yield* parsed(text, "YAML"))?.value;
  if (isList(valueAt(config, "docker"))) yield { cause: "docker is a list", fix: "Make each registry a key under it." };
  const scopes = scopesIn(config);
  const fix = "Keep each registry in one file.";
  for (const { value, contents } of filesAt(SIGNATURE_STORES, node).filter((other) => other !== file)) {
    const theirs = scopesIn(quietly(parsed(contents.read() ?? "", "YAML"))?.value);
    if (!theirs.some((scope) => scopes.includes(scope))) continue;
    yield { cause: `a registry is set up that ${JSON.stringify(value.path)} has too`, fix };
  }
  for (const scope of OS_SIGNATURE_STORES.filter((known) => scopes.includes(known))) {
    const path = `/etc/containers/registries.d/${scope}.yaml`;
    if (node.files.has(path)) continue;
    yield { cause: `${scope} is set up, as it usually is in the OS's own file`, fix: `Name it ${path}.`, isNote: true };
  }
}

export const CONTAINERS: readonly Reader[] = [
  {
    paths: /^\/etc\/containers\/registries\.conf(?:\.d\/[^/]*\.conf)?$/,
    effect: "CRI-O will not start",
    read: readRegistries,
  },
  { paths: /^\/etc\/containers\/storage\.conf$/, effect: "CRI-O will not start", read: readStorage },
  { paths: SIGNATURE_STORES, effect: "The node cannot pull images", read: readSignatureStores },
  {
    paths: /^\/etc\/containers\/containers\.conf(?:\.d\/[^/]*\.conf)?$/,
    effect: "Podman, which a node's first boot needs, will not run",
    read: (text) => readToml(struct(), text),
  },
];
