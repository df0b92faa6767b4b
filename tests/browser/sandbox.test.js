// What a stranger's code cannot do, and how a class's code is marked.
import assert from "node:assert/strict";
import { createServer } from "node:http";
import { accessible, journey, lacks, shows } from "./journey.js";
import { LABS, inTheLab, labHandIn } from "./labs.js";

const inRun = (...lines) => `def run(world):\n${lines.map((line) => `    ${line}\n`).join("")}`;
const openLab = (page) => page.evaluate(() => (location.hash = "lesson=lab-follow"));

async function mark({ page, press, fromMenu }, files) {
  await fromMenu("Teach your own course");
  await page.getByRole("group", { name: "Write the executor" }).getByRole("button", { name: "Mark" }).click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press("Choose hand-ins")]);
  await chooser.setFiles(Object.entries(files).map(([name, code]) => ({ name: `${name}.json`, mimeType: "application/json", buffer: labHandIn(name, code) })));
}

journey("a run that goes astray ends alone, with its cause, and loses no typing", async ({ page, press, reload }) => {
  const { run, write, finished, results, editor, lit } = inTheLab(page);
  await openLab(page);
  for (const [line, cause] of [
    ["for step in world.plan", "SyntaxError"],
    ["while True: pass", "limit of 2 seconds"],
    ["while True: print('flood')", "printed more than the limit"],
    ["while True: world.call('get_price', 'SKU-ACME-EB')", "limit of 1,000 calls"],
    ["big = bytearray(1_500_000_000)", "MemoryError"],
    ["run(world)", "RecursionError"],
    ["sum(range(10**9))", "longer than the limit"],
    ["raise SystemExit", "SystemExit"],
  ]) {
    await run(inRun(line));
    await shows(results, cause, "0 of 3 worlds");
    await shows(editor, line);
    if (!line.startsWith("sum")) await shows(lit, line);
  }
  await write(inRun("sum(range(10**9))"));
  await press("Run");
  await press("Stop");
  await finished();
  await run(`import time\ntime.sleep(9)\nprint("A MemoryError brings a new interpreter.")\n${LABS[0].solution}`);
  await shows(results, "Solved");
  await reload();
  await shows(editor, "step.bind(results)");
});

journey("code reaches no network, page or storage, even from the JavaScript under Python", async ({ page }) => {
  const requests = [];
  const server = createServer((request, response) => (requests.push(request.url), response.end()));
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  const address = `127.0.0.1:${server.address().port}`;
  const { run, results } = inTheLab(page);
  await openLab(page);
  await run(inRun("import js, urllib.request", "print(hasattr(js, 'fetch'))", `urllib.request.urlopen('http://${address}/python', timeout=1)`));
  await shows(results, "False", "0 of 3 worlds");

  // Suppose that it got out of Python: this is all that its worker could do.
  const escape = async (address) => {
    const attempts = {
      fetch: () => self.WorkerGlobalScope.prototype.fetch.call(self, `http://${address}/fetch`, { mode: "no-cors" }),
      script: () => import(`http://${address}/script.js`),
      socket: () => new Promise((opened, failed) => Object.assign(new WebSocket(`ws://${address}/socket`), { onopen: opened, onerror: failed })),
      storage: () => indexedDB.open("replan"),
      page: () => parent.document.title,
    };
    const outcomes = Object.entries(attempts).map(([name, attempt]) => (async () => attempt())().then(() => name, () => []));
    return [origin, ...(await Promise.all(outcomes)).flat()];
  };
  assert.deepEqual(await page.workers().at(-1).evaluate(escape, address), ["null"]);
  server.close();
  assert.deepEqual(requests, []);
  page.problems.length = 0;
});

journey("no code runs until the instructor asks, and none reaches the next learner's run", async (user) => {
  const { page, press, dialog, download, editor } = { ...user, ...inTheLab(user.page) };
  const poison = "import builtins, replan\nreplan.World.call = builtins.range = None\ndef run(world):\n    while True: pass\n";
  await mark(user, { Ada: poison, Ben: (lab) => lab.solution, Cy: LABS[2].solution });
  await shows(dialog, "The labs of 3 learners are not marked yet");
  await lacks(dialog, /Export as CSV/);
  assert.equal(page.frames().length, 1);
  await accessible(page);
  await press("Run the learners' code");
  await user.button("Export as CSV").waitFor({ timeout: 120_000 });
  const totals = (await download("Export as CSV")).trim().split("\r\n").slice(1);
  assert.deepEqual(totals.map((row) => row.match(/(,[01]){6}/)[0].replaceAll(",", "")), ["000000", "111111", "111000"]);

  await dialog.getByRole("row", { name: /Cy/ }).getByRole("button", { name: /Pay once/ }).click();
  await shows(editor, "def replace(world, old, new)");
  await inTheLab(page).run();
  await shows(user.left, "Wrong");
});

journey("an instructor writes a lab with a hidden world, which the learners' copy lacks", async ({ page, press, fromMenu, box, group, download }) => {
  await fromMenu("Teach your own course");
  await press("Start a course");
  await box("Title of the course").fill("Executors");
  await press(/^Write a lesson/);
  await box("Title").fill("Book it");
  await box("Task").fill("Book the trip.");
  await page.getByRole("checkbox", { name: /^This is a lab/ }).check();
  await box("Starting code").fill(inRun("pass"));
  await press("Add a hidden world");
  await accessible(page);
  await press("Record a solution");
  await inTheLab(page).run(LABS[0].solution);
  await press("Keep as the solution");
  await shows(group("Is it ready?"), "The solution passe");
  await press("The course");
  await press("Hand it out");
  const secrets = (file) => /hidden_worlds/.test(file) + /step\.bind/.test(file);
  assert.deepEqual([secrets(await download("Save the author's copy")), secrets(await download("Save the course file"))], [2, 0]);
}, { scenario: "trip" });
