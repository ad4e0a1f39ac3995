export type { Inputs } from "../../load/inputs";
