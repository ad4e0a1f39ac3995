// The node disruption policy in force: the release's defaults, and the user's entries over them.
import type { Findings } from "../../../model/diagnostics/findings";
import { formatLocation, type Location, type Sourced } from "../../../model/diagnostics/location";
import type { Path } from "../../../formats/go/value";
import { UNIT_NAME } from "../../../formats/ignition/rules/nodes";
import type { InputDocument } from "../../../load/documents";
import { copyOf } from "../../../load/manifests";
import { checkSchema } from "../../../load/schema";
import type { Step } from "../../../releases/behaviour/nodes";
import type { Release } from "../../../releases/release";

interface WrittenAction {
  readonly type: Exclude<Step["type"], "Special">;
  readonly reload?: { readonly serviceName: string };
  readonly restart?: { readonly serviceName: string };
}

interface MachineConfiguration {
  readonly spec?: {
    readonly nodeDisruptionPolicy?: {
      readonly files?: readonly { readonly path: string; readonly actions: readonly WrittenAction[] }[];
      readonly units?: readonly { readonly name: string; readonly actions: readonly WrittenAction[] }[];
      readonly sshkey?: { readonly actions?: readonly WrittenAction[] };
    };
    readonly irreconcilableValidationOverrides?: { readonly storage?: readonly string[] };
  };
}

export interface DisruptionRule {
  readonly steps: readonly Step[];
  readonly reason: string;
}

export interface DisruptionPolicy {
  readonly files: ReadonlyMap<string, DisruptionRule>;
  readonly units: ReadonlyMap<string, DisruptionRule>;
  readonly passwd: DisruptionRule;
  /** False where the daemon still goes by its fixed rules. */
  readonly isEnabled: boolean;
  /** The storage sections whose changes the user has waived, such as `storage.disks`. */
  readonly waived: readonly string[];
}

/** Whether a feature gate is on; undefined if the configs do not say. */
export type GateState = (name: string) => boolean | undefined;

function stepOf(action: WrittenAction, isAlone: boolean, location: Location, findings: Findings): Step {
  const { type } = action;
  if ((type === "None" || type === "Reboot") && !isAlone) {
    findings.error("policy-invalid", location, `${type} must be the only action.`, "Remove it, or the others.");
  }
  if (type !== "Reload" && type !== "Restart") return { type };
  const key = type === "Reload" ? "reload" : "restart";
  const service = action[key]?.serviceName ?? "";
  if (!UNIT_NAME.test(service)) {
    const message = `${type} needs ${key}.serviceName, with the unit's suffix.`;
    findings.error("policy-invalid", location, message, `Write ${key}: {serviceName: NAME.service}.`);
  }
  return { type, service };
}

function userRules({ value, at }: Sourced<MachineConfiguration>, findings: Findings): Partial<DisruptionPolicy> {
  const { files = [], units = [], sshkey } = value.spec?.nodeDisruptionPolicy ?? {};
  const rule = (actions: readonly WrittenAction[], ...path: Path): DisruptionRule => {
    const place = (...rest: Path): Location => at("spec", "nodeDisruptionPolicy", ...path, ...rest);
    const steps = actions.map((action, i) => stepOf(action, actions.length === 1, place("actions", i), findings));
    return { steps, reason: `your policy at ${formatLocation({ file: place().name, line: place().line })}` };
  };
  return {
    files: new Map(files.map(({ path, actions }, index) => [path, rule(actions, "files", index)])),
    units: new Map(units.map(({ name, actions }, index) => [name, rule(actions, "units", index)])),
    passwd: sshkey?.actions?.length ? rule(sshkey.actions, "sshkey") : undefined,
  };
}

export function defaultRule(subject: string, steps: readonly Step[]): DisruptionRule {
  return { steps, reason: `the default policy for ${subject}` };
}

function defaultRules(table: Readonly<Record<string, readonly Step[]>>): [string, DisruptionRule][] {
  return Object.entries(table).map(([name, steps]) => [name, defaultRule(name, steps)]);
}

export function policyOf(
  document: InputDocument | undefined,
  { nodes, minor }: Release,
  isOn: GateState,
  findings: Findings,
): DisruptionPolicy {
  const given = document && checkSchema<MachineConfiguration>("machine-configuration", copyOf(document), findings);
  const written = given ? userRules(given, findings) : {};
  findings.stopOnErrors();
  const { nodeDisruptionPolicy, irreconcilableValidationOverrides: waivers } = given?.value.spec ?? {};
  const ignore = (key: string, gate: string | undefined): void => {
    const message = `Release ${minor} ignores ${key}${gate ? ` unless the feature gate ${gate} is on` : ""}.`;
    findings.warning("policy-ignored", given?.at("spec", key), message, "Check --payload-version, or remove it.");
  };

  const { policyGate, waiverGate } = nodes;
  const isEnabled = !policyGate || isOn(policyGate.name) === true;
  if (nodeDisruptionPolicy && !isEnabled) ignore("nodeDisruptionPolicy", policyGate.name);
  // The API server keeps this field only while its gate is on, so its presence counts unless the gate is seen off.
  const waives = waiverGate !== undefined && isOn(waiverGate) !== false;
  if (waivers && !waives) ignore("irreconcilableValidationOverrides", waiverGate);

  const user = isEnabled ? written : {};
  const fixedFiles = defaultRules({ ...nodes.filePolicies, ...(!isEnabled && policyGate.filesWhileOff) });
  return {
    files: new Map([...fixedFiles, ...(user.files ?? [])]),
    units: new Map([...defaultRules(nodes.unitPolicies), ...(user.units ?? [])]),
    passwd: user.passwd ?? defaultRule("SSH keys and passwords", [{ type: "None" }]),
    isEnabled,
    waived: waives ? (waivers?.storage ?? []).map((name) => `storage.${name.toLowerCase()}`) : [],
  };
}
