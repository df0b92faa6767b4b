import assert from "node:assert/strict";
import { accessible, journey, lacks, shows } from "./journey.js";
import { PHONE } from "./site.js";

const pick = (page, name, label) => page.getByRole("combobox", { name, exact: true }).selectOption({ label });
const box = (page, name) => page.getByRole("textbox", { name, exact: true });

journey(
  "a break leaves a marker that moves, and the earlier outcome stays in view",
  async ({ page, press, button, toEnd, left, right }) => {
    await press("Next step", 2);
    await press("Break the world here");
    await pick(page, "Successor", "SKU-GLX-EB");
    await accessible(page);
    await press("Break it");
    await shows(left, "Before call 3: SKU-ACME-EB is replaced by SKU-GLX-EB", "Earlier run complete, $57.82");
    await toEnd();
    await shows(right, "Quote: COMPLETE", "$93.22");
    await button("One call later", right).click();
    await shows(right, "Before call 4", "Quote: WRONG", "Earlier run complete, $57.82");
    await page.keyboard.press("Enter");
    await shows(right, "Before call 5", "It never came");
    await press("Remove the change");
    await lacks(left, /Before call/);
  },
  { scenario: "healthy-shop" },
);

journey(
  "a phone can make a tool fail, and is told of a bad count",
  async ({ page, press, toEnd, right }) => {
    await press("Break");
    await pick(page, "What", "Make a tool fail");
    await pick(page, "Tool", "get_price");
    await box(page, "Calls").fill("lots");
    await press("Break it");
    await shows(page.getByRole("alert").first(), "whole number from 1");
    await box(page, "Calls").fill("9");
    await box(page, "Calls").press("Enter");
    await toEnd();
    await shows(right, "get_price times out for 9 calls", "INCOMPLETE");
  },
  { viewport: PHONE },
);

journey("the world is edited in place, and a bad value changes nothing", async ({ page, press, toEnd, right, reload, critic }) => {
  await toEnd();
  await press("World");
  await box(page, "price of SKU-GLX-EB").fill("");
  await box(page, "price of SKU-GLX-EB").pressSequentially("10.5x");
  await shows(page.locator(".records .complaint"), "“10.5x” is not a number");
  await shows(right, "$12.39");
  await accessible(page);
  await box(page, "New product's key").fill("<b>SKU-3");
  await press("Add a product");
  await pick(page, "Status of SKU-GLX-EB", "Replaced by <b>SKU-3");
  await shows(right, "2 of 2 replans", "E2, <b>SKU-3");
  await page.getByText("get_warranty(sku)").click();
  await press("Remove the tool get_warranty");
  await shows(right, "REJECTED");
  await page.getByText("Add a tool").click();
  await box(page, "Name of the tool").fill("get_warranty");
  await box(page, "Value that it uses").fill("warranty");
  await press("Add the tool");
  await reload();
  await shows(critic, "Cleared to run");
  await shows(right, "Quote: COMPLETE", "$12.39");
});

journey(
  "rules rename a lane and change the scoreboard",
  async ({ page, press, region }) => {
    const scores = page.getByRole("table", { name: "Scoreboard" });
    await press("Rules");
    await press("To the end");
    await shows(scores, "Restarting Replanning", "Repeated 3 0", "Cost 205 55");
    await accessible(page);
    await page.getByRole("checkbox", { name: "Memoize, left lane" }).check();
    await shows(scores, "Cost 55 55");
    await pick(page, "Replan on, left lane", "Never");
    await shows(region("Critic-only executor"), "INCOMPLETE");
  },
  { scenario: "paid-enrichment" },
);

journey("a cell of the sweep opens the run that it counted", async ({ page, press, button, toEnd, left, right, timeline }) => {
  const dialog = page.getByRole("dialog", { name: "Try every failure" });
  await press("Try every failure");
  await shows(dialog, /Blind: \d+ of 95 complete/, "bad luck", "not probabilities");
  await accessible(page);
  await button("SKU-GLX-EB is replaced by SKU-ACME-EB, before call 4. Blind: incomplete. Replanning: gave up").click();
  assert.equal(await timeline.inputValue(), "4");
  await toEnd();
  await shows(left, "INCOMPLETE");
  await shows(right, "GAVE UP", "form a loop");
  await press("Try every failure");
  await press("Try every pair");
  await shows(dialog, /In pairs: \d+ of 4465 complete/, "Tried 4560 worlds");
  await pick(page, "Paired with", "get_price times out for 2 calls, before call 1");
  await dialog.locator(".cell").last().click();
  await press("World");
  await shows(page.locator(".tab-page"), "get_price times out", "calculator returns nothing");
});

journey("a long sweep states its cap, and can be cancelled", async ({ page, press, plan }) => {
  await plan.fill(Array.from({ length: 600 }, (_, step) => `S${step} = calculator('${step} + 1')`).join("\n"));
  await press("Try every failure");
  await press("Cancel");
  await shows(page.getByRole("dialog"), "Capped: the earliest 1500 of 1800", /Cancelled after \d+ of 1500/);
});

journey("explore gives worlds that run repeats", async ({ page }) => {
  const differing = await page.evaluate(() => {
    const { worlds } = window.replan.explore("discontinued-sku", { policies: ["blind", "replanning"], faults: 1 });
    const again = (changes) => ["blind", "replanning"].map((policy) => window.replan.run({ extends: "discontinued-sku", changes }, policy).outcome);
    return [worlds.length, worlds.filter(({ changes, outcomes }) => `${again(changes)}` !== `${outcomes}`)];
  });
  assert.deepEqual(differing, [95, []]);
});
