import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unifiedDiff } from "../../../src/views/diff/compare/unified";
import type { Change, PoolDiff } from "../../../src/views/diff/result";
import type { FleetResult } from "../../../src/views/fleet/result";
import { ROOT, run, scratch } from "../../support/cli";
import { file, folderOf, mc, policy } from "../support";

/** Closes whatever it stands in, and would change the page's title if it ran. */
export const MARKUP = `"'></pre></td></style></script><!--<img src=x onerror="document.title='ran'">{{x}}&amp;`;

const chrony = (server) => `server ${server} iburst\ndriftfile /var/lib/chrony/drift\nmakestep 1.0 3\nrtcsync\n`;
const unit = (restart, dropins = []) => ({
  name: "app.service",
  enabled: true,
  contents: `[Service]\nExecStart=/usr/bin/true\nRestart=${restart}\n`,
  dropins,
});
const restart = { type: "Restart", restart: { serviceName: "chronyd.service" } };
const site = (role, server) => mc({ files: [file("/etc/chrony.conf", chrony(server))] }, `50-${role}-chrony`, role);

/** Both pools get another time server. Workers also get a changed unit and a new file, and one config reaches no pool. */
export const twoFolders = () =>
  folderOf({
    "before/master.yaml": site("master", "ntp1.example.com"),
    "before/worker.yaml": site("worker", "ntp1.example.com"),
    "before/app.yaml": mc({ units: [unit("no")] }),
    "after/master.yaml": site("master", "ntp2.example.com"),
    "after/worker.yaml": site("worker", "ntp2.example.com"),
    "after/app.yaml": mc({
      files: [file("/etc/app.env", "LEVEL=debug\nPASSWORD=hunter2hunter2")],
      units: [unit("always", [{ name: "10-env.conf", contents: "[Service]\nEnvironmentFile=/etc/app.env\n" }])],
    }),
    "after/policy.yaml": policy({ files: [{ path: "/etc/chrony.conf", actions: [restart] }] }),
    "after/typo.yaml": mc({ files: [file("/etc/motd")] }, "50-typo", "wroker"),
  });

/** The example's fleet after a change to all its clusters, a second to one, and a mistake in another. */
export function changedFleet() {
  const cwd = scratch();
  cpSync(join(ROOT, "examples/ci"), cwd, { recursive: true });
  run(["fleet", "render", "fleet.yaml"], { cwd });
  for (const [path, from, to] of [
    ["common/chrony.yaml", "time.example", "clock.example"],
    ["clusters/edge-2/install-config.yaml", "admin@", "operator@"],
    ["clusters/edge-1/install-config.yaml", "baseDomain", "domain"],
  ]) {
    writeFileSync(join(cwd, path), readFileSync(join(cwd, path), "utf8").replaceAll(from, to));
  }
  return cwd;
}

export const changeOf = (name, before, after, rest = {}): Change => ({
  kind: "file",
  name,
  change: "changed",
  details: [],
  diff: unifiedDiff(name, before, after),
  action: "reboot",
  steps: ["drain", "reboot"],
  reason: "no policy covers this path",
  ...rest,
});

export const poolOf = (name, ...changes: Change[]): PoolDiff => ({
  name,
  action: changes[0].action,
  steps: changes[0].steps,
  changes,
  notes: [],
});

export const clusterName = (index) => `edge-${String(index).padStart(4, "0")}`;

/** The first cluster fails, and the next 99 are up to date. The rest change in `ways` ways, the first of which reboots. */
export function fleetOf(size: number, ways: number): FleetResult {
  const names = Array.from({ length: size }, (_, index) => clusterName(index));
  const restarts = { action: "restart", steps: ["restart chronyd.service"], reason: "your policy" };
  const changes = Array.from({ length: ways }, (_, way) => {
    const change =
      way === 0
        ? changeOf("/etc/motd", "Hello\n", "Goodbye\n")
        : changeOf("/etc/chrony.conf", chrony("ntp.example.com"), chrony(`ntp${way}.example.com`), restarts);
    const clusters = names.slice(100).filter((_, index) => index % ways === way);
    return { clusters, action: change.action, pools: [poolOf("master", change)], notes: [] };
  });
  const clusters = names.map((name, index) => {
    if (index === 0) return { name, status: "failed", pools: [] } as const;
    const action = index < 100 ? "none" : changes[(index - 100) % ways].action;
    const pools = [
      { name: "master", action },
      { name: "worker", action: "none" },
    ] as const;
    return {
      name,
      status: index < 100 ? "ok" : "differs",
      release: "4.20",
      fidelity: "release",
      action,
      pools,
    } as const;
  });
  const failure = { code: "file-missing", message: "The install-config does not exist.", fix: "Correct the path." };
  const findings = [{ severity: "error", ...failure, file: "fleet.yaml", line: 9, clusters: [names[0]] }] as const;
  const fidelityReasons = [{ reason: "No gates.", fix: "Pass --release.", clusters: [names[1]] }];
  const groups = { changes, findings, fidelityReasons };
  return { formatVersion: 1, command: "check", status: "failed", action: "reboot", clusters, ...groups };
}
