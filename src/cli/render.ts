import type { AddCommand } from "./flags";

export const addRender: AddCommand = () => undefined;
