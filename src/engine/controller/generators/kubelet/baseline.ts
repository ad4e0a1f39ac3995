// Each pool's kubelet settings before any KubeletConfig: the template's, the feature gates and the latency profile.
import type { Findings } from "../../../../model/diagnostics/findings";
import { named } from "../../../../model/diagnostics/location";
import { SyntaxProblem } from "../../../../formats/go/document";
import { formatPath, type Mapping } from "../../../../formats/go/value";
import { parseYaml } from "../../../../formats/go/yaml/read";
import { findUnwritable } from "../../../../formats/go/yaml/write";
import type { Node } from "../../../../model/node-settings";
import type { MachineConfigPool } from "../../../../model/machine-config";
import type { Manifest } from "../../../../model/manifests";
import { nameOf } from "../../../../model/object";
import type { GeneratorContext } from "../context";
import { checkKeyOrder } from "../key-order";
import { decodeSettings, KUBELET_CONF, kubeletConf, type Settings } from "./settings";

const STATUS_UPDATE_FREQUENCIES: Readonly<Record<string, string>> = {
  Default: "10s",
  MediumUpdateAverageReaction: "20s",
  LowUpdateSlowReaction: "1m0s",
};

export interface Baseline {
  readonly pool: Manifest<MachineConfigPool>;
  readonly role: string;
  readonly settings: Settings;
  /** The settings as a kubelet.conf. */
  readonly bytes: Buffer;
}

type Contents = Pick<Baseline, "settings" | "bytes">;

/** The settings in a template's kubelet.conf, or what is wrong with it. */
function readTemplate(text: string, { release }: GeneratorContext): Settings | string {
  try {
    const [document] = parseYaml(text);
    if (!document) return "is empty";
    const { settings, problems } = decodeSettings(document.value, release, "yaml");
    const [problem] = problems;
    return problem ? `needs ${problem.expected} at ${formatPath(problem.path) || "its top"}` : settings;
  } catch (error) {
    if (error instanceof SyntaxProblem) return "is not valid YAML";
    throw error;
  }
}

function checkGateNames(featureGates: Mapping, { gates, findings }: GeneratorContext): void {
  checkKeyOrder(featureGates, KUBELET_CONF, gates.location, findings);
  const found = findUnwritable(featureGates);
  if (!found) return;
  const message = `The operator cannot write kubelet.conf with ${found.cause} in a gate's name.`;
  findings.error("kubelet-field-invalid", gates.location, message, "Correct the name.");
}

function contentsFrom(text: string | undefined, role: string, context: GeneratorContext): Contents | undefined {
  const template = text === undefined ? "is missing" : readTemplate(text, context);
  if (typeof template === "string") {
    context.findings.error(
      "kubelet-template",
      named("templates"),
      `The templates' ${KUBELET_CONF} for the pool ${role} ${template}.`,
      "Pass the release's whole template folder, unchanged.",
    );
    return undefined;
  }
  const featureGates = { ...template.featureGates, ...Object.fromEntries(context.gates.states) };
  const settings = { ...template, featureGates };
  return { settings, bytes: kubeletConf(settings, context.release) };
}

/** How often a worker's kubelet reports, if a latency profile says. */
function statusUpdateFrequency(node: Manifest<Node> | undefined, findings: Findings): string | undefined {
  const profile = node?.value.spec?.workerLatencyProfile;
  if (!profile) return undefined;
  if (Object.hasOwn(STATUS_UPDATE_FREQUENCIES, profile)) return STATUS_UPDATE_FREQUENCIES[profile];
  findings.error(
    "node-latency-profile",
    node.at("spec", "workerLatencyProfile"),
    `There is no worker latency profile ${JSON.stringify(profile)}.`,
    `Use one of ${Object.keys(STATUS_UPDATE_FREQUENCIES).join(", ")}.`,
  );
  return undefined;
}

/** Custom pools all share the worker's template, and the cluster's rules come back to it for each generator. */
const knownContents = new WeakMap<object, Map<string, Contents>>();

function sharedContents(text: string | undefined, role: string, context: GeneratorContext): Contents | undefined {
  const { gates, release } = context;
  const known = knownContents.get(gates) ?? new Map<string, Contents>();
  const key = [release.minor, release.commit, text].join("\0");
  const contents = known.get(key) ?? contentsFrom(text, role, context);
  if (!contents) return undefined;
  knownContents.set(gates, known.set(key, contents));
  if (release.kubelet.format === "yaml") checkGateNames(contents.settings.featureGates ?? {}, context);
  return contents;
}

export function baselines(context: GeneratorContext, node: Manifest<Node> | undefined): Baseline[] {
  const { pools, templates, release, findings } = context;
  const nodeStatusUpdateFrequency = statusUpdateFrequency(node, findings);
  const broken = new Set<string | undefined>();
  return pools.flatMap((pool) => {
    const role = nameOf(pool.value);
    const text = templates.file(role, KUBELET_CONF)?.toString();
    const contents = broken.has(text) ? undefined : sharedContents(text, role, context);
    if (!contents) {
      broken.add(text);
      return [];
    }
    // Only the pool named worker follows the latency profile, not those that inherit from it.
    if (role !== "worker" || !nodeStatusUpdateFrequency) return { pool, role, ...contents };
    const settings = { ...contents.settings, nodeStatusUpdateFrequency };
    return { pool, role, settings, bytes: kubeletConf(settings, release) };
  });
}
