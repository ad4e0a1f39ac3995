import type { KubeObject } from "./object";

export type ContainerRuntimeConfig = KubeObject;

export type ImageContentSourcePolicy = KubeObject;

export type ImageDigestMirrorSet = KubeObject;

export type ImageTagMirrorSet = KubeObject;

export type Image = KubeObject;

export type ClusterImagePolicy = KubeObject;

export type ImagePolicy = KubeObject;
