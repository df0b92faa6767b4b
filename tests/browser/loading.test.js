// The first screen before the wasm, and the features that arrive after it.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { asUser, lacks, shows, site } from "./journey.js";
import { ready } from "./site.js";

const MAIN = /\/replan-\w+\.wasm$/;
const FEATURES = /\/(?!replan-)\w+-\w+\.wasm$/;
const MINE = "A = get_price('SKU-GLX-EB')";

/** Holds back the matching downloads, until the function that it returns is called. */
async function holdBack(page, files) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(files, (route) => released.then((status) => (status ? route.fulfill({ status }) : route.continue())));
  return release;
}

async function beforeTheWasm(fragment = "") {
  const page = await site.newPage();
  const release = await holdBack(page, MAIN);
  await page.goto(site.url + fragment, { waitUntil: "commit" });
  await page.getByRole("progressbar").waitFor();
  return { ...asUser(page), release };
}

test("the plan and both lanes can be read before the wasm, and do not move when it comes", async () => {
  const { page, plan, left, right, release } = await beforeTheWasm();
  const places = () => Promise.all([plan, left, right].map((part) => part.boundingBox()));
  assert.match(await plan.inputValue(), /^E1 = lookup_status/);
  await shows(left, "Blind", "get_price");
  await shows(right, "Replanning", "calculator");
  const before = await places();
  release();
  await ready(page);
  assert.deepEqual(await places(), before);
});

test("presses and typing before the wasm are honoured", async () => {
  const pressing = await beforeTheWasm();
  await pressing.press("Next step", 2);
  pressing.release();
  await shows(pressing.left, "discontinued", "2 calls");

  const typing = await beforeTheWasm();
  await typing.plan.fill(MINE);
  assert.ok(await typing.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true }))), "leaving asks first");
  typing.release();
  await typing.steps(typing.left, "A").waitFor();
  await typing.reload();
  assert.equal(await typing.plan.inputValue(), MINE);
});

test("a file that is dropped before the wasm opens after it", async () => {
  const { page, plan, steps, left, release } = await beforeTheWasm();
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "plan.txt"));
    dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  }, MINE);
  release();
  await steps(left, "A").waitFor();
  assert.equal(await plan.inputValue(), MINE);
});

test("a link to something else never shows the first scenario", async () => {
  const { page, release } = await beforeTheWasm("#lesson=a-tool-that-lies");
  await lacks(page.locator("body"), /lookup_status/);
  await page.evaluate(() => {
    const look = () => (window.flashed ||= document.body.innerText.includes("18% tax for the Acme earbuds. 1 E1"));
    new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
  });
  release();
  await page.getByRole("region", { name: "Lesson" }).waitFor();
  assert.equal(await page.evaluate(() => window.flashed), false);
});

test("if the wasm cannot be fetched, the page says so and shows the saved plan", async () => {
  const page = await site.newPage();
  await page.goto(site.url);
  await ready(page);
  await asUser(page).plan.fill(MINE);
  const fail = await holdBack(page, MAIN);
  await page.reload({ waitUntil: "commit" });
  await shows(page.locator("body"), "Replan", "checked, breaks and is repaired");
  fail(404);
  await shows(page.getByRole("alert"), "could not load", "Reload");
  assert.equal(await page.getByRole("alert").getByRole("textbox").inputValue(), MINE);
});

test("a page cached from the last deployment, whose wasm is gone, brings in the new one", async () => {
  const page = await site.newPage();
  const newer = (await readFile(new URL("index.html", site.dist), "utf8")).replaceAll(/replan-\w+\.wasm/g, "newer.wasm");
  let isReplaced = false;
  await page.route(MAIN, (route) => (isReplaced ? route.continue() : route.fulfill({ status: 404 })));
  await page.route(site.url, (route) => {
    if (route.request().isNavigationRequest()) return route.continue();
    isReplaced = true;
    return route.fulfill({ contentType: "text/html", body: newer });
  });
  await page.goto(`${site.url}#scenario=moon`);
  await shows(page.getByRole("main"), /moon/i);
});

test("a feature that fails to download can be tried again, and nothing is lost", async () => {
  const page = await site.newPage();
  await page.route(FEATURES, (route) => route.abort());
  await page.goto(site.url);
  await page.locator("html[data-started]").waitFor();
  const { plan, press, dialog } = asUser(page);
  await plan.fill(MINE);
  await press("Try every failure");
  await shows(page.getByRole("alert").last(), "could not be downloaded");
  await page.unroute(FEATURES);
  await page.route(FEATURES, (route) => route.fulfill({ contentType: "text/html", body: "<h1>Sign in to this network</h1>" }));
  await Promise.all([page.waitForResponse(FEATURES), press("Try again")]);
  await shows(page.getByRole("alert").last(), "could not be downloaded");
  await page.unroute(FEATURES);
  await press("Try again");
  await shows(dialog, "worlds");
  assert.equal(await plan.inputValue(), MINE);
});

test("the features come in one request, and a figure fetches none of them", async () => {
  const downloads = async (query, isDone) => {
    const [page, files] = [await site.newPage(), []];
    page.on("request", (request) => request.url().endsWith(".wasm") && files.push(request.url()));
    await page.goto(site.url + query);
    await isDone(page);
    return files.map((file) => file.match(/(\w+)-\w+\.wasm$/)[1]);
  };
  assert.deepEqual(await downloads("", ready), ["replan", "usual"]);
  assert.deepEqual(await downloads("?embed&scenario=trip", (page) => asUser(page).press("Next step", 2)), ["replan"]);
});

test("a press that begins before the wasm and ends after it counts once", async () => {
  const { page, button, left, release } = await beforeTheWasm();
  await button("Next step").hover();
  await page.mouse.down();
  release();
  await ready(page);
  await page.mouse.up();
  await shows(left, "1 call");
});
