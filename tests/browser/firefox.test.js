// The main journeys again, in Firefox. Playwright cannot drive a stock Firefox, so these use Puppeteer.
import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { site } from "./journey.js";

test("Firefox steps, edits, breaks, presents, shares and takes a lesson", async (context) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX });
  context.after(() => browser.close());
  const [page, errors] = [await browser.newPage(), []];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.setViewport({ width: 1366, height: 768 });
  const until = async (question, ...args) => {
    for (let tries = 0; tries < 200; tries++) {
      if (await page.evaluate(question, ...args)) return;
      await new Promise((later) => setTimeout(later, 50));
    }
    assert.fail(`never true: ${args}`);
  };
  const named = (name) => `[aria-label="${name}"]`;
  const shows = (name, text) => until((selector, text) => document.querySelector(selector)?.innerText.includes(text), named(name), text);
  const press = async (name, times = 1) => {
    for (let pressed = 0; pressed < times; pressed++) {
      const find = (name) => [...document.querySelectorAll("button")].find((button) => button.checkVisibility() && (button.ariaLabel ?? button.innerText).trim() === name);
      await until(`Boolean((${find})(${JSON.stringify(name)}))`);
      await (await page.evaluateHandle(find, name)).click();
    }
  };

  await page.goto(site.url);
  await press("Next step", 7);
  await shows("Blind executor", "INCOMPLETE");
  await shows("Replanning executor", "$93.22");
  await page.focus(named("Plan"));
  await page.$eval(named("Plan"), (area) => area.setSelectionRange(9999, 9999));
  await page.keyboard.type("\nE5 = get_prise()");
  await press("Use get_price");
  await shows("Critic", "No problems");
  await page.type(named("Plan"), "\nE6 = warr\n");
  await shows("Levels", "E6@L1");
  await press("Undo");
  await shows("The world now", "SKU-GLX-EB");
  await press("Present");
  await page.keyboard.press("Home");
  await page.keyboard.press(" ");
  await shows("Caption", "E1 reports");
  await press("Stop presenting");
  await press("Break the world here");
  await press("Break it");
  await page.keyboard.press("End");
  await shows("Replanning executor", "Earlier run");
  await press("Try every failure");
  await shows("Try every failure", "Choose one to watch");
  await press("Close");
  await press("Share");
  await page.goto((await page.$eval(named("Link"), (box) => box.value)).replace("#", "replan.html#"));
  await shows("Levels", "E5@L1");
  await page.evaluate(() => (location.hash = "lesson=budget"));
  await press("It gives up, and says why");
  await page.keyboard.press("End");
  await press("Raise the budget", 2);
  await press("Check my answer");
  await shows("Lesson", "Solved");
  assert.deepEqual(errors, []);
});
