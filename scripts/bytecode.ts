// Has the launcher save the bytecode of the usual work, which otherwise is compiled anew at each start.
import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fs from "fs-extra";

const CORPUS = "test/corpus";
const CLUSTER = "examples/running-cluster";
/** They lead a render through the checks that people's own manifests usually meet. */
const USUAL = "scripts/usual-manifests.yaml";

/** What a release's templates do, and the corpus's do not. */
const USUAL_TEMPLATE = `path: /etc/usual
mode: 0644
mode: 0600
contents:
  inline: {{ index "text" 0 }} {{ join .TLSCipherSuites "," }}
`;

const preview = (example: string): string[] => [
  "render",
  "--image-references=examples/image-references.yaml",
  `--install-config=examples/${example}/install-config.yaml`,
  "--root-ca=examples/root-ca.crt",
];

const install = (config: string, templates: string): string[] => [
  "bootstrap",
  `--image-references=${CORPUS}/releases/4.20/image-references`,
  `--config-file=${CORPUS}/cases/${config}`,
  `--pull-secret=${CORPUS}/pull-secret.yaml`,
  `--root-ca=${CORPUS}/tls/root-ca.crt`,
  `--kube-ca=${CORPUS}/tls/kube-ca.crt`,
  `--release-image=registry.example.com/ocp/release@sha256:${"ab".repeat(32)}`,
  "--operator-version=v4.20",
  `--manifests=${CORPUS}/releases/4.20/manifests`,
  `--manifests=${USUAL}`,
  `--templates=${templates}`,
];

/** V8 matches bytecode to a source by its length alone, so none may outlast its bundle. */
export function removeBytecode(root: string): void {
  const dist = join(root, "dist");
  fs.ensureDirSync(dist);
  for (const name of fs.readdirSync(dist)) if (name.endsWith(".cache")) fs.removeSync(join(dist, name));
}

/** Each run adds to the bytecode for its kind of work. A failure only costs speed. `home` holds bin/ and dist/. */
export function saveBytecode(root: string, home = root): void {
  const out = fs.mkdtempSync(join(tmpdir(), "mco-render-build-"));
  const [first, second] = [join(out, "first"), join(out, "second")];
  const templates = join(out, "templates");
  fs.copySync(join(root, CORPUS, "stand-in-templates"), templates);
  fs.writeFileSync(join(templates, "common/_base/files/usual.yaml"), USUAL_TEMPLATE);
  const runs = [
    [...preview("baremetal-disconnected"), "--manifests=examples/custom-pool/manifests", `--dest-dir=${first}`],
    [...preview("aws-proxy"), `--manifests=${USUAL}`, `--dest-dir=${second}`],
    [...preview("aws-proxy"), `--dest-dir=${join(out, "first-look")}`],
    [
      ...install("baremetal/installer/cluster-config.yaml", templates),
      `--manifests=${CORPUS}/cases/baremetal/installer`,
      `--dest-dir=${join(out, "install")}`,
    ],
    [...install("single-node/install-config.yaml", templates), "--redact", `--dest-dir=${join(out, "redacted")}`],
    ["diff", first, second],
    ["explain", second, "/etc/sysctl.d/50-usual.conf"],
    ["show", second, "--pool=worker"],
    ["lint", USUAL],
    ["plan", `${CLUSTER}/cluster.yaml`, `--manifests=${CLUSTER}/change`],
  ];
  const env = { ...process.env, MCO_RENDER_SAVE_BYTECODE: "1" };
  for (const args of runs) {
    const { status, stderr } = spawnSync(process.execPath, [join(home, "bin/mco-render.js"), ...args], {
      cwd: root,
      env,
    });
    if (status !== 0 && status !== 1) console.warn(`Saved too little bytecode for ${args[0]}: ${String(stderr)}`);
  }
  fs.removeSync(out);
}
