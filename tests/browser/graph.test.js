import assert from "node:assert/strict";
import { isInView, journey, shows } from "./journey.js";
import { LAPTOP, PHONE } from "./site.js";

const WIDE_NAME = "WWW_the_longest_step_name_that_anyone_has_typed";
const layered = (steps, width) =>
  Array.from({ length: steps }, (_, step) => `S${step} = calculator('${step < width ? step : `#S${step - width}`} + ${step}')`).join("\n");
const hasCutName = (boxes) => boxes.some((box) => box.firstElementChild.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 1);

for (const [device, viewport] of Object.entries({ laptop: LAPTOP, phone: { ...PHONE, width: 360 } })) {
  journey(
    `on a ${device}, no name is cut, and the present step stays in view`,
    async ({ press, button, plan, right, steps, caption, timeline, group }) => {
      const write = async (text) => {
        await press("Plan");
        await plan.fill(text);
        if (device === "phone") await press("Run");
      };
      await write(`${WIDE_NAME} = get_price() | B = calculator('#${WIDE_NAME}')`);
      await shows(steps(right).first(), `${WIDE_NAME} get_price`);
      assert.equal(await steps(right).evaluateAll(hasCutName), false);
      for (const [count, width] of [[13, 3], [200, 4]]) {
        await write(layered(count, width));
        await steps(right, `S${count - 1} `).waitFor();
        await timeline.fill(String(count));
        assert.deepEqual([await steps(right).count(), await steps(right).evaluateAll(hasCutName)], [count, false]);
        for (const part of [steps(right).last(), caption, right.getByRole("heading")]) assert.ok(await isInView(part));
      }
      await button("Trace", right).click();
      await press("Back");
      assert.ok(await isInView(group("Trace", right).getByText(/^S198 calculator/)));
    },
    { viewport },
  );
}

journey("a plan too large to draw is counted by level", async ({ plan, left, critic }) => {
  const paste = (text) => plan.evaluate((area, text) => ((area.value = text), area.dispatchEvent(new Event("input"))), text);
  await paste(layered(10_000, 1));
  await shows(left, "10000 steps on 10000 levels");
  await paste(layered(10_001, 1));
  await shows(critic, "Line 10001", "10,000 steps");
});

journey("in rows, a replan is still seen with its rule", async ({ plan, press, right, steps }) => {
  await plan.fill(`${await plan.inputValue()}\nE5 = calculator('#E4 + 1')\nE6 = calculator('#E5 + 1')`);
  await press("Next step", 3);
  await shows(steps(right, "E2"), /SKU-ACME-EB ?SKU-GLX-EB/, "Try 1 failed");
  await shows(right, "kept, not run again", "Rule: when a reply names a successor");
});

journey("a pane that scrolls keeps its own keys", async ({ plan, group, left, timeline, page }) => {
  await plan.fill(layered(60, 4));
  await group("Steps", left).press("End");
  await page.waitForFunction((pane) => pane.scrollTop > 0, await group("Steps", left).elementHandle());
  assert.equal(await timeline.inputValue(), "0");
});
