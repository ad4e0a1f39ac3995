import type { AddCommand } from "./flags";

export const addShow: AddCommand = () => undefined;
