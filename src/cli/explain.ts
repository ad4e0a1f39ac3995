import type { AddCommand } from "./flags";

export const addExplain: AddCommand = () => undefined;
