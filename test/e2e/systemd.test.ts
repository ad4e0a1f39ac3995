// Our verdict on units beside those of `systemd-analyze verify` and `systemctl enable`.
import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { keysOf } from "../../src/formats/systemd/keys";
import { lint } from "../../src/library";
import { config, yamlOf } from "../engine/checks/support";
import { scratch } from "../support/cli";
import { requirePrograms } from "./registry";
import { BASES, LINES } from "./systemd-lines";
import { drawn, expectAgreement, inPairs } from "./verdicts";

interface Unit {
  readonly name: string;
  readonly contents?: string;
  readonly enabled?: boolean;
  readonly mask?: boolean;
  readonly dropins?: { name: string; contents: string }[];
}

/** What hangs on the files and units of a machine, and advice about a line that systemd does follow. */
const NO_REFUSAL =
  /is not executable|not found|not loaded|obsolete|deprecated|unsafe|not safe|legacy directory|removed/i;

/** Ignition has a stricter reader of its own, and such a unit never gets to a node. */
const REFUSED_EARLIER = "refused by the operator";

function oursOn(units: Unit[]): string {
  const folder = scratch({ "m.yaml": yamlOf([config("50-site", { systemd: { units } })]) });
  const { diagnostics } = lint([folder], { payloadVersion: "4.20" });
  if (diagnostics.some(({ severity }) => severity === "error")) return REFUSED_EARLIER;
  return diagnostics.flatMap(({ severity, message }) => (severity === "note" ? [] : message)).join(" ");
}

function rootWith(units: Unit[]): string {
  const files = units.flatMap(({ name, contents, mask, dropins = [] }) => [
    ...(contents && !mask ? [[name, contents]] : []),
    ...dropins.map((dropin) => [`${name}.d/${dropin.name}`, dropin.contents]),
  ]);
  const root = scratch(
    Object.fromEntries([[".keep", ""], ...files].map(([path, text]) => [`etc/systemd/system/${path}`, text])),
  );
  for (const { name } of units.filter(({ mask }) => mask))
    symlinkSync("/dev/null", join(root, "etc/systemd/system", name));
  return root;
}

function run(program: string, args: string[], root: string): Promise<{ failed: boolean; output: string }> {
  const env = { PATH: process.env.PATH, SYSTEMD_UNIT_PATH: `${root}/etc/systemd/system:${root}/os` };
  return new Promise((resolve) =>
    execFile(program, args, { env }, (error, stdout, stderr) =>
      resolve({ failed: error !== null, output: stdout + stderr }),
    ),
  );
}

/** systemd's own targets, without the services that this machine hangs on them. */
function addTargets(root: string) {
  const names = `multi-user basic sysinit local-fs local-fs-pre remote-fs remote-fs-pre network-pre network
    network-online paths sockets swap timers`;
  mkdirSync(join(root, "os"));
  for (const name of names.split(/\s+/))
    symlinkSync(`/lib/systemd/system/${name}.target`, join(root, `os/${name}.target`));
}

async function verify(root: string, name: string): Promise<string[]> {
  addTargets(root);
  const { output } = await run("systemd-analyze", ["verify", "--man=no", "--generators=no", name], root);
  return output
    .replaceAll(root, "")
    .split("\n")
    .filter((line) => line && !NO_REFUSAL.test(line));
}

test("this is the systemd of RHEL 9, and we know each of its keys", () => {
  requirePrograms("systemd-analyze", "systemctl");
  expect(execFileSync("systemctl", ["--version"], { encoding: "utf8" })).toMatch(/^systemd 252/);
  const dump = execFileSync("/lib/systemd/systemd", ["--dump-configuration-items"], { encoding: "utf8" });
  const unknown = dump
    .split(/^\[/m)
    .slice(1)
    .flatMap((part) => {
      const section = part.slice(0, part.indexOf("]"));
      const keys = section === "Scope" ? [] : (part.match(/^\w+(?==)/gm) ?? []);
      return keys.filter((key) => !keysOf(section, 252).has(key));
    });
  expect([dump.includes("ExecStart="), unknown]).toEqual([true, []]);
});

test("we warn of the units that systemd complains of, and of no others", async () => {
  const extras = fc.record({ other: fc.nat(), hasOther: fc.boolean(), inDropin: fc.boolean(), crlf: fc.nat(9) });
  const all = [...BASES.map((base) => ({ base, section: "Unit", line: "Description=Site" })), ...LINES];
  const inputs = drawn(extras, all.length).map(({ other, hasOther, inDropin, crlf }, index): Unit => {
    const { base, section, line } = all[index % all.length];
    const peers = LINES.filter((peer) => peer.base === base);
    const second = hasOther && other % 2 === 0 ? peers[other % peers.length] : undefined;
    const added = `[${section}]\n${line}\n${second ? `[${second.section}]\n${second.line}\n` : ""}`;
    const [name, contents] = [base.name, `${base.text}\n`];
    const saved = (text: string) => (crlf === 0 ? text.replaceAll("\n", "\r\n") : text);
    return inDropin
      ? { name, contents, dropins: [{ name: "10-site.conf", contents: added }] }
      : { name, contents: saved(contents + added) };
  });
  const verdicts = await inPairs(inputs, async (input) => {
    const theirs = (await verify(rootWith([input]), input.name)).join(" ");
    return { input, theirs, ours: oursOn([input]) };
  });
  const reachSystemd = verdicts.filter(({ ours }) => ours !== REFUSED_EARLIER);
  expectAgreement("systemd-analyze verify", reachSystemd, 200);
});

test("we find the ordering cycles that systemd finds", async () => {
  const targets = "multi-user basic sysinit local-fs remote-fs timers".split(" ").map((name) => `${name}.target`);
  const own = ["a.service", "b.service", "c.target", "var-data.mount", "a.timer", "b.path"];
  const bodies: Record<string, string> = {
    service: "[Service]\nExecStart=/bin/true",
    mount: "[Mount]\nWhat=tmpfs\nWhere=/var/data\nType=xfs",
    timer: "[Timer]\nOnBootSec=5",
    path: "[Path]\nPathExists=/etc/site",
  };
  const relation = fc.tuple(
    fc.constantFrom("After", "After", "Before", "Wants"),
    fc.constantFrom(...own, ...own, ...targets),
  );
  const unit = fc.record({
    relations: fc.array(relation, { maxLength: 1 }),
    isEarly: fc.nat(4),
    wantedBy: fc.constantFrom("", "c.target", "multi-user.target", "multi-user.target", "multi-user.target"),
  });
  const verdicts = await inPairs(drawn(fc.tuple(...own.map(() => unit)), 60), async (drawnUnits) => {
    const input = drawnUnits.map(({ relations, isEarly, wantedBy }, index) => {
      const name = own[index];
      const lines = relations.filter(([, other]) => other !== name).map((pair) => pair.join("="));
      const head = ["[Unit]", ...lines, isEarly === 0 ? "DefaultDependencies=no" : ""].join("\n");
      const contents = `${head}\n${bodies[name.split(".")[1]] ?? ""}\n[Install]\nWantedBy=${wantedBy}\n`;
      return { name, contents, wantedBy, enabled: wantedBy !== "" && wantedBy !== name };
    });
    const root = rootWith(input);
    const links = [{ name: "remote-fs.target", wantedBy: "multi-user.target", enabled: true }, ...input];
    for (const { name, wantedBy } of links.filter(({ enabled }) => enabled)) {
      const link = join(root, `etc/systemd/system/${wantedBy}.wants`, name);
      mkdirSync(dirname(link), { recursive: true });
      symlinkSync(`../${name}`, link);
    }
    const theirs = (await verify(root, "multi-user.target")).find((line) => line.includes("ordering cycle")) ?? "";
    return { input, theirs, ours: oursOn(input.map(({ wantedBy, ...rest }) => rest)) };
  });
  expectAgreement("systemd's ordering", verdicts, 60);
});

test("we warn of the units that systemctl cannot enable", async () => {
  const service = (name: string, install: string, more = {}): Unit => ({
    name,
    enabled: true,
    contents: `[Service]\nExecStart=/bin/true\n[Install]\n${install}\n`,
    ...more,
  });
  const inputs = [
    service("a.service", "WantedBy=multi-user.target"),
    service("a.service", "WantedBy=multi-user.target", { mask: true }),
    service("a.service", "WantedBy=multi-user"),
    service("a.service", "WantedBy=multi-user.target,basic.target"),
    service("a.service", "WantedBy=other.target"),
    service("a.service", "Alias=b.service"),
    service("a.service", "Alias=b.socket"),
    service("a@.service", "WantedBy=multi-user.target"),
    service("a@.service", "WantedBy=multi-user.target\nDefaultInstance=one"),
    service("a@.service", "WantedBy=b@.target"),
  ];
  const verdicts = await inPairs(inputs, async (input) => {
    const root = rootWith([input]);
    const { failed, output } = await run("systemctl", [`--root=${root}`, "enable", input.name], "");
    return { input, theirs: failed ? output : "", ours: oursOn([input]) };
  });
  expectAgreement("systemctl enable", verdicts, inputs.length);
});
