import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  contentsOf,
  decodeDataUrl,
  encodeBase64DataUrl,
  encodeEscapedDataUrl,
  MAX_UNPACKED_BYTES,
} from "../../../src/formats/ignition/contents";

describe("data URLs", () => {
  test.each([encodeBase64DataUrl, encodeEscapedDataUrl])("%o round-trips any bytes", (encode) => {
    const bytes = fc.uint8Array({ maxLength: 300 }).map((array) => Buffer.from(array));
    fc.assert(fc.property(bytes, (given) => void expect(decodeDataUrl(encode(given))).toEqual(given)));
  });

  test("are written as Go writes them", () => {
    expect(encodeEscapedDataUrl(Buffer.from("a b/é~*'()!%C3\n"))).toBe("data:,a%20b%2F%C3%A9~*'()!%25C3%0A");
    expect(encodeBase64DataUrl(Buffer.from("hi"))).toBe("data:text/plain;charset=utf-8;base64,aGk=");
    expect(encodeBase64DataUrl(Buffer.from("\0"))).toBe("data:application/octet-stream;base64,AA==");
  });

  test.each([
    ["data:,", ""],
    ["data:,a+b?c%41", "a+b?cA"],
    ["data:;base64,aG\nk=", "hi"],
    ['data:text/x;a="b,c\\n";d=e,f', "f"],
    ["data:x-mine/,a", "a"],
  ])("%j is read", (url, text) => expect(decodeDataUrl(url)?.toString()).toBe(text));

  test.each([
    ...["data:,a b", "data:,é", "data:,a#b", "data:,[x]", "data:,%4", "DATA:,a", "data:text/plain", "data:foo/bar,"],
    ...["data:;base64,aGk", "data:;base64,a===", "data:base64,aGk=", "data:;base64;a=b,", "data:;charset=,a"],
  ])("%j is refused", (url) => expect(decodeDataUrl(url)).toBeUndefined());
});

describe("contentsOf", () => {
  const packed = (bytes) => ({ compression: "gzip", source: encodeBase64DataUrl(gzipSync(bytes, { level: 1 })) });

  test("unpacks", () => expect(contentsOf(packed("text"))?.toString()).toBe("text"));

  test("is empty without a source, and unknown for a remote or broken one", () => {
    expect(contentsOf(undefined)).toHaveLength(0);
    expect(contentsOf({ source: "https://example.com/a" })).toBeUndefined();
    expect(contentsOf({ source: "data:,plain", compression: "gzip" })).toBeUndefined();
  });

  test("names the limit on what it unpacks", () => {
    expect(() => contentsOf(packed(Buffer.alloc(MAX_UNPACKED_BYTES + 1)))).toThrow("limit of 64 MiB");
  });
});
