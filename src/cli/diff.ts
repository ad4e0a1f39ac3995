import type { AddCommand } from "./flags";

export const addDiff: AddCommand = () => undefined;
