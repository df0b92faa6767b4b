// Times the release build in Chromium. These are benchmarks: nothing here passes or fails.
import { ready, startSite } from "./site.js";

const RUNS = 7;
const site = await startSite();
const page = await site.newPage();
await page.goto(site.url);
await ready(page);

async function report(name, work, argument) {
  const times = [];
  let detail;
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    detail = await page.evaluate(work, argument);
    times.push(Math.round(performance.now() - start));
  }
  console.log(`${name}: first ${times[0]} ms, median ${times.sort((a, b) => a - b)[RUNS >> 1]} ms (${detail})`);
}

await report("All pairs for the essay's plan", () => `${window.replan.explore("discontinued-sku", { faults: 2 }).worlds.length} worlds`);
await site.close();
