// A snapshot's text as configs that `diff` can compare. Where it has only a digest, that stands as the contents.
import type { Unrendered } from "../../engine/rendering/unrendered";
import { toJson } from "../../formats/go/json";
import { listAt, type Mapping, textAt, valueAt } from "../../formats/go/value";
import type { File, IgnitionConfig, Unit } from "../../formats/ignition/types";
import { documentAt, type InputDocument } from "../../load/documents";
import { checkSchema } from "../../load/schema";
import type { Source } from "../../load/source";
import { named } from "../../model/diagnostics/location";
import { outcomeOf } from "../../model/diagnostics/outcome";
import type { MachineConfigSpec } from "../../model/machine-config";
import { memory } from "../../model/secrets/contents";
import type { Layering, NodeConfig } from "../source/types";
import { APPENDED, DROP_IN } from "./entries";
import {
  type Body,
  fromWord,
  isReleaseBody,
  readBody,
  readSections,
  refuseDamaged,
  type StoredSection,
  type Text,
} from "./format";
import { CONTAINERFILE, ONCE_RUNNING } from "./index";

type TuningSettings = Readonly<Record<string, string>>;

interface ClusterSettings {
  readonly release: { readonly version: string; readonly behaviour: string; readonly commit: string };
  readonly fidelity: string;
  readonly singleNode: boolean;
  readonly secrets?: readonly string[];
  readonly rendered: readonly string[];
}

interface PoolSettings extends MachineConfigSpec {
  readonly config: IgnitionConfig;
  readonly pool?: Mapping;
  readonly preBuiltImage?: string;
  readonly tuningWithReboot?: TuningSettings;
  readonly tuningWithoutReboot?: TuningSettings;
  readonly unitOrder?: string;
}

export interface StoredPool {
  readonly settings: PoolSettings;
  readonly config: NodeConfig;
  /** The name that the running cluster computes, where that is another. */
  readonly inCluster?: string;
  readonly layering?: Layering;
  /** Its MachineOSConfig, less the Containerfiles. */
  readonly build?: Mapping;
  /** The paths and units that have only a digest. */
  readonly ofRelease: ReadonlySet<string>;
}

export interface StoredCluster {
  readonly settings: ClusterSettings;
  readonly policy?: InputDocument;
  readonly pools: ReadonlyMap<string, StoredPool>;
  readonly manifests: readonly Unrendered[];
}

function contentsOf({ text, digest }: Text): string | undefined {
  return digest ? `(from the release: ${digest})\n${text ?? ""}` : text;
}

function fileOf(path: string, { settings, texts }: Body): File {
  const resourceOf = (text: Text): { source: string } => ({
    source: `data:;base64,${Buffer.from(contentsOf(text) ?? "").toString("base64")}`,
  });
  const own = texts.find(({ label }) => label === "");
  const appended = texts.filter(({ label }) => label === APPENDED).map(resourceOf);
  const append = listAt(settings, "append").map((part) => ({
    ...(textAt(part, "encoding") && !textAt(part, "binary") && appended.shift()),
    ...(part as Mapping),
  }));
  return { ...settings, path, ...(own && { contents: resourceOf(own) }), ...(settings.append ? { append } : {}) };
}

function unitOf(name: string, { settings, texts }: Body): Unit {
  const own = texts.find(({ label }) => label === "");
  const dropins = texts
    .filter(({ label }) => label.startsWith(DROP_IN))
    .map((text) => ({ name: fromWord(text.label.slice(DROP_IN.length)), contents: contentsOf(text) }));
  return { ...settings, name, contents: own && contentsOf(own), ...(dropins.length > 0 && { dropins }) };
}

/** The stored and the new snapshot share most entries, and so do those of a fleet. */
const entries = memory<File | Unit>((entry) => toJson(entry).length);

export function readSnapshot(source: Source): StoredCluster {
  const sections = readSections(source);
  const damaged = (line: number | undefined): never =>
    refuseDamaged(source, line, line ? "the lines under this heading were edited" : "a section is missing");
  const bodyOf = ({ bodies, line }: StoredSection, pool = ""): Body =>
    readBody(bodies.get(pool) ?? "") ?? damaged(line);
  const all = (kind: StoredSection["kind"]): StoredSection[] => sections.filter((section) => section.kind === kind);
  const checked = <T>(section: StoredSection): T => {
    const { settings } = bodyOf(section);
    const document = documentAt({ [section.kind]: settings }, source, named(source.file));
    const isValid = outcomeOf((findings) => checkSchema("snapshot", document, findings)).value;
    return isValid ? (settings as T) : damaged(section.line);
  };
  const cluster = checked<ClusterSettings>(all("cluster")[0] ?? damaged(undefined));

  function poolOf(section: StoredSection): StoredPool {
    const { name: pool } = section;
    const settings = checked<PoolSettings>(section);
    const { config, osImageURL, baseOSExtensionsContainerImage, kernelArguments, kernelType, extensions } = settings;
    const own = (kind: "file" | "unit"): StoredSection[] => all(kind).filter(({ bodies }) => bodies.has(pool));
    const entriesOf = <T extends File | Unit>(kind: "file" | "unit", make: (name: string, body: Body) => T): T[] =>
      own(kind).map(
        (entry) =>
          entries([kind, entry.name, entry.bodies.get(pool)].join("\0"), () =>
            make(entry.name, bodyOf(entry, pool)),
          ) as T,
      );
    const ignition = {
      ...config,
      storage: { ...config.storage, files: entriesOf("file", fileOf) },
      systemd: { units: entriesOf("unit", unitOf) },
    };
    const spec = { osImageURL, baseOSExtensionsContainerImage, kernelArguments, kernelType, extensions };
    // A name is `rendered-`, the pool, a dash and 32 digits.
    const [name, inCluster] =
      cluster.rendered.map((names) => names.split(ONCE_RUNNING)).find(([first]) => first?.slice(9, -33) === pool) ??
      damaged(all("cluster")[0]?.line);
    const build = all("build").flatMap((other) => (other.name === pool ? bodyOf(other) : []))[0];
    const stages = build?.texts.map(({ label, text = "" }) => [label.slice(CONTAINERFILE.length), text] as const);
    const { preBuiltImage } = settings;
    return {
      settings,
      config: {
        form: "rendered",
        name,
        spec: { ...spec, fips: settings.fips },
        ignition,
        ignitionVersion: config.ignition.version,
        preview: cluster.fidelity === "preview",
      },
      inCluster,
      layering: stages || preBuiltImage ? { containerfiles: stages && new Map(stages), preBuiltImage } : undefined,
      build: build?.settings,
      ofRelease: new Set(
        [...own("file"), ...own("unit")].flatMap(({ name, bodies }) =>
          isReleaseBody(bodies.get(pool) ?? "") ? name : [],
        ),
      ),
    };
  }

  const policy = all("policy").map((section) => ({
    apiVersion: "operator.openshift.io/v1",
    kind: "MachineConfiguration",
    metadata: { name: "cluster" },
    spec: valueAt(bodyOf(section).settings, "spec"),
  }))[0];
  const pools = new Map(all("pool").map((section) => [section.name, poolOf(section)]));
  return {
    settings: cluster,
    policy: policy && documentAt(policy, source, named("MachineConfiguration/cluster")),
    pools: pools.size > 0 && pools.size === cluster.rendered.length ? pools : damaged(undefined),
    manifests: all("manifest").map((section) => {
      const { reboots, secondary, ...value } = bodyOf(section).settings;
      const flags = { reboots: reboots === false ? reboots : undefined, isSecondary: secondary === true };
      return { name: section.name, value, location: named(source.file), ...flags };
    }),
  };
}
