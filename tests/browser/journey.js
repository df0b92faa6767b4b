// What every journey shares: one site per test file, a fresh profile per test, and no stray errors.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { after, before, test } from "node:test";
import { ready, startSite } from "./site.js";

export let site;
before(async () => (site = await startSite()));
after(() => site.close());

/** The built-in scenarios or lessons, as written. */
export function content(kind) {
  const folder = new URL(`../../content/${kind}/`, import.meta.url);
  return readdirSync(folder).map((file) => JSON.parse(readFileSync(new URL(file, folder), "utf8")));
}

/** Runs `steps` on the loaded page. Options go to the browser context; `prepare` runs before the page loads. */
export function journey(name, steps, { scenario, prepare, ...options } = {}) {
  test(name, async () => {
    const page = await site.newPage(options);
    await prepare?.(page);
    await page.goto(site.url);
    await ready(page);
    const user = asUser(page);
    if (scenario) await user.open(scenario);
    await steps(user);
    assert.deepEqual(page.problems, []);
    await page.context().close();
  });
}

/** Opens an address, or a fragment of the site's, in a fresh profile. */
export async function visit(address) {
  const page = await site.newPage();
  await page.goto(new URL(address, site.url).href);
  await started(page);
  return asUser(page);
}

async function started(page) {
  await page.locator("html[data-started]").getByRole("main").waitFor();
}

export function asUser(page) {
  const button = (name, within = page) => within.getByRole("button", { name, exact: typeof name === "string" }).first();
  const region = (name) => page.getByRole("region", { name, exact: true });
  const group = (name, within = page) => within.getByRole("group", { name, exact: true });
  const lanes = page.locator("section.lane");
  const press = async (name, times = 1) => {
    for (let pressed = 0; pressed < times; pressed++) await button(name).click();
  };
  return {
    page,
    button,
    region,
    group,
    press,
    plan: page.getByRole("textbox", { name: "Plan", exact: true }),
    caption: group("Caption"),
    critic: region("Critic"),
    left: lanes.first(),
    right: lanes.last(),
    levels: group("Levels"),
    world: region("The world now"),
    dialog: page.getByRole("dialog"),
    /** The boxes of a lane's graph, or the one for a step. */
    steps: (lane, id = "") => group("Steps", lane).getByRole("img", { name: new RegExp(`^${id}`) }),
    /** The calls in a lane's diagram that match some text. */
    calls: (lane, text = "") => group("Trace", lane).locator("[aria-expanded]", { hasText: text }),
    /** On a narrow screen, brings the first or the second lane to the front. */
    bringForward: async (position) => (await group("Lanes").count()) && group("Lanes").getByRole("button").nth(position).click(),
    box: (name) => page.getByRole("textbox", { name, exact: true }),
    pick: (name, label) => page.getByRole("combobox", { name, exact: true }).selectOption({ label }),
    timeline: page.getByRole("slider", { name: "Timeline" }),
    open: (scenario) => page.getByRole("combobox", { name: "Scenario" }).selectOption(scenario),
    toEnd: () => page.getByRole("slider", { name: "Timeline" }).press("End"),
    fromMenu: async (name) => {
      await press("Menu");
      await press(name);
    },
    download: async (name) => {
      const [file] = await Promise.all([page.waitForEvent("download"), press(name)]);
      return readFile(await file.path(), "utf8");
    },
    openFile: async (name, content) => {
      await press("Menu");
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press("Open a file")]);
      await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
    },
    link: async (choose) => {
      await press("Share");
      await choose?.();
      return page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
    },
    reload: async () => {
      await page.reload();
      await started(page);
      await page.waitForFunction(() => window.replan, null, { polling: 50, timeout: 30_000 });
    },
  };
}

/** Presses Stop in the instant that a stage of work shows it. `window.stoppedAt` then resolves to that stage. */
export const stopWhenOffered = (page, stage = "") =>
  page.evaluate((stage) => {
    window.stoppedAt = new Promise((stopped) => {
      const watcher = new MutationObserver(() => {
        const bar = document.querySelector(".job progress");
        if (!bar?.ariaLabel?.startsWith(stage)) return;
        watcher.disconnect();
        stopped(bar.ariaLabel);
        bar.nextElementSibling.click();
      });
      watcher.observe(document.body, { subtree: true, childList: true });
    });
  }, stage);

/** Waits until the element's visible text matches every pattern. */
export async function shows(locator, ...patterns) {
  const missing = (text) => patterns.find((pattern) => (pattern.test ? !pattern.test(text) : !text.includes(pattern)));
  let text;
  for (let tries = 0; tries < 100; tries++) {
    text = (await locator.innerText()).replace(/\s+/g, " ");
    if (!missing(text)) return;
    await locator.page().waitForTimeout(50);
  }
  assert.fail(`wanted ${missing(text)} in: ${text}`);
}

export async function lacks(locator, pattern) {
  assert.doesNotMatch(await locator.innerText(), pattern);
}

export async function accessible(page) {
  await page.evaluate(createRequire(import.meta.url)("axe-core").source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html.slice(0, 120)).slice(0, 3)}`), []);
}

/** Whether all of the element can be seen: it is in the window, and no pane has scrolled it away. */
export function isInView(locator) {
  return locator.evaluate((element) => new Promise((answer) => {
    const observe = () => new IntersectionObserver(([entry]) => answer(entry.intersectionRatio > 0.98)).observe(element);
    requestAnimationFrame(() => requestAnimationFrame(observe));
  }));
}
