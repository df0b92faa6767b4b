import assert from "node:assert/strict";
import { accessible, journey, shows } from "./journey.js";

journey("an edit changes the verdict at once, and Undo takes it back", async ({ plan, toEnd, right }) => {
  await toEnd();
  await plan.fill((await plan.inputValue()).replace("1.18", "1.8"));
  await shows(right, "WRONG", "$142.20", "should be $93.22");
  await plan.press("Control+z");
  await shows(right, "Quote: COMPLETE");
});

journey(
  "the broken draft is underlined, fixed click by click, and restored",
  async ({ page, plan, critic, press }) => {
    const draft = await plan.inputValue();
    await shows(critic, "4 problems");
    assert.ok((await page.locator(".under-error").allInnerTexts()).includes("search_web"));
    for (const fix of ["Delete B2", "Delete B3", "Delete B4", "Let B5 go first"]) await press(fix);
    await shows(critic, "No problems");
    await press("Undo", 4);
    assert.equal(await plan.inputValue(), draft);
  },
  { scenario: "broken-draft" },
);

for (const asJson of [false, true]) {
  journey(`steps are added, changed and deleted without syntax, in ${asJson ? "JSON" : "lines"}`, async (user) => {
    const { page, plan, press, fromMenu } = user;
    if (asJson) await fromMenu("Rewrite the plan as JSON");
    await press("Add a step");
    await press("Add get_price");
    await page.getByRole("textbox", { name: "sku" }).fill("");
    await page.getByRole("textbox", { name: "sku" }).pressSequentially("it's new");
    await press("After E1");
    await accessible(page);
    await press("Done");
    await press("Change a step");
    await press("Change E3");
    await press("Delete step");
    if (asJson) await fromMenu("Rewrite the plan as lines");
    const lines = (await plan.inputValue()).split("\n");
    assert.deepEqual(lines.slice(2), ["E4 = calculator('#E2 * 1.18')", "E5 = get_price('it\\'s new') after E1"]);
  });
}

journey("half-typed text is pointed at, over the last good picture", async ({ page, plan, critic, left, press }) => {
  await plan.fill("É1 = get_price('😀')\nE2 = get_warranty('SKU");
  await shows(critic, "Line 2, column 19", "never closed");
  assert.equal(await left.locator(".node").count(), 4);
  assert.equal(await page.locator("main.dimmed").count(), 1);
  await press("Line 2, column 19:");
  assert.equal(await plan.evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd)), "'SKU");
});

journey("plan text is only ever text", async ({ page, plan, toEnd, left }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await plan.fill(`'${markup}' = get_price('${markup}')`);
  await toEnd();
  await shows(left, markup);
  assert.equal(await page.locator("img").count(), 0);
});

journey("a large graph zooms, and a huge one is summed up", async ({ plan, press, left, critic }) => {
  const chain = (steps) => Array.from({ length: steps }, (_, at) => `E${at + 1} = calculator('${at ? `#E${at}` : 0} + 1')`).join("\n");
  const width = async () => (await left.locator(".node").first().boundingBox()).width;
  await plan.fill(chain(6));
  const fitted = await width();
  await press("Zoom in");
  assert.ok((await width()) > 2 * fitted);
  await press("Fit the graph");
  assert.equal(await width(), fitted);
  const paste = (text) => plan.evaluate((area, text) => ((area.value = text), area.dispatchEvent(new Event("input", { bubbles: true }))), text);
  await paste(chain(10_000));
  await shows(left, "10000 steps on 10000 levels");
  await paste(chain(10_001));
  await shows(critic, "Line 10001", "10,000 steps");
});

journey("Undo leaves the caret at the change, and the step form open", async ({ page, plan, press }) => {
  await plan.press("Control+Home");
  await page.keyboard.type("ab");
  await page.keyboard.press("Control+z");
  await page.keyboard.type("X");
  assert.match(await plan.inputValue(), /^XE1 = /);
  await page.keyboard.press("Control+z");
  await press("Change a step");
  await press("Change E2");
  await page.getByRole("textbox", { name: "sku" }).pressSequentially("zz");
  await page.keyboard.press("Control+z");
  assert.equal(await page.locator(".step-form input:focus").inputValue(), "SKU-ACME-EB");
});

journey("an Undo straight after typing in a long plan takes back only the typing", async ({ plan, critic }) => {
  const long = Array.from({ length: 900 }, (_, step) => `S${step} = calculator('${step} + 1')`).join("\n");
  const type = ([text, undo]) => {
    const area = document.querySelector("#plan");
    area.value = text;
    area.dispatchEvent(new Event("input"));
    if (undo) area.dispatchEvent(new KeyboardEvent("keydown", { key: "z", ctrlKey: true, bubbles: true }));
  };
  await plan.page().evaluate(type, [`${long}\nS0 = calculator('1')`]);
  await shows(critic, "S0");
  await plan.page().waitForTimeout(900);
  await plan.page().evaluate(type, [long, true]);
  await plan.page().waitForFunction(() => document.querySelector("#plan").value.endsWith("calculator('1')"));
  await plan.press("Control+y");
  await shows(critic, "No problems");
  assert.equal(await plan.inputValue(), long);
});

journey("a removed tool's place is not taken by the next, and a dialog returns the focus", async (user) => {
  const { page, press, fromMenu } = user;
  await press("World");
  await page.getByText("get_price(sku)").click();
  await press("Remove the tool get_price");
  await page.locator("[aria-label=Undo]:focus, [title=Undo]:focus").waitFor();
  assert.equal(await page.locator(".tools details[open]").count(), 0);
  await fromMenu("Save and export");
  await page.locator("dialog[open]").waitFor();
  await page.keyboard.press("Escape");
  await shows(page.locator("button:focus"), "Menu");
});
