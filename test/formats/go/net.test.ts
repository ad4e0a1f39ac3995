import { expect, test } from "vitest";
import { contains, nthHost, overlaps, parseCIDR, parseIP } from "../../../src/formats/go/net";

test.each([
  ["FD00:0:0:1:0:0:0:A", "fd00:0:0:1::a"],
  ["::ffff:10.0.0.1", "10.0.0.1"],
  ["::10.0.0.1", "::a00:1"],
  ["010.0.0.1", undefined],
  ["10.1", undefined],
  ["fe80::1%eth0", undefined],
])("the address %s is %s", (given, canonical) => {
  expect(parseIP(given)?.text).toBe(canonical);
});

test("networks", () => {
  const network = parseCIDR("172.30.1.2/16");
  expect([network.text, network.ip.text]).toEqual(["172.30.0.0/16", "172.30.1.2"]);
  expect([nthHost(network, 10)?.text, nthHost(network, 65536)]).toEqual(["172.30.0.10", undefined]);
  expect(["172.30.255.255", "172.31.0.0"].map((ip) => contains(network, parseIP(ip)))).toEqual([true, false]);
  expect(["172.0.0.0/8", "::/0"].map((other) => overlaps(network, parseCIDR(other)))).toEqual([true, false]);
  expect(parseCIDR("10.0.0.0/33")).toBeUndefined();
});
