// Measures the release build in Chromium. Nothing here passes or fails; docs/performance.md has the targets.
// Arguments choose measures by name, as in: scripts/bench load typing
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { GROWTH } from "./growth.js";
import { LABS, inTheLab, labHandIn } from "./labs.js";
import { manyRuns } from "./sample-logs.js";
import { ready, startSite } from "./site.js";
import { FILES, wander } from "./soak.js";

const current = await startSite({ gzip: true });
const baseline = process.env.BASELINE && (await startSite({ gzip: true, dist: pathToFileURL(process.env.BASELINE) }));
/** What an earlier release can be measured on, too. */
const COMPARED = ["size", "load", "typing", "api", "sweep"];
let site = current;
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const ms = (number) => `${number.toFixed(number < 20 ? 1 : 0)} ms`;
const kb = (bytes) => `${(bytes / 1000).toFixed(0)} KB`;
const mb = (bytes) => `${(bytes / 2 ** 20).toFixed(1)} MB`;
const times = async (count, work) => {
  const results = [];
  while (results.length < count) results.push(await work(results.length));
  return results;
};

function plan(shape, steps) {
  const chain = (step) => `S${step} = calculator('${shape === "wide" || step === 0 ? step : `#S${step - 1}`} + 1')`;
  const layer = (step) => `S${step} = calculator('${step < 4 ? step : `#S${step - 4} + #S${step - (step % 4) - 1}`} + ${step}')`;
  const lines = Array.from({ length: steps }, (_, step) => (shape === "layered" ? layer : chain)(step));
  return (shape === "backwards" ? lines.reverse() : lines).join("\n");
}

/** A fresh page that records long tasks and layout shifts, and exposes the wasm's memory. */
async function withPage(work, { throttled = false, address = "", script } = {}) {
  const page = await site.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
  const cdp = await page.context().newCDPSession(page);
  await cdp.send("Performance.enable");
  if (throttled) {
    await cdp.send("Network.enable");
    await cdp.send("Network.emulateNetworkConditions", { offline: false, latency: 60, downloadThroughput: 9e6 / 8, uploadThroughput: 9e6 / 8 });
    await cdp.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  }
  await page.addInitScript(() => {
    const seen = (window.seen = { longest: 0, shift: 0 });
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...args) => instantiate(...args).then((made) => ((seen.memory ??= made.instance.exports.memory), made));
    const observe = (type, each) => new PerformanceObserver((list) => list.getEntries().forEach(each)).observe({ type, buffered: true });
    observe("longtask", (task) => (seen.longest = Math.max(seen.longest, task.duration)));
    observe("layout-shift", (shift) => (seen.shift += shift.value));
    observe("paint", (paint) => (seen[paint.name] = paint.startTime));
    const poll = () => (document.querySelector("main") ? setTimeout(() => (seen.usable = performance.now())) : requestAnimationFrame(poll));
    poll();
  });
  if (script) await page.addInitScript(script);
  await page.goto(site.url + address);
  await page.waitForFunction(() => window.seen.usable, null, { polling: 200 });
  if (!address) await ready(page);
  const metric = async (wanted) => (await cdp.send("Performance.getMetrics")).metrics.find(({ name }) => name === wanted).value;
  const result = await work(page, metric, cdp);
  await page.context().close();
  return result;
}

const painted = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(() => requestAnimationFrame(() => setTimeout(done)), 5))));

async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.getByRole("textbox", { name: "Plan" }).press("Control+a");
  await page.evaluate(() => (window.seen.longest = 0));
  await page.keyboard.press("Control+v");
  await page.waitForTimeout(1500);
}

/** Every lesson of the built-in course, answered rightly or wrongly. No two plans are the same text, so none is remembered. */
function handIn(learner) {
  const folder = new URL("../../content/lessons/", import.meta.url);
  const work = readdirSync(folder).filter((file) => !JSON.parse(readFileSync(new URL(file, folder), "utf8")).course).map((file, position) => {
    const { solution, wrong } = JSON.parse(readFileSync(new URL(file, folder), "utf8"));
    const answer = [solution, solution, ...wrong][(learner + position) % (wrong.length + 2)];
    const plan = answer.plan && `${[answer.plan].flat().join("\n")}\n// ${learner}`;
    const lanes = answer.lanes?.map((lane) => ({ ...lane, ...(learner % 2 && { retries: learner % 5 }) }));
    return [file.replace(".json", ""), { prediction: learner % 2, answer: { ...answer, plan, lanes } }];
  });
  return Buffer.from(JSON.stringify({ version: 1, course: "replan", learner: { name: `Learner ${learner}` }, work: Object.fromEntries(work) }));
}

const measures = {
  size() {
    const sizes = readdirSync(site.dist).filter((name) => /^index|wasm$/.test(name)).map((name) => [name.replace(/-\w{8,}/, ""), gzipSync(readFileSync(new URL(name, site.dist))).length]);
    return `gzipped: ${sizes.map(([name, size]) => `${name} ${kb(size)}`).join(", ")}`;
  },

  /** The visitor presses Next step as soon as there is such a button. */
  async load() {
    const visit = () => {
      const lanes = () => [...document.querySelectorAll("section.lane")].map((lane) => lane.textContent);
      const when = (isSo) => new Promise((done) => {
        const poll = () => (isSo() ? setTimeout(() => done(performance.now())) : requestAnimationFrame(poll));
        requestAnimationFrame(poll);
      });
      window.visited = when(() => lanes().length === 2 && document.querySelector("main textarea")?.value).then(async (readable) => {
        [...document.querySelectorAll("button")].find((button) => button.textContent.includes("Next step")).click();
        const { shift } = window.seen;
        const stepped = await when(() => lanes()[0]?.includes("replaced by"));
        const arrived = performance.getEntries().filter((entry) => entry.encodedBodySize && entry.responseEnd <= stepped);
        return { readable, stepped, shift, bytes: arrived.reduce((sum, entry) => sum + entry.encodedBodySize, 0) };
      });
    };
    const runs = await times(5, () => withPage((page) => page.evaluate(() => window.visited), { throttled: true, script: visit }));
    const of = (name) => median(runs.map((run) => run[name]));
    return `readable ${ms(of("readable"))}, first step ${ms(of("stepped"))} after ${kb(of("bytes"))}, layout shift ${of("shift")}`;
  },

  async article() {
    const read = async (page) => {
      for (const figure of await page.locator("replan-figure").all()) {
        await figure.scrollIntoViewIfNeeded();
        await figure.getByRole("link").waitFor({ timeout: 30_000 });
      }
      return page.evaluate(() => {
        const wasm = performance.getEntriesByType("resource").find(({ name }) => name.endsWith(".wasm"));
        return { paint: window.seen["first-contentful-paint"], wasm: wasm.responseEnd, shift: window.seen.shift };
      });
    };
    const runs = await times(3, () => withPage(read, { throttled: true, address: "read.html" }));
    const of = (name) => median(runs.map((run) => run[name]));
    return `text painted ${ms(of("paint"))}, wasm arrived ${ms(of("wasm"))}, layout shift over all figures ${Math.max(...runs.map((run) => run.shift))}`;
  },

  async typing() {
    const at = (steps) =>
      withPage(async (page, metric) => {
        const busy = async (key) => {
          const before = await metric("TaskDuration");
          await page.keyboard.press(key);
          await painted(page);
          return ((await metric("TaskDuration")) - before) * 1000;
        };
        await paste(page, plan("layered", steps));
        for (let left = 0; left < 2; left++) await page.keyboard.press("ArrowLeft");
        // A key that does nothing shows what the measuring itself costs.
        const idle = median(await times(9, () => busy("Shift")));
        const typing = await times(21, (count) => busy(count % 2 ? "Backspace" : "1"));
        await page.getByRole("slider").focus();
        return `${steps} steps: keystroke ${ms(median(typing) - idle)}, step ${ms(median(await times(19, () => busy("ArrowRight"))) - idle)}, less ${ms(idle)} for measuring`;
      });
    return `${await at(20)}; ${await at(200)}`;
  },

  async api() {
    const at = (shape, steps) =>
      withPage(async (page) => {
        const work = (plan) => {
          const start = performance.now();
          const results = [window.replan.check(plan), ...["blind", "replanning"].map((policy) => window.replan.run({ extends: "discontinued-sku", plan }, policy))];
          if (results.some((result) => result.error)) throw new Error("refused");
          return performance.now() - start;
        };
        // Each plan differs, or the engine would remember it.
        const runs = await times(9, (count) => page.evaluate(work, `${plan(shape, steps)} // ${count}`));
        return { first: runs[0], time: median(runs), memory: await page.evaluate(() => window.seen.memory.buffer.byteLength) };
      });
    let report = "";
    for (const shape of ["wide", "chained", "backwards"]) {
      const [small, large] = [await at(shape, 1000), await at(shape, 10_000)];
      report += `\n  ${shape}: ${ms(large.time)} (first ${ms(large.first)}) and ${mb(large.memory)} at 10,000; ${(large.time / small.time).toFixed(1)}× the time and ${(large.memory / small.memory).toFixed(1)}× the memory of 1,000`;
    }
    return report;
  },

  async growth() {
    let report = "";
    for (const [name, { sizes, input }] of Object.entries(GROWTH)) {
      const at = (size) =>
        withPage(async (page) => {
          const work = ([call, ...args]) => {
            const start = performance.now();
            const { error } = window.replan[call](...args);
            if (error) throw new Error(error.message);
            return performance.now() - start;
          };
          // Each plan differs, or the engine would remember it.
          const runs = await times(5, (count) => page.evaluate(work, input(size, `// ${count}`)));
          return { time: median(runs), memory: await page.evaluate(() => window.seen.memory.buffer.byteLength) };
        });
      const [small, large] = [await at(sizes[0]), await at(sizes[1])];
      report += `\n  ${name}: ${ms(small.time)} at ${sizes[0]}; ${ms(large.time)} and ${mb(large.memory)} at ${sizes[1]}; ${(large.time / small.time).toFixed(1)}×`;
    }
    return report;
  },

  async paste() {
    const once = () =>
      withPage(async (page) => {
        const longest = () => page.evaluate(() => window.seen.longest);
        await paste(page, plan("chained", 10_000));
        await page.getByText("10000 steps on").first().waitFor();
        const pasting = await longest();
        await page.evaluate(() => (window.seen.longest = 0));
        await page.getByRole("slider").press("End");
        await page.waitForTimeout(500);
        return [pasting, await longest()];
      });
    const runs = await times(3, once);
    return `longest task ${ms(median(runs.map(([pasting]) => pasting)))}; then going to the end ${ms(median(runs.map(([, stepping]) => stepping)))} (0 is under 50 ms)`;
  },

  sweep: () =>
    withPage(async (page) => {
      const work = () => {
        const start = performance.now();
        return [window.replan.explore("discontinued-sku", { faults: 2 }).worlds.length, performance.now() - start];
      };
      const runs = await times(7, () => page.evaluate(work));
      return `${runs[0][0]} pairs in ${ms(median(runs.map(([, time]) => time)))} (first ${ms(runs[0][1])})`;
    }),

  "sweep-page": () =>
    withPage(async (page) => {
      const press = (name) => page.getByRole("button", { name, exact: true }).click();
      await page.evaluate(() => (window.seen.longest = 0));
      for (const name of ["Try every failure", "Try every pair"]) await press(name);
      await page.waitForFunction(() => document.querySelector("dialog").textContent.includes("of 9045 wrong"), null, { polling: 200, timeout: 60_000 });
      return `longest task ${ms(await page.evaluate(() => window.seen.longest))} (0 is under 50 ms)`;
    }),

  policies: () =>
    withPage(async (page) => {
      const work = (faults) => {
        const policies = ["blind", "replanning", { idempotency_keys: true }, { idempotency_keys: true, undo: true }, "careful"];
        const start = performance.now();
        return [window.replan.explore("trip", { policies, faults, kinds: "all" }).worlds.length, performance.now() - start];
      };
      const [singles, pairs] = [await times(7, () => page.evaluate(work, 1)), await times(3, () => page.evaluate(work, 2))];
      return [singles, pairs].map((runs) => `${runs[0][0]} worlds in ${ms(median(runs.map(([, time]) => time)))}`).join("; ");
    }),

  async marking() {
    const zip = zipSync(Object.fromEntries(Array.from({ length: 200 }, (_, learner) => [`learner_${learner}_1_work.json`, handIn(learner)])));
    const once = () =>
      withPage(async (page) => {
        const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
        for (const name of ["Menu", "Teach your own course", "Mark"]) await press(name);
        const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press("Choose hand-ins")]);
        const start = await page.evaluate(() => ((window.seen.longest = 0), performance.now()));
        await chooser.setFiles({ name: "class.zip", mimeType: "application/zip", buffer: Buffer.from(zip) });
        await page.waitForFunction(() => document.querySelector("dialog").textContent.includes("work of 200 learners"), null, { polling: 50, timeout: 60_000 });
        await painted(page);
        return page.evaluate((start) => [performance.now() - start, window.seen.longest], start);
      });
    const runs = await times(3, once);
    return `a zip of 200 hand-ins in ${ms(median(runs.map(([time]) => time)))}, longest task ${ms(median(runs.map(([, longest]) => longest)))}`;
  },

  /** The connection is slowed and the processor is not, since Chromium cannot slow a worker. */
  lab: () =>
    withPage(async (page, _, cdp) => {
      const { run, write, results } = inTheLab(page);
      const timed = async () => {
        const start = performance.now();
        await run();
        return performance.now() - start;
      };
      const worlds = Array.from({ length: 4 }, (_, number) => ({ title: `World ${number}` }));
      const lesson = { version: 1, lab: {}, scenario: "trip", worlds, win: [{ outcome: "complete", every_fault: true, only: ["transient", "lost_reply"] }] };
      await page.evaluate((text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "lab.json"));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      }, JSON.stringify(lesson));
      await write(LABS.at(-1).solution);
      await cdp.send("Network.enable");
      await cdp.send("Network.emulateNetworkConditions", { offline: false, latency: 60, downloadThroughput: 9e6 / 8, uploadThroughput: 9e6 / 8 });
      const [first, later] = [await timed(), median(await times(7, timed))];
      return `first Run ${ms(first)}; a later one ${ms(later)}, passing ${await results.getByRole("heading").innerText()}`;
    }),

  async "lab-marking"() {
    const code = (learner) => (lab) => `${[lab.solution, lab.solution, lab.starter, lab.wrong[0]][learner % 4]}# ${learner}`;
    const zip = zipSync(Object.fromEntries(Array.from({ length: 100 }, (_, learner) => [`learner_${learner}_1_work.json`, labHandIn(`Learner ${learner}`, code(learner))])));
    return withPage(async (page) => {
      const button = (name) => page.getByRole("button", { name, exact: true });
      for (const name of ["Menu", "Teach your own course"]) await button(name).click();
      await button("Mark").last().click();
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button("Choose hand-ins").click()]);
      await chooser.setFiles({ name: "class.zip", mimeType: "application/zip", buffer: Buffer.from(zip) });
      await button("Run the learners' code").click();
      const start = await page.evaluate(() => ((window.seen.longest = 0), performance.now()));
      await page.waitForFunction(() => document.querySelector("dialog").textContent.includes("Export as CSV"), null, { polling: 500, timeout: 900_000 });
      return page.evaluate((start) => `six labs of 100 learners in ${((performance.now() - start) / 1000).toFixed(0)} s, longest task ${window.seen.longest} ms`, start);
    });
  },

  wheel() {
    const folder = mkdtempSync(join(tmpdir(), "replan-"));
    const wheel = new URL(`python/${readdirSync(new URL("python/", site.dist))[0]}`, site.dist);
    execFileSync("python3", ["-m", "pip", "install", "--quiet", "--target", folder, fileURLToPath(wheel)], { stdio: "ignore" });
    const script = `import time\nt = [time.perf_counter()]\n${LABS.at(-1).solution}\nreplan.run(run, "trip")\nt.append(time.perf_counter())\nworlds = len(replan.sweep(run, "trip"))\nprint([t[1] - t[0], time.perf_counter() - t[1], worlds])`;
    const runs = Array.from({ length: 5 }, () => JSON.parse(execFileSync("python3", ["-"], { input: script, cwd: folder })));
    rmSync(folder, { recursive: true });
    const of = (part) => ms(1000 * median(runs.map((run) => run[part])));
    return `import and first run ${of(0)}; the trip's ${runs[0][2]} single faults ${of(1)}`;
  },

  async logs() {
    const once = (count) =>
      withPage(async (page) => {
        const text = JSON.stringify(manyRuns(count));
        // Handing the text to the page is a long task too, and is no part of the measure.
        await page.evaluate((text) => void (window.log = new File([text], "runs.json")), text);
        await painted(page);
        const drop = async () => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(window.log);
          window.seen.longest = 0;
          const start = performance.now();
          dispatchEvent(new DragEvent("drop", { dataTransfer }));
          while (!document.querySelector("[aria-label=Runs]")) await new Promise(requestAnimationFrame);
          await new Promise(requestAnimationFrame);
          return performance.now() - start;
        };
        const time = await page.evaluate(drop);
        await painted(page);
        return [time, text.length, await page.evaluate(() => window.seen.longest)];
      });
    const [small, large] = [await times(3, () => once(200)), await times(3, () => once(2000))].map((runs) => [median(runs.map(([time]) => time)), runs[0][1], median(runs.map((run) => run[2]))]);
    return `200 runs (${mb(small[1])}) listed in ${ms(small[0])}; 2,000 in ${ms(large[0])}, which is ${(large[0] / small[0]).toFixed(1)}×; longest tasks ${ms(small[2])} and ${ms(large[2])}`;
  },

  soak: () =>
    withPage(async (page, metric, cdp) => {
      // The visitor will press Connect too, and nothing may come of it.
      await page.context().route((url) => !url.href.startsWith(site.url), (route) => route.fulfill({ status: 503 }));
      const tabs = [page, await page.context().newPage()];
      const [errors, views] = [[], new Set()];
      for (const tab of tabs) tab.on("pageerror", (error) => errors.push(error.message));
      await tabs[1].goto(site.url);
      await ready(tabs[1]);
      const marks = await times(5, async (round) => {
        const seen = await Promise.all(tabs.map((tab, position) => tab.evaluate(wander, [1 + 2 * round + position, 1000, FILES])));
        for (const view of seen.flat()) views.add(view);
        await cdp.send("HeapProfiler.collectGarbage");
        return `${mb(await page.evaluate(() => window.seen.memory.buffer.byteLength))} + ${mb(await metric("JSHeapUsedSize"))}`;
      });
      return `${errors.length} errors ${errors.slice(0, 3)}; wasm + script memory after each 1,000: ${marks.join(", ")}\n  ${views.size} views: ${[...views].sort().join(", ")}`;
    }),
};

const chosen = process.argv.slice(2);
for (const [name, measure] of Object.entries(measures)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  site = current;
  console.log(`${name}: ${await measure()}`);
  site = baseline;
  if (baseline && COMPARED.includes(name)) console.log(`${name}, baseline: ${await measure()}`);
}
await current.close();
await (baseline && baseline.close());
