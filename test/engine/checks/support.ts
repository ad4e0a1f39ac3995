import { stringify } from "yaml";
import { lint } from "../../../src/library";
import { scratch } from "../../support/cli";

export const ROLE = "machineconfiguration.openshift.io/role";
const apiVersion = "machineconfiguration.openshift.io/v1";

export function config(name: string, ignition: object = {}, { role = "worker", spec = {}, metadata = {} } = {}) {
  return {
    apiVersion,
    kind: "MachineConfig",
    metadata: { name, labels: { [ROLE]: role }, ...metadata },
    spec: { config: { ignition: { version: "3.4.0" }, ...ignition }, ...spec },
  };
}

/** A MachineConfig with the one file /etc/a, unless `file` names another. */
export function withFile(name: string, contents: object | undefined, file: object = {}, role = "worker") {
  return config(name, { storage: { files: [{ path: "/etc/a", contents, ...file }] } }, { role });
}

export function pool(name: string, roles = ["worker", name], metadata = {}) {
  const machineConfigSelector = { matchExpressions: [{ key: ROLE, operator: "In", values: roles }] };
  const spec = { machineConfigSelector, nodeSelector: { matchLabels: { [`node-role.kubernetes.io/${name}`]: "" } } };
  return { apiVersion, kind: "MachineConfigPool", metadata: { name, ...metadata }, spec };
}

export const text = (content: string) => ({ source: `data:,${encodeURIComponent(content)}` });
export const base64 = (bytes: Buffer) => ({ source: `data:;base64,${bytes.toString("base64")}` });

export function yamlOf(documents: (object | string)[]) {
  const options = { lineWidth: 0, aliasDuplicateObjects: false };
  return documents.map((one) => (typeof one === "string" ? one : stringify(one, options))).join("---\n");
}

/** Each finding as "severity code: the start of its line". */
export function found(documents: (object | string)[], options = {}) {
  const yaml = yamlOf(documents);
  const lines = yaml.split("\n");
  return lint([scratch({ "m.yaml": yaml })], options).diagnostics.map(
    ({ severity, code, line = 0 }) => `${severity} ${code}: ${lines[line - 1]?.trim().replace(/(data:).*/, "$1")}`,
  );
}
