// Writes dist/mco-render: this Node with the bundle inside, as a single executable application.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { build } from "esbuild";
import fs from "fs-extra";
import { WHOLE_COMMAND } from "./bundle";

const DIST = join(__dirname, "../dist");
/** The marker in Node's binary that tells it to run what was injected. */
const FUSE = "NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2";

const work = fs.mkdtempSync(join(DIST, "exe-"));
const [config, blob, executable] = [join(work, "sea.json"), join(work, "sea.blob"), join(work, "mco-render")];
const node = (...args: string[]): Buffer => execFileSync(process.execPath, args, { cwd: work, stdio: "pipe" });
async function main(): Promise<void> {
  await build({ ...WHOLE_COMMAND, outdir: work });
  const settings = {
    main: "cli.cjs",
    output: blob,
    assets: { "thread.cjs": join(DIST, "thread.cjs") },
    useCodeCache: true,
    disableExperimentalSEAWarning: true,
  };
  fs.writeFileSync(config, JSON.stringify(settings));
  node("--experimental-sea-config", config);
  fs.copySync(process.execPath, executable);
  fs.chmodSync(executable, 0o755);
  node(require.resolve("postject/dist/cli.js"), executable, "NODE_SEA_BLOB", blob, "--sentinel-fuse", FUSE);
  fs.renameSync(executable, join(DIST, "mco-render"));
  console.log("Wrote dist/mco-render");
}

void main().finally(() => fs.removeSync(work));
