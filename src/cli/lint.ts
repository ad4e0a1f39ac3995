import type { AddCommand } from "./flags";

export const addLint: AddCommand = () => undefined;
