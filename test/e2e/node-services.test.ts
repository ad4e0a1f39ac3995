// The programs for which our templates write configs and units.
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { caseFlags, readTree, ROOT, scratch } from "../support/cli";
import { requirePrograms } from "./registry";
import { appliedRoot, asSpec33, poolConfigs, rendered, runProgram } from "./rendered";
import { fillOnHost, INTERFACE } from "./runtimecfg";

const ACCEPTED = { status: 0, output: "" };

const preview = (name: string, release = "4.20") => rendered(caseFlags(name, { release, templates: false }));
const rootOf = (out: string, pool: string) => appliedRoot(asSpec33(poolConfigs(out)[pool]));

/** The `.tmpl` files of the bootstrap host or of a pool's nodes. */
function podResources(host: string, name: string, release?: string) {
  const out = preview(name, release);
  const platform = JSON.parse(readFileSync(join(out, "render-report.json"), "utf8")).platform;
  const folder = host === "bootstrap" ? join(out, platform) : join(rootOf(out, host), "etc/kubernetes");
  return readTree(join(folder, "static-pod-resources"));
}

/** Runs a script among these files, on a host of its own: its network reaches nothing, and its processes end with it. */
function onPrivateHost(script: string, files: Record<string, string>) {
  requirePrograms("ip");
  const setUp = `set -e
    ip link add ${INTERFACE} type veth peer name peer0
    ip address add 192.0.2.11/24 dev ${INTERFACE}
    for link in lo ${INTERFACE} peer0; do ip link set $link up; done
    mount -t tmpfs none /run
    eventually() { for _ in {1..300}; do "$@" && return; sleep 0.2; done; echo "Timed out: $*"; return 1; }`;
  const namespaces = ["--map-root-user", "--net", "--mount", "--pid", "--mount-proc", "--fork", "--kill-child"];
  return runProgram("unshare", [...namespaces, "bash", "-c", `${setUp}\n${script}`], { cwd: scratch(files) });
}

describe("CoreDNS", () => {
  const ASK = `
    const resolver = new (require("node:dns").promises.Resolver)();
    resolver.setServers(["127.0.0.1"]);
    const ask = (question) => resolver.resolve(...question.split(" ")).then(String, (error) => error.code);
    Promise.all(process.argv.slice(2).map(ask)).then((answers) => console.log(JSON.stringify(answers)));`;
  /** The site's own DNS, to which the rest is forwarded. */
  const SITE = '. {\nbind 127.0.0.53\ntemplate IN A {\nanswer "{{ .Name }} 60 IN A 203.0.113.1"\n}\n}\n';

  function expectAnswers(template: string, families: number[], expected: Record<string, string>) {
    requirePrograms("coredns");
    const questions = Object.keys(expected).map((question) => `'${question}'`);
    const { status, output } = onPrivateHost(
      `coredns -conf Site >site.log 2>&1 &
       eventually grep -qs CoreDNS- site.log
       coredns -conf Corefile >log 2>&1 &
       eventually bash -c 'grep -qs CoreDNS- log || ! kill -0 '$!
       kill -0 $! && : </dev/tcp/127.0.0.1/18080 || { cat log; exit 1; }
       '${process.execPath}' ask.cjs ${questions.join(" ")}`,
      { Corefile: fillOnHost(template, { families }), Site: SITE, "ask.cjs": ASK },
    );
    expect(status, output).toBe(0);
    expect(output).toBe(`${JSON.stringify(Object.values(expected))}\n`);
  }
  const corefile = (host: string, name: string, release?: string) =>
    podResources(host, name, release)["coredns/Corefile.tmpl"];
  const statusOf = (name: string) =>
    parse(readFileSync(join(ROOT, "test/corpus/cases", name, "installer/cluster-infrastructure-02-config.yml"), "utf8"))
      .status;
  const domainOf = (name: string) => new URL(statusOf(name).apiServerURL).hostname.replace(/^api\./, "");

  test.each([
    ["bootstrap", "baremetal", [4]],
    ["bootstrap", "baremetal-ipv6-mirrors", [6]],
    ["master", "baremetal", [4]],
    ["worker", "baremetal-dual-stack", [6, 4]],
  ])("on the %s host of %s answers for the VIPs, and forwards the rest", (host, name, families) => {
    const [domain, { apiServerInternalIPs, ingressIPs }] = [domainOf(name), statusOf(name).platformStatus.baremetal];
    const records = (prefix: string, vips: string[]) => ({
      [`${prefix}.${domain} A`]: vips.find((vip) => !vip.includes(":")) ?? "ENODATA",
      [`${prefix}.${domain} AAAA`]: vips.find((vip) => vip.includes(":")) ?? "ENODATA",
    });
    expectAnswers(corefile(host, name), families, {
      ...records("api", apiServerInternalIPs),
      ...records("api-int", apiServerInternalIPs),
      ...records("console.apps", ingressIPs),
      [`rapi.${domain} A`]: "203.0.113.1",
      "registry.example.org A": "203.0.113.1",
      ...(host !== "bootstrap" &&
        (families[0] === 4 ? { "master-1 A": "192.0.2.12" } : { "master-1 AAAA": "2001:db8::12" })),
    });
  });

  test.each(["bootstrap", "master"])("on the %s host of a cloud answers for its load balancers", (host) => {
    // An install-config does not have their addresses, so these stand in.
    const domain = domainOf("gcp-hosted-dns");
    expectAnswers(corefile(host, "gcp-hosted-dns", "4.22"), [4], {
      [`api.${domain} A`]: "192.0.2.1",
      [`api-int.${domain} A`]: "192.0.2.2",
      [`api-int.${domain} AAAA`]: "ENODATA",
      "registry.example.org A": "203.0.113.1",
    });
  });
});

describe("keepalived", () => {
  /** The password and the label must be those of the release's own config, which draws the same remarks. */
  const HARMLESS = /Truncating auth_pass|version 3 does not support authentication|Cannot specify label for IPv6/;

  test.each(["bootstrap", "master", "worker"])("accepts the config of a %s host", (host) => {
    requirePrograms("keepalived");
    const template = podResources(host, "baremetal-dual-stack")["keepalived/keepalived.conf.tmpl"];
    for (const options of [{ families: [4] }, { families: [6], unicast: false }, { families: [4, 6] }]) {
      const config = fillOnHost(template, options);
      expect(config.match(/^vrrp_instance/gm)).toHaveLength(options.families.length * (host === "master" ? 2 : 1));
      const { output } = onPrivateHost("keepalived --config-test --use-file $PWD/conf", { conf: config });
      expect(output).toMatch(HARMLESS);
      expect(output.split("\n").filter((line) => line && !HARMLESS.test(line))).toEqual([]);
    }
  });

  test("in the bootstrap pod takes the VIP when told to, and once told to stop leaves it alone for good", () => {
    requirePrograms("keepalived", "socat", "pgrep");
    const files = readTree(join(preview("baremetal"), "baremetal"));
    const [container] = parse(files["manifests/keepalived.yaml"]).spec.containers;
    const { status, output } = onPrivateHost(
      `mount -t tmpfs none /etc/keepalived
       mkdir /run/keepalived
       tell() { echo "$1" | socat -u - UNIX-CONNECT:/run/keepalived/keepalived.sock; }
       holds_vip() { ip -brief address show ${INTERFACE} | grep -qF 192.0.2.5/32; }
       lacks_vip() { ! holds_vip; }

       bash container & container=$!
       eventually test -S /run/keepalived/keepalived.sock
       bash probe
       cp conf /etc/keepalived/keepalived.conf
       bash probe && exit 1
       eventually tell reload
       eventually holds_vip
       bash probe

       echo "A container that is stopped gives the VIP up, and takes it back when it starts."
       kill $container; wait $container || true
       lacks_vip
       bash container & container=$!
       eventually holds_vip

       eventually tell stop
       eventually lacks_vip
       kill $container; wait $container || true
       bash container >log &
       eventually grep -qs "staying idle" log
       bash probe
       lacks_vip`,
      {
        container: container.command[2],
        probe: container.livenessProbe.exec.command[2],
        conf: fillOnHost(files["static-pod-resources/keepalived/keepalived.conf.tmpl"]),
      },
    );
    expect(status, output).toBe(0);
  });
});

test.each(["4.16", "4.19", "4.22"])("haproxy accepts a master's config of %s", (release) => {
  const template = podResources("master", "baremetal", release)["haproxy/haproxy.cfg.tmpl"];
  for (const family of [4, 6]) {
    const cwd = scratch({ config: fillOnHost(template, { families: [family] }) });
    expect(runProgram("haproxy", ["-c", "-f", "config"], { cwd })).toEqual({
      status: 0,
      output: "Configuration file is valid\n",
    });
  }
});

test.each([
  ["aws-proxy-fips", "4.16"],
  ["baremetal-dual-stack", "4.20"],
  ["none-proxy-trust", "4.22"],
  ["baremetal-arbiter", "4.22"],
])("systemd accepts the units of %s on %s", (name, release) => {
  const out = preview(name, release);
  for (const pool of Object.keys(poolConfigs(out))) {
    const root = rootOf(out, pool);
    const folder = join(root, "etc/systemd/system");
    const units = [...new Set(readdirSync(folder).map((entry) => entry.replace(/\.d$/, "")))];
    expect(units).toContain("kubelet.service");
    // What the OS image brings: the programs, and the units for which we write only drop-ins.
    const fromImage = `for program in usr/bin/kubelet bin/mkdir; do install -D /bin/true $program; done
      mkdir -p usr/lib/systemd/system
      for unit in crio rpm-ostreed; do printf '[Service]\\nExecStart=/bin/mkdir\\n' >usr/lib/systemd/system/$unit.service; done`;
    expect(runProgram("bash", ["-ec", fromImage], { cwd: root })).toEqual(ACCEPTED);
    const verify = ["verify", `--root=${root}`, "--man=no", "--recursive-errors=no", ...units];
    expect(runProgram("systemd-analyze", verify)).toEqual(ACCEPTED);
    appendFileSync(join(folder, "kubelet.service.d/20-logging.conf"), "Mistake=1\n");
    expect(runProgram("systemd-analyze", verify)).toEqual({ status: 1, output: expect.stringContaining("Mistake") });
  }
});

test("shellcheck has nothing against our scripts", () => {
  const [{ command }] = parse(readTree(preview("baremetal"))["baremetal/manifests/keepalived.yaml"]).spec.containers;
  const examples = readdirSync(join(ROOT, "examples/bootkube")).map((file) => `examples/bootkube/${file}`);
  const args = ["--shell=bash", "-", "test/e2e/install-components", ...examples];
  expect(runProgram("shellcheck", args, { cwd: ROOT, input: command[2] })).toEqual(ACCEPTED);
});
