import { expect, test } from "vitest";
import { parseUrl } from "../../../src/formats/go/net";

test.each([
  ["HTTP://u%40:p@Host:80/a%20b?q#f", { scheme: "http", username: "u@", host: "Host:80", port: "80", path: "/a b" }],
  ["https://[fd00::1]:6443", { host: "[fd00::1]:6443", hostname: "fd00::1", port: "6443" }],
  ["proxy.example.com:3128", { scheme: "proxy.example.com", opaque: "3128", host: "" }],
  ["example.com/path", { scheme: "", host: "", path: "example.com/path" }],
])("parses %s", (text, parts) => {
  expect(parseUrl(text)).toMatchObject(parts);
});

test.each(["10.0.0.1:3128", "http://a b", "http://a:port", "http://a/%zz", "http://[fe80::1%25e][::1]", "http://a\n"])(
  "refuses %j",
  (text) => expect(parseUrl(text)).toBeUndefined(),
);
