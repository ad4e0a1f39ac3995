export { checkDestination } from "../host/write/safe-write";
