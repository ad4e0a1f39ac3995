// The few KubeletConfigs whose result we do not promise, because it hangs on more than their values.
import type { Findings } from "../../../../model/diagnostics/findings";
import { decode } from "../../../../formats/go/codec";
import { toJson } from "../../../../formats/go/json";
import { isList, isMapping, type Value } from "../../../../formats/go/value";
import type { GoType } from "../../../../formats/go/types";
import type { KubeletConfig } from "../../../../model/node-settings";
import type { Manifest } from "../../../../model/manifests";
import { nameOf } from "../../../../model/object";
import { kubeletConfigurationType } from "../../../../releases/kubelet-type";
import type { Release } from "../../../../releases/release";
import { oddlySpeltNumbers } from "../json-manifests";
import { memberType, SETTINGS, type Settings, settingType } from "./settings";

/** Characters that YAML may refuse or fold, depending on how the JSON spelt them. */
const UNSAFE_IN_YAML = /[\x7f-\x9f\ufffe-\u{10ffff}]/u;

function hasFieldTwice(type: GoType | undefined, value: Value | undefined): boolean {
  if (type?.kind === "pointer") return hasFieldTwice(type.to, value);
  if (!type || typeof value !== "object" || value === null) return false;
  const keys = Object.keys(value);
  if (type.kind === "struct" && new Set(keys.map((key) => key.toUpperCase().toLowerCase())).size < keys.length)
    return true;
  return Object.entries(value).some(([key, member]) => hasFieldTwice(memberType(type, key), member));
}

export function noteCaveats(
  source: Manifest<KubeletConfig>,
  settings: Settings,
  release: Release,
  findings: Findings,
): void {
  const raw = source.value.spec?.kubeletConfig ?? {};
  const type = kubeletConfigurationType(release);
  const note = (cause: string, fix: string): void =>
    findings.approximate(`KubeletConfig ${nameOf(source.value)} ${cause}.`, fix);

  if (hasFieldTwice(type, raw))
    note("spells one setting in two letter cases, which Go may combine", "Keep one spelling.");
  // JSON may spell a slash as \/, which go-yaml does not know.
  const mayNotBeYaml = UNSAFE_IN_YAML.test(toJson(raw)) || (source.isJson && toJson(raw).includes("/"));
  if (mayNotBeYaml && decode(type, raw, { ignoreCase: true }).problems.length > 0) {
    note("has unquoted text beside a character that the operator may then refuse", "Quote every text value.");
  }
  const numbers = oddlySpeltNumbers(source, SETTINGS, raw);
  if (numbers.some((path) => settingType(path.slice(SETTINGS.length), release)?.kind === "custom")) {
    note("has a quantity or a duration whose spelling as a JSON number may matter", "Quote it.");
  }
  const taints = isList(settings.registerWithTaints) ? settings.registerWithTaints : [];
  if (taints.some((taint) => isMapping(taint) && taint.timeAdded === null)) {
    note("gives a taint the zero time, which the operator writes as null", "Remove timeAdded.");
  }
}
