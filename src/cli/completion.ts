import type { AddCommand } from "./flags";

export const addCompletion: AddCommand = () => undefined;
