// One MachineConfig by itself: whether it gets to a pool, and what Ignition's spec allows but a node does not.
import type { Path } from "../../formats/go/value";
import { NODE_LISTS } from "../../formats/ignition/rules/nodes";
import type { IgnitionConfig } from "../../formats/ignition/types";
import { type Component, FORCE_FILE, LIVE_USER_FIELDS, ROLE_LABEL } from "../../model/machine-config";
import type { Findings } from "../../model/diagnostics/findings";
import type { Location } from "../../model/diagnostics/location";
import { nearest } from "../../model/diagnostics/wording";
import type { Manifest } from "../../model/manifests";
import { isSubdomain, LONGEST_SUBDOMAIN, mention, nameOf, nameOrThis } from "../../model/object";
import { ignitionOf, locateInIgnition, parsedIgnitionOf } from "../controller/pools/ignition-of";
import { poolSelects } from "../controller/pools/select";
import type { CheckContext } from "./context";

/** What `render --inject` adds to the manifests. No pool is meant to select it. */
const RENDERED_NAME = /^rendered-.+-[0-9a-f]{32}$/;

export function checkName({ value, at }: Component, { findings }: CheckContext): void {
  const name = nameOf(value);
  if (isSubdomain(name)) return;
  const subject = name ? `the name ${JSON.stringify(name)}` : "a MachineConfig without a name";
  findings.warning(
    "machine-config-name",
    at("metadata", "name"),
    `Bootstrap takes ${subject}, but the API server does not, so the cluster will render without it.`,
    `Use up to ${LONGEST_SUBDOMAIN} lower-case letters, digits, '-' and '.', with a letter or digit at each end and around each dot.`,
  );
}

export function checkReach({ value, at }: Component, { pools, findings }: CheckContext): void {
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
        `${nameOrThis(value)} has no role label, so no pool selects it.`,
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
  const message = `No pool selects the role ${JSON.stringify(role)}, so ${mention(value)} has no effect.`;
  findings.warning("machine-config-no-pool", at("metadata", "labels", ROLE_LABEL), message, fix);
}

/** The digits of the usual modes. Read as decimal, none of them is a mode that anyone wants. */
const USUAL_MODES = new Set([
  400, 440, 444, 500, 550, 555, 600, 640, 644, 660, 664, 666, 700, 710, 711, 744, 750, 755, 770, 775, 777, 1777, 2750,
  2755, 2770, 2775,
]);

/** Octal modes typed without their zero. Those that come out above 0777 in a file are the parser's to report. */
export function checkModes(
  config: Component & Pick<Manifest, "scalarText">,
  { release, findings }: CheckContext,
): void {
  const parsed = parsedIgnitionOf(config, release);
  for (const list of ["directories", "files"] as const) {
    parsed?.config?.storage?.[list]?.forEach(({ mode = 0, path }, index) => {
      if (!USUAL_MODES.has(mode)) return;
      const place = ["spec", "config", ...parsed.sourcePath(["storage", list, index, "mode"])];
      if (config.scalarText?.(place) !== String(mode)) return;
      findings.warning(
        "file-mode",
        config.at(...place),
        `The mode of ${JSON.stringify(path)} is read as decimal ${mode}, which is 0${mode.toString(8)} in octal.`,
        `Write 0${mode}, with a leading zero, or ${parseInt(String(mode), 8)} in decimal.`,
      );
    });
  }
}

type Locate = (...path: Path) => Location;

/** /usr/local is a link into /var, and the others are links into /usr. */
const READ_ONLY = /^\/(?:usr(?!\/local(?:\/|$))|bin|sbin|lib|lib64)\//;

export function checkSupport(config: Component, { release, findings }: CheckContext): void {
  const ignition = ignitionOf(config, release);
  if (!ignition) return;
  const at: Locate = (...path) => locateInIgnition(config, release, ...path);
  for (const check of [checkAppends, checkWritable, checkReferences, checkUsers, checkInstallSections])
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

function checkWritable({ storage }: IgnitionConfig, at: Locate, findings: Findings): void {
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

function checkInstallSections({ systemd }: IgnitionConfig, at: Locate, findings: Findings): void {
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
