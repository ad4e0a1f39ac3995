export * from "./object";
