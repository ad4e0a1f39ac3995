export * from "./parser";
