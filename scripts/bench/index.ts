// `npm run bench`. docs/performance.md has the method and the figures.
import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import fs from "fs-extra";
import { Command, Option } from "commander";
import { grownDump, largestDump } from "./dumps";
import { FLEET_CASE, fleetJob, writeFleet } from "./fleet";
import * as jobs from "./jobs";
import { type Figures, type Job, measure } from "./measure";
import { buildWithoutChecks } from "./without-checks";

const TELCO_RAN = join(__dirname, "../../../shared/real/manifests/telco-ran");

const PARTS = { speed, checks, growth, plan, library, fleet };

const absolute = (path: string): string => resolve(process.env.INIT_CWD ?? "", path);
const options = new Command("npm run bench --")
  .option("--upstream <dir>", "holds 4.20's machine-config-operator and machine-config-controller", absolute)
  .option("--templates <dir>", "4.20's templates (default: the corpus's stand-ins)", absolute)
  .option("--manifests <dir>", "real day-0 manifests (default: the corpus's telco-ran, if it is at hand)", absolute)
  .option("--runs <count>", "the most timed runs of each command", Number, 11)
  .option("--seconds <count>", "start no further run of a row after this long", Number, 9)
  .addOption(new Option("--only <part...>", "run just these parts").choices(Object.keys(PARTS)))
  .parse()
  .opts<{
    upstream?: string;
    templates?: string;
    manifests?: string;
    runs: number;
    seconds: number;
    only?: string[];
  }>();
const { upstream, templates = jobs.STAND_IN_TEMPLATES, runs } = options;

const real = options.manifests ?? [TELCO_RAN].find(fs.pathExistsSync);

// Where this names a system's whole bundle, every start of Node reads it, which takes longer than the start itself.
delete process.env.NODE_EXTRA_CA_CERTS;

const work = fs.mkdtempSync(join(tmpdir(), "mco-render-bench-"));
const newFolder = (): string => fs.mkdtempSync(join(work, "run-"));

function printRow(...cells: string[]): void {
  console.log(cells.map((cell, index) => (index === 0 ? cell.padEnd(32) : cell.padStart(14))).join(""));
}

const time = (figures?: Figures): string => `${figures?.milliseconds.toFixed(0)} ms`;
const memory = (figures?: Figures): string => (figures?.megabytes ? `${figures.megabytes.toFixed(0)} MB` : "-");
const ratio = (a?: Figures, b?: Figures): string =>
  ((a?.milliseconds ?? NaN) / (b?.milliseconds ?? NaN)).toPrecision(3);

/** Runs a job once, for its output. */
function outputOf(job: Job): string {
  const out = newFolder();
  for (const [program, ...args] of job(out)) spawnSync(program, args, { stdio: "ignore" });
  return out;
}

async function compare(name: string, own: Job, theirs?: Job): Promise<void> {
  const [node, us, them] = await measure([jobs.bareNode, own, ...(theirs ? [theirs] : [])], options, newFolder);
  const beside = them ? [time(them), ratio(them, node), memory(them), ratio(us, them)] : [];
  printRow(name, time(us), ratio(us, node), memory(us), ...beside);
  const names = (job: Job): string => fs.readdirSync(join(outputOf(job), "machine-configs")).join(" ");
  if (theirs && names(own) !== names(theirs)) throw new Error(`${name}: the rendered names are not upstream's`);
}

function workloads(): [name: string, ...day0: string[]][] {
  return [
    ["baremetal"],
    ...(real ? [[`baremetal + ${basename(real)}`, real] satisfies [string, string]] : []),
    ["baremetal + 100 MachineConfigs", jobs.writeMachineConfigs(newFolder(), 100)],
  ];
}

async function speed(): Promise<void> {
  const beside = upstream ? ["upstream", "× node -e 0", "peak", "our share"] : [];
  printRow("Speed", "median", "× node -e 0", "peak", ...beside);
  await compare("node -e 0", jobs.bareNode);
  await compare("example, built-in templates", jobs.example);
  for (const [name, ...day0] of workloads()) {
    const theirs = upstream === undefined ? undefined : jobs.upstreamRender(upstream, templates, day0);
    await compare(name, jobs.ourRender(templates, ...day0), theirs);
  }
}

async function checks(): Promise<void> {
  printRow("The node checks in a render", "with", "without", "ratio");
  const without = await buildWithoutChecks(newFolder());
  for (const [name, ...day0] of workloads()) {
    const job = jobs.ourRender(templates, ...day0);
    const [checked, unchecked] = await measure([job, without(job)], options, newFolder);
    printRow(name, time(checked), time(unchecked), ratio(checked, unchecked));
  }
}

function commandsOn(count: number): Record<string, Job> {
  const manifests = jobs.writeMachineConfigs(newFolder(), count);
  const render = jobs.ourRender(templates, manifests);
  const before = outputOf(render);
  const after = outputOf(jobs.ourRender(templates, jobs.writeMachineConfigs(newFolder(), count, "# edited\n")));
  return {
    render,
    "diff, every file changed": () => [jobs.ours("diff", before, after)],
    lint: () => [jobs.ours("lint", manifests)],
    explain: () => [jobs.ours("explain", before, "/etc/bench/7/3.conf")],
  };
}

async function growth(): Promise<void> {
  printRow("Growth, in MachineConfigs", "100", "1,000", "ratio", "peak at 1,000");
  const [small, large] = [commandsOn(100), commandsOn(1000)];
  for (const [name, job] of Object.entries(small)) {
    const [few, many] = await measure([job, large[name] as Job], options, newFolder);
    printRow(name, time(few), time(many), ratio(many, few), memory(many));
  }
}

async function plan(): Promise<void> {
  printRow("plan, one new MachineConfig", "median", "× node -e 0", "peak", "time grows", "peak grows");
  const change = jobs.writeMachineConfigs(newFolder(), 1);
  const planOn = (dump: string): Job => {
    const file = join(newFolder(), "cluster.yaml");
    fs.writeFileSync(file, dump);
    return () => [jobs.ours("plan", file, `--manifests=${change}`)];
  };
  const dump = largestDump();
  const [node, real, grown] = await measure(
    [jobs.bareNode, planOn(dump), planOn(grownDump(dump, 10, 1000))],
    options,
    newFolder,
  );
  const peaks = ((grown?.megabytes ?? NaN) / (real?.megabytes ?? NaN)).toFixed(2);
  printRow(`the largest dump, ${(dump.length / 1e6).toFixed(1)} MB`, time(real), ratio(real, node), memory(real));
  printRow("10 × its configs, 1,000 nodes", time(grown), ratio(grown, node), memory(grown), ratio(grown, real), peaks);
}

async function fleet(): Promise<void> {
  printRow(
    "fleet check",
    "median",
    "per cluster",
    "peak",
    "time grows",
    ...(upstream ? ["upstream", "our share"] : []),
  );
  const shared = real ? [real] : [];
  const counts = [100, 1000];
  const checks = counts.map((count) => {
    const file = writeFleet(newFolder(), count, templates, ...shared);
    outputOf(fleetJob("render", file));
    return fleetJob("check", file);
  });
  const theirs = upstream ? [jobs.upstreamRender(upstream, templates, shared, FLEET_CASE)] : [];
  const figures = await measure([...checks, ...theirs], options, newFolder);
  const them = figures[counts.length];
  counts.forEach((count, index) => {
    const us = figures[index];
    const each = (us?.milliseconds ?? NaN) / count;
    const beside = them ? [time(them), `1/${Math.floor(them.milliseconds / each)}`] : [];
    printRow(
      `${count} single-node clusters`,
      time(us),
      `${each.toFixed(1)} ms`,
      memory(us),
      ratio(us, figures[0]),
      ...beside,
    );
  });
}

async function library(): Promise<void> {
  printRow("Library", "median", "× node -e 0", "peak");
  const [node, clusters] = await measure([jobs.bareNode, jobs.libraryLoop(templates)], options, newFolder);
  printRow("100 single-node clusters", time(clusters), ratio(clusters, node), memory(clusters));
}

async function main(): Promise<void> {
  console.log(`Node ${process.version}, up to ${runs} runs, templates in ${templates}`);
  try {
    for (const [name, part] of Object.entries(PARTS)) {
      if (options.only && !options.only.includes(name)) continue;
      console.log();
      const start = performance.now();
      await part();
      console.log(`(--only ${name}: ${((performance.now() - start) / 1000).toFixed(0)} s)`);
    }
  } finally {
    fs.removeSync(work);
  }
}

main().catch((error: unknown) => {
  console.error(String(error));
  process.exitCode = 2;
});
