// Dumps of a cluster, for `plan`.
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import fs from "fs-extra";
import { parseAllDocuments, stringify } from "yaml";

interface Item {
  readonly kind: string;
  readonly metadata: { readonly name: string; readonly labels?: object };
  readonly items?: Item[];
}

const REAL_CLUSTERS = join(__dirname, "../../../shared/real/clusters");
const EXAMPLE = join(__dirname, "../../examples/running-cluster/cluster.yaml");
const GROUP = "machineconfiguration.openshift.io";

/** The largest real dump, if they are at hand, or else the example's. */
export function largestDump(): string {
  const clusters = fs.pathExistsSync(REAL_CLUSTERS) ? fs.readdirSync(REAL_CLUSTERS) : [];
  const texts = clusters.map((name) => gunzipSync(fs.readFileSync(join(REAL_CLUSTERS, name, "mc-mcp.yaml.gz"))));
  return (texts.sort((a, b) => b.length - a.length)[0] ?? fs.readFileSync(EXAMPLE)).toString();
}

/** As large as a real one, most of which is the list of its images. */
function node(number: number): object {
  const images = Array.from({ length: 50 }, (_, index) => ({
    names: [`registry.example.com/ocp/content@sha256:${String(index).padStart(64, "0")}`],
    sizeBytes: 400_000_000 + index,
  }));
  const metadata = {
    name: `worker-${number}`,
    labels: { "kubernetes.io/os": "linux", "node-role.kubernetes.io/worker": "" },
    annotations: { [`${GROUP}/state`]: "Done" },
  };
  return {
    apiVersion: "v1",
    kind: "Node",
    metadata,
    status: { conditions: [{ type: "Ready", status: "True" }], images },
  };
}

/** Each MachineConfig `times` times over, and that many nodes. */
export function grownDump(text: string, times: number, nodes: number): string {
  const objects = parseAllDocuments(text).flatMap((document) => {
    const value = document.toJS() as Item;
    return value.items ?? [value];
  });
  const copies = objects
    .filter(({ kind }) => kind === "MachineConfig")
    .flatMap((config) =>
      Array.from({ length: times - 1 }, (_, index) => {
        const { name, labels } = config.metadata;
        // A copy of a config that pools select is a user's own, and one of a rendered config is an old one.
        const metadata = labels
          ? { name: `50-copy-${index}-${name.replaceAll("generated", "own")}`, labels }
          : { ...config.metadata, name: `${name.slice(0, -2)}f${index}` };
        return { ...config, metadata };
      }),
    );
  const items = [...objects, ...copies, ...Array.from({ length: nodes }, (_, number) => node(number))];
  return stringify(
    { apiVersion: "v1", items, kind: "List" },
    { aliasDuplicateObjects: false, lineWidth: 0, version: "1.1" },
  );
}
