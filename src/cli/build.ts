import type { AddCommand } from "./flags";

export const addBuild: AddCommand = () => undefined;
