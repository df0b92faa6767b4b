import assert from "node:assert/strict";
import { accessible, journey, shows } from "./journey.js";
import { DESKTOP, PHONE } from "./site.js";
import { tour } from "./views.js";

const overflows = () => [document.documentElement, document.querySelector("main"), document.querySelector("dialog")].some((box) => box.scrollWidth > box.clientWidth + 1);
const hasCrushedPanel = () => [...document.querySelectorAll("main section")].some((section) => section.checkVisibility() && section.offsetHeight < 30);

for (const [name, options] of Object.entries({
  "a light desktop": { viewport: DESKTOP },
  "a dark tablet": { viewport: { width: 768, height: 1024 }, colorScheme: "dark" },
  "a dark phone": { viewport: { ...PHONE, width: 360 }, colorScheme: "dark" },
  "200% zoom in forced colours": { viewport: { width: 683, height: 384 }, forcedColors: "active", hasTouch: false, isMobile: false },
})) {
  const check = ({ page }) => async (view) => {
    await accessible(page);
    assert.equal(await page.evaluate(overflows), false, view);
    assert.equal(await page.evaluate(hasCrushedPanel), false, view);
  };
  journey(`every view passes axe and fits, on ${name}`, (user) => tour(user, check(user)), options);
}

journey("the keyboard alone fixes a draft, breaks the world, opens a cell and answers", async ({ page, right, critic, open }) => {
  const reach = async (name) => {
    for (let presses = 0; presses < 250; presses++) {
      if (await page.evaluate((name) => (document.activeElement.ariaLabel ?? document.activeElement.innerText).startsWith(name) && document.activeElement.matches("button"), name)) return page.keyboard.press("Enter");
      await page.keyboard.press("Tab");
    }
    assert.fail(`${name} cannot be reached`);
  };
  await reach("Break the world here");
  await reach("Break it");
  await shows(right, "Before call 1");
  await reach("Try every failure");
  await reach("SKU-ACME-EB is discontinued, with no successor, before call 1");
  await page.keyboard.press("End");
  await shows(right, "INCOMPLETE");
  await page.getByRole("combobox", { name: "Scenario" }).press("ArrowDown");
  await reach("Delete B2");
  await shows(critic, "3 problems");
  await open("refund");
  await reach("Next step");
  await page.keyboard.press("End");
  await reach("Approve");
  await reach("Approve");
  await page.keyboard.press("End");
  await shows(right, "COMPLETE");
});

journey("the graph has a text equivalent, and the policy allows only the loader", async ({ page, press, right }) => {
  await press("Next step", 3);
  await right.getByRole("img", { name: /^E2 get_price, revised: SKU-GLX-EB/ }).waitFor();
  await right.getByRole("img", { name: /^E4 calculator, to do.*It needs E2\.$/ }).waitFor();
  const ran = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { textContent: "window.ran = true" }));
    return window.ran;
  });
  assert.equal(ran, undefined);
  await page.waitForTimeout(100);
  assert.match(page.problems.splice(0).join(), /Content Security Policy/);
});
