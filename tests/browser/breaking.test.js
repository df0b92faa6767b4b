import assert from "node:assert/strict";
import { accessible, journey, lacks, shows } from "./journey.js";
import { PHONE } from "./site.js";

journey(
  "a break leaves a marker that moves, and the earlier outcome stays in view",
  async ({ page, pick, press, button, toEnd, left, right }) => {
    await press("Next step", 2);
    await press("Break the world here");
    await pick("Replaced by", "SKU-GLX-EB");
    await accessible(page);
    await press("Break it");
    await shows(left, "Before call 3: SKU-ACME-EB is replaced by SKU-GLX-EB", "Earlier run complete, $57.82");
    await toEnd();
    await shows(right, "Complete", "$93.22");
    await button("One call later", right).click();
    await shows(right, "Before call 4", "Wrong", "Earlier run complete, $57.82");
    await page.keyboard.press("Enter");
    await shows(right, "Before call 5", "This lane never got that far");
    await press("Remove the change");
    await lacks(left, /Before call/);
  },
  { scenario: "healthy-shop" },
);

journey(
  "a phone can make a tool fail, and is told of a bad count",
  async ({ page, pick, box, press, toEnd, right }) => {
    await press("Break the world here");
    await pick("What", "Make a tool fail");
    await pick("Tool", "get_price");
    await box("Calls").fill("lots");
    await press("Break it");
    await shows(page.getByRole("alert").first(), "whole number from 1");
    await box("Calls").fill("9");
    await box("Calls").press("Enter");
    await toEnd();
    await shows(right, "get_price times out 9 times", "Incomplete");
  },
  { viewport: PHONE },
);

journey("the world is edited in place, and a bad value changes nothing", async ({ page, pick, box, press, toEnd, right, reload, critic }) => {
  await toEnd();
  await press("World");
  await box("price of SKU-GLX-EB").fill("");
  await box("price of SKU-GLX-EB").pressSequentially("10.5");
  await box("price of SKU-GLX-EB").blur();
  await box("price of SKU-GLX-EB").selectText();
  await box("price of SKU-GLX-EB").pressSequentially("1,299");
  await box("warranty of SKU-GLX-EB").fill("3 years");
  await shows(page.getByRole("alert"), "The comma in “1,299”", "stays at 10.5");
  await shows(right, "$12.39");
  await accessible(page);
  await box("New product's key").fill("<b>SKU-3");
  await press("Add a product");
  await pick("Status of SKU-GLX-EB", "Replaced by <b>SKU-3");
  await shows(right, "2 of 2 replans", "get_price('<b>SKU-3')");
  await page.getByText("get_warranty(sku)").click();
  await press("Remove the tool get_warranty");
  await shows(right, "Rejected");
  await page.getByText("Add a tool").click();
  await box("Name of the tool").fill("get_warranty");
  await page.getByRole("combobox", { name: "Value that it uses" }).fill("warranty");
  await press("Add the tool");
  await reload();
  await shows(critic, "Cleared to run");
  await shows(right, "Complete", "$12.39");
});

journey(
  "policies rename a lane and change the scoreboard",
  async ({ page, pick, press, region }) => {
    const scores = page.getByRole("table", { name: "Scoreboard" });
    await press("Policy");
    await press("To the end");
    await shows(scores, "Without memoizing With memoizing", "Repeated 3 0", "Cost 205 55");
    await accessible(page);
    await page.getByRole("checkbox", { name: "Memoize, first lane" }).check();
    await shows(scores, "Cost 55 55");
    await pick("Replan on, first lane", "Never");
    await shows(region("Blind executor"), "Incomplete");
  },
  { scenario: "paid-enrichment" },
);

journey("a cell of the sweep opens the run that it counted", async ({ page, pick, press, button, toEnd, left, right, timeline, group }) => {
  const dialog = page.getByRole("dialog", { name: "Try every failure" });
  await press("Try every failure");
  await shows(dialog, /Blind executor: \d+ of 135 wrong/, "no reply showed", "not probabilities");
  await accessible(page);
  await button("SKU-GLX-EB is replaced by SKU-ACME-EB, before call 4. Blind executor: incomplete. Replanning executor: gave up").click();
  assert.equal(await timeline.inputValue(), "4");
  await toEnd();
  await shows(left, "Incomplete");
  await shows(right, "Gave up", "form a loop");
  await press("Try every failure");
  await press("Try every pair");
  await shows(dialog, /In pairs: \d+ of 9045 wrong/, "Tried 9180 worlds");
  await pick("Paired with", "get_price times out 2 times, before call 1");
  await dialog.getByRole("button", { name: /get_warranty answers from an old copy.*before call/ }).last().click();
  await shows(group("What if"), "get_price times out", "get_warranty answers from an old copy", "only a trial");
  await press("World");
  await lacks(group("World"), /times out/);
  await press("Keep it");
  await shows(group("World"), "get_price times out", "get_warranty answers from an old copy");
});

journey("a long sweep states its cap, and can be cancelled", async ({ page, press, plan }) => {
  await plan.fill(Array.from({ length: 600 }, (_, step) => `S${step} = calculator('${step} + 1')`).join("\n"));
  await press("Try every failure");
  await press("Stop");
  await shows(page.getByRole("dialog"), "Only the earliest 500 of 3000", /Stopped after \d+ of 500/);
});

journey("explore gives worlds that run repeats", async ({ page }) => {
  const differing = await page.evaluate(() => {
    const { worlds } = window.replan.explore("discontinued-sku", { policies: ["blind", "replanning"], faults: 1 });
    const again = (changes) => ["blind", "replanning"].map((policy) => window.replan.run({ extends: "discontinued-sku", changes }, policy).outcome);
    return [worlds.length, worlds.filter(({ changes, outcomes }) => `${again(changes)}` !== `${outcomes}`)];
  });
  assert.deepEqual(differing, [95, []]);
});

journey("the world shows the record being asked about, a change as it comes, and both lanes where they differ", async ({ press, pick, group, world, open, toEnd }) => {
  await press("Next step", 3);
  await shows(group("SKU-ACME-EB", world), "discontinued");
  await shows(world, /replaced by SKU-GLX-EB on sale/);
  await press("Break the world here");
  await pick("What", "Change a value");
  await press("Break it");
  await press("Next step");
  await shows(group("SKU-GLX-EB", world), "$79.00 $87.00");
  await open("refund-no-enrollment");
  await toEnd();
  await press("Approve", 2);
  await toEnd();
  await shows(group("s-204", world), /First lane .* refunded no yes .* Second lane .* refunded no paid/);
});

journey(
  "the Break form outlives the records that it named",
  async ({ page, press, pick, left }) => {
    await press("Break the world here");
    await pick("Replaced by", "SKU-ACME-EB");
    await page.keyboard.press("Escape");
    await press("World");
    const remove = page.getByRole("button", { name: /^Remove SKU/ });
    while (await remove.count()) await remove.first().click();
    await press("Break the world here");
    await press("Break it");
    await shows(left, "Before call 1: lookup_status times out");
  },
  { scenario: "replacement-chain" },
);

journey(
  "a new record is like the one that was chosen",
  async ({ press, pick, box, group }) => {
    await press("World");
    await box("New record's key").fill("C-2");
    await pick("Like", "C-1042");
    await press("Add a record");
    await shows(group("C-2", group("World")), "segment");
    await lacks(group("C-2", group("World")), /price/);
  },
  { scenario: "paid-enrichment" },
);

journey("a new field's kind is settled when typing ends", async ({ page, press, box, group }) => {
  const record = group("SKU-GLX-EB");
  await press("World");
  for (const [field, typed] of [["note", "true story"], ["fee", "1,299"]]) {
    await record.getByRole("button", { name: "Add a field" }).click();
    await record.getByRole("textbox", { name: "Name of the field" }).fill(field);
    await record.getByRole("textbox", { name: "Name of the field" }).press("Enter");
    await box(`${field} of SKU-GLX-EB`).pressSequentially(typed);
    await box(`${field} of SKU-GLX-EB`).blur();
  }
  assert.equal(await box("note of SKU-GLX-EB").inputValue(), "true story");
  await shows(page.getByRole("alert"), "The comma in “1,299”");
});

journey(
  "one press breaks a chosen call in both lanes, and one takes that back",
  async ({ page, press, toEnd, calls, left, right, button }) => {
    await toEnd();
    await calls(right, "book_hotel").press("Enter");
    await accessible(page);
    await press("It works, but the reply is lost");
    await shows(right, /book_hotel\('hotel'\) key H no reply: timed out The reply was lost.*Break this call/);
    await toEnd();
    await shows(left, /book_hotel\('hotel'\) no reply: timed out.*\+\$300 again/, "$1,090 Wrong.");
    await shows(right, /book_hotel\('hotel'\) key H no reply: timed out/, "$790 Complete.");
    assert.equal(await button("It works, but the reply is lost").getAttribute("aria-pressed"), "true");
    await press("It works, but the reply is lost");
    await toEnd();
    await shows(left, "$790 Complete.");
  },
  { scenario: "trip" },
);
