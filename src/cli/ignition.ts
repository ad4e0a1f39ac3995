import type { AddCommand } from "./flags";

export const addIgnition: AddCommand = () => undefined;
