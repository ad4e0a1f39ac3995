// Whether a pool gives its nodes what they need, and whether it has any. See upstream's GetPoolsForNode and ListPools.
import { isDeepStrictEqual } from "node:util";
import { listAt, valueAt } from "../../formats/go/value";
import { type Component, ROLE_LABEL, STANDARD_POOLS } from "../../model/machine-config";
import { ofKind } from "../../model/manifests";
import { isEmptySelector, kindAndName, type LabelSelector, nameOf, selectorProblem, selects } from "../../model/object";
import type { RenderedPool } from "../controller/pools/rendered-pool";
import { plainConfig } from "../tuning/render-step";
import { isUsers } from "./context";
import type { NodeView, Problem } from "./node";

type Requirement = NonNullable<LabelSelector["matchExpressions"]>[number];

const isCustom = ({ name }: RenderedPool): boolean => !STANDARD_POOLS.includes(name);
const CONTROL_PLANE_POOLS = ["master", "arbiter"];
const needsControlPlane = ({ key = "", operator }: Requirement): boolean =>
  /^node-role\.kubernetes\.io\/(?:master|control-plane)$/.test(key) && (operator === "In" || operator === "Exists");

function* checkInheritance({ pool: own }: NodeView): Iterable<Problem> {
  const { name, pool, components } = own;
  const has = (config: string): boolean => components.some(({ value }) => nameOf(value) === config);
  if (has("00-worker")) return;
  const outcome = has("00-master")
    ? "a worker that joins it is set up as a control plane node. Those themselves stay in the pool master"
    : "a node that joins it loses its kubelet";
  yield {
    code: "pool-without-worker",
    location: pool.at("spec", "machineConfigSelector"),
    message: `The pool ${name} does not select the worker's MachineConfigs, so ${outcome}.`,
    fix: `Give machineConfigSelector the expression: ${ROLE_LABEL} In [worker, ${name}].`,
  };
}

/** What a node must have to be selected, with a label as the expression that it stands for. */
function requirementsOf({ pool }: RenderedPool): Requirement[] {
  const { matchLabels, matchExpressions } = pool.value.spec?.nodeSelector ?? {};
  const labels = Object.entries(matchLabels ?? {}).map(([key, value]) => ({ key, operator: "In", values: [value] }));
  return [...labels, ...(matchExpressions ?? [])];
}

/** Whether a pool selects every node that `inner` does. One without requirements selects none. */
function covers(outer: RenderedPool, inner: RenderedPool): boolean {
  const [few, many] = [requirementsOf(outer), requirementsOf(inner)];
  return few.length > 0 && few.every((one) => many.some((other) => isDeepStrictEqual(one, other)));
}

function* checkNodeSelector({ pool: own, rendered }: NodeView): Iterable<Problem> {
  const requirements = requirementsOf(own);
  const problem = (severity: Problem["severity"], cause: string, fix: string): Problem => {
    const message = `The pool ${own.name} gets no node: ${cause}.`;
    return { severity, code: "pool-no-nodes", location: own.pool.at("spec", "nodeSelector"), message, fix };
  };
  const label = `Select a label of its own, such as node-role.kubernetes.io/${own.name}: "".`;
  // Of two with one selector, the second is told.
  const rival = rendered.find(
    (other, index) => isCustom(other) && covers(other, own) && (index < rendered.indexOf(own) || !covers(own, other)),
  );
  if (requirements.length === 0) {
    const isItsOwn = (config: Component): boolean =>
      isUsers(config) && config.value.metadata?.labels?.[ROLE_LABEL] === own.name;
    if (own.components.some(isItsOwn)) yield problem("note", "it has no nodeSelector", label);
  } else if (requirements.some(needsControlPlane)) {
    yield problem("warning", "a control plane node always stays in the pool master", "Use the role master instead.");
  } else if (rival) {
    yield problem("warning", `${rival.name} selects them too, and a node in two custom pools is not managed`, label);
  }
}

/** By a running cluster's counts, or else by the install-config. */
function hasNoWorkers({ rendered, manifests, installConfig }: NodeView): boolean {
  const counts = new Map(rendered.map(({ name, pool }) => [name, valueAt(pool.value, "status", "machineCount")]));
  if (counts.get("master"))
    return [...counts].every(([name, count]) => CONTROL_PLANE_POOLS.includes(name) || count === 0);
  const groups = listAt(plainConfig({ installConfig, manifests }), "compute");
  return groups.length > 0 && groups.every((group) => valueAt(group, "replicas") === 0);
}

/** What is meant for the workers, and has no counterpart for the control plane. */
function* checkWorkers(node: NodeView): Iterable<Problem> {
  const { pool, rendered, manifests } = node;
  const master = rendered.find(({ name }) => name === "master");
  if (!master) return;
  // A pair for the two roles often differs only in that word.
  const stem = ({ value }: Component): string => nameOf(value).replace(/master|worker/g, "");
  const hasTwin = (config: Component): boolean =>
    master.components.some(
      (other) => stem(other) === stem(config) || isDeepStrictEqual(other.value.spec, config.value.spec),
    );
  const settings = (["KubeletConfig", "ContainerRuntimeConfig"] as const).flatMap((kind) => {
    const reaching = ({ pool: { value: target } }: RenderedPool): typeof all =>
      all.filter(({ value }) => {
        const selector = value.spec?.machineConfigPoolSelector;
        return !selectorProblem(selector) && !isEmptySelector(selector) && selects(selector, target.metadata?.labels);
      });
    const all = ofKind(manifests, kind);
    return reaching(master).length > 0 ? [] : reaching(pool);
  });
  const configs = pool.components.filter(isUsers);
  if (configs.length + settings.length === 0 || !hasNoWorkers(node)) return;

  const unused = [
    ...configs
      .filter((config) => !hasTwin(config))
      .map(({ value, at }) => ({ value, location: at("metadata", "labels", ROLE_LABEL) })),
    ...settings.map(({ value, at }) => ({ value, location: at("spec", "machineConfigPoolSelector") })),
  ];
  for (const { value, location } of unused) {
    yield {
      severity: "note",
      code: "pool-no-nodes",
      location,
      message: `${kindAndName(value)} reaches no node until workers are added: the cluster has none, and a control plane node takes only the pool master's config.`,
      fix: "If it is meant for the control plane, give it to the pool master.",
    };
  }
}

export function* checkPool(node: NodeView): Iterable<Problem> {
  if (!CONTROL_PLANE_POOLS.includes(node.pool.name)) yield* checkWorkers(node);
  if (!isCustom(node.pool)) return;
  yield* checkInheritance(node);
  yield* checkNodeSelector(node);
}
