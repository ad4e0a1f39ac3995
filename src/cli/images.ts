import type { AddCommand } from "./flags";

export const addImages: AddCommand = () => undefined;
