// Whether a MachineConfig gets to a pool, and into the cluster.
import { nearest } from "../../model/diagnostics/wording";
import { type Component, ROLE_LABEL } from "../../model/machine-config";
import { isSubdomain, LONGEST_SUBDOMAIN, nameOf } from "../../model/object";
import { poolSelects } from "../controller/pools/select";
import type { LintContext } from "./context";

/** What `render --inject` adds to the manifests. No pool is meant to select it. */
const RENDERED_NAME = /^rendered-.+-[0-9a-f]{32}$/;

export function checkName({ value, at }: Component, { findings }: LintContext): void {
  const name = nameOf(value);
  if (isSubdomain(name)) return;
  const subject = name ? `the name ${JSON.stringify(name)}` : "a MachineConfig without a name";
  findings.warning(
    "machine-config-name",
    at("metadata", "name"),
    `Bootstrap takes ${subject}, but the API server does not, so the cluster will render without it.`,
    `Use up to ${LONGEST_SUBDOMAIN} lower-case letters, digits, '-' and '.', with a letter or digit at each end.`,
  );
}

export function checkReach({ value, at }: Component, { pools, findings }: LintContext): void {
  const { labels = {}, annotations = {} } = value.metadata ?? {};
  if (pools.some((pool) => poolSelects(pool.value, value))) return;
  const name = nameOf(value);
  if (RENDERED_NAME.test(name)) return;

  const role = labels[ROLE_LABEL];
  if (role === undefined) {
    const warn = (place: string[], fix: string): void =>
      findings.warning(
        "role-label-missing",
        at("metadata", ...place),
        `${name} has no role label, so no pool selects it.`,
        fix,
      );
    const misspelt = nearest(ROLE_LABEL, Object.keys(labels)) ?? Object.keys(labels).find((key) => /\brole$/.test(key));
    if (ROLE_LABEL in annotations) warn(["annotations", ROLE_LABEL], "Move this line from annotations to labels.");
    else if (misspelt) warn(["labels", misspelt], `Spell the key ${ROLE_LABEL}.`);
    else warn(["name"], `Add the label "${ROLE_LABEL}: worker", or another pool's role.`);
    return;
  }
  const roles = [...new Set(pools.map((pool) => nameOf(pool.value)))];
  const meant = nearest(role, roles);
  let fix = `Add a MachineConfigPool that selects it, or use one of ${roles.join(", ")}.`;
  if (meant)
    fix = meant === role ? `Add it to the machineConfigSelector of the pool ${role}.` : `Did you mean ${meant}?`;
  const message = `No pool selects the role ${JSON.stringify(role)}, so ${name} has no effect.`;
  findings.warning("machine-config-no-pool", at("metadata", "labels", ROLE_LABEL), message, fix);
}
