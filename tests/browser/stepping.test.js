import assert from "node:assert/strict";
import { accessible, journey, lacks, shows } from "./journey.js";
import { PHONE } from "./site.js";

journey("one button teaches the essay's lesson", async ({ page, press, region, caption, critic }) => {
  const [blind, replanning] = [region("Blind executor"), region("Replanning executor")];
  await shows(critic, "Cleared to run");
  await shows(page.locator(".levels"), "E1@L1, E2@L1, E3@L1, E4@L2");
  await lacks(page.locator(".app"), /SKU-GLX-EB|93\.22|Runs part/);
  await press("Next step", 3);
  await shows(caption, "the runs part");
  await shows(replanning, "Replan #1", /SKU-ACME-EB ?SKU-GLX-EB/, "kept, not run again", "1 of 2 replans");
  await press("Next step", 4);
  await shows(blind, "INCOMPLETE", "4 calls");
  await shows(replanning, "Quote: COMPLETE", "$93.22 E4, from E2", "$79.00 E2, SKU-GLX-EB");
  await shows(caption, "Try this");
  assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), 768);
});

journey("back, keys and scrubbing reach the same moments", async ({ page, press, right, timeline, plan }) => {
  await press("Next step", 3);
  await page.mouse.click(5, 400);
  const third = await right.innerText();
  for (const [key, moment] of [["End", 7], ["PageUp", 6], ["Home", 0], ["Space", 1], ["PageDown", 2], ["ArrowRight", 3], ["ArrowLeft", 2]]) {
    await page.keyboard.press(key);
    assert.equal(await timeline.inputValue(), String(moment), key);
  }
  await timeline.fill("4");
  await press("Back");
  assert.equal(await right.innerText(), third);
  await plan.press("ArrowRight");
  assert.equal(await timeline.inputValue(), "3", "keys belong to the field that has the focus");
});

journey(
  "play runs to the end, and pause holds it",
  async ({ page, press, timeline, button }) => {
    await press("Play");
    await page.clock.runFor(1900);
    await press("Pause");
    const held = await timeline.inputValue();
    await page.clock.runFor(10_000);
    assert.equal(await timeline.inputValue(), held);
    await press("Play");
    await page.clock.runFor(20_000);
    assert.equal(await timeline.inputValue(), "7");
    await button("Play").waitFor();
  },
  { prepare: (page) => page.clock.install() },
);

journey(
  "the budget decides whether a chain is finished",
  async ({ press, toEnd, right }) => {
    await toEnd();
    await shows(right, "GAVE UP", "2 of 2 replans");
    await press("Raise the budget");
    await shows(right, "Quote: COMPLETE", "3 of 3 replans");
  },
  { scenario: "replacement-chain" },
);

journey("a step lights up everywhere, and a term explains itself", async ({ page, press, left, button }) => {
  await press("Next step", 2);
  await left.locator(".node[data-step=E2]").hover();
  await page.locator(".colours .pointed").waitFor();
  assert.deepEqual(await page.locator(".pointed").evaluateAll((all) => all.map((one) => one.dataset.step)), Array(5).fill("E2"));
  await button("Budget").focus();
  await shows(page.locator("#tooltip"), "The most replans");
});

journey("traces can be read in the essay's notation", async ({ fromMenu, toEnd, right }) => {
  await toEnd();
  await fromMenu("Show traces in the essay's notation");
  await shows(right, "REPLAN #1: rewrite remaining ['E2', 'E3'] to SKU-GLX-EB", "QUOTE: SKU-GLX-EB (replaces discontinued SKU-ACME-EB)");
});

journey(
  "a narrow phone shows each view without sideways scrolling",
  async ({ page, press, plan, right }) => {
    await press("Next step", 7);
    await shows(right, "$93.22");
    for (const tab of await page.locator(".phone-tabs button").all()) {
      await tab.click();
      const overflowing = () => [document.documentElement, document.querySelector("main")].some((box) => box.scrollWidth > box.clientWidth);
      assert.equal(await page.evaluate(overflowing), false);
      await accessible(page);
    }
    await press("Plan");
    assert.ok(await plan.isVisible());
  },
  { viewport: { ...PHONE, width: 360 } },
);

for (const colorScheme of ["light", "dark"]) {
  journey(
    `axe finds nothing in the ${colorScheme} theme`,
    async ({ page, press, open, toEnd, fromMenu }) => {
      await press("Next step", 3);
      await accessible(page);
      await open("broken-draft");
      await toEnd();
      await accessible(page);
      await fromMenu("How Replan works");
      await shows(page.getByRole("dialog"), "Writing a plan");
      await accessible(page);
    },
    { colorScheme },
  );
}
