// Once the cluster runs, its controllers render the install's manifests again, by their own rules. Where they arrive at
// another name for the control plane, its nodes run a config that the cluster does not have, and the install fails.
import type { ControllerConfig, FeatureGates } from "../../../model/cluster-config";
import type { Diagnostic, Findings } from "../../../model/diagnostics/findings";
import { type Location, madeAt, named } from "../../../model/diagnostics/location";
import type { OsImages } from "../../../model/images";
import type { Component } from "../../../model/machine-config";
import { type Manifest, singleton } from "../../../model/manifests";
import { kindAndName, mention, nameOf } from "../../../model/object";
import { cloudStatus, hasHostedDns, platformName, platformStatus } from "../../../model/platform";
import type { Release } from "../../../releases/release";
import { configObject } from "../../installer/install";
import { POOL_SELECTOR } from "../generators/context";
import { SIGSTORE_GATE } from "../generators/runtime/signature-policies";
import { ignitionOf } from "../pools/ignition-of";
import type { RenderedPool } from "../pools/rendered-pool";
import { refusalsOf } from "./api-server";
import { type ClusterFacts, fileIn, haveSameContents, writerOf } from "./cluster";
import { contestedScopes, Controllers } from "./controllers";
import { asStored, ClusterObjects } from "./objects";
import { type PoolOutcome, Renderer } from "./renderer";

/** The pools whose nodes boot from what bootstrap rendered. */
const SERVED_AT_BOOTSTRAP = ["master", "arbiter"];
/** What the controllers make again for themselves. The rest is made once, and as bootstrap makes it. */
const REGENERATED = /^9[789]-.+-generated-(kubelet|registries|containerruntime)$/;

/** What bootstrap worked with, and what it rendered. */
export interface Bootstrapped {
  readonly release: Release;
  readonly gates: FeatureGates;
  readonly controllerConfig: ControllerConfig;
  /** The MachineConfigs that the templates give for another ControllerConfig. */
  readonly fillTemplates: (config: ControllerConfig) => readonly Component[];
  readonly osImagesOf: (pool: string) => OsImages;
  readonly manifests: readonly Manifest[];
  readonly components: readonly Component[];
  readonly rendered: readonly RenderedPool[];
}

interface Cause {
  readonly code: "custom-pool-differs" | "cluster-differs";
  readonly text: string;
  readonly fix: string;
  readonly location?: Location;
  /** The nodes get the same either way. */
  readonly isHarmless?: boolean;
}

/** The objects that the install leaves in the API server, and why it refuses the others. */
function installed(
  { manifests, components, rendered }: Bootstrapped,
  facts: ClusterFacts,
): { objects: ClusterObjects; refused: Map<Manifest, Diagnostic> } {
  const usual = ["Image", "Node"].map((kind): Manifest => {
    return { ...madeAt(configObject(kind, {}), named(`default ${kind} config`)), fileName: "" };
  });
  const refused = new Map<Manifest, Diagnostic>();
  const isTaken = (manifest: Manifest): boolean => {
    // The policy for pools comes only after the install's own. A kind that the cluster lacks, bootstrap skips too.
    const [refusal] =
      manifest.producer || /^MachineConfigPool$|ImagePolicy$/.test(manifest.value.kind)
        ? []
        : refusalsOf(manifest, undefined, facts);
    if (refusal) refused.set(manifest, refusal);
    return !refusal;
  };
  const given = manifests
    .filter((manifest) => !manifest.foreign && manifest.value.kind !== "MachineConfigPool" && isTaken(manifest))
    // A manifest that was saved from another cluster brings no status along.
    .map((manifest) =>
      manifest.value.kind === "MachineConfig"
        ? manifest
        : { ...manifest, value: { ...manifest.value, status: undefined } },
    );
  const made = components.filter(
    ({ producer, value }) =>
      producer.kind === "template" || (producer.kind === "generator" && !REGENERATED.test(nameOf(value))),
  );
  const pools = rendered.map(({ pool }) => ({
    ...pool,
    value: { ...pool.value, spec: { ...pool.value.spec, configuration: {} } },
  }));
  // Of two manifests with one name, the first is created, and the second is then refused.
  return { objects: new ClusterObjects([...usual, ...given.reverse(), ...pools, ...made.map(asStored)]), refused };
}

/** The API server drops a field whose gate is off, and the templates then make no files from it. */
function prunedConfig({
  release,
  gates,
  manifests,
  controllerConfig,
}: Bootstrapped): { config: ControllerConfig; cause: Cause } | undefined {
  const { spec } = controllerConfig;
  const platform = platformName(spec.infra);
  const gate = new Map(Object.entries(release.cluster.gatedSettings)).get(`${platform}HostedDns`);
  const isOn = gate && (gates.states.get(gate) ?? singleton(manifests, "FeatureGate")?.value.spec?.featureSet);
  if (!gate || isOn || !hasHostedDns(spec.infra)) return undefined;
  const ofPlatform = { ...cloudStatus(spec.infra), cloudLoadBalancerConfig: undefined };
  const status = { ...spec.infra.status, platformStatus: { ...platformStatus(spec.infra), [platform]: ofPlatform } };
  const text = `the API server drops cloudLoadBalancerConfig while the gate ${gate} is off`;
  return {
    config: { ...controllerConfig, spec: { ...spec, infra: { ...spec.infra, status } } },
    cause: { code: "cluster-differs", text, fix: "Choose a feature set that enables it.", location: gates.location },
  };
}

function* causesOf(
  atInstall: RenderedPool,
  inCluster: PoolOutcome,
  refused: ReadonlyMap<Manifest, Diagnostic>,
  facts: ClusterFacts,
): Iterable<Cause> {
  const { release } = facts;
  const code = "cluster-differs";
  for (const [{ value }, { message, fix, location }] of refused) {
    if (value.kind === "MachineConfig" && !atInstall.components.some((component) => component.value === value))
      continue;
    yield {
      code,
      text: `the API server refuses ${kindAndName(value)}, since ${message.replace(/\.$/, "")}`,
      fix,
      location,
    };
  }
  const kept = new Map(inCluster.components.map((component) => [nameOf(component.value), component]));
  const harmless: Cause[] = [];
  for (const component of atInstall.components) {
    const name = nameOf(component.value);
    const other = kept.get(name);
    if (other && haveSameContents(component, other, release)) continue;
    if (atInstall.components.some((twin) => twin !== component && nameOf(twin.value) === name)) {
      yield {
        code,
        text: `it holds only one MachineConfig ${name ? `named ${name}` : "without a name"}`,
        fix: "Rename one.",
        location: component.producer.kind === "manifest" ? component.at("metadata", "name") : undefined,
      };
    } else if (!other && name.endsWith("-generated-registries")) {
      for (const { path } of ignitionOf(component, release)?.storage?.files ?? []) {
        const [first, later] = [atInstall, inCluster].map(({ components }) => writerOf(path, components, release));
        if (
          first !== component ||
          !later ||
          fileIn(later, path, release)?.equals(fileIn(first, path, release) as Buffer)
        )
          continue;
        const text = `it gets ${JSON.stringify(path)} from ${name} at bootstrap, but from ${mention(later.value)} in the cluster`;
        yield {
          code: "custom-pool-differs",
          text,
          fix: "Set registries through the Image config and mirror sets alone, or create the pool after the install.",
        };
      }
    } else if (other && name.startsWith("97-") && !other.value.spec?.kernelArguments) {
      const fix = SERVED_AT_BOOTSTRAP.includes(atInstall.name)
        ? "Do not let this pool select a custom pool's role."
        : "Let its nodes join through the running cluster, and do not compare its name with the cluster's.";
      harmless.push({
        code: "custom-pool-differs",
        text: `only bootstrap puts the cgroup kernel arguments into ${name}`,
        fix,
        isHarmless: true,
      });
    } else if (
      other &&
      component.producer.detail?.startsWith("KubeletConfig") &&
      !release.kubelet.followsApiServerTls
    ) {
      const text = `only the cluster writes the default TLS profile into ${name}`;
      yield {
        code,
        text,
        fix: `Set tlsSecurityProfile in ${component.producer.detail}, or apply it after the install.`,
        location: component.at(),
      };
    } else if (refused.size === 0) {
      yield {
        code,
        text: `it ${other ? "makes another" : "does not have"} ${name}`,
        fix: "Apply the manifest behind it after the install.",
        location: component.at().line ? component.at() : undefined,
      };
    }
  }
  yield* harmless;
}

function report(
  { name, pool }: RenderedPool,
  { code, text, fix, location, isHarmless }: Cause,
  findings: Findings,
): void {
  if (SERVED_AT_BOOTSTRAP.includes(name)) {
    const message = `The install will fail with "rendered-${name}-… not found". The cluster renders the pool ${name} under another name than bootstrap does: ${text}.`;
    // The operator's own pool is in no file of the user's.
    const selector = pool.at("spec", "machineConfigSelector");
    findings.warning(code, location ?? (selector.line ? selector : undefined), message, fix);
  } else {
    const message = `The cluster will render the pool ${name} under another name than bootstrap does: ${text}.`;
    findings.add({
      severity: isHarmless ? "note" : "warning",
      code,
      location: location ?? pool.at("metadata", "name"),
      message,
      fix,
    });
  }
}

/** The install's pools, each with the name that the cluster's controllers compute, where they arrive at a fixed one. */
export function withNamesInCluster(install: Bootstrapped, findings: Findings): RenderedPool[] {
  const { release, gates, rendered } = install;
  const { releaseImage } = install.controllerConfig.spec;
  // What stops the install says nothing about a cluster.
  if (findings.hasErrors) return [...rendered];
  const pruned = prunedConfig(install);
  const templateConfigs = pruned
    ? install.fillTemplates(pruned.config)
    : install.components.filter(({ producer }) => producer.kind === "template");
  const facts: ClusterFacts = {
    release,
    gates,
    releaseImage,
    templateConfigs,
    osImagesOf: (pool) => install.osImagesOf(nameOf(pool)),
  };
  const { objects, refused } = installed(install, facts);
  new Controllers(facts, objects).start();
  const renderer = new Renderer(facts, rendered);
  const contested = gates.states.get(SIGSTORE_GATE) ? contestedScopes(objects) : [];
  for (const { reason, fix, location } of contested) {
    findings.warning(
      "cluster-differs",
      location,
      `${reason} So the install may fail with "rendered-master-… not found".`,
      fix,
    );
  }
  if (contested.length > 0) return [...rendered];

  return rendered.map((atInstall) => {
    const { name } = atInstall;
    const inCluster = renderer.one(objects.get("MachineConfigPool", name) ?? atInstall.pool, objects);
    for (const { value, at } of inCluster.frozenBy) {
      const message = `In the cluster, the empty selector of ${kindAndName(value)} stops every pool from rendering, so the install will fail.`;
      findings.warning("cluster-differs", at(...POOL_SELECTOR), message, "Select a pool, or remove the manifest.");
    }
    if (!inCluster.rendered || inCluster.frozenBy.length > 0) return atInstall;
    const inClusterName = nameOf(inCluster.rendered.config);
    if (inClusterName !== nameOf(atInstall.config)) {
      const causes = pruned ? [pruned.cause] : [...causesOf(atInstall, inCluster, refused, facts)];
      const extra = inCluster.components.filter(
        ({ value }) => !atInstall.components.some((known) => nameOf(known.value) === nameOf(value)),
      );
      const fallback: Cause = {
        code: "cluster-differs",
        text: extra[0] ? `it also has ${nameOf(extra[0].value)}` : "the same files come in another order",
        fix: "Create the pool, or its own settings, after the install.",
      };
      for (const cause of causes.length > 0 ? causes : [fallback]) report(atInstall, cause, findings);
    }
    return { ...atInstall, inCluster: inClusterName };
  });
}
