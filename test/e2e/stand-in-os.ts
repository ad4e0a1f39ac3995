// A small image in RHCOS's place: busybox, with the real Ignition, bash and jq, and scripts for RPM and ostree.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const IGNITION = "/usr/lib/dracut/modules.d/30ignition/ignition";
const RECORD = 'echo "${0##*/} $*" >> /calls';
const FROM_REPOSITORY = `repository=$(sed -n 's|^baseurl=file://||p' /etc/yum.repos.d/coreos-extensions.repo)`;

const SCRIPTS = {
  // Debian's Ignition reads specs up to 3.3, and the configs here use nothing newer.
  jq: `/usr/libexec/jq "$@" | sed 's/"version": "3\\.[45]\\.0"/"version": "3.3.0"/'`,
  ostree: RECORD,
  systemctl: RECORD,
  "update-ca-trust": RECORD,
  rpm: 'test -e "/installed/$2"',
  "rpm-ostree": `${FROM_REPOSITORY}; shift; for name; do cp "$repository/$name" /installed; done`,
  dnf: `${FROM_REPOSITORY}; while read -r verb names; do for name in $names; do
    if [ "$verb" = remove ]; then rm -f "/installed/$name"; else cp "$repository/$name" /installed; fi
  done; done`,
};

const PACKAGES = ["usbguard", "kernel-rt-core", "kernel-rt-modules", "kernel-rt-modules-extra", "kernel-rt-kvm"];

const pathOf = (program: string) => execFileSync("which", [program], { encoding: "utf8" }).trim();

function write(root: string, path: string, content: string, mode = 0o644) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), content, { mode });
}

function copyWithLibraries(root: string, program: string, to: string) {
  cpSync(realpathSync(program), join(root, to));
  const libraries = execFileSync("ldd", [program], { encoding: "utf8" }).match(/\/\S+/g) ?? [];
  for (const library of libraries) cpSync(realpathSync(library), join(root, library));
}

function writeBase(root: string) {
  if (!existsSync(IGNITION)) throw new Error(`This test needs Debian's ignition, at ${IGNITION}.`);
  copyWithLibraries(root, IGNITION, IGNITION);
  copyWithLibraries(root, pathOf("jq"), "/usr/libexec/jq");
  copyWithLibraries(root, pathOf("bash"), "/bin/sh");
  cpSync(realpathSync(pathOf("busybox")), join(root, "bin/busybox"));
  const applets = execFileSync("busybox", ["--list"], { encoding: "utf8" }).trim().split("\n");
  for (const name of applets)
    if (!existsSync(join(root, "bin", name)) && !(name in SCRIPTS)) symlinkSync("busybox", join(root, "bin", name));
  write(root, "/etc/passwd", "root:x:0:0::/root:/bin/sh\ncore:x:1000:1000::/home/core:/bin/sh\n");
  write(root, "/etc/group", "root:x:0:\ncore:x:1000:\n");
  write(root, "/installed/kernel", "");
  for (const [name, script] of Object.entries(SCRIPTS)) write(root, `/bin/${name}`, `#!/bin/sh -e\n${script}\n`, 0o755);
  for (const folder of ["tmp", "etc/yum.repos.d", "usr/lib/tmpfiles.d"])
    mkdirSync(join(root, folder), { recursive: true });
}

/**
 * Pushes the images and gives their pullspecs. The variants for amd64 and arm64 both hold this machine's programs,
 * so that they run without emulation.
 */
export function pushStandIns(folder: string, address: string, env: object, flags: string[]) {
  const buildah = (...args: string[]) =>
    execFileSync("buildah", args, { env: { ...process.env, ...env }, stdio: "pipe" });
  const push = (name: string, fill: (root: string, architecture: string) => void) => {
    write(folder, "Containerfile", `FROM scratch\nCOPY ${name} /\n`);
    for (const architecture of ["amd64", "arm64"]) {
      fill(join(folder, name), architecture);
      buildah("build", `--platform=linux/${architecture}`, `--manifest=${name}`, folder);
    }
    const digestFile = join(folder, "digest");
    buildah("manifest", "push", "--all", `--digestfile=${digestFile}`, ...flags, name, `docker://${address}/${name}`);
    buildah("manifest", "rm", name);
    return `${address}/${name}@${readFileSync(digestFile, "utf8")}`;
  };
  writeBase(join(folder, "base"));
  const images = {
    "rhel-coreos": push("base", (root, architecture) => write(root, "architecture", architecture)),
    "rhel-coreos-extensions": push("extensions", (root, architecture) => {
      for (const name of PACKAGES) write(root, `usr/share/rpm-ostree/extensions/${name}`, architecture);
    }),
  };
  buildah("rmi", "--all", "--force");
  return images;
}
