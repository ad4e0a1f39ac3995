// What the page holds. How it behaves in a browser is in test/e2e/html.test.ts.
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { unifiedDiff } from "../../../src/views/diff/compare/unified";
import { diffHtml } from "../../../src/views/html";
import { fleetHtml } from "../../../src/views/html/fleet";
import { sideBySide } from "../../../src/views/html/side-by-side";
import { ROOT, run } from "../../support/cli";
import { folderOf } from "../support";
import { dump, find, machineConfig, node, pool } from "../plan/support";
import { changedFleet, changeOf, clusterName, fleetOf, MARKUP, poolOf, twoFolders } from "./support";

const bodyOf = (html: string) => html.slice(html.indexOf("<body>"), html.lastIndexOf("<script>"));
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&" };
const textOf = (html: string) =>
  bodyOf(html)
    .replace(/<\/?mark>/g, "")
    .replace(/<[^>]*>/g, " ")
    .replace(/&#(x?\w+);|&\w+;/g, (entity, code) =>
      code ? String.fromCharCode(Number(`0${code}`)) : ENTITIES[entity],
    );
const pageOf = (...changes) =>
  diffHtml(
    { differs: true, action: "reboot", release: "4.20", pools: [poolOf("worker", ...changes)] },
    { diagnostics: [] },
  );

/** The words that the text output has and the page lacks, but for those of its layout. */
function unsaid(args: string[], cwd: string) {
  const [text, html] = [run(args, { cwd }), run([...args, "-o", "html"], { cwd })];
  expect(html.status).toBe(text.status);
  const said = (text.stderr + text.stdout).replace(
    /^(--- |\+\+\+ |@@ ).*|^ +\d+ \||^### In |^ +(action:|fix:|the same lines as for)/gm,
    "",
  );
  const page = textOf(html.stdout).toLowerCase();
  return [...new Set(said.toLowerCase().match(/\w[\w./-]*\w/g))].filter((word) => !page.includes(word));
}

describe("diff", () => {
  const args = ["diff", "before", "after", "--payload-version", "4.20"];

  test("the page", async () => {
    const { status, stdout } = run([...args, "-o", "html"], { cwd: twoFolders() });
    expect(status).toBe(1);
    await expect(bodyOf(stdout)).toMatchFileSnapshot("golden/diff.txt");
  });

  test("it says all that the text says", () => {
    expect(unsaid(args, twoFolders())).toEqual([]);
  });

  test("without differences, it still has the warnings", () => {
    const { status, stdout } = run(["diff", "after", "after", "-o", "html"], { cwd: twoFolders() });
    expect(status).toBe(0);
    expect(textOf(stdout)).toMatch(/No differences[^]*1 warning[^]*wroker/);
  });

  test("secrets are hidden, and a page that shows them says so", () => {
    const cwd = twoFolders();
    expect(run([...args, "-o", "html"], { cwd }).stdout).not.toMatch(/hunter2|secrets are shown/);
    expect(run([...args, "-o", "html", "--show-secrets"], { cwd }).stdout).toMatch(/secrets are shown[^]*hunter2/);
  });

  test("input that cannot be compared gives no page", () => {
    expect(run(["diff", "before", "nowhere", "-o", "html"], { cwd: twoFolders() })).toMatchObject({
      status: 2,
      stdout: "",
    });
  });
});

describe("plan", () => {
  const args = ["plan", join(ROOT, "examples/running-cluster/cluster.yaml"), "--manifests", "."];
  const motd = { files: [{ path: "/etc/motd", contents: { source: "data:,hello%0A" } }] };
  const example = join(ROOT, "examples/running-cluster/change");

  test.each([
    ["a rollout", () => example, /Nodes would reboot[^]*in \d waves\s+\(maxUnavailable 1\)/],
    ["a new pool", () => folderOf({ "a.yaml": [pool("edge"), machineConfig("edge", motd)] }), /The pool is new/],
    [
      "a pool that fails",
      () => folderOf({ "a.yaml": machineConfig("worker", { files: [{ path: "a" }] }) }),
      /RenderDegraded/,
    ],
  ])("it says all that the text says of %s", (_, folder, expected) => {
    const cwd = folder();
    expect(unsaid(args, cwd)).toEqual([]);
    expect(textOf(run([...args, "-o", "html"], { cwd }).stdout)).toMatch(expected);
  });

  test("it has a paused pool, a node that moves, and why the plan is approximate", () => {
    const items = dump();
    find(items, "MachineConfigPool", "master").spec.paused = true;
    const worker = items.find(({ kind, metadata }) => kind === "Node" && metadata.name.startsWith("worker"));
    const cwd = folderOf({
      "cluster.json": JSON.stringify({ apiVersion: "v1", kind: "List", items }).replace(/afed099\w+/g, "0".repeat(40)),
      "a.yaml": [machineConfig("master", motd), node(worker.metadata.name, { "node-role.kubernetes.io/infra": "" })],
    });
    const line = ["plan", "cluster.json", "--manifests=a.yaml"];
    expect(unsaid(line, cwd)).toEqual([]);
    expect(textOf(run([...line, "-o", "html"], { cwd }).stdout)).toMatch(
      /paused[^]*from worker to infra[^]*This plan is approximate/,
    );
  });

  test("of an upgrade, it has the blockers and what the release changes under an override", () => {
    const cwd = join(ROOT, "examples/upgrade");
    const upgrade = [
      "plan",
      "../running-cluster/cluster.yaml",
      "--manifests=site",
      "--to-release=release-4.21",
      "--full",
    ];
    expect(unsaid(upgrade, cwd)).toEqual([]);
    expect(textOf(run([...upgrade, "-o", "html"], { cwd }).stdout)).toMatch(
      /It is blocked[^]*1 blocker[^]*1 override[^]*skip_mount_home/,
    );
  });
});

describe("a fleet", () => {
  test("it says all that the text says", () => {
    expect(unsaid(["fleet", "check", "fleet.yaml"], changedFleet())).toEqual([]);
  });

  test("without golden files, it does not say what nodes would do", () => {
    const [args, cwd] = [["fleet", "check", "fleet.yaml", "--cluster=lab"], join(ROOT, "examples/ci")];
    expect(unsaid(args, cwd)).toEqual([]);
    expect(textOf(run([...args, "-o", "html"], { cwd }).stdout)).toContain("action not known: 1 cluster");
  });

  test("clusters that are alike share a row, the worst first, and each is named", () => {
    const html = fleetHtml(fleetOf(1000, 30));
    const table = html.slice(html.indexOf("<table>"), html.indexOf("</table>"));
    expect([...table.matchAll(/<tbody class="(\w+)"/g)].map(([, tone]) => tone)).toEqual([
      "fatal",
      "severe",
      "notable",
      "plain",
    ]);
    expect(table.match(/edge-\d+/g)!.sort()).toEqual(Array.from({ length: 1000 }, (_, index) => clusterName(index)));
    expect(table).toContain("/etc/chrony.conf, in 29 ways");
    expect(textOf(html)).toContain("900 of 1000 clusters out of date, and 1 could not be checked");
  });
});

test("a cluster that is in two groups has one row, which leads to both", () => {
  const fleet = fleetOf(110, 1);
  const own = {
    ...fleet.changes[0],
    clusters: ["edge-0105"],
    pools: [poolOf("worker", changeOf("/etc/own", "a", "b"))],
  };
  const [table] = /<table>[^]*?<\/table>/.exec(fleetHtml({ ...fleet, changes: [...fleet.changes, own] }))!;
  const rows = table.split("<tbody").filter((row) => row.includes("edge-0105"));
  expect(rows.map((row) => row.match(/edge-\d+|#group-\d/g))).toEqual([["edge-0105", "#group-1", "#group-2"]]);
});

describe("users' text", () => {
  test("markup in any member adds no tag", () => {
    const kept = /^(action|status|severity|kind|change|fidelity)$/;
    const fleet = fleetOf(110, 2);
    const withEnding = (ending: string) =>
      JSON.parse(JSON.stringify(fleet), (key, value) => {
        if (key === "notes" || key === "details") return [ending];
        if (key === "diff") return unifiedDiff(ending, `a\n${ending}`, `a\n${ending}\n`);
        return typeof value === "string" && !kept.test(key) ? value + ending : value;
      });
    const tagsOf = (ending: string) => fleetHtml(withEnding(ending), { inputs: ending }).match(/<[!/]?\w*/g);
    expect(tagsOf(MARKUP)).toEqual(tagsOf("plain"));
  });

  test("what a browser would drop or reorder is spelled out", () => {
    expect(textOf(pageOf(changeOf("/etc/a\nb", "one\n", "one\r\n\u202etwo\x1b\n")))).toMatch(
      /\/etc\/a\\nb[^]*one\\r[^]*\\u202etwo\\u001b/,
    );
  });
});

describe("side by side", () => {
  const line = fc.constantFrom(
    "a",
    "a b",
    "a c",
    "",
    "-- a",
    "++ b",
    "@@ -1 +1 @@",
    "\\ Not shown",
    "x\r",
    "\t",
    "a\u2028\\ Not shown",
  );
  const text = fc.option(
    fc.array(line, { maxLength: 25 }).map((lines) => lines.join("\n")),
    { nil: undefined },
  );

  test("each cell is the line of that number, and the unmarked cells are the same on both sides", () => {
    fc.assert(
      fc.property(text, text, (before, after) => {
        fc.pre((before ?? "") !== (after ?? ""));
        const diff = unifiedDiff("/etc/a b", before, after);
        const [{ path, hunks }, other] = sideBySide(diff + diff)!;
        const sides = [before, after].filter((side) => side !== undefined).map((side) => side.split("\n"));
        expect([path, other.hunks]).toEqual(["/etc/a b", hunks]);
        for (const row of hunks.flat()) {
          const texts = row.map(({ parts }) => parts.map(({ text }) => text).join(""));
          expect(texts).toEqual(row.map(({ number }, side) => (number ? sides[side][number - 1] : "")));
          if (row.some(({ kind }) => kind === "same")) expect(texts[0]).toBe(texts[1]);
        }
        const changed = hunks.flat(2).filter(({ kind }) => kind === "added" || kind === "removed");
        expect(changed.length).toBe(
          diff
            .split("\n")
            .slice(2)
            .filter((one) => /^[-+]/.test(one)).length,
        );
      }),
    );
  });

  test("a very long diff is whole, as folded plain text", () => {
    const html = bodyOf(pageOf(changeOf("/etc/long", undefined, `${"line\n".repeat(5000)}last\n`)));
    expect(html).toMatch(/data-paths="\/etc\/long">[^]*\+5001[^]*<pre>[^]*\+last/);
    expect(html).not.toContain('class="diff"');
  });

  test("a file that is too long to compare is named", () => {
    const diff = "--- a/etc/huge\n+++ b/etc/huge\n\\ Not shown: the file has more than 1000000 lines\n";
    expect(textOf(pageOf(changeOf("/etc/huge", "", "", { diff })))).toContain("Not shown: the file has more than");
  });
});
