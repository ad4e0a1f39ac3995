// The single executable, packaged by the Containerfile, under the scripts of examples/bootkube/.
import { chmodSync, cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { CORPUS, readTree, ROOT, scratch } from "../support/cli";
import { bootkubeFolder, TEMPLATES, under, upstreamNames } from "../support/installer";
import { requirePrograms } from "./registry";
import { runProgram } from "./rendered";

const work = mkdtempSync(join(tmpdir(), "mco-render-images-"));
const env = { BUILDAH_ISOLATION: "chroot", STORE: work };
const BUILDAH = 'buildah --root "$STORE/images" --runroot "$STORE/run" --storage-driver vfs';

/** `podman run` needs more of the kernel than CI has, so buildah runs the image's entry point in its place. */
const PODMAN = `#!/usr/bin/env bash
set -eu
shift
while [[ $1 == --* ]]; do
  case $1 in --entrypoint=*) entrypoint=\${1#*=} ;; --volume=*) volume=\${1%:z} ;; esac
  shift
done
: "\${entrypoint:=$(${BUILDAH} inspect --type image --format '{{index .OCIv1.Config.Entrypoint 0}}' "$1")}"
container=$(${BUILDAH} from --pull-never "$1")
trap '${BUILDAH} rm "$container" >/dev/null' EXIT
${BUILDAH} run "$volume" "$container" "$entrypoint" "\${@:2}"
`;

/** The base image has the C and C++ libraries and nothing else: no Node, no shell. */
const BUILD_IMAGES = `
  mkdir -p base operator/bin operator/usr/bin release/bin
  ldd "$ROOT/dist/mco-render" | grep -o '/[^ ]*' | xargs cp --parents --dereference -t base
  cp "$(command -v busybox)" operator/bin/sh
  ln operator/bin/sh operator/bin/cp
  ln operator/bin/sh release/bin/cat
  printf '#!/bin/sh\\necho MachineConfigOperator v4.20.0-e2e-afed09939\\n' >operator/usr/bin/machine-config-operator
  chmod +x operator/usr/bin/machine-config-operator
  for image in base operator release; do
    printf 'FROM scratch\\nCOPY . /\\n' | ${BUILDAH} build --tag localhost/$image --file - $image
  done
  ${BUILDAH} build --pull-never --build-arg BASE=localhost/base --tag localhost/mco-render "$ROOT"`;

beforeAll(() => {
  requirePrograms("buildah", "busybox");
  const built = runProgram("npx", ["tsx", "scripts/build-exe.ts"], { cwd: ROOT });
  expect(built.status, built.output).toBe(0);
  cpSync(TEMPLATES, join(work, "operator/etc/mcc/templates"), { recursive: true });
  cpSync(join(CORPUS, "releases/4.20/image-references"), join(work, "release/release-manifests/image-references"));
  const { status, output } = runProgram("bash", ["-ec", BUILD_IMAGES], { cwd: work, env: { ...env, ROOT } });
  expect(status, output).toBe(0);
}, 360_000);
afterAll(() => rmSync(work, { recursive: true, force: true }));

function runStep(script: string, ...args: string[]) {
  const { "image-references": _written, ...folder } = bootkubeFolder("vsphere");
  const host = scratch({ ...under("opt/openshift", folder), "bin/podman": PODMAN });
  chmodSync(join(host, "bin/podman"), 0o755);
  const { status, output } = runProgram("bash", [join(ROOT, "examples/bootkube", script), ...args], {
    cwd: join(host, "opt/openshift"),
    env: {
      ...env,
      PATH: join(host, "bin") + delimiter + process.env.PATH,
      MCO_RENDER_IMAGE: "localhost/mco-render",
      MACHINE_CONFIG_OPERATOR_IMAGE: "localhost/operator",
      RELEASE_IMAGE_DIGEST: "localhost/release",
      VERSION: "4.20.0",
      HOST_ROOT: host,
    },
  });
  expect(status, output).toBe(0);
  return host;
}

test("the image does the operator's step, with bootkube.sh's own paths", () => {
  const controllerInput = readTree(join(runStep("operator-only.sh"), "etc/mcc/bootstrap"));
  expect(controllerInput["machineconfigcontroller-controllerconfig.yaml"]).toContain("version: v4.20.0-e2e\n");
});

test("the image renders upstream's names from the templates in the operator's image", () => {
  const manifests = readdirSync(join(runStep("with-templates.sh", "--inject"), "opt/openshift/manifests"));
  const injected = manifests.filter((file) => file.startsWith("rendered-")).sort();
  expect(injected).toEqual(upstreamNames("vsphere").map((name) => `${name}.yaml`));
});
