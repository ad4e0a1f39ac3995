export * from "./cluster-config";
