// What Ignition's spec allows, and the node's daemon or OS does not.
import type { Findings } from "../../model/diagnostics/findings";
import type { Location } from "../../model/diagnostics/location";
import type { Path } from "../../formats/go/value";
import { NODE_LISTS } from "../../formats/ignition/rules/nodes";
import type { IgnitionConfig } from "../../formats/ignition/types";
import { type Component, FORCE_FILE, LIVE_USER_FIELDS } from "../../model/machine-config";
import { ignitionOf, locateInIgnition } from "../controller/pools/ignition-of";
import type { LintContext } from "./context";

type Locate = (...path: Path) => Location;

/** /usr/local is a link into /var, and the others are links into /usr. */
const READ_ONLY = /^\/(?:usr(?!\/local(?:\/|$))|bin|sbin|lib|lib64)\//;

export function checkSupport(config: Component, { release, findings }: LintContext): void {
  const ignition = ignitionOf(config, release);
  if (!ignition) return;
  const at: Locate = (...path) => locateInIgnition(config, release, ...path);
  for (const check of [checkAppends, checkPaths, checkReferences, checkUsers, checkUnits])
    check(ignition, at, findings);
}

function checkAppends({ storage }: IgnitionConfig, at: Locate, findings: Findings): void {
  storage?.files?.forEach(({ append, path }, index) => {
    if (!append) return;
    const message = `The node's daemon cannot append to ${JSON.stringify(path)}, and degrades.`;
    const fix = "Give the whole file as contents, or write a drop-in file of your own.";
    findings.warning("file-append", at("storage", "files", index, "append"), message, fix);
  });
}

function checkPaths({ storage }: IgnitionConfig, at: Locate, findings: Findings): void {
  for (const list of NODE_LISTS) {
    storage?.[list]?.forEach(({ path }, index) => {
      const warn = (message: string, fix: string): void =>
        findings.warning("path-unwritable", at("storage", list, index, "path"), message, fix);
      if (path === FORCE_FILE) {
        warn(`The operator refuses every update to a config that holds ${path}.`, "Create it on the node instead.");
      } else if (READ_ONLY.test(path)) {
        warn(`${JSON.stringify(path)} is on the read-only part of the OS.`, "Use /etc, /var, /opt or /usr/local.");
      }
    });
  }
}

function checkReferences({ ignition: { config } }: IgnitionConfig, at: Locate, findings: Findings): void {
  for (const key of ["merge", "replace"] as const) {
    if (!config?.[key]) continue;
    const message = `Only a node's first boot follows ignition.config.${key}. Its daemon never does.`;
    const fix = "Put what that config holds into a MachineConfig.";
    findings.warning("source-remote", at("ignition", "config", key), message, fix);
  }
}

/** Upstream's validatePasswdChanges looks at every user as soon as anything about any of them changes. */
function checkUsers({ passwd }: IgnitionConfig, at: Locate, findings: Findings): void {
  const consequence = "the operator refuses any later change to the pool's users or SSH keys";
  passwd?.users?.forEach((user, index) => {
    const isCore = user.name === "core";
    const key = isCore ? Object.keys(user).find((field) => !LIVE_USER_FIELDS.includes(field)) : "name";
    if (key === undefined) return;
    const cause = isCore ? `${key} set for core` : `the user ${JSON.stringify(user.name)}`;
    const fix = "Set only sshAuthorizedKeys and passwordHash, and only for core.";
    findings.warning("user-not-core", at("passwd", "users", index, key), `With ${cause}, ${consequence}.`, fix);
  });
}

function checkUnits({ systemd }: IgnitionConfig, at: Locate, findings: Findings): void {
  systemd?.units?.forEach(({ name, enabled, contents, dropins = [] }, index) => {
    if (!enabled || !contents) return;
    if ([contents, ...dropins.map((dropin) => dropin.contents ?? "")].some((text) => text.includes("[Install]")))
      return;
    // A timer, a path or another unit may start it, so this can be harmless.
    findings.note(
      "unit-not-installable",
      at("systemd", "units", index, "enabled"),
      `${JSON.stringify(name)} has no [Install] section, so enabling it does nothing.`,
      "Add [Install] with WantedBy=multi-user.target, or remove enabled if another unit starts it.",
    );
  });
}
