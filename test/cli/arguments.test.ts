// Arguments that could be taken in silence for something else.
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { caseFlags, ROOT, run, scratch } from "../support/cli";

const MOTD = readFileSync(join(ROOT, "examples/custom-pool/manifests/motd.yaml"), "utf8");
const config = (metadata: string) =>
  `apiVersion: machineconfiguration.openshift.io/v1\nkind: MachineConfig\nmetadata: ${metadata}\nspec: {}\n`;

test.each(["lint", "images", "diff"])("%s refuses standard input named twice", (command) => {
  const { status, stderr } = run([command, "-", "-"], { input: MOTD });
  expect(stderr).toContain("Standard input is named twice");
  expect(status).toBe(2);
});

test.each([
  ["an injected config", `{ name: rendered-master-${"0".repeat(32)} }`],
  ["a name like one's", "{ name: rendered-chrony-conf, labels: { machineconfiguration.openshift.io/role: worker } }"],
])("%s among manifests hides no change from diff", (_, metadata) => {
  const folders = [MOTD, MOTD.replace("/etc/motd", "/etc/issue")].map((motd) =>
    scratch({ "motd.yaml": motd, "other.yaml": config(metadata) }),
  );
  const { status, stdout } = run(["diff", ...folders]);
  expect(stdout).toContain("added file /etc/issue");
  expect(status).toBe(1);
});

test("show refuses a --pool that its one config is not for", () => {
  const input = config(`{ name: rendered-master-${"0".repeat(32)} }`);
  expect(run(["show", "-", "--pool=master"], { input }).status).toBe(0);
  expect(run(["show", "-", "--pool=worker"], { input }).stderr).toContain("[pool-not-found]");
});

test("--disable reaches a warning that only the write finds", () => {
  const printed = (...flags: string[]) => {
    const out = scratch();
    run(["render", ...caseFlags("custom-pool"), `--dest-dir=${out}`]);
    appendFileSync(join(out, "machine-pools/infra.yaml"), "# mine\n");
    return run(["render", ...caseFlags("none"), `--dest-dir=${out}`, ...flags]).stderr;
  };
  expect(printed()).toContain("[output-kept]");
  expect(printed("--disable=output-kept")).not.toContain("[output-kept]");
});
