// A real registry on the loopback interface, and hand-made images to put in it.
import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { vi } from "vitest";

const OCI = "application/vnd.oci.image";

export interface Image {
  files?: Record<string, string | Buffer>;
  labels?: Record<string, string>;
  /** More than one makes a manifest list. */
  architectures?: string[];
}

export type Registry = Awaited<ReturnType<typeof startRegistry>>;

export function requirePrograms(...names: string[]) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const missing = names.filter((name) => !folders.some((folder) => existsSync(join(folder, name))));
  if (missing.length > 0)
    throw new Error(`This test needs ${missing.join(" and ")} on the PATH. Run test/e2e/install-components.`);
}

/** A loopback address on which nothing listens. */
export async function freeAddress() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return `127.0.0.1:${port}`;
}

function writeFiles(folder: string, files: Record<string, string | Buffer>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

const digestOf = (bytes: Buffer) => `sha256:${createHash("sha256").update(bytes).digest("hex")}`;

/** Writes an OCI layout, and gives the image's digest. */
function writeLayout(folder: string, { files = { readme: "" }, labels = {}, architectures = ["amd64"] }: Image) {
  const blob = (type: string, content: object) => {
    const bytes = Buffer.isBuffer(content) ? content : Buffer.from(JSON.stringify(content));
    writeFiles(folder, { [`blobs/${digestOf(bytes).replace(":", "/")}`]: bytes });
    return { mediaType: `${OCI}.${type}`, digest: digestOf(bytes), size: bytes.length };
  };
  const document = (type: string, content: object) =>
    blob(type, { schemaVersion: 2, mediaType: `${OCI}.${type}`, ...content });

  const root = join(folder, "root");
  writeFiles(root, files);
  const tar = execFileSync("tar", ["-c", "-C", root, ...readdirSync(root)], { maxBuffer: 1 << 28 });
  const layers = [blob("layer.v1.tar+gzip", gzipSync(tar, { level: 1 }))];
  const rootfs = { type: "layers", diff_ids: [digestOf(tar)] };
  const manifests = architectures.map((architecture) => {
    const platform = { os: "linux", architecture };
    const config = blob("config.v1+json", { ...platform, config: { Labels: labels }, rootfs });
    return { ...document("manifest.v1+json", { config, layers }), platform };
  });
  const top = manifests.length > 1 ? document("index.v1+json", { manifests }) : manifests[0]!;
  writeFiles(folder, {
    "oci-layout": JSON.stringify({ imageLayoutVersion: "1.0.0" }),
    "index.json": JSON.stringify({ schemaVersion: 2, manifests: [top] }),
  });
  return top.digest;
}

/** With `htpasswd`, it wants a login; `credentials` is then the `user:password` to push with. */
export async function startRegistry(login?: { htpasswd: string; credentials: string }) {
  requirePrograms("docker-registry", "skopeo", "tar");
  const [folder, address] = [mkdtempSync(join(tmpdir(), "mco-render-registry-")), await freeAddress()];
  const config = {
    version: "0.1",
    storage: { filesystem: { rootdirectory: join(folder, "store") } },
    http: { addr: address },
    ...(login && { auth: { htpasswd: { realm: "test", path: join(folder, "htpasswd") } } }),
  };
  writeFiles(folder, { "config.yml": JSON.stringify(config), htpasswd: login?.htpasswd ?? "" });
  const server = spawn("docker-registry", ["serve", join(folder, "config.yml")], { stdio: "ignore" });
  const exited = once(server, "exit");
  const stop = async () => {
    server.kill();
    await exited;
    rmSync(folder, { recursive: true, force: true });
  };
  await vi
    .waitFor(() => fetch(`http://${address}/v2/`), { timeout: 30_000 })
    .catch(async (error) => {
      await stop();
      throw error;
    });

  return {
    address,
    stop,
    /** Pushes to `name:tag`, and gives the pullspec by digest. */
    push(nameAndTag: string, image: Image) {
      const layout = mkdtempSync(join(folder, "layout-"));
      const digest = writeLayout(layout, image);
      const flags = [
        "--quiet",
        "--all",
        "--preserve-digests",
        "--dest-tls-verify=false",
        ...(login ? [`--dest-creds=${login.credentials}`] : []),
      ];
      execFileSync("skopeo", ["copy", ...flags, `oci:${layout}`, `docker://${address}/${nameAndTag}`]);
      return `${address}/${nameAndTag.split(":")[0]}@${digest}`;
    },
  };
}

/** A made-up account for `startRegistry`. The registry takes only bcrypt. */
export const LOGIN = {
  credentials: "tester:example",
  htpasswd: "tester:$2b$04$NSAk3Qy8KV1YYVtbg0MIC.tV4KZNIxfU7gswQ./kgWtHCUp5naXHW\n",
};

export function authfileFor({ address }: Registry) {
  return JSON.stringify({ auths: { [address]: { auth: Buffer.from(LOGIN.credentials).toString("base64") } } });
}
