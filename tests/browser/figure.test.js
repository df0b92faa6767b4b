// <replan-figure> in a page on another origin, and the article.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import puppeteer from "puppeteer-core";
import { THREE_FIGURES, startHost } from "./host.js";
import { asUser, shows } from "./journey.js";
import { PHONE, ready, startSite } from "./site.js";

let site, host;
before(async () => {
  site = await startSite({ cors: true });
  host = await startHost(site.url);
});
after(() => (host.close(), site.close()));

async function hosting(html, { prepare, ...options } = {}) {
  const page = await site.newPage(options);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.addInitScript(() => {
    const seen = (window.seen = { shift: 0 });
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...args) => instantiate(...args).then((made) => ((seen.memory ??= made.instance.exports.memory), made));
    new PerformanceObserver((list) => list.getEntries().forEach((shift) => shift.hadRecentInput || (seen.shift += shift.value))).observe({ type: "layout-shift", buffered: true });
    seen.globals = Object.keys(window);
  });
  await prepare?.(page);
  await page.goto(host.serve(html));
  page.problems.length = 0;
  return { page, requests };
}

const inside = (figure) => figure.locator(".figure");
const press = (figure, name) => figure.getByRole("button", { name, exact: true }).first().click();
const moment = async (figure) => Number(await figure.getByRole("slider", { name: "Timeline" }).inputValue());

async function reached(page, id) {
  const figure = page.locator(`#${id}`);
  await figure.scrollIntoViewIfNeeded();
  await inside(figure).waitFor();
  return figure;
}

test("three figures work in an aggressive host, share one download, and leave no trace", async () => {
  const { page, requests } = await hosting(THREE_FIGURES);
  const lanes = await reached(page, "lanes");
  await press(lanes, "Next step");
  await page.keyboard.press("End");
  await shows(inside(lanes), "Incomplete", "$93.22");
  const critic = await reached(page, "critic");
  await critic.getByRole("textbox", { name: "Plan" }).fill("A = get_price('x')");
  await shows(inside(critic), "No problems");
  await shows(inside(await reached(page, "world")), "$1,090");

  const look = (element) => (({ fontSize, fontStyle, textTransform, direction, color }) => [fontSize, fontStyle, textTransform, direction, color].join())(getComputedStyle(element));
  assert.equal(await inside(lanes).evaluate(look), "15px,normal,none,ltr,rgb(27, 34, 48)");
  assert.equal(await inside(page.locator("#world")).evaluate(look), "15px,normal,none,ltr,rgb(233, 236, 243)");
  assert.equal(await page.locator("#own").evaluate((own) => getComputedStyle(own).backgroundColor), "rgba(0, 0, 0, 0)");
  const traces = () => [Object.keys(window).filter((name) => !window.seen.globals.includes(name) && !/playwright|^__pw/i.test(name)), localStorage.length, sessionStorage.length, location.hash];
  assert.deepEqual(await page.evaluate(traces), [[], 0, 0, ""]);
  assert.deepEqual([requests.filter((url) => url.endsWith(".wasm")).length, page.problems], [1, []]);
});

test("keys reach a figure only while it has the focus, and its typing never reaches the host", async () => {
  const { page } = await hosting(THREE_FIGURES);
  const lanes = await reached(page, "lanes");
  await page.keyboard.press("ArrowRight");
  assert.equal(await moment(lanes), 0);
  await lanes.getByRole("heading").first().click();
  await page.keyboard.press("ArrowRight");
  assert.equal(await moment(lanes), 1);
  await page.evaluate(() => addEventListener("keydown", (event) => (window.seen.key = event.key)));
  await (await reached(page, "critic")).getByRole("textbox", { name: "Plan" }).press("s");
  assert.equal(await page.evaluate(() => window.seen.key), undefined);
});

for (const viewport of [{ width: 1000, height: 700 }, PHONE]) {
  test(`at ${viewport.width} px nothing is fetched until a figure is near, and the page never jumps`, async () => {
    const { page, requests } = await hosting(`<h1 style="height: 4000px">Far above</h1>${THREE_FIGURES}`, { viewport });
    const tops = () => page.evaluate(() => [...document.body.children].map((child) => child.offsetTop));
    const before = await tops();
    await page.waitForTimeout(300);
    assert.deepEqual(requests.filter((url) => /runtime|wasm/.test(url)), []);
    for (const id of ["lanes", "critic", "world"]) await reached(page, id);
    assert.deepEqual(await tops(), before);
  });
}

test("its own content stays if loading fails, and a cached runtime is replaced", async () => {
  const { page } = await hosting(THREE_FIGURES, { prepare: (page) => page.route("**/*.wasm", (route) => route.abort()) });
  await page.waitForEvent("console", (message) => message.text().includes("could not load"));
  assert.match(await page.locator("#lanes").innerText(), /two executors/i);

  const outdated = async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replace(/wasm = "replan-/, 'wasm = "gone-') });
  };
  await reached((await hosting(THREE_FIGURES, { prepare: (page) => page.route("**/replan-runtime.js", outdated) })).page, "lanes");
});

test("a mistake shows in its own figure, and a changed attribute takes effect", async () => {
  const { page } = await hosting(`<replan-figure id="bad" view="both"></replan-figure><replan-figure id="good" show="plan"></replan-figure>`);
  const [bad, good] = [await reached(page, "bad"), await reached(page, "good")];
  await shows(bad.getByRole("alert"), "“both” is not one of");
  const set = (figure, name, value) => figure.evaluate((element, [name, value]) => element.setAttribute(name, value), [name, value]);
  await set(bad, "view", "right");
  await shows(inside(bad), "Replanning executor");
  await good.getByRole("textbox", { name: "Plan" }).fill("A = get_price('SKU-GLX-EB')");
  await set(good, "at", "end");
  await set(good, "theme", "dark");
  await shows(inside(good), "$79.00", "Incomplete");

  const [opened] = await Promise.all([page.context().waitForEvent("page"), good.getByRole("link", { name: "Open in Replan" }).click()]);
  await ready(opened);
  assert.equal(await asUser(opened).plan.inputValue(), "A = get_price('SKU-GLX-EB')");
  await shows(asUser(opened).right, "Incomplete");
  await set(good, "scenario", "moon");
  await shows(inside(good), "Moon");
});

test("a framework can move a figure, and add and remove it without leaking", async () => {
  const { page } = await hosting(THREE_FIGURES);
  const lanes = await reached(page, "lanes");
  await press(lanes, "Next step");
  await lanes.evaluate((figure) => document.body.prepend(figure));
  assert.equal(await moment(lanes), 1);
  const cdp = await page.context().newCDPSession(page);
  const cycle = async (times) => {
    await page.evaluate(async (times) => {
      for (let done = 0; done < times; done++) {
        const figure = document.createElement("replan-figure");
        figure.setAttribute("show", "plan break");
        document.body.prepend(figure);
        scrollTo(0, 0);
        while (!figure.shadowRoot.querySelector(".figure")) await new Promise(requestAnimationFrame);
        figure.remove();
      }
    }, times);
    await page.waitForTimeout(100);
    await cdp.send("HeapProfiler.collectGarbage");
    return { ...(await cdp.send("Memory.getDOMCounters")), bytes: await page.evaluate(() => window.seen.memory.buffer.byteLength) };
  };
  const [warm, later] = [await cycle(100), await cycle(100)];
  assert.ok(later.nodes - warm.nodes < 600 && later.jsEventListeners - warm.jsEventListeners < 100 && later.bytes - warm.bytes < 200_000, JSON.stringify([warm, later]));
  assert.deepEqual(page.problems, []);
});

test("the code from Share works as a figure and as a frame", async () => {
  const author = asUser(await site.newPage());
  await author.page.goto(site.url);
  await author.plan.fill("A = get_price('SKU-ACME-EB') why '</script>'");
  await author.press("Next step", 2);
  await author.press("Share");
  await author.pick("What the figure shows", "The second lane");
  await author.page.getByRole("checkbox", { name: "Budget and switches, in the figure" }).check();
  const { page } = await hosting(`${await author.box("Figure code").inputValue()}${await author.box("Frame code").inputValue()}`);
  for (const guest of [page.locator("replan-figure"), page.frameLocator("iframe")]) {
    await shows(guest.getByRole("region", { name: "Replanning executor" }), "Replan 1.", "Budget");
    assert.equal(await guest.getByRole("region", { name: "Blind executor" }).count(), 0);
  }
});

test("the code of a released figure and frame still shows its edit and its moment", async () => {
  const code = await readFile(new URL("../fixtures/v1/figures.html", import.meta.url), "utf8");
  const { page } = await hosting(code.replaceAll("https://example.org/replan/", site.url));
  for (const guest of [page.locator("replan-figure"), page.frameLocator("iframe")]) {
    const lane = guest.getByRole("region", { name: "Replanning executor" });
    await shows(lane, "Replan 1.", "2 calls");
    await guest.getByRole("slider", { name: "Timeline" }).press("End");
    await shows(lane, "* 1.2");
  }
});

test("three figures work in Firefox too", async (context) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX });
  context.after(() => browser.close());
  const [page, errors] = [await browser.newPage(), []];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.setViewport({ width: 1000, height: 1700 });
  await page.goto(host.serve(THREE_FIGURES));
  const says = (id, text) => page.waitForFunction((id, text) => document.getElementById(id).shadowRoot?.querySelector(".figure")?.innerText.includes(text), {}, id, text);
  await says("lanes", "Next step");
  await page.click("#lanes >>> .primary");
  await page.keyboard.press("End");
  await says("lanes", "$93.22");
  await says("critic", "4 problems");
  await page.click("#critic >>> .finding > .button");
  await says("critic", "3 problems");
  await says("world", "$1,090");
  assert.deepEqual(errors, []);
});
