// A fleet of single-node clusters, no two of them alike.
import { join } from "node:path";
import fs from "fs-extra";
import { stringify } from "yaml";
import { CORPUS, ours, RELEASE, RELEASE_IMAGE } from "./jobs";
import type { Job } from "./measure";

/** The corpus's case that the clusters are made from, and that upstream is timed on. */
export const FLEET_CASE = "single-node-partitioned";

function chronyConfig(number: number): string {
  const text = `server ntp.site-${number}.example.com iburst\ndriftfile /var/lib/chrony/drift\nmakestep 1.0 3\nrtcsync\n`;
  const file = { path: "/etc/chrony.conf", mode: 0o644, contents: { source: `data:,${encodeURIComponent(text)}` } };
  return stringify({
    apiVersion: "machineconfiguration.openshift.io/v1",
    kind: "MachineConfig",
    metadata: { name: "99-master-chrony", labels: { "machineconfiguration.openshift.io/role": "master" } },
    spec: { config: { ignition: { version: "3.2.0" }, storage: { files: [file] } } },
  });
}

/** Each cluster has its own name, network, pull secret, SSH key and chrony.conf. Gives the fleet file. */
export function writeFleet(folder: string, count: number, templates: string, ...shared: string[]): string {
  const installConfig = fs.readFileSync(join(CORPUS, "cases", FLEET_CASE, "install-config.yaml"), "utf8");
  const clusters = Array.from({ length: count }, (_, number) => {
    const name = `site-${number}`;
    const own = (text: string, length: number): Buffer => Buffer.from(`${name}:`.padEnd(length, text));
    const key = Buffer.concat([Buffer.from("\0\0\0\x0bssh-ed25519\0\0\0\x20"), own("k", 32)]);
    const config = installConfig
      .replace("name: lab", `name: ${name}`)
      .replace("192.0.2.0/24", `10.${number >> 8}.${number & 255}.0/24`)
      .replace("ZmFrZTpmYWtl", own("t", 90).toString("base64"));
    fs.outputFileSync(
      join(folder, name, "install-config.yaml"),
      `${config}sshKey: ssh-ed25519 ${key.toString("base64")}\n`,
    );
    fs.outputFileSync(join(folder, name, "manifests/chrony.yaml"), chronyConfig(number));
    return {
      name,
      installConfig: `${name}/install-config.yaml`,
      manifests: [`${name}/manifests`],
      snapshot: `golden/${name}.txt`,
    };
  });
  const defaults = {
    imageReferences: join(RELEASE, "image-references"),
    releaseImage: RELEASE_IMAGE,
    rootCa: join(CORPUS, "tls/root-ca.crt"),
    templates,
    manifests: [join(RELEASE, "manifests"), ...shared],
  };
  fs.writeFileSync(join(folder, "fleet.yaml"), stringify({ formatVersion: 1, defaults, clusters }));
  return join(folder, "fleet.yaml");
}

export function fleetJob(command: "render" | "check", file: string): Job {
  return () => [ours("fleet", command, file)];
}
