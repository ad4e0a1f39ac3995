import { createHash } from "node:crypto";
import type { Value } from "../../../formats/go/value";
import { toYaml } from "../../../formats/go/yaml/write";
import type { MergedSpec } from "./merge";

/** The bytes that upstream's getMachineConfigHashedName puts before the spec. */
const SALT =
  "107ccee48b38afaf4fe586769d9ad36e195d2ffdac6a2507ae0da0b96e115734db830cceda8d7487" +
  "bcb5c097e93e7ea54053b3770fa8d0c5926b3ae385bcee1a211aebca20ad1fea2990944f06ce1716";

/** The hash in the names of rendered MachineConfigs and of MachineOSBuilds. */
export function saltedHash(...values: readonly Value[]): string {
  return createHash("md5").update(SALT, "hex").update(values.map(toYaml).join("")).digest("hex");
}

export function renderedName(pool: string, spec: MergedSpec): string {
  return `rendered-${pool}-${saltedHash(spec)}`;
}
