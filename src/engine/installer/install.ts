// What the steps that derive an install's manifests share: their input, and their ways to report.
import type { Path } from "../../formats/go/value";
import type { Code } from "../../model/diagnostics/codes";
import type { Findings } from "../../model/diagnostics/findings";
import type { Location, Sourced } from "../../model/diagnostics/location";
import type { InstallConfig, PlatformName } from "../../model/install-config";
import type { Manifest } from "../../model/manifests";
import type { KubeObject } from "../../model/object";
import type { ClusterBehaviour, UndatedRule } from "../../releases/behaviour/cluster";

/** An install-config on its way to the installer's manifests. */
export interface Install {
  readonly config: InstallConfig;
  readonly at: Sourced<InstallConfig>["at"];
  readonly platform: PlatformName;
  /** `<name>.<baseDomain>` */
  readonly domain: string;
  readonly infraId: string;
  readonly installer: ClusterBehaviour;
  readonly findings: Findings;
}

export function configObject<const T extends object>(kind: string, content: T): KubeObject & T {
  return { apiVersion: "config.openshift.io/v1", kind, metadata: { name: "cluster" }, ...content };
}

/** A file that the installer writes because of the key `detail`, which stands at `location`. */
export function installerManifest<T extends KubeObject>(
  fileName: string,
  value: T,
  detail: string,
  location: Location,
): Manifest<T> {
  return { fileName, value, at: () => location, producer: { kind: "installer", detail } };
}

/** A preview can go on without what an install would have here, but the result is not the install's. */
export function notKnownOffline(findings: Findings, location: Location, reason: string, fix: string): void {
  findings.warnAndApproximate("not-known-offline", location, reason, fix);
}

export const USE_ASSET_DIR = 'Run "openshift-install create manifests", and pass its folder as --asset-dir.';

/** Reports a setting, with what is wrong and how to fix it. */
export type Reporter = (path: Path, cause: string, fix: string) => void;

/** For what leaves nothing sensible to render. */
export function errorReporter({ at, findings }: Install, code: Code): Reporter {
  return (path, cause, fix) => findings.error(code, at(...path), cause, fix);
}

/** For what the installer refuses although it renders. Another way to install, such as the agent's, may take it. */
export function refusalReporter({ at, findings, installer }: Install, code: Code): Reporter {
  const verdict = installer.checksAreAssumed
    ? "The installer is likely to refuse this."
    : "The installer refuses this.";
  return (path, cause, fix) => findings.warning(code, at(...path), `${cause} ${verdict}`, fix);
}

/** A rule is applied that early patch releases of this minor may lack. `effect` follows "is assumed to". */
export function noteIfUndated(
  { installer, findings }: Pick<Install, "installer" | "findings">,
  rule: UndatedRule,
  effect: string,
): void {
  if (!installer.undatedRules.includes(rule)) return;
  findings.approximate(`The installer is assumed to ${effect}, but early ones of this release may not.`, USE_ASSET_DIR);
}
