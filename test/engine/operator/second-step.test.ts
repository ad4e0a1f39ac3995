import { expect, test } from "vitest";
import { parse } from "yaml";
import { controllerFiles, userDataFiles } from "../../../src/engine/operator/server-files";
import { BARE_METAL, step, VIPS } from "./fixtures";

function userData(options: object) {
  const { cluster, release } = step(options);
  const [secret, pointer] = userDataFiles(["infra"], cluster, release);
  return { file: secret!, secret: parse(String(secret!.content)), pointer: pointer! };
}

test.each([
  [{}, "api-int.lab.example.com"],
  [BARE_METAL, "192.0.2.5"],
  [{ platformStatus: { type: "OpenStack", openstack: { apiServerInternalIPs: ["2001:db8::5"] } } }, "[2001:db8::5]"],
  [{ platformStatus: { type: "VSphere", vsphere: {} } }, "api-int.lab.example.com"],
  [{ platformStatus: { type: "Nutanix", nutanix: VIPS } }, "api-int.lab.example.com"],
])("a pointer config for %j names %s", (status, host) => {
  const { ignition } = JSON.parse(String(userData({ status }).pointer.content));
  expect(ignition.config.merge[0].source).toBe(`https://${host}:22623/config/infra`);
});

test.each([
  ["4.18.0", "3.4.0", 0],
  ["4.19.0", "3.5.0", 1],
])("the Secret of %s holds the pointer config, at %s", (version, ignitionVersion, labels) => {
  const { file, secret, pointer } = userData({ version });
  expect([file.path, file.secret, pointer.path]).toEqual([
    "user-data/infra-user-data-managed.yaml",
    true,
    "user-data/infra.ign",
  ]);
  expect(atob(secret.data.userData)).toBe(pointer.content);
  expect(JSON.parse(String(pointer.content)).ignition.version).toBe(ignitionVersion);
  expect(Object.keys(secret.metadata.labels ?? {})).toHaveLength(labels);
});

test("the server gets the APIServer from 4.17, with the fields that the release knows", () => {
  const value = {
    apiVersion: "config.openshift.io/v1",
    kind: "APIServer",
    metadata: { name: "cluster" },
    spec: { tlsAdherence: "x" },
  };
  const written = (version: string) => {
    const { controllerConfig, release } = step({ version });
    return controllerFiles(controllerConfig, [{ value } as any], release).map(({ content }) => parse(String(content)));
  };
  expect(written("4.16.0").map(({ kind }) => kind)).toEqual(["ControllerConfig"]);
  expect(written("4.17.0")[1].spec).toEqual({ audit: {}, clientCA: { name: "" }, encryption: {}, servingCerts: {} });
  expect(written("4.22.0")[1].spec.tlsAdherence).toBe("x");
});
