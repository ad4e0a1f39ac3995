// What all Kubernetes objects share.
import type { Path } from "../formats/go/value";

export type StringMap = Readonly<Record<string, string>>;

export interface ObjectMeta {
  readonly name?: string;
  readonly namespace?: string;
  readonly uid?: string;
  readonly labels?: StringMap;
  readonly annotations?: StringMap;
  // What a cluster adds.
  readonly creationTimestamp?: string;
  readonly generation?: number;
  readonly finalizers?: readonly string[];
  readonly ownerReferences?: readonly { readonly kind?: string; readonly name?: string }[];
}

export interface KubeObject {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata?: ObjectMeta;
}

export interface LabelSelector {
  readonly matchLabels?: StringMap;
  readonly matchExpressions?: readonly {
    readonly key?: string;
    readonly operator?: string;
    readonly values?: readonly string[];
  }[];
}

export interface ConfigMap extends KubeObject {
  readonly data?: StringMap;
}

export interface Secret extends KubeObject {
  readonly type?: string;
  readonly data?: StringMap;
  readonly stringData?: StringMap;
}

export function nameOf(object: KubeObject): string {
  return object.metadata?.name ?? "";
}

/** How a message names an object, which may have no name. */
export function mention(object: KubeObject): string {
  return nameOf(object) || `a ${object.kind} without a name`;
}

/** The same with the kind, which also suits the start of a sentence: "KubeletConfig max-pods". */
export function kindAndName(object: KubeObject): string {
  return `${object.kind} ${nameOf(object) || "(no name)"}`;
}

/** The start of a message that points at the object. */
export function nameOrThis(object: KubeObject): string {
  return nameOf(object) || `This ${object.kind}`;
}

export const LONGEST_SUBDOMAIN = 253;
const SUBDOMAIN = /^[a-z0-9](?:[-a-z0-9]*[a-z0-9])?(?:\.[a-z0-9](?:[-a-z0-9]*[a-z0-9])?)*$/;

export const SUBDOMAIN_FIX =
  "Use lower-case letters, digits, '-' and '.', with a letter or digit at each end and around each dot.";

/** Kubernetes' rule for the name of most objects, and for the prefix of a label's key. */
export function isSubdomain(text: string): boolean {
  return text.length <= LONGEST_SUBDOMAIN && SUBDOMAIN.test(text);
}

// Kubernetes label selectors, as metav1.LabelSelectorAsSelector reads them.

type Expression = NonNullable<LabelSelector["matchExpressions"]>[number];

export interface SelectorProblem {
  /** Inside the selector. */
  readonly path: Path;
  readonly message: string;
  readonly fix: string;
}

const NAME = /^[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$/;
const NAME_RULE = "up to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end";

/** An absent selector selects nothing, and an empty one everything. */
export function selects(selector: LabelSelector | undefined, labels: StringMap | undefined = {}): boolean {
  if (!selector) return false;
  const valueOf = (key: string): string | undefined => (Object.hasOwn(labels, key) ? labels[key] : undefined);
  return (
    Object.entries(selector.matchLabels ?? {}).every(([key, value]) => valueOf(key) === value) &&
    (selector.matchExpressions ?? []).every((expression) => holds(expression, valueOf(expression.key ?? "")))
  );
}

function holds({ operator, values = [] }: Expression, value: string | undefined): boolean {
  if (operator === "Exists") return value !== undefined;
  if (operator === "DoesNotExist") return value === undefined;
  const listed = value !== undefined && values.includes(value);
  return operator === "In" ? listed : operator === "NotIn" && !listed;
}

/** True for `{}`. As with Go's `Selector.Empty`, false for an absent selector. */
export function isEmptySelector(selector: LabelSelector | undefined): boolean {
  return !!selector && Object.keys(selector.matchLabels ?? {}).length + (selector.matchExpressions?.length ?? 0) === 0;
}

/** The first thing that Kubernetes would refuse in a selector. */
export function selectorProblem(selector: LabelSelector | undefined): SelectorProblem | undefined {
  const ofLabels = Object.entries(selector?.matchLabels ?? {}).map(
    ([key, value]) => keyProblem(key, ["matchLabels", key]) ?? valueProblem(value, ["matchLabels", key]),
  );
  const ofExpressions = (selector?.matchExpressions ?? []).map((expression, index) =>
    expressionProblem(expression, ["matchExpressions", index]),
  );
  return [...ofLabels, ...ofExpressions].find(Boolean);
}

function expressionProblem(
  { key = "", operator = "", values = [] }: Expression,
  at: Path,
): SelectorProblem | undefined {
  const takesValues = operator === "In" || operator === "NotIn";
  if (!takesValues && operator !== "Exists" && operator !== "DoesNotExist") {
    const message = `${JSON.stringify(operator)} is not a selector operator`;
    return { path: [...at, "operator"], message, fix: "Use In, NotIn, Exists or DoesNotExist." };
  }
  if (takesValues !== values.length > 0) {
    const message = `the operator ${operator} ${takesValues ? "needs" : "takes no"} values`;
    return { path: [...at, "values"], message, fix: takesValues ? "List at least one value." : "Remove the values." };
  }
  return (
    keyProblem(key, [...at, "key"]) ??
    values.map((value, index) => valueProblem(value, [...at, "values", index])).find(Boolean)
  );
}

function keyProblem(key: string, path: Path): SelectorProblem | undefined {
  const slash = key.indexOf("/");
  const prefixIsValid = slash < 0 || isSubdomain(key.slice(0, slash));
  if (prefixIsValid && NAME.test(key.slice(slash + 1))) return undefined;
  const fix = `After an optional domain and '/', use ${NAME_RULE}.`;
  return { path, message: `${JSON.stringify(key)} is not a valid label key`, fix };
}

function valueProblem(value: string, path: Path): SelectorProblem | undefined {
  if (value === "" || NAME.test(value)) return undefined;
  return { path, message: `${JSON.stringify(value)} is not a valid label value`, fix: `Use ${NAME_RULE}.` };
}
