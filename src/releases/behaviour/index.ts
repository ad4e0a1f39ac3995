import { behaviourAt, type Point, type Timeline } from "../timeline";
import { IMAGES } from "./images";
import { CLUSTER } from "./cluster";
import { API } from "./api";
import { BOOTSTRAP, SERVER } from "./bootstrap";
import { BUILT_IN } from "./built-in";
import { TEMPLATES } from "./templates";
import { KUBELET } from "./kubelet";
import { RUNTIME } from "./runtime";
import { RUNNING, UPGRADE } from "./running";
import { POOLS } from "./pools";
import { LAYERING } from "./layering";
import { NODES } from "./nodes";

export const TIMELINES = {
  images: IMAGES,
  cluster: CLUSTER,
  api: API,
  bootstrap: BOOTSTRAP,
  builtIn: BUILT_IN,
  templates: TEMPLATES,
  kubelet: KUBELET,
  runtime: RUNTIME,
  pools: POOLS,
  running: RUNNING,
  server: SERVER,
  layering: LAYERING,
  nodes: NODES,
  upgrade: UPGRADE,
} as const;

/** All that differs between releases. The rest of the program asks this, and never a version. */
export type Behaviour = { readonly [Area in keyof typeof TIMELINES]: (typeof TIMELINES)[Area]["oldest"] };

const behaviours = new Map<string, Behaviour>();

export function behaviourOf(point: Point): Behaviour {
  const key = `${point.minor} ${point.index}`;
  const areas = Object.entries<Timeline<object>>(TIMELINES);
  const behaviour =
    behaviours.get(key) ??
    (Object.fromEntries(areas.map(([area, timeline]) => [area, behaviourAt(timeline, point)])) as Behaviour);
  behaviours.set(key, behaviour);
  return behaviour;
}
