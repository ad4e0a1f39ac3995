import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { parse as parseToml } from "smol-toml";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { fill } from "../../../src/engine/operator/handlebars";
import { quoteEnv, quoteShell, quoteString, quoteSystemd } from "../../../src/formats/quoting";

test("a quoted string reads back in YAML and TOML", () => {
  const anyText = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: "binary-ascii" }));
  fc.assert(
    fc.property(anyText, (text) => {
      expect(parse(`a: ${quoteString(text)}`, { version: "1.1" }).a).toBe(text);
      expect(parseToml(`a = ${quoteString(text)}`).a).toBe(text);
    }),
  );
});

test.each([quoteShell, quoteEnv])("a shell reads back what %o wrote", (quote) => {
  const texts = [...fc.sample(fc.string(), 100), "a\nB=c", "$HOME `id`", "~", "*", "\\", ""];
  const script = texts.map((text) => `A=${quote(text)}\nprintf '%s\\0' "$A"\n`).join("");
  expect(execFileSync("sh", { input: script, encoding: "utf8" }).split("\0").slice(0, -1)).toEqual(texts);
});

test("a systemd word expands nothing", () => {
  expect(quoteSystemd("example.com/a@sha256:0")).toBe("example.com/a@sha256:0");
  expect(quoteSystemd('a %h $B "c"\n')).toBe(String.raw`"a %%h $$B \"c\"\n"`);
});

test("a missing value or template is never an empty string", () => {
  expect(() => fill("node/cloud.conf", {})).toThrow("cloudConfig");
  expect(() => fill("bootstrap/kube-ca-configmap.yaml", {})).toThrow("quotes undefined");
  expect(() => fill("absent", {})).toThrow("no template absent");
});

test("nothing is escaped for HTML or read as a template", () => {
  expect(fill("node/cloud.conf", { cloudConfig: '<a & "{{b}}">' })).toBe('<a & "{{b}}">');
});
