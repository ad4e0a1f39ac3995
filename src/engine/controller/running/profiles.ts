// What the Node Tuning Operator makes of a changed PerformanceProfile, as objects for the controllers.
import { isDeepStrictEqual } from "node:util";
import type { IgnitionConfig } from "../../../formats/ignition/types";
import type { Findings } from "../../../model/diagnostics/findings";
import { accept, errorsOf, outcomeOf } from "../../../model/diagnostics/outcome";
import type { MachineConfig } from "../../../model/machine-config";
import type { Manifest } from "../../../model/manifests";
import { nameOf } from "../../../model/object";
import type { PerformanceProfile, TuningAssets } from "../../../model/tuning";
import { findTuning } from "../../../releases/behaviour/tuning";
import { profileManifests, type TuningContext } from "../../tuning/manifests";
import { isReconcilePaused, outputNames } from "../../tuning/profile";
import { tunedChange } from "../../tuning/tuned";
import { checkProfilesTogether } from "../../tuning/validate";
import type { ClusterFacts } from "./cluster";
import type { ClusterObjects } from "./objects";

type ProfileManifest = Manifest<PerformanceProfile>;

interface ProfileContext {
  readonly facts: ClusterFacts;
  readonly objects: ClusterObjects;
  readonly assets?: TuningAssets;
  readonly findings: Findings;
}

/** One of the operator's objects, as it is and as it will be. */
interface ObjectChange {
  readonly before?: Manifest;
  readonly after?: Manifest;
}

function tuningContext({ facts: { release, gates }, objects, assets }: ProfileContext): TuningContext {
  return {
    release,
    tuning: findTuning(release),
    assets,
    pools: objects.all("MachineConfigPool").map(({ value }) => value),
    runtimeConfigs: objects.all("ContainerRuntimeConfig").map(({ value }) => value),
    isPartitioned: objects.controllerConfig()?.value.spec.infra.status?.cpuPartitioning === "AllNodes",
    running: { hasMixedCpusGate: gates.states.get("MixedCPUsAllocation") === true },
  };
}

/** Our files where the change alters them, and else the cluster's, whose scripts we may not have. */
function withClustersFiles(ours: MachineConfig, oursBefore: MachineConfig, theirs: MachineConfig): MachineConfig {
  const [config, earlier, present] = [ours, oursBefore, theirs].map(
    ({ spec }) => spec?.config as IgnitionConfig | undefined,
  );
  if (isDeepStrictEqual(config, earlier)) return { ...ours, spec: { ...ours.spec, config: present } };
  const files = config?.storage?.files?.map((file) => {
    const isAltered = !earlier?.storage?.files?.some((old) => isDeepStrictEqual(old, file));
    return (!isAltered && present?.storage?.files?.find(({ path }) => path === file.path)) || file;
  });
  return { ...ours, spec: { ...ours.spec, config: { ...config, storage: { ...config?.storage, files } } } };
}

function reportTuned(
  before: ProfileManifest | undefined,
  after: ProfileManifest | undefined,
  cause: Manifest,
  findings: Findings,
): void {
  if (before && after && isReconcilePaused(before.value)) {
    const reason = `The profile ${nameOf(cause.value)} was paused, so the dump does not show which of its settings TuneD has yet to apply. Its pool may reboot for them.`;
    const fix = "Allow for that reboot, or plan the whole change on a dump from before the pause.";
    findings.warnAndApproximate("change-unchecked", cause.at("metadata", "annotations"), reason, fix);
  }
  const { settings, reboots } = tunedChange(before?.value, after?.value);
  const subject = `TuneD applies ${settings.join(", ")} of the profile ${nameOf(cause.value)}`;
  if (reboots) {
    const reason = `${subject} as kernel arguments, which it works out on a node. The pool then renders again, and reboots.`;
    const fix =
      "Allow for that reboot. Pause the pool until its 50-nto MachineConfig has changed, to reboot only once.";
    findings.warnAndApproximate("change-unchecked", cause.at("spec"), reason, fix);
  } else if (settings.length > 0) {
    findings.warning(
      "change-unchecked",
      cause.at("spec"),
      `${subject} to running nodes, without a MachineConfig.`,
      "Expect no reboot for it.",
    );
  }
}

/** The MachineConfig and the KubeletConfig of a profile that has changed, is new, or is gone. */
export function profileChanges(
  before: ProfileManifest | undefined,
  after: ProfileManifest | undefined,
  cause: Manifest,
  context: ProfileContext,
): ObjectChange[] {
  const { objects, assets, findings } = context;
  const names = outputNames(nameOf(cause.value));
  const [config, kubelet] = [objects.component(names.MachineConfig), objects.get("KubeletConfig", names.KubeletConfig)];
  if (!after) {
    reportTuned(before, after, cause, findings);
    return [{ before: config }, { before: kubelet }];
  }

  const tuning = tuningContext(context);
  const outcome = outcomeOf((found) => {
    const others = objects.all("PerformanceProfile").filter(({ value }) => nameOf(value) !== nameOf(after.value));
    checkProfilesTogether([...others, after], found);
    return profileManifests(after, tuning, found);
  });
  for (const error of errorsOf(outcome))
    findings.add({ ...error, message: `${error.message} The profile does not take effect.` });
  const made = errorsOf(outcome).length === 0 ? accept(outcome, findings) : undefined;
  if (!made) return [];
  reportTuned(before, after, cause, findings);

  const earlier = before && outcomeOf((found) => profileManifests(before, tuning, found)).value;
  const ours = made.machineConfig.value;
  const value = earlier && config ? withClustersFiles(ours, earlier.machineConfig.value, config.value) : ours;
  if (!assets && !isDeepStrictEqual(value.spec?.config, config?.value.spec?.config)) {
    const reason = `Stand-ins take the place of the Node Tuning Operator's scripts in ${names.MachineConfig}.`;
    findings.approximate(reason, "Pass --release, or --tuning-assets.");
  }
  if (config && !before)
    findings.approximate(
      `The dump lacks the PerformanceProfile behind ${names.MachineConfig}.`,
      "Add performanceprofile to its kinds.",
    );
  if (
    earlier &&
    kubelet &&
    !isDeepStrictEqual(
      earlier.kubeletConfig.value.spec?.machineConfigPoolSelector,
      kubelet.value.spec?.machineConfigPoolSelector,
    )
  ) {
    findings.approximate(
      `The profile in the dump does not give the ${names.KubeletConfig} that the cluster has.`,
      "Make a new dump.",
    );
  }
  const generation = (kubelet?.value.metadata?.generation ?? 0) + 1;
  const metadata = { ...kubelet?.value.metadata, name: names.KubeletConfig, generation };
  const isKubeletKept = kubelet && isDeepStrictEqual(earlier?.kubeletConfig.value.spec, made.kubeletConfig.value.spec);
  return [
    { before: config, after: { ...made.machineConfig, value } },
    ...(isKubeletKept
      ? []
      : [{ before: kubelet, after: { ...made.kubeletConfig, value: { ...made.kubeletConfig.value, metadata } } }]),
  ];
}
