import type { KubeObject } from "./object";

export type KubeletConfig = KubeObject;

export type Node = KubeObject;

export type APIServer = KubeObject;
