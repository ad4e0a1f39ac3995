export * from "../../engine/checks/waivers";
