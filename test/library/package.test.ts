// The package as another project gets it.
import { execFileSync, spawnSync } from "node:child_process";
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import manifest from "../../package.json";
import pinned from "../compatibility/0.1.0.json";
import { ROOT, scratch } from "../support/cli";

const project = mkdtempSync(join(tmpdir(), "mco-render-"));
const OPTIONS = `{
  imageReferences: "examples/image-references.yaml",
  installConfig: "examples/custom-pool/install-config.yaml",
  manifests: ["examples/custom-pool/manifests"],
  rootCa: "examples/root-ca.crt",
  redact: true,
}`;

function node(args: string[], env = {}) {
  const options = { cwd: project, env: { PATH: process.env.PATH, NO_COLOR: "1", ...env }, encoding: "utf8" } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
  return { status, output: stdout + stderr };
}

beforeAll(() => {
  const installed = join(project, "node_modules/mco-render");
  mkdirSync(installed, { recursive: true });
  // `npm pack` always runs `prepare`, which would rebuild dist/ under the other tests: so a copy is packed.
  const copy = join(project, "copy");
  for (const path of ["bin", "dist", "schemas"]) cpSync(join(ROOT, path), join(copy, path), { recursive: true });
  writeFileSync(join(copy, "package.json"), JSON.stringify({ ...manifest, scripts: {} }));
  const tsc = [join(ROOT, "node_modules/typescript/bin/tsc"), "-p", join(ROOT, "tsconfig.types.json")];
  execFileSync(process.execPath, [...tsc, "--outDir", join(copy, "dist/types")]);
  const tarball = execFileSync("npm", ["pack", "--silent"], { cwd: copy, encoding: "utf8" }).trim();
  execFileSync("tar", ["-xf", join(copy, tarball), "-C", installed, "--strip-components=1"]);
  for (const name of ["vitest", "@types"]) {
    symlinkSync(join(ROOT, "node_modules", name), join(project, "node_modules", name));
  }
  cpSync(join(ROOT, "examples"), join(project, "examples"), { recursive: true });
}, 180_000);
afterAll(() => rmSync(project, { recursive: true }));

test("the command renders with no other package", () => {
  const { status, output } = node([
    "node_modules/mco-render/bin/mco-render.js",
    "render",
    "--image-references=examples/image-references.yaml",
    "--install-config=examples/aws-proxy/install-config.yaml",
    "--root-ca=examples/root-ca.crt",
    "--dest-dir=out",
  ]);
  expect(output).toContain("rendered-master-");
  expect(status).toBe(0);
});

test("the README's first example works with nothing but the package", () => {
  const [, block] = /```console\n([^]*?)```/.exec(readFileSync(join(ROOT, "README.md"), "utf8"));
  const [, file, text, command] = /^\$ cat > (\S+) <<'EOF'\n([^]*)^EOF\n\$ mco-render (.*)/m.exec(block);
  const cwd = scratch({ [file]: text });
  const bin = join(project, "node_modules/mco-render/bin/mco-render.js");
  const { status, stdout, stderr } = spawnSync(process.execPath, [bin, ...command.split(" ")], {
    cwd,
    encoding: "utf8",
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(stdout).toMatch(/4\.20\.0[^]*preview[^]*stand-in images[^]*rendered-master-/);
});

test("a fleet's threads start from the package, and a fleet fails if they cannot", () => {
  const link = join(project, "mco-render");
  symlinkSync("node_modules/mco-render/bin/mco-render.js", link);
  const lint = () => node([link, "fleet", "lint", "examples/ci/fleet.yaml", "--threads=2"]);
  expect(lint()).toEqual({ status: 0, output: "3 clusters: 3 passed.\n" });
  rmSync(join(project, "node_modules/mco-render/dist/thread.cjs"));
  expect(lint()).toEqual({ status: 2, output: expect.stringMatching(/thread\.cjs[^]*3 clusters: 3 failed/) });
}, 180_000);

test("the library can be imported and required, and exports just what the manual lists", () => {
  const print = "console.log(Object.keys(library).filter((name) => name !== 'default').sort().join())";
  const names = { status: 0, output: "Refusal,diff,lint,loadRelease,plan,render\n" };
  expect(node(["-e", `const library = require("mco-render"); ${print}`])).toEqual(names);
  expect(node(["--input-type=module", "-e", `import * as library from "mco-render"; ${print}`]).output).toMatch(
    /^Refusal,diff,lint,loadRelease,(module\.exports,)?plan,render\n$/,
  );
});

test("its types hold a program to the options and results", () => {
  writeFileSync(
    join(project, "typed.mts"),
    `import { diff, lint, render } from "mco-render";
import type { ${pinned.types.join(", ")} } from "mco-render";
import "mco-render/vitest";
import { expect } from "vitest";
const name: string | undefined = render(${OPTIONS}).report.pools[0]?.renderedConfig;
const ok: boolean = lint(["manifests"], { strict: true }).ok && diff("a", "b").action === "reboot";
expect(name).toMatchGoldenFolder("golden");
// @ts-expect-error
render({ rootCA: "x" });
// @ts-expect-error
diff("a", "b").action === "explode";
`,
  );
  const tsc = [join(ROOT, "node_modules/typescript/bin/tsc"), "--strict", "--noEmit", "--skipLibCheck"];
  expect(node([...tsc, "--module", "nodenext", "--types", "node", "typed.mts"])).toEqual({ status: 0, output: "" });
}, 180_000);

test("the matchers treat golden files as vitest treats its own snapshots", () => {
  writeFileSync(
    join(project, "cluster.test.mjs"),
    `import { render } from "mco-render";
import "mco-render/vitest";
import { expect, test } from "vitest";
test("folder", () => expect(render(${OPTIONS})).toMatchGoldenFolder("golden"), 60_000);
test("snapshot", () => expect(render(${OPTIONS})).toMatchGoldenSnapshot("golden.txt"), 60_000);`,
  );
  const vitest = (args: string[], env = {}) => node(["node_modules/vitest/vitest.mjs", "run", ...args], env);

  expect(vitest([], { CI: "true" }).status).toBe(1);
  expect(existsSync(join(project, "golden")) || existsSync(join(project, "golden.txt"))).toBe(false);
  expect(vitest([]).status).toBe(0);

  appendFileSync(join(project, "examples/custom-pool/manifests/kubelet.yaml"), "    podPidsLimit: 2048\n");
  const changed = vitest([]);
  expect(changed.output).toContain("+podPidsLimit: 2048");
  expect(changed.output).toMatch(/differs from golden\.txt[^]*\+podPidsLimit: 2048[^]*infra +reboot/);
  expect(changed.status).toBe(1);

  expect(vitest(["-u"]).status).toBe(0);
  expect(vitest([], { CI: "true" }).status).toBe(0);
}, 180_000);
