import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Findings, Refusal } from "../../src/model/diagnostics/findings";
import { diffMarkdown } from "../../src/views/diff/markdown";
import { diffText } from "../../src/views/diff/text";
import { listingText } from "../../src/views/show/text";
import { NO_PAINT } from "../../src/views/text";
import { listings, readShown } from "../../src/views/show";
import { diffPaths, file, folderOf, mc, osConfig, policy, pool, ROLE } from "./support";
import { openFileCache } from "../../src/host/disk";

const parts = {
  files: [file("/etc/containers/registries.conf", "[[registry]]\n", { mode: 0o644 })],
  links: [{ path: "/a", target: "/b" }],
  units: [{ name: "a.service", dropins: [{ name: "a.conf", contents: "[Unit]\n" }] }],
  users: [{ name: "core", passwordHash: "x" }],
  spec: { kernelArguments: ["a"], osImageURL: "a/b" },
};
const beside = [osConfig(), policy({ files: [{ path: "/etc", actions: [{ type: "None" }] }] })];
const SOURCES = [
  mc(parts),
  mc(parts).spec.config,
  {
    kind: "List",
    items: [mc(parts), pool("worker", { machineConfigSelector: { matchLabels: { [ROLE]: "worker" } } }), ...beside],
  },
  {
    kind: "List",
    items: [
      mc(parts, "rendered-worker-1"),
      pool("worker", { configuration: { name: "rendered-worker-1" } }),
      ...beside,
    ],
  },
].map((source) => JSON.stringify(source));

/** Puts `junk` in place of one of the values in a JSON text. */
function spoil(source: string, place: number, junk: unknown) {
  let count = 0;
  JSON.parse(source, (_, value) => (count++, value));
  let index = 0;
  return JSON.stringify(JSON.parse(source, (_, value) => (index++ === place % count ? junk : value)));
}

test("a spoilt source gives an answer that cannot drive a terminal, or a diagnostic", () => {
  const folder = folderOf({ "good.json": SOURCES[2] });
  const [good, bad] = ["good.json", "bad.json"].map((name) => join(folder, name));
  const junk = fc.constantFrom(null, 1, true, "", "\x1b[2J", "/\x1b", "__proto__", [], [null], ["\x1b"], {}, { a: {} });
  const answers = [
    () => diffText(diffPaths(good, bad), NO_PAINT),
    () => diffMarkdown(diffPaths(bad, good)),
    () =>
      listings(readShown(bad, {}, openFileCache(), new Findings()))
        .map((listing) => listingText(listing, NO_PAINT))
        .join(""),
  ];
  fc.assert(
    fc.property(fc.constantFrom(...SOURCES), fc.nat(999), junk, (source, place, value) => {
      writeFileSync(bad, spoil(source, place, value));
      for (const answer of answers) {
        try {
          expect(answer()).not.toContain("\x1b");
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
        }
      }
    }),
  );
});
