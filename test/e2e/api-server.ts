// A real kube-apiserver and its etcd, on the loopback interface.
import { type ChildProcess, spawn } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, vi } from "vitest";
import { parse } from "yaml";
import { freeAddress, requirePrograms } from "./registry";

const TOKEN = "example";
const PATIENCE = { timeout: 150_000, interval: 250 };

export type ApiServer = Awaited<ReturnType<typeof startApiServer>>;

function collectionOf({ apiVersion, kind, metadata }: any) {
  const isNamespaced = ["Pod", "Secret", "ConfigMap"].includes(kind);
  const namespace = isNamespaced ? `/namespaces/${metadata.namespace ?? "default"}` : "";
  return `/${apiVersion === "v1" ? "api" : "apis"}/${apiVersion}${namespace}/${kind.toLowerCase()}s`;
}

export async function startApiServer() {
  requirePrograms("etcd", "kube-apiserver");
  const folder = mkdtempSync(join(tmpdir(), "mco-render-api-"));
  const [etcd, peer, address] = [`http://${await freeAddress()}`, `http://${await freeAddress()}`, await freeAddress()];
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  writeFileSync(join(folder, "sa.key"), privateKey.export({ type: "pkcs1", format: "pem" }));
  writeFileSync(join(folder, "tokens.csv"), `${TOKEN},admin,1,system:masters\n`);

  let log = "";
  const servers: ChildProcess[] = [];
  const start = (program: string, flags: Record<string, string>) => {
    const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
    const server = spawn(program, args, { cwd: folder, stdio: ["ignore", "ignore", "pipe"] });
    server.stderr.on("data", (text) => (log = (log + text).slice(-4000)));
    servers.push(server);
  };
  const stop = async () => {
    await Promise.all(servers.map((server) => server.kill("SIGKILL") && once(server, "exit")));
    rmSync(folder, { recursive: true, force: true });
  };

  /** Sends YAML as it is, so that the server's parser is the one that reads it. */
  async function call(method: string, path: string, yaml?: string) {
    const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/yaml" };
    const ca = readFileSync(join(folder, "certs/apiserver.crt"));
    const [response] = await once(request(`https://${address}${path}`, { method, headers, ca }).end(yaml), "response");
    return { status: response.statusCode, body: (await json(response)) as any, warning: response.headers.warning };
  }

  try {
    start("etcd", {
      "data-dir": "etcd",
      "listen-client-urls": etcd,
      "advertise-client-urls": etcd,
      "listen-peer-urls": peer,
    });
    // The API server gives up on an etcd that is slow to start.
    await vi.waitFor(async () => expect((await fetch(`${etcd}/health`)).status).toBe(200), PATIENCE);
    start("kube-apiserver", {
      "etcd-servers": etcd,
      "bind-address": "127.0.0.1",
      "advertise-address": "127.0.0.1",
      "secure-port": address.split(":")[1],
      "endpoint-reconciler-type": "none",
      "cert-dir": "certs",
      "token-auth-file": "tokens.csv",
      "service-account-key-file": "sa.key",
      "service-account-signing-key-file": "sa.key",
      "service-account-issuer": "https://127.0.0.1",
      "service-cluster-ip-range": "10.0.0.0/24",
      "disable-admission-plugins": "ServiceAccount",
      "allow-privileged": "true",
    });
    // The pods need these two, which the server makes for itself as it starts.
    for (const path of [
      "/api/v1/namespaces/default",
      "/apis/scheduling.k8s.io/v1/priorityclasses/system-node-critical",
    ]) {
      await vi.waitFor(async () => expect((await call("GET", path)).status).toBe(200), PATIENCE);
    }
  } catch (cause) {
    await stop();
    throw new Error(`etcd or kube-apiserver did not start:\n${log}`, { cause });
  }

  /** With strict field validation. A dry run passes through all the checks, and stores nothing. */
  const create = (yaml: string, { dryRun = false } = {}) =>
    call("POST", `${collectionOf(parse(yaml))}?fieldValidation=Strict${dryRun ? "&dryRun=All" : ""}`, yaml);

  return {
    stop,
    create,
    read: (object: any) => call("GET", `${collectionOf(object)}/${object.metadata.name}`),
    async addCrd(yaml: string) {
      const { status, body } = await create(yaml);
      expect(status, body.message).toBe(201);
      const { group, names, versions } = body.spec;
      const path = `/apis/${group}/${versions.find(({ storage }: any) => storage).name}/${names.plural}`;
      await vi.waitFor(async () => expect((await call("GET", path)).status).toBe(200), PATIENCE);
    },
  };
}
