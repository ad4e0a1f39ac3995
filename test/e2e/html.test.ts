// The page of `-o html`, opened from a file in Chromium, as a reviewer would.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { fleetHtml } from "../../src/views/html/fleet";
import { ROOT, run, scratch } from "../support/cli";
import { changedFleet, fleetOf, MARKUP, twoFolders } from "../views/html/support";
import { file, folderOf, mc } from "../views/support";

/** Chromium would otherwise look for updates. With the last, it resolves no name at all. */
const OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
  "--host-resolver-rules=MAP * ~NOTFOUND",
];

let browser: Browser;

beforeAll(async () => {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: [...OFFLINE, "--disable-gpu"] });
});
afterAll(() => browser?.close());

/** The test fails if the page asks for anything else, or if the browser complains of it. */
async function open(html: string, options: BrowserContextOptions = {}) {
  const url = pathToFileURL(join(scratch({ "page.html": html }), "page.html")).href;
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, offline: true, ...options });
  const events: string[] = [];
  page.on("request", (request) => events.push(request.url()));
  page.on("console", (message) => events.push(message.text()));
  page.on("pageerror", (error) => events.push(error.message));
  onTestFinished(async () => {
    await page.close();
    expect(events).toEqual([url]);
  });
  await page.goto(url);
  return page;
}

const htmlOf = (cwd: string, ...args: string[]) => run([...args, "-o", "html"], { cwd }).stdout;
const diffPage = (options = {}) =>
  open(htmlOf(twoFolders(), "diff", "before", "after", "--payload-version", "4.20"), options);
const seen = async (page: Page, selector: string) =>
  (await page.locator(`${selector} >> visible=true`).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
const focused = (page: Page) => page.locator(":focus").innerText();

describe("diff", () => {
  test("it opens on the pools, each with a verdict in words, a sign and a colour", async () => {
    const page = await diffPage();
    expect(await seen(page, ".overview tbody")).toEqual([
      "master restart chronyd.service 1 change",
      "worker reboot 3 changes",
    ]);
    const looks = await page
      .locator(".overview .badge")
      .evaluateAll((all) =>
        all.flatMap((one) => [getComputedStyle(one).color, getComputedStyle(one, "::before").content]),
      );
    expect(new Set(looks).size).toBe(4);
  });

  test("the old line stands left of the new, and a diff folds", async () => {
    const page = await diffPage();
    const [old, fresh] = await Promise.all(["ntp1", "ntp2"].map((text) => page.getByText(text).boundingBox()));
    expect(fresh!.y).toBe(old!.y);
    expect(fresh!.x - old!.x).toBeGreaterThan(500);
    await page.locator("summary", { hasText: "/etc/chrony.conf" }).click();
    expect(await page.getByText("ntp1").isVisible()).toBe(false);
    await page.getByRole("link", { name: "1 change" }).click();
    expect(await page.getByText("ntp1").isVisible()).toBe(true);
    await page.getByRole("button", { name: "Fold all", exact: true }).click();
    expect(await seen(page, ".diff")).toEqual([]);
    await page.getByRole("button", { name: "Unfold all" }).click();
    expect(await seen(page, ".diff")).toHaveLength(4);
  });

  test("the filters leave the changes and pools that match, and every warning", async () => {
    const page = await diffPage();
    const shown = async () => [...(await seen(page, ".overview .name")), ...(await seen(page, ".what code"))];
    const path = page.getByRole("searchbox", { name: "Path" });
    await path.fill("CHRONY");
    expect(await shown()).toEqual(["master", "worker", "/etc/chrony.conf"]);
    await path.fill("service.d/10-env");
    expect(await shown()).toEqual(["worker", "app.service"]);
    await path.fill("nothing");
    expect([await shown(), await seen(page, "output")]).toEqual([[], ["Showing 0 of 3 changes"]]);
    expect(await seen(page, ".notice li")).toEqual([expect.stringContaining("wroker")]);
    await path.fill("");
    await page.getByRole("searchbox", { name: "Pool" }).fill("master");
    expect(await shown()).toEqual(["master", "/etc/chrony.conf"]);
  });

  test("the keyboard is enough", async () => {
    const page = await diffPage();
    for (const key of "jjjjjk") await page.keyboard.press(key);
    expect(await focused(page)).toContain("/etc/app.env");
    await page.keyboard.press("Enter");
    expect(await page.getByText("LEVEL=debug").isVisible()).toBe(false);
    await page.keyboard.type("/jk/");
    expect(await page.locator(":focus").inputValue()).toBe("jk/");
    await page.keyboard.press("Escape");
    expect(await seen(page, ".what")).toHaveLength(3);
    for (const key of ["Tab", "Tab", "Space"]) await page.keyboard.press(key);
    expect(await page.getByText("LEVEL=debug").isVisible()).toBe(true);
  });

  test("without scripts it lacks only the tools", async () => {
    const page = await diffPage({ javaScriptEnabled: false });
    expect([await seen(page, "input"), (await seen(page, ".diff")).length]).toEqual([[], 4]);
  });

  test("markup in a path, a file or a warning stays text", async () => {
    const cwd = folderOf({
      "a/a.yaml": mc(),
      "b/a.yaml": mc({ files: [file(`/etc/${MARKUP}`, `${MARKUP}\n`)], spec: { kernelArguments: [MARKUP] } }),
      "b/<img src=x>.yaml": mc({}, "50-lost", "nobody"),
    });
    const page = await open(htmlOf(cwd, "diff", "a", "b"));
    expect(await seen(page, ".what code")).toContain(`/etc/${MARKUP}`);
    expect(await seen(page, "td.added:not(.number)")).toEqual([MARKUP]);
    expect(await seen(page, ".notice li")).toContainEqual(expect.stringContaining("<img src=x>.yaml"));
    expect([await page.locator("img").count(), await page.locator("script").count()]).toEqual([0, 1]);
    expect(await page.title()).toBe("Nodes would reboot · mco-render diff");
  });

  test("a phone needs no scrolling sideways", async () => {
    const page = await diffPage({ viewport: { width: 390, height: 800 } });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});

test("a plan's page has the rollout", async () => {
  const page = await open(
    htmlOf(join(ROOT, "examples/running-cluster"), "plan", "cluster.yaml", "--manifests", "change"),
  );
  expect(await seen(page, ".overview tbody")).toContainEqual(
    expect.stringMatching(/^worker reboot \d+ \d+ update.* wave/),
  );
});

test("a fleet's page opens on its clusters and their pools, the worst first", async () => {
  const page = await open(htmlOf(changedFleet(), "fleet", "check", "fleet.yaml"));
  expect(await seen(page, ".overview tbody")).toEqual([
    "edge-1 failed see the errors",
    expect.stringMatching(/^edge-2 reboot master: reboot worker: reboot 4.20, preview .*chrony/),
    "lab restart master: restart worker: restart 4.20, preview /etc/chrony.conf",
  ]);
});

describe("a thousand clusters", () => {
  test("that change in three ways fit the first screen", async () => {
    const page = await open(fleetHtml(fleetOf(1000, 3)));
    const { y, height } = (await page.locator(".overview table").boundingBox())!;
    expect(y + height).toBeLessThan(500);
    await page.getByRole("searchbox", { name: "Cluster" }).fill("0998");
    expect(await seen(page, ".overview tbody")).toEqual([expect.stringMatching(/edge-0998 restart master: restart/)]);
    expect([await seen(page, "td.added mark"), await seen(page, ".notice li")]).toEqual([["ntp1"], []]);
  });

  test("that each change in their own way can be searched", async () => {
    const page = await open(fleetHtml(fleetOf(1100, 1000)));
    await page.locator("#path").fill("motd");
    expect(await seen(page, ".overview .name")).toEqual(["edge-0100"]);
    await page.locator("#path").fill("");
    await page.locator(".overview a", { hasText: "in 999 ways" }).click();
    expect(await page.locator(":target > summary").innerText()).toContain("edge-0101");
    await page.locator("#name").fill("edge-0900");
    expect(await page.locator("mark >> visible=true").allInnerTexts()).toEqual(["ntp", "ntp800"]);
  });
});

/** WCAG's ratio for each element with text, against the nearest opaque background. This runs in the page. */
function contrasts() {
  const luminance = (color: string) =>
    color
      .match(/\d+/g)!
      .map((part) => Number(part) / 255)
      .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
      .reduce((sum, part, index) => sum + part * [0.2126, 0.7152, 0.0722][index], 0);
  const behind = (element: Element) => {
    const color = getComputedStyle(element).backgroundColor;
    return color.startsWith("rgb(") ? color : behind(element.parentElement!);
  };
  const ratios = [...document.querySelectorAll("body :not(script)")]
    .filter((element) => [...element.childNodes].some((node) => node instanceof Text && node.data.trim()))
    .map((element) => [getComputedStyle(element).color, behind(element)].map(luminance))
    .map((pair) => (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05));
  return { worst: Math.min(...ratios), isDark: luminance(behind(document.body)) < 0.5 };
}

test.each(["light", "dark"] as const)("all text can be read in the %s scheme", async (colorScheme) => {
  for (const page of [await diffPage({ colorScheme }), await open(fleetHtml(fleetOf(110, 2)), { colorScheme })]) {
    const { worst, isDark } = await page.evaluate(contrasts);
    expect(worst).toBeGreaterThanOrEqual(4.5);
    expect(isDark).toBe(colorScheme === "dark");
  }
});
