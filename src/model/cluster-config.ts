import type { KubeObject } from "./object";

export type Infrastructure = KubeObject;

export type Network = KubeObject;

export type DNS = KubeObject;

export type Proxy = KubeObject;

export type ControllerConfig = KubeObject;
