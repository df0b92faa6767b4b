import assert from "node:assert/strict";
import { isInView, journey, shows } from "./journey.js";
import { LAPTOP, PHONE } from "./site.js";

const WIDE_NAME = "WWW_the_longest_step_name_that_anyone_has_typed";
const layered = (steps, width) =>
  Array.from({ length: steps }, (_, step) => `S${step} = calculator('${step < width ? step : `#S${step - width}`} + ${step}')`).join("\n");
const hasCutName = (boxes) => boxes.some((box) => box.scrollWidth > box.clientWidth);

for (const [device, viewport] of Object.entries({ laptop: LAPTOP, phone: { ...PHONE, width: 360 } })) {
  journey(
    `on a ${device}, no name is cut, and the present step stays in view`,
    async ({ press, plan, left, steps, caption, timeline, calls }) => {
      const write = async (text) => {
        await press("Plan");
        await plan.fill(text);
        if (device === "phone") await press("Run");
      };
      await write(`${WIDE_NAME} = get_price() | B = calculator('#${WIDE_NAME}')`);
      await shows(steps(left).first(), `${WIDE_NAME} get_price`);
      assert.equal(await steps(left).evaluateAll(hasCutName), false);
      for (const [count, width] of [[13, 3], [200, 4]]) {
        await write(layered(count, width));
        await steps(left, `S${count - 1} `).waitFor();
        await timeline.fill(String(count));
        assert.deepEqual([await steps(left).count(), await steps(left).evaluateAll(hasCutName)], [count, false]);
        for (const part of [steps(left).last(), caption, calls(left).last()]) assert.ok(await isInView(part));
      }
      await press("Back");
      assert.ok(await isInView(calls(left, "S198 calculator")));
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

journey("twelve steps on five levels show every box and edge beside the diagram", async ({ plan, timeline, right, steps, calls, group }) => {
  const levels = [3, 3, 2, 3, 1].map((count, level) => Array.from({ length: count }, (_, step) => `S${level}${step} = calculator('${level ? `#S${level - 1}0` : 1} + ${step}')`));
  await plan.fill(levels.flat().join("\n"));
  for (const box of await steps(right).all()) assert.ok(await isInView(box));
  assert.equal((await group("Steps", right).locator(".plain > .head").getAttribute("d")).match(/M/g).length, 9);
  await timeline.fill("12");
  for (const part of [steps(right, "S40"), calls(right, "S40")]) assert.ok(await isInView(part));
});

journey("a pane that scrolls keeps its own keys", async ({ plan, group, left, timeline, page }) => {
  await plan.fill(layered(60, 4));
  await group("Steps", left).press("End");
  await page.waitForFunction((pane) => pane.scrollTop > 0, await group("Steps", left).elementHandle());
  assert.equal(await timeline.inputValue(), "0");
  await page.keyboard.press("ArrowRight");
  assert.equal(await timeline.inputValue(), "1", "it does not scroll sideways, so these keys still step");
});

journey("a flawed plan that grows too large to draw is counted by level", async ({ plan, left, steps, group }) => {
  await plan.fill("A = get_price('x')");
  await steps(left, "A ").waitFor();
  await plan.fill(`${layered(400, 200)}\nX = nope('x')\nY = get_price('x') after Y`);
  await shows(group("Steps", left), "402 steps on 2 levels are too many to draw");
});
