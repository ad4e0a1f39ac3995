// `render --snapshot`: all that reaches a cluster's nodes, as one text whose git diff is the review.
import type { RenderedPool } from "../../engine/controller/pools/rendered-pool";
import { poolOf } from "../../engine/layering/os-configs";
import type { Configs, Render } from "../../engine/render";
import { disruptionPolicyIn } from "../../engine/rendering/components";
import { digested, unrenderedIn, withoutSecrets } from "../../engine/rendering/unrendered";
import { type Mapping, valueAt } from "../../formats/go/value";
import type { IgnitionConfig } from "../../formats/ignition/types";
import { refuse } from "../../model/diagnostics/findings";
import { ANY_ARCHITECTURE, PRE_BUILT_IMAGE_ANNOTATION } from "../../model/layering";
import { nameOf } from "../../model/object";
import { ignitionHost, platformName } from "../../model/platform";
import { type SecretMarks, secretMarksOf } from "../../model/secrets/marks";
import { redact, redactArgument, redactText } from "../../model/secrets/redact";
import { requireUnpackable } from "../source/node-config";
import { shortDigest, shownEntries } from "./entries";
import { type Section, type Text, writeBody, writeSections } from "./format";

export const CONTAINERFILE = "Containerfile for ";
export const ONCE_RUNNING = " then ";

type RenderedCluster = Render & { readonly configs: Configs };

function section(kind: Section["kind"], name: string, settings: object, texts: readonly Text[] = []): Section {
  return { kind, name, bodies: new Map([["", writeBody({ settings: settings as Mapping, texts })]]) };
}

function unlessEmpty<T extends object>(value: T | null | undefined): T | undefined {
  return value && Object.values(value).some((member) => member !== undefined) ? value : undefined;
}

function clusterSection({ inputs, configs, fidelity }: RenderedCluster, marks: SecretMarks): Section {
  const { version, minor, commit } = inputs.payload.release;
  const { spec } = configs.controllerConfig;
  const digest = (base64: string | null): string | undefined => (base64 ? shortDigest(base64) : undefined);
  const settings = {
    release: { version, behaviour: minor, commit },
    platform: platformName(spec.infra),
    fidelity,
    singleNode: spec.infra.status?.controlPlaneTopology === "SingleReplica",
    // A node gets these beside its pool's config.
    server: redactText(ignitionHost(spec.infra)),
    certificates: {
      rootCa: digest(spec.rootCAData),
      kubeCa: digest(spec.kubeAPIServerServingCAData),
      cloudProviderCa: digest(spec.cloudProviderCAData),
    },
    secrets: unlessEmpty(marks),
  };
  // On one line, so that a change to a file takes no more lines where there are more pools.
  const names = configs.rendered
    .map(({ config, inCluster = nameOf(config) }) => [...new Set([nameOf(config), inCluster])].join(ONCE_RUNNING))
    .sort();
  const body = `${writeBody({ settings, texts: [] })}\nrendered: [${names.join(", ")}]`;
  return { kind: "cluster", name: "", bodies: new Map([["", body]]) };
}

function poolSection(
  { name, pool, config, components }: RenderedPool,
  of: RenderedCluster,
  marks: SecretMarks,
): Section {
  const { config: whole, kernelArguments, extensions, ...spec } = config.spec ?? {};
  const { storage, systemd, ...ignition } = whole as IgnitionConfig;
  const { configuration, machineConfigSelector, ...rollout } = pool.value.spec ?? {};
  const later = components.flatMap((component) => component.later ?? []);
  const tuning = (reboots: boolean): object | undefined => {
    const settings = later.filter((setting) => setting.reboots === reboots);
    return unlessEmpty(Object.fromEntries(settings.map(({ name, value }) => [name, redactArgument(value, marks)])));
  };
  const images = components.map(({ value }) => value.metadata?.annotations?.[PRE_BUILT_IMAGE_ANNOTATION]);
  const settings = {
    ...spec,
    kernelArguments: unlessEmpty(kernelArguments),
    extensions: unlessEmpty(extensions),
    config: { ...ignition, storage: unlessEmpty({ ...storage, files: undefined }) },
    pool: unlessEmpty(rollout),
    preBuiltImage: images.findLast(Boolean),
    tuningWithReboot: tuning(true),
    tuningWithoutReboot: tuning(false),
    // Only a release that can do without disruption policies minds the order of units.
    unitOrder:
      of.inputs.payload.release.nodes.policyGate && shortDigest(systemd?.units?.map((unit) => unit.name).join() ?? ""),
  };
  return section("pool", name, redact(settings, marks));
}

function buildSections({ configs }: RenderedCluster, marks: SecretMarks): Section[] {
  return configs.osConfigs.map((config) => {
    const { containerFile = [], machineConfigPool, ...spec } = config.value.spec;
    const texts = containerFile.map(({ containerfileArch = ANY_ARCHITECTURE, content }) => ({
      label: CONTAINERFILE + containerfileArch,
      text: redactText(content),
    }));
    return section("build", poolOf(config), redact(spec, marks), texts);
  });
}

/** The policy, and the objects that reach nodes in a way that no config shows. */
function manifestSections({ configs, inputs }: RenderedCluster, marks: SecretMarks): Section[] {
  const policy = disruptionPolicyIn(configs.manifests);
  const unrendered = withoutSecrets(unrenderedIn(configs, inputs.cluster.wrapped), marks);
  return [
    ...(policy ? [section("policy", "", redact({ spec: valueAt(policy.value, "spec") ?? {} }, marks))] : []),
    ...unrendered.map(({ name, value, reboots, isSecondary: secondary }) =>
      section("manifest", name, { ...(secondary ? digested(value) : value), reboots, secondary }),
    ),
  ];
}

function entrySections({ inputs, configs }: RenderedCluster, marks: SecretMarks): Section[] {
  const sections = new Map<string, Section & { readonly bodies: Map<string, string> }>();
  for (const pool of configs.rendered.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    requireUnpackable(pool.config.spec?.config as IgnitionConfig, () => pool.pool.at());
    for (const { kind, name, body } of shownEntries(pool, inputs, marks)) {
      const own = sections.get(kind + name) ?? { kind, name, bodies: new Map<string, string>() };
      sections.set(kind + name, own);
      own.bodies.set(pool.name, body);
    }
  }
  return [...sections.values()];
}

export function snapshotOf({ configs, ...render }: Render): string {
  if (!configs) {
    const message = "A snapshot needs the MachineConfigs, which --operator-only and --build-only leave out.";
    refuse("flag-invalid", undefined, message, "Drop that flag, or --snapshot.");
  }
  const cluster = { ...render, configs };
  const { components, rendered } = configs;
  const marks = secretMarksOf(components.map(({ value }) => value));
  return writeSections([
    clusterSection(cluster, marks),
    ...rendered.map((pool) => poolSection(pool, cluster, marks)),
    ...buildSections(cluster, marks),
    ...manifestSections(cluster, marks),
    ...entrySections(cluster, marks),
  ]);
}
