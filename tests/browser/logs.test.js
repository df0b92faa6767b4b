// Opening an agent's log, stepping through it, and making a scenario of it.
import assert from "node:assert/strict";
import { accessible, journey, lacks, shows, stopWhenOffered } from "./journey.js";
import { PHONE } from "./site.js";
import { manyRuns, sampleLog } from "./sample-logs.js";

const stored = (page) => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }, location.href]));

async function paste(page, box, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await box.press("Control+v");
}

journey("a log pasted into the plan is offered to the viewer, and stored only as a scenario that was asked for", async ({ page, plan, press, region, caption, toEnd, dialog, left, reload }) => {
  const before = await plan.inputValue();
  await paste(page, plan, sampleLog("anthropic.json"));
  await shows(page.getByRole("alert").first(), "has not been pasted or saved");
  assert.equal(await plan.inputValue(), before);
  await press("Open it as a log");
  const run = region("The run");
  await shows(run, "Order two kilos of oats.");
  await lacks(run, /stock/);
  await page.keyboard.press("ArrowRight");
  await shows(run, "Look first.", "stock(item='oats')");
  await shows(region("Observations"), "Call 3 (order) repeats call 2");
  await press("Go there");
  await shows(caption, "Call 3.", "which fails");
  await toEnd();
  await shows(caption, "cannot show whether");

  await press("Make a scenario of this");
  await shows(dialog, "Messages are left out", "stores them in this browser");
  assert.doesNotMatch(await stored(page), /oats/);
  await press("Store it and open it");
  await reload();
  await toEnd();
  await shows(left, "C3", "sold out");
  await press("Break the world here");
  await press("Break it");
  await press("Share");
  await shows(dialog, "holds calls and replies from a log");
}, { permissions: ["clipboard-read", "clipboard-write"] });

for (const options of [{}, { viewport: PHONE, colorScheme: "dark" }]) {
  journey(`many runs are listed, filtered and compared${options.viewport ? " on a phone" : ""}`, async ({ page, openFile, press, region, caption }) => {
    await openFile("runs.jsonl", `${manyRuns(30).map((run) => JSON.stringify(run)).join("\n")}\n{"traj": [{"ro`);
    await region("Run 1: task 0, trial 0").waitFor();
    if (options.viewport) await press("Runs and observations");
    await shows(region("The log"), "30 runs", "the log's score 1", "Entries not read: 1");
    await page.getByText("Entries not read: 1", { exact: true }).click();
    await shows(region("Observations"), "says nothing of whether", "Line 31, column 1: The last entry is cut off.");
    await page.getByRole("checkbox", { name: "Only the 15 with observations" }).check();
    await accessible(page);
    await press("Compare with run 2");
    await press("Next step", 3);
    await shows(caption, "the two runs' calls differ");
    await shows(region("Run 2: task 0, trial 1"), "error:");
    await press(/^Show all \d+ characters/);
    await accessible(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
    await press("Close the log");
    await shows(caption, "One plan, two executors");
  }, options);
}

journey("a log's text stays text, and what is no log says why", async ({ page, fromMenu, box, press, dialog, region }) => {
  await fromMenu("Open an agent's log");
  await box("Log").fill('[{"id": 1, "tool": "order"}]');
  await press("Open the log");
  await shows(dialog, "Its format is not known");
  const trap = '<img src="http://127.0.0.1:9/x">';
  await box("Log").fill(JSON.stringify([{ role: "user", content: [{ type: "text", text: trap }, { type: "image_url", image_url: { url: "http://127.0.0.1:9/y" } }] }]));
  await press("Open the log");
  await shows(region("The run"), trap, "[image, not shown]");
  const answers = await page.evaluate((log) => [window.replan.inspect(log), window.replan.inspect(1), window.replan.inspect("x".repeat(53e6))], sampleLog("gemini.json"));
  assert.deepEqual(answers[0].runs[0].calls[0], { tool: "stock", args: { item: "oats" }, ok: true, result: "3" });
  assert.deepEqual(answers.slice(1).map(({ error }) => error.message), ["The log must be a string.", "It is larger than the limit of 50 MB."]);
});

journey("a run is found by searching, and compared with one from a second file", async ({ page, openFile, press, box, region, caption }) => {
  const [first, second] = manyRuns(2);
  await openFile("runs.json", JSON.stringify(manyRuns(30)));
  await box("Search the runs").fill("order 7 kilos");
  await shows(region("The log"), "Found 2 runs.");
  await press("Close the log");
  await openFile("before.json", JSON.stringify(first));
  await press("Compare with another");
  await box("Log").fill(JSON.stringify(second));
  await press("Open the log");
  await press("Next step", 3);
  await shows(caption, "the two runs' calls differ");
  await accessible(page);
});

journey("a long log shows its progress, and Stop leaves the open log as it was", async ({ page, openFile, press, region, button }) => {
  await openFile("short.json", sampleLog("anthropic.json"));
  await shows(region("The run"), "Order two kilos of oats.");
  const drop = (text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add((window.long ??= new File([text], "long.json")));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  };
  await stopWhenOffered(page);
  await page.evaluate(drop, JSON.stringify(manyRuns(1500)));
  assert.match(await page.evaluate(() => window.stoppedAt), /^(Reading|Finding the calls)$/);
  await button("Stop").waitFor({ state: "hidden" });
  await shows(region("The log"), "1 run");
  await page.evaluate(drop);
  await page.getByRole("heading", { name: "1501 runs" }).waitFor({ timeout: 60_000 });
  await press("Close the log");
  await page.evaluate(drop);
  await page.evaluate(drop);
  await page.getByRole("heading", { name: "3000 runs" }).waitFor({ timeout: 60_000 });
  await press("Close the log");
});
