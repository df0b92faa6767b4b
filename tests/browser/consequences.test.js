import assert from "node:assert/strict";
import { accessible, journey, shows } from "./journey.js";
import { PHONE } from "./site.js";

const setting = (page, name) => page.getByRole("checkbox", { name: `${name}, second lane` });

journey("a step shows what really happened, and a key keeps it from happening twice", async ({ page, open, toEnd, left, right, region }) => {
  await open("trip-lost-reply");
  await toEnd();
  await shows(left, "The reply was lost. In the world: +$300", "+$300 again", "Wrong");
  await shows(right, "key seen: no change", "Complete");
  await shows(region("The world now"), "$1,090", "$790");
  await accessible(page);
});

journey("Break offers each tool the faults that it can have", async ({ page, open, press, pick, toEnd, left, right }) => {
  await open("trip");
  await press("Break the world here");
  await pick("What", "Make a tool fail");
  await pick("Tool", "get_booking");
  await shows(page.getByRole("combobox", { name: "How" }), "It gives a false answer");
  await pick("Tool", "book_car");
  await pick("How", "It says yes, and does nothing");
  await press("Break it");
  await toEnd();
  await shows(left, "said yes and did nothing", "Wrong");
  await shows(right, "Complete");
});

journey("policies are ranked, and the advice can be watched and taken", async ({ page, open, press, button, download, group, left }) => {
  const dialog = page.getByRole("dialog");
  await open("trip");
  await press("Try every failure");
  await press("Compare policies");
  await shows(dialog, "Durable and Careful do best", "With “Idempotency keys” on", "not probabilities");
  await accessible(page);
  assert.match(await download("Export as CSV"), /^policy,right,unfinished,wrong,.*\r\nDurable,\d+/);
  await button(/^book_hotel is out of service/).click();
  await shows(group("What if"), "book_hotel is out of service");
  await press("Back to the grid");
  await press("Change the first lane");
  await press("Close");
  await shows(left, "Without a cross-check");
});

journey(
  "the comparison fits a phone",
  async ({ page, open, press, fromMenu }) => {
    await open("trip");
    await fromMenu("Try every failure");
    await press("Compare policies");
    await shows(page.getByRole("dialog"), "do best");
    assert.ok(await page.getByRole("dialog").evaluate((dialog) => dialog.scrollWidth <= dialog.clientWidth));
  },
  { viewport: PHONE },
);

const hotelFirst = "H = book_hotel('hotel')\nF = book_flight('flight') after H\nC = book_car('car') after H";
const hotelLast = "F = book_flight('flight')\nC = book_car('car') after F\nH = book_hotel('hotel') after C";
const LESSONS = [
  ["paid-twice", "Booked, for $790", ["Idempotency keys"]],
  ["all-or-nothing", "Rolled back", ["Undo on failure"], hotelLast],
  ["a-tool-that-lies", "Complete", ["Cross-check"], "P = shop_price() done 'value > 20'\nT = calculator('#P * 3')"],
  ["parallel-levels", "It pays for a flight and a car, with no hotel", [], hotelFirst],
  ["never-wrong", "Yes", ["Idempotency keys", "Read back", "Undo on failure"], null, true],
];

journey("each of the five lessons fails at first, and can be won", async ({ page, press, toEnd, plan, button, group, region }) => {
  for (const [name, prediction, settings, text, hasFewerRetries] of LESSONS) {
    await page.goto(`${page.url().split("#")[0]}#lesson=${name}`);
    await press(prediction);
    await toEnd();
    await press("Check my answer");
    await shows(region("Lesson"), "Not yet");
    for (const title of settings) await setting(page, title).check();
    if (text) await plan.fill(text);
    if (hasFewerRetries) await button("Lower the retries", group("Retries, second lane")).click();
    await press("Check my answer");
    await shows(region("Lesson"), "Solved");
  }
});
