// Has the launcher save the bytecode of the usual work, which otherwise is compiled anew at each start.
import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fs from "fs-extra";

const CORPUS = "test/corpus";

/** Each run adds to the bytecode of those before it. A failure only costs speed. */
export function saveBytecode(root: string): void {
  const out = fs.mkdtempSync(join(tmpdir(), "mco-render-build-"));
  const shared = ["--root-ca=examples/root-ca.crt", "--manifests=examples/custom-pool/manifests", `--dest-dir=${out}`];
  const previews = ["baremetal-disconnected", "aws-proxy"].map((example) => [
    "render",
    "--image-references=examples/image-references.yaml",
    `--install-config=examples/${example}/install-config.yaml`,
  ]);
  const install = [
    "bootstrap",
    `--image-references=${CORPUS}/releases/4.20/image-references`,
    `--config-file=${CORPUS}/cases/baremetal/installer/cluster-config.yaml`,
    `--pull-secret=${CORPUS}/pull-secret.yaml`,
    `--manifests=${CORPUS}/cases/baremetal/installer`,
    `--manifests=${CORPUS}/releases/4.20/manifests`,
    `--templates=${CORPUS}/stand-in-templates`,
  ];
  const env = { ...process.env, MCO_RENDER_SAVE_BYTECODE: "1" };
  const withUnits = [...install, `--manifests=${CORPUS}/cases/machine-config-merge/day0`];
  for (const args of [...previews, withUnits, [...install, "--redact"]]) {
    spawnSync(process.execPath, ["bin/mco-render.js", ...args, ...shared], { cwd: root, env });
  }
  fs.removeSync(out);
}
