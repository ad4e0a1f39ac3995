import { expect, test } from "vitest";
import { render } from "../../src/library";
import { bootkubeFolder, installerFolder, releaseFolder, under } from "../support/installer";

const AGENT_CONFIG = "apiVersion: v1beta1\nkind: AgentConfig\nmetadata:\n  name: lab\nrendezvousIP: 192.0.2.10\n";
const CLUSTER_INSTALL =
  "apiVersion: extensions.hive.openshift.io/v1beta1\nkind: AgentClusterInstall\nmetadata:\n  name: lab\n";

function reportOf(more, assets = installerFolder("none")) {
  const files = { ...under("cluster", assets), ...under("release", releaseFolder()), "site/.keep": "", ...more };
  return render({ assetDir: "cluster", release: "release", manifests: ["site"], files }).report;
}

test.each([
  ["cluster/agent-config.yaml", AGENT_CONFIG, "agent-config.yaml"],
  ["cluster/hosts.yml", AGENT_CONFIG, "hosts.yml"],
  ["cluster/cluster-manifests/agent-cluster-install.yaml", CLUSTER_INSTALL, "cluster-manifests"],
  ["cluster/openshift/install.yaml", CLUSTER_INSTALL, "install.yaml"],
  ["site/hosts.yaml", AGENT_CONFIG, "hosts.yaml"],
  ["site/cluster-manifests/agent-cluster-install.yaml", CLUSTER_INSTALL, "cluster-manifests"],
])("%s makes a render approximate", (path, text, sign) => {
  expect(reportOf({ [path]: text })).toMatchObject({
    fidelity: "approximate",
    fidelityReasons: [{ reason: expect.stringContaining(`${sign} shows an agent-based install`) }],
  });
});

test("without a sign, and on the bootstrap host, nothing is missing", () => {
  expect(reportOf({}).fidelity).toBe("release");
  expect(reportOf({ "site/hosts.yaml": AGENT_CONFIG }, bootkubeFolder("none")).fidelity).toBe("release");
});
