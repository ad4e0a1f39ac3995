import { expect, test } from "vitest";
import { profileSettings, tlsSettings } from "../../../../src/engine/controller/generators/tls-profile";
import { findRelease } from "../../../../src/releases/release";

test.each([
  ["4.17.0", "Modern", "VersionTLS13", 0],
  ["4.18.0", "Modern", "VersionTLS13", 3],
  ["4.17.0", "Intermediate", "VersionTLS12", 6],
  ["4.22.0", "Old", "VersionTLS10", 21],
  ["4.22.0", "Custom", "VersionTLS12", 9],
  ["4.22.0", "old", "VersionTLS12", 9],
])("on %s, the type %s means %s and %i ciphers", (version, type, minVersion, count) => {
  const settings = profileSettings({ type }, findRelease(version));
  expect([settings.minVersion, settings.cipherSuites.length]).toEqual([minVersion, count]);
});

test("a custom profile keeps its order and loses the ciphers that the release cannot name", () => {
  const ciphers = ["AES256-SHA", "DHE-RSA-AES128-GCM-SHA256", "ECDHE-RSA-DES-CBC3-SHA", "AES128-SHA"];
  const on = (version: string) => profileSettings({ type: "Custom", custom: { ciphers } }, findRelease(version));
  expect(on("4.21.0")).toEqual({
    minVersion: "",
    cipherSuites: ["TLS_RSA_WITH_AES_256_CBC_SHA", "TLS_RSA_WITH_AES_128_CBC_SHA"],
  });
  expect(on("4.22.0").cipherSuites[1]).toBe("TLS_ECDHE_RSA_WITH_3DES_EDE_CBC_SHA");
});

test("the APIServer's profile counts from 4.17", () => {
  const apiServer = {
    apiVersion: "config.openshift.io/v1",
    kind: "APIServer",
    spec: { tlsSecurityProfile: { type: "Old" } },
  };
  expect(tlsSettings(apiServer, findRelease("4.16.0")).minVersion).toBe("VersionTLS12");
  expect(tlsSettings(apiServer, findRelease("4.17.0")).minVersion).toBe("VersionTLS10");
});
