import type { KubeObject } from "./object";

export type OSImageStream = KubeObject;
