import type { AddCommand } from "./flags";

export const addExtract: AddCommand = () => undefined;
