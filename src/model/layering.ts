import type { KubeObject } from "./object";

export type MachineOSConfig = KubeObject;
