import type { Generator } from "../context";

export const KUBELET_GENERATORS: readonly Generator[] = [];
