// The settings that a pool's kubelet starts with: its config file, the drop-ins, and the flags of its unit.
// The kubelet joins them in loadConfigFile, mergeKubeletConfigurations and kubeletConfigFlagPrecedence.
import { decode } from "../../../formats/go/codec";
import { SyntaxProblem } from "../../../formats/go/document";
import { parseQuantity } from "../../../formats/go/kube-types";
import { compareStrings } from "../../../formats/go/strings";
import { formatPath, isMapping, type Mapping, type Path, type Value, valueAt } from "../../../formats/go/value";
import { parseYaml } from "../../../formats/go/yaml/read";
import type { Location } from "../../../model/diagnostics/location";
import { nearest } from "../../../model/diagnostics/wording";
import { ofKind, singleton } from "../../../model/manifests";
import { kindAndName } from "../../../model/object";
import { kubeletConfigurationType } from "../../../releases/kubelet-type";
import { type KubeletRules, kubeletRulesOf } from "../../../releases/node-programs";
import { isSized, NODE_SIZING_PATH } from "../../controller/generators/kubelet/reserved";
import { KUBELET_CONF, SETTINGS, settingType } from "../../controller/generators/kubelet/settings";
import type { NodeText, NodeView, Problem } from "../node";
import { loaderOf, type Setting } from "../units/load";
import { runsOf } from "../units/programs";

/** One of the things that the settings are merged from. */
interface ConfigPart {
  readonly settings: Mapping;
  /** Where the user wrote the setting at `path`. Undefined if the user did not. */
  readonly blame: (path: Path) => Location | undefined;
}

export interface Kubelet {
  /** With the kubelet's defaults for those that the rules read. */
  readonly settings: Mapping;
  readonly rules: KubeletRules;
  /** Undefined where the feature set is only assumed. */
  readonly gate: (name: string) => boolean | undefined;
  readonly hasFile: (path: string) => boolean;
  /** The first of these settings that the user wrote. */
  readonly blame: (paths: readonly Path[]) => Location | undefined;
  /** Each node works out systemReserved from its size. */
  readonly isAutoSized: boolean;
  /** The user gave the kubelet flags of their own, which win over any setting. */
  readonly hasOwnFlags: boolean;
}

/** The kubelet's DefaultEvictionHard. */
export const DEFAULT_EVICTION: Readonly<Record<string, string>> = {
  "memory.available": "100Mi",
  "nodefs.available": "10%",
  "nodefs.inodesFree": "5%",
  "imagefs.available": "15%",
  "imagefs.inodesFree": "5%",
};

/** From SetDefaults_KubeletConfiguration. */
const DEFAULTS: Mapping = {
  cgroupsPerQOS: true,
  enableSystemLogHandler: true,
  enforceNodeAllocatable: ["pods"],
  failSwapOn: true,
  imageGCHighThresholdPercent: 85,
  imageGCLowThresholdPercent: 80,
};

const API_VERSION = "kubelet.config.k8s.io/v1beta1";
const KIND = "KubeletConfiguration";
/** The release's flags that replace a setting. */
const REPLACED_BY_FLAG = { "register-with-taints": "registerWithTaints", address: "address" };
const RELEASES_FLAG =
  /^(?:config(?:-dir)?|(?:bootstrap-)?kubeconfig|container-runtime-endpoint|runtime-cgroups|node-(?:labels|ip)|address|minimum-container-ttl-duration|volume-plugin-dir|cloud-provider|image-credential-provider-.*|hostname-override|provider-id|pod-infra-container-image|register-with-taints|system-reserved|v)$/;
/** A release that has no --system-reserved flag writes this drop-in at each boot. */
const SIZING_DROP_IN = "20-auto-sizing.conf";
const SIZING_VARIABLES = { cpu: "CPU", memory: "MEMORY", "ephemeral-storage": "ES" };
export const DROP_IN_PATH = /^\/etc\/(?:openshift|kubernetes)\/kubelet\.conf\.d\//;

export function notStarting(location: Location | undefined, cause: string, fix: string): Problem {
  return { code: "kubelet-refuses", location, message: `The kubelet will not start: ${cause}.`, fix };
}

/** RFC 7386, by which a drop-in is laid over the config. */
function patched(base: Value | undefined, patch: Value): Value {
  if (!isMapping(patch)) return patch;
  const merged = new Map(Object.entries(isMapping(base) ? base : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null || value === undefined) merged.delete(key);
    else merged.set(key, patched(merged.get(key), value));
  }
  return Object.fromEntries(merged) as Mapping;
}

/** Reads a config file or drop-in. Returns nothing for one that the kubelet cannot load. */
function* readFile(file: NodeText, { release }: NodeView): Generator<Problem, ConfigPart | undefined> {
  const text = file.read();
  if (text === undefined) return undefined;
  const name = JSON.stringify(file.path);
  const lineAt = (offset: number): number => text.slice(0, offset).split("\n").length;
  function* refusal(offset: number, cause: string, fix: string): Generator<Problem, undefined> {
    if (file.isUsers)
      yield notStarting(file.atLine(lineAt(offset)), `in line ${lineAt(offset)} of ${name}, ${cause}`, fix);
    return undefined;
  }

  let document;
  try {
    [document] = parseYaml(text);
  } catch (problem) {
    if (!(problem instanceof SyntaxProblem)) throw problem;
    if (problem.kind === "limit") return undefined;
    return yield* refusal(problem.offset, "the text is not YAML", "Check the indentation, quotes and brackets.");
  }
  const raw = document?.value;
  if (!document || !isMapping(raw) || raw.apiVersion !== API_VERSION || raw.kind !== KIND) {
    const fix = `Start it with "apiVersion: ${API_VERSION}" and "kind: ${KIND}".`;
    return yield* refusal(0, "the apiVersion or kind is missing or wrong", fix);
  }
  if (!file.isUsers) return { settings: raw, blame: () => undefined };

  const offsetOf = document.offsetOf.bind(document);
  const { problems, unknown } = decode(kubeletConfigurationType(release), raw);
  for (const path of unknown) {
    const parent = settingType(path.slice(0, -1), release);
    const meant = nearest(String(path.at(-1)), parent?.kind === "struct" ? parent.fields.map(({ key }) => key) : []);
    yield {
      code: "kubelet-field-unknown",
      location: file.atLine(lineAt(offsetOf(path, "key"))),
      message: `The kubelet of ${release.minor} has no setting ${formatPath(path)}, so it ignores that in ${name}.`,
      fix: meant ? `Did you mean ${meant}?` : "Remove it, or check its indentation and the release that introduced it.",
    };
  }
  for (const { path, expected } of problems) {
    const fix = "Correct the value. Text that looks like a number or a boolean needs quotes.";
    yield* refusal(offsetOf(path), `${formatPath(path)} must be ${expected}`, fix);
  }
  if (problems.length > 0) return undefined;
  return { settings: raw, blame: (path) => file.atLine(lineAt(offsetOf(path, "key"))) };
}

/** Blames the KubeletConfig from which a file was generated, if it was. */
function generatedFrom({ config: { producer } }: NodeText, { manifests }: NodeView): ConfigPart["blame"] | undefined {
  if (!producer.detail?.startsWith("KubeletConfig ")) return undefined;
  const source = ofKind(manifests, "KubeletConfig").findLast(({ value }) => kindAndName(value) === producer.detail);
  return (path) => {
    // The operator takes keys in any letter case.
    const spelt: (string | number)[] = [...SETTINGS];
    for (const step of path) {
      const keys = Object.keys(valueAt(source?.value, ...spelt) ?? {});
      const key =
        keys.find((given) => given === String(step)) ??
        keys.find((given) => given.toLowerCase() === String(step).toLowerCase());
      if (key === undefined) {
        const hasProfile = String(path[0]).startsWith("tls") && source?.value.spec?.tlsSecurityProfile;
        return hasProfile ? source.at("spec", "tlsSecurityProfile") : undefined;
      }
      spelt.push(typeof step === "number" ? step : key);
    }
    return source?.at(...spelt);
  };
}

/** What the boot's sizing script makes of its variables. */
function sizingPart(node: NodeView): ConfigPart & { readonly isAuto: boolean } {
  const file = node.files.get(NODE_SIZING_PATH)?.contents;
  const lines = file?.read()?.split("\n") ?? [];
  const lineOf = (name: string): number => lines.findLastIndex((line) => line.startsWith(`${name}=`));
  const valueOf = (name: string): string => lines[lineOf(name)]?.slice(name.length + 1).replace(/["'\s]/g, "") ?? "";
  const amounts = Object.entries(SIZING_VARIABLES).map(([key, end]) => [
    key,
    valueOf(`SYSTEM_RESERVED_${end}`) || (end === "ES" ? "1Gi" : ""),
  ]);
  const isAuto = valueOf("NODE_SIZING_ENABLED") !== "false" || amounts.some(([, amount]) => !amount);
  return {
    isAuto,
    settings: { systemReserved: isAuto ? { cpu: "500m", memory: "1Gi" } : Object.fromEntries(amounts) },
    blame(path) {
      // The check of a KubeletConfig itself has reported an amount that is no quantity.
      const isQuantity = amounts.some(([key, amount = ""]) => key === path[1] && parseQuantity(amount));
      if (!file?.isUsers) return file && isQuantity ? generatedFrom(file, node)?.(path) : undefined;
      const end = SIZING_VARIABLES[path[1] as keyof typeof SIZING_VARIABLES];
      return isAuto ? undefined : file.atLine(lineOf(`SYSTEM_RESERVED_${end}`) + 1);
    },
  };
}

interface KubeletCommand extends Pick<Kubelet, "hasOwnFlags"> {
  readonly flags: ReadonlyMap<string, string>;
  /** Its ExecStart= line. */
  readonly setting?: Setting;
  /** With a slash at its end. */
  readonly dropInFolder?: string;
}

/** A variable in the user's command may hold any flag, so it counts as a flag of their own. */
export function commandOf(node: NodeView): KubeletCommand {
  const [run] = runsOf(loaderOf(node)("kubelet.service"), ["ExecStart"]);
  const words = run?.args.map(({ text }) => text) ?? [];
  const flags = new Map<string, string>();
  words.forEach((word, index) => {
    const [, name, value = words[index + 1]] = /^--([\w-]+)(?:=(.*))?$/.exec(word) ?? [];
    if (name) flags.set(name, value ?? "");
  });
  const isOwn = (word: string): boolean =>
    word.startsWith("--")
      ? !RELEASES_FLAG.test(word.slice(2).replace(/=.*/, ""))
      : /^\$(?!KUBELET_CRIO_)|\s/.test(word);
  const sizesItself = !(flags.get("system-reserved") ?? "$").includes("$");
  return {
    flags,
    setting: run?.setting,
    dropInFolder: flags.get("config-dir")?.replace(/\/*$/, "/"),
    hasOwnFlags: run?.setting.text?.isUsers === true && (sizesItself || words.some(isOwn)),
  };
}

/** Whether anything of the user's can reach the kubelet's settings. */
export function isConfigured(node: NodeView): boolean {
  const { files } = node;
  if (files.get(KUBELET_CONF)?.contents.config.producer.detail?.startsWith("KubeletConfig ")) return true;
  const flags = hasOwnUnit(node) ? commandOf(node).flags : undefined;
  const starts = [KUBELET_CONF, NODE_SIZING_PATH, flags?.get("config"), flags?.get("config-dir")];
  const isRead = (path: string): boolean =>
    DROP_IN_PATH.test(path) || starts.some((start) => start && path.startsWith(start));
  return [...files.values()].some(({ isUsers, value }) => isUsers && isRead(value.path));
}

export function hasOwnUnit({ units }: NodeView): boolean {
  const { contents, dropins = [] } = units.get("kubelet.service") ?? {};
  return [contents, ...dropins].some((text) => text?.isUsers);
}

/** Reports the files that the kubelet cannot load, and returns the settings if it can load all. */
export function* readKubelet(node: NodeView): Generator<Problem, Kubelet | undefined> {
  const { flags, hasOwnFlags, dropInFolder: folder } = commandOf(node);
  const file = node.files.get(flags.get("config") ?? KUBELET_CONF)?.contents;
  const main = file && (yield* readFile(file, node));
  if (!main) return undefined;

  const dropIns = new Map<string, ConfigPart | undefined>();
  for (const [path, dropIn] of folder ? node.files : []) {
    if (path.startsWith(folder ?? "") && path.endsWith(".conf"))
      dropIns.set(path, yield* readFile(dropIn.contents, node));
  }
  const sizing = sizingPart(node);
  const sizesByFlag = flags.has("system-reserved") || !folder;
  if (!sizesByFlag) dropIns.set(folder + SIZING_DROP_IN, sizing);
  const sorted = [...dropIns].sort(([a], [b]) => compareStrings(a, b)).map(([, part]) => part);
  if (!sorted.every((part) => part !== undefined)) return undefined;

  // The defaults that depend on the config are settled before any drop-in is read.
  const { evictionHard, mergeDefaultEvictionSettings, maxParallelImagePulls } = main.settings;
  const defaults = {
    serializeImagePulls: Number(maxParallelImagePulls ?? 1) < 2,
    ...((!evictionHard || mergeDefaultEvictionSettings === true) && { evictionHard: DEFAULT_EVICTION }),
  };
  // Only in the config itself is a relative path made absolute (resolveRelativePaths).
  const resolved = /^[^/]/.test(String(main.settings.podLogsDir ?? "")) ? { podLogsDir: null } : {};
  const replaced = Object.entries(REPLACED_BY_FLAG).flatMap(([flag, key]) => (flags.has(flag) ? [[key, null]] : []));
  const cleared = Object.fromEntries([...replaced, ...(sizesByFlag ? [["systemReserved", null]] : [])]) as Mapping;
  const parts: ConfigPart[] = [
    {
      settings: patched(defaults, patched({}, { ...main.settings, ...resolved })) as Mapping,
      blame:
        generatedFrom(file, node) ??
        ((path) => (valueAt(main.settings, ...path) === undefined ? undefined : main.blame(path))),
    },
    ...sorted,
    { settings: cleared, blame: () => undefined },
    ...(sizesByFlag ? [sizing] : []),
  ];
  for (const key of sizesByFlag && !hasOwnFlags ? Object.keys(main.settings.systemReserved ?? {}) : []) {
    const location = isSized(key) ? undefined : parts[0]?.blame(["systemReserved", key]);
    if (!location) continue;
    const message = `${formatPath(["systemReserved", key])} has no effect: in ${node.release.minor}, a flag of the kubelet replaces systemReserved.`;
    const fix = "Only cpu, memory and ephemeral-storage count there. Put pid under kubeReserved.";
    yield { severity: "note", code: "kubelet-field-ignored", location, message, fix };
  }
  const merged = parts.reduce<Value>((sum, { settings }) => patched(sum, settings), {}) as Mapping;
  const settings = decode(kubeletConfigurationType(node.release), { ...DEFAULTS, ...merged }).value as Mapping;

  const setterOf = (path: Path): ConfigPart | undefined =>
    parts.findLast((part) => valueAt(part.settings, ...path) !== undefined);
  const rules = kubeletRulesOf(node.release);
  const isDefaultSet = !singleton(node.manifests, "FeatureGate")?.value.spec?.featureSet;
  return {
    settings,
    rules,
    gate(name) {
      const listed = valueAt(settings, "featureGates", name);
      if (typeof listed === "boolean" || file.isUsers) return (listed as boolean | undefined) ?? rules.gates[name];
      return name in rules.defaultSetGates
        ? isDefaultSet
          ? rules.defaultSetGates[name]
          : undefined
        : rules.gates[name];
    },
    hasFile: (path) => node.files.has(path),
    blame: (paths) =>
      paths.reduce<Location | undefined>((found, path) => found ?? setterOf(path)?.blame(path), undefined),
    isAutoSized: sizing.isAuto && setterOf(["systemReserved", "memory"]) === sizing,
    hasOwnFlags,
  };
}
