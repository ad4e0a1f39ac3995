import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../support/cli";
import { derive, poolText, ROOT_CA } from "./support";

const security = {
  tls: { certificateAuthorities: [{ source: `data:text/plain;charset=utf-8;base64,${btoa(ROOT_CA)}` }] },
};
const storage = { files: [{ path: "/etc/motd", contents: { source: "data:,hi" } }] };
const stock = (host = "api-int.lab.example.com", pool = "worker") => ({
  source: `https://${host}:22623/config/${pool}`,
});
const pointer = (merge: object[] = [stock()], rest = {}) => ({
  ignition: { config: { merge }, security, version: "3.2.0" },
  ...rest,
});

function edit(config: object, { pool = "worker", changes = {}, manifests = [] as string[] } = {}) {
  const file = join(scratch({ "p.ign": JSON.stringify(config, null, 2) }), "p.ign");
  const result = derive(changes, { pointerIgnition: { [pool]: file }, manifests });
  return { ...result, made: result.named(`99-installer-ignition-${pool}`) };
}

test("a pointer that is only reformatted gives no MachineConfig", () => {
  expect(edit(pointer([{ ...stock(), verification: {} }], { storage: { files: [] }, passwd: {} }))).toMatchObject({
    made: undefined,
    diagnostics: [],
  });
});

test("on Nutanix, the installer's host and the managed Secret's both count as unedited", () => {
  const changes = { platform: { nutanix: { apiVIP: "10.0.0.5", ingressVIP: "10.0.0.7" } } };
  expect(edit(pointer([stock("10.0.0.5")]), { changes }).made).toBeUndefined();
  expect(edit(pointer(), { changes }).made).toBeUndefined();
});

test("an edit keeps everything but the server's entry", () => {
  const { made, diagnostics } = edit(pointer([stock()], { storage }));
  expect(diagnostics).toEqual([]);
  expect(made.fileName).toBe("99_openshift-installer-ignition_worker.yaml");
  expect(made.value.spec.config).toEqual({ ignition: { security, version: "3.2.0" }, storage });
  expect(made.at("spec", "config", "storage", "files", 0, "path").excerpt).toContain("/etc/motd");
});

test("an extra merge entry is kept, with a warning", () => {
  const extra = { source: "https://files.example.com/more.ign" };
  const { made, warnings, caveats } = edit(pointer([stock(), extra]));
  expect(made.value.spec.config.ignition.config).toEqual({ merge: [extra] });
  expect([warnings, caveats.length]).toEqual([["pointer-edit"], 1]);
});

test("another host for the server cannot be kept, and says so", () => {
  const { made, warnings } = edit(pointer([stock("lb.example.com")]));
  expect(made.value.spec.config.ignition.config).toBeUndefined();
  expect(warnings).toEqual(["pointer-edit"]);
});

test("the pool must exist, and the file must be an Ignition 3 config", () => {
  const config = pointer([stock(undefined, "infra")], { storage });
  expect(edit(config, { pool: "infra" }).errors).toEqual(["pointer-invalid"]);
  expect(edit(config, { pool: "infra", manifests: [scratch({ "p.yaml": poolText("infra") })] }).made).toBeDefined();
  expect(edit({ ignition: { version: "2.2.0" } }).errors).toEqual(["pointer-invalid"]);
});
