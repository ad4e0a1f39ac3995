// The proof of each run: from the dump's own objects, we must arrive at what the cluster generated and rendered.
import { isDeepStrictEqual } from "node:util";
import { toJson } from "../../../formats/go/json";
import { listAt, textAt, type Value } from "../../../formats/go/value";
import type { TemplateFolder } from "../../../load/template-folder";
import { type Diagnostic, Findings } from "../../../model/diagnostics/findings";
import { type Component, controllerVersionOf, type MachineConfig } from "../../../model/machine-config";
import { kindAndName, nameOf } from "../../../model/object";
import { type ClusterFacts, haveSameContents, kubeletSettingsIn, renderedConfigOf } from "./cluster";
import { Controllers, type Substitutes } from "./controllers";
import { asStored, type ClusterObjects, type StoredConfig, syncStateOf } from "./objects";
import type { PoolOutcome, Renderer } from "./renderer";
import { fillTemplates } from "./templates";

const FIX = "Make a new dump, of every kind that `mco-render plan --help` names, while no change is under way.";

export interface Replay {
  readonly pools: ReadonlyMap<string, PoolOutcome>;
  readonly substitutes: Substitutes;
  /** Why the generators fail on the dump as it is. */
  readonly failures: Controllers["failures"];
  /** What they warn of in it. */
  readonly warnings: readonly Diagnostic[];
  /** The pools whose rendered config is not the one that its name is the hash of. */
  readonly censored: readonly string[];
}

export function haveSameSpec(a: MachineConfig, b: MachineConfig): boolean {
  const written = ({ spec = {} }: MachineConfig): string => {
    const members = Object.entries(spec).filter(([, value]) => value && !isDeepStrictEqual(value, []));
    return toJson(Object.fromEntries(members) as Value);
  };
  return written(a) === written(b);
}

/** The cluster leaves these settings as they were when it last wrote a file, whatever its objects have said since. */
function isMerelyStale(ours: Component, theirs: Component, { release }: ClusterFacts): boolean {
  const mayLag = [
    "nodeStatusUpdateFrequency",
    ...(nameOf(ours.value).startsWith("97-") ? [] : ["tlsMinVersion", "tlsCipherSuites"]),
  ];
  const [a, b] = [ours, theirs].map((component) => kubeletSettingsIn(component, release));
  if (!a || !b || !nameOf(ours.value).includes("-generated-kubelet")) return false;
  const differing = Object.keys({ ...a, ...b }).filter((key) => !isDeepStrictEqual(a[key], b[key]));
  return differing.length > 0 && differing.every((key) => mayLag.includes(key));
}

function replayGenerators(
  dump: ClusterObjects,
  facts: ClusterFacts,
  templates: TemplateFolder | undefined,
  findings: Findings,
): Pick<Replay, "substitutes" | "failures" | "warnings"> {
  const controllers = new Controllers(facts, dump.copy(), new Findings(), { rewrites: true });
  controllers.start();
  const filled = templates && dump.controllerConfig() ? fillTemplates(templates, dump, facts, findings) : [];

  const substitutes = new Map<string, { ours: Component; theirs: StoredConfig }>();
  for (const ours of [...filled, ...[...controllers.writes.values()].map(({ component }) => component)]) {
    const name = nameOf(ours.value);
    const theirs = dump.component(name);
    if (!theirs || haveSameContents(ours, theirs, facts.release) || isMerelyStale(ours, theirs, facts)) continue;
    if (controllerVersionOf(theirs.value) !== facts.release.commit) continue;
    substitutes.set(name, { ours, theirs: asStored(theirs) });
    if (ours.producer.kind === "template") {
      findings.approximate(
        `The release's templates do not give the ${name} that the cluster has.`,
        "Pass the release that the cluster runs.",
      );
    } else {
      findings.approximate(`The objects in the dump do not give the ${name} that the cluster has.`, FIX);
    }
  }
  for (const config of dump.poolSettings()) {
    const subject = kindAndName(config.value);
    const [state, fails] = [syncStateOf(config), controllers.failures.has(subject)];
    // One that has no pool left is not looked at again until the controller starts.
    const isOrphan = controllers.failures.get(subject)?.every(({ code }) => code === "generator-failed");
    if (state === "pending") findings.approximate(`The controller has not yet handled ${subject}.`, FIX);
    else if (fails !== (state === "failed") && !isOrphan) {
      findings.approximate(
        `The cluster ${fails ? "accepts" : "refuses"} ${subject}, for a reason that the dump does not show.`,
        FIX,
      );
    }
  }
  return { substitutes, failures: controllers.failures, warnings: controllers.findings.diagnostics };
}

/** For a plan that gives a pool a new name. */
export function noteCensorship({ censored }: Replay, findings: Findings): void {
  if (censored.length === 0) return;
  const reason = "The dump was censored or edited, so new rendered names are not the cluster's. The differences are.";
  findings.approximate(reason, "Use the dump as `oc get` printed it.");
}

export function replay(
  dump: ClusterObjects,
  renderer: Renderer,
  templates: TemplateFolder | undefined,
  findings: Findings,
): Replay {
  const generators = replayGenerators(dump, renderer.facts, templates, findings);
  const pools = renderer.all(dump);
  const censored: string[] = [];
  for (const [name, { pool, rendered, frozenBy }] of pools) {
    const current = renderedConfigOf(pool.value, dump);
    const named = pool.value.spec?.configuration?.name;
    const isDegraded = listAt(pool.value, "status", "conditions").some(
      (condition) => textAt(condition, "type") === "RenderDegraded" && textAt(condition, "status") === "True",
    );
    if (named && !current) {
      findings.approximate(`The dump lacks ${named}, which the pool ${name} names.`, FIX);
    } else if (!rendered) {
      if (!isDegraded && frozenBy.length === 0)
        findings.approximate(
          `We cannot render the pool ${name} from the dump, though the cluster reports no error.`,
          FIX,
        );
    } else if (nameOf(rendered.config) !== named) {
      if (current && haveSameSpec(current.value, rendered.config)) censored.push(name);
      else
        findings.approximate(
          `The MachineConfigs of the pool ${name} do not merge to the config that the cluster rendered.`,
          FIX,
        );
    }
  }
  return { ...generators, pools, censored };
}
