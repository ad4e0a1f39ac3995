// Says how two pull secrets differ, by their registries' names alone.
import { isDeepStrictEqual } from "node:util";
import { jsonOrUndefined } from "../../../formats/go/json";
import { isMapping, type Mapping, valueAt } from "../../../formats/go/value";
import { redactText } from "../../../model/secrets/redact";
import { differingPairs, changeOf } from "./fields";

export const PULL_SECRET_PATH = "/var/lib/kubelet/config.json";

function authsIn(bytes: Buffer): Mapping | undefined {
  const auths = valueAt(jsonOrUndefined(bytes.toString()), "auths");
  return isMapping(auths) ? auths : undefined;
}

export function pullSecretChanges(before: Buffer, after: Buffer): string[] {
  const [old, fresh] = [authsIn(before), authsIn(after)];
  if (!old || !fresh) return [];
  if (isDeepStrictEqual(old, fresh)) return ["the same credentials, with other spacing or in another order"];
  return differingPairs(([registry]) => registry, Object.entries(old), Object.entries(fresh)).map(
    (pair) => `${changeOf(pair)} the credentials for ${redactText(pair.name)}`,
  );
}
