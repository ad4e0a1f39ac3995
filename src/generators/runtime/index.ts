import type { Generator } from "../context";

export const RUNTIME_GENERATORS: readonly Generator[] = [];
