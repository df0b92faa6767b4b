import assert from "node:assert/strict";
import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { zipSync } from "fflate";
import { accessible, asUser, journey, lacks, shows, site, stopWhenOffered, visit } from "./journey.js";
import { PHONE } from "./site.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const COURSE = { version: 1, id: "week-3", title: "Week 3", lessons: ["budget", { builtin: "two-traces", points: 2, show_hints: false }] };

function handIn(name, budget) {
  const answer = { lanes: [{ preset: "blind" }, { budget }] };
  return Buffer.from(JSON.stringify({ version: 1, course: "replan", learner: { name }, work: { budget: { answer } } }));
}

async function choose({ page, press }, button, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(button)]);
  await chooser.setFiles(Object.entries(files).map(([name, content]) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) })));
}

async function buildClinic({ page, press, fromMenu, box, pick, group, plan }) {
  await fromMenu("Teach your own course");
  await box("Name of the world").fill("A clinic");
  await press("Start the world");
  await press("Paste a table, or open a CSV");
  await box("Table").fill("Slot\tDoctor\tFree\tBooked\nmon-9\tOkafor\tFALSE\tFALSE\nmon-10\tOkafor\tTRUE\tFALSE");
  await accessible(page);
  await press("Add these records");
  await page.getByText("Add a tool", { exact: true }).click();
  await box("Name of the tool").fill("reserve");
  await pick("Kind of tool", "Changes a value");
  await page.getByRole("combobox", { name: "Value that it uses" }).fill("booked");
  await press("Add the tool");
  await page.getByText("reserve(key)").click();
  await press("It works only if…");
  await box("Refusal").fill("that slot is taken");
  await box("Goal").fill("Book Ana an appointment on Monday.");
  await press("At the end…");
  const condition = group("end condition 1");
  await condition.getByRole("combobox", { name: "Field" }).selectOption({ label: "mon-9.booked" });
  await condition.getByRole("button", { name: "and, or" }).click();
  await pick("And or or", "or");
  await condition.getByRole("combobox", { name: "Field" }).last().selectOption({ label: "mon-10.booked" });
  await press("Plan");
  await plan.fill("B = reserve('mon-9')");
  await press("World");
  await shows(group("Advice"), "Neither lane meets the goal", "The lanes do not differ");
  await press("Add a remedy");
  await shows(group("remedy 1"), "When reserve is refused, use mon-10 instead of mon-9.");
  await page.getByText("reserve(key)").click();
  await accessible(page);
  await press("Rename reserve");
  await box("New name").fill("book");
  await press("Rename it everywhere");
  await shows(group("remedy 1"), "When book is refused");
  await shows(group("Advice"), "The lanes differ");
}

async function writeCourse({ page, press, fromMenu, box, pick, group, plan, reload }) {
  await fromMenu("Teach your own course");
  await press("Start a course");
  await box("Title of the course").fill("Clinic");
  await press("Write a lesson on “A clinic”");
  await box("Title").fill("Book it blind");
  await box("Introduction").fill(MARKUP);
  await reload();
  await fromMenu("Teach your own course");
  await press("Edit");
  await press("1. Book it blind");
  await box("Task").fill("Make the first lane succeed too.");
  await shows(group("Is it ready?"), "The starting state already passes");
  await pick("Lane", "the first lane");
  await page.getByRole("checkbox", { name: /^Ask a question/ }).check();
  await accessible(page);
  await press("Record a solution");
  await reload();
  await plan.fill("B = book('mon-10')");
  await reload();
  await press("Keep as the solution");
  await shows(group("Is it ready?"), "The starting state fails", "The solution passes", "The right prediction is “Complete”");
  await press("Try it as a learner");
  await shows(page.getByRole("region", { name: "Lesson" }), MARKUP, "How will the second lane end?");
  await press("Back to the lesson");
  await press("The course");
  for (const title of ["The smallest budget", "Paid twice"]) {
    await press("Add a built-in lesson");
    await press(title);
  }
  await group("lesson 1").getByRole("textbox", { name: "Points" }).fill("5");
  await accessible(page);
  await press("Hand it out");
  return box("Link").inputValue();
}

async function takeCourse({ page, press, plan, toEnd, box, download, dialog }, link, name, slot) {
  await page.goto(link);
  await press("Wrong");
  await toEnd();
  await plan.fill(`B = book('${slot}')`);
  await press("Check my answer");
  await press("Lessons");
  await press("Hand in your work");
  assert.equal(await box("Your name").inputValue(), "");
  await box("Your name").fill(name);
  await shows(dialog, slot === "mon-10" ? "5 of 7 points" : "0 of 7 points");
  const file = await download("Save the file to hand in");
  await press("Finish and clear this computer");
  await accessible(page);
  await press("Clear it now");
  await shows(page.getByRole("alert"), "This computer is cleared");
  assert.equal((await page.evaluate(() => JSON.stringify({ ...localStorage }))).includes(name), false);
  return file;
}

journey("with no JSON typed, a clinic becomes a course that two learners hand in on one computer", async (user) => {
  const { page, press, fromMenu, toEnd, right, dialog, group, download, region } = user;
  await buildClinic(user);
  await toEnd();
  await right.getByRole("button", { name: "See remedy 1" }).click();
  await shows(dialog, "When book is refused, use mon-10");
  await press("Close");
  const link = await writeCourse(user);
  assert.deepEqual([/"solution"/.test(await download("Save the author's copy")), /"solution"/.test(await download("Save the course file"))], [true, false]);
  await press("Close");

  const files = { "a.json": await takeCourse(user, link, "=1+1", "mon-10"), "b.json": await takeCourse(user, link, "李", "tue-9") };
  await fromMenu("Teach your own course");
  await group("Clinic").getByRole("button", { name: "Mark" }).click();
  await choose(user, "Choose hand-ins", { ...files, "again.json": files["a.json"], "cut.json": files["b.json"].slice(0, 99) });
  await shows(dialog, "Marked the work of 2 learners", "second hand-in from =1+1", "cut.json: It is damaged", "cannot detect copying", "2 wrongly predicted: Wrong");
  await accessible(page);
  assert.match(await download("Export as CSV"), /'=1\+1,,5,,,5,,a.json\r\n李,,0,,,0,,b.json/);
  await press("李, Book it blind: failed, earning 0");
  await shows(region("Lesson"), "Not yet", "The first lane ends");
  assert.equal(await user.plan.inputValue(), "B = book('tue-9')");
  await press("Back to the marks");
  await shows(group("Marks"), "李");
  assert.equal(await page.evaluate(() => localStorage.getItem("replan:progress")), null);
});

journey(
  "on a phone, a Canvas zip is marked and its gradebook filled in",
  async (user) => {
    const { page, press, fromMenu, dialog, download } = user;
    const utf16 = Buffer.from(`\ufeff${handIn("Wei Li", 1)}`, "utf16le");
    const zip = zipSync({ "liwei_101_1_a.json": handIn("Wei Li", 3), "liwei_LATE_102_2_a.json": utf16, "gone_999_3_a.json": handIn("Gone", 3), "roe_103_4_a.pdf": Buffer.from("%PDF") });
    await fromMenu("Teach your own course");
    await press("Mark");
    await choose(user, "Choose hand-ins", { "submissions.zip": zip });
    await shows(dialog, "Marked the work of 3 learners", "roe_103_4_a.pdf: It is not a hand-in", "id 102; late");
    await choose(user, "Fill in a gradebook's CSV", { "grades.csv": Buffer.from("Student,ID,Section\nM\xfcller,7,A", "latin1") });
    await shows(dialog, "grades.csv cannot be filled in", "CSV UTF-8");
    await choose(user, "Fill in a gradebook's CSV", { "grades.csv": 'Student,ID,Section\n"Li, Wei",101,A\n"Li, Wei",102,A\n"Roe, Ann",103,A\n' });
    await shows(dialog, "2 rows will get a mark", "Gone: no row has this id");
    assert.match(await download("Save the filled gradebook"), /101,A,1\n"Li, Wei",102,A,0\n"Roe, Ann",103,A,\n/);
    await user.pick("Row for Gone", "Row 4: Roe, Ann");
    assert.match(await download("Save the filled gradebook"), /"Roe, Ann",103,A,1\n/);
    assert.ok(await dialog.evaluate((element) => element.scrollWidth <= element.clientWidth));
    await accessible(page);
  },
  { viewport: PHONE },
);

journey("marks last through a reload, until they are cleared", async (user) => {
  const { page, press, fromMenu, dialog, reload } = user;
  const openMarks = async () => {
    await fromMenu("Teach your own course");
    await press("Mark");
  };
  await openMarks();
  await choose(user, "Choose hand-ins", { "a.json": handIn("Ana Diaz", 3) });
  await shows(dialog, "Marked the work of 1 learner");
  await reload();
  await openMarks();
  await shows(dialog, "Ana Diaz");
  await press("Clear these marks");
  await lacks(dialog, /Ana Diaz/);
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify({ ...localStorage })), /Ana Diaz/);
});

journey("an author's file asks before it replaces a different copy", async ({ page, openFile, press, dialog }) => {
  await openFile("new.json", JSON.stringify({ ...COURSE, authors_copy: true }));
  await press("Close");
  await openFile("old.json", JSON.stringify({ ...COURSE, lessons: ["budget"], authors_copy: true }));
  await shows(page.getByRole("alert"), "It has 2 lessons, and the file has 1");
  await press("Use the file's copy");
  await shows(dialog, "1 lesson, worth 1 point");
});

journey("an offline page opens on its course, and can make another", async ({ openFile, press, download }) => {
  const folder = await mkdtemp(join(tmpdir(), "replan-"));
  const openOffline = async (name, html) => {
    await writeFile(join(folder, name), html);
    return visit(pathToFileURL(join(folder, name)).href);
  };
  await openFile("course.json", JSON.stringify({ ...COURSE, authors_copy: true }));
  await press("Hand it out");
  const first = await openOffline("first.html", await download("Save as one offline page"));
  await shows(first.region("Lesson"), "1 of 2 in Week 3", "The smallest budget");
  await first.openFile("course.json", JSON.stringify({ ...COURSE, id: "week-4", title: "Week 4", authors_copy: true }));
  await first.press("Hand it out");
  const second = await openOffline("second.html", await first.download("Save as one offline page"));
  await shows(second.region("Lesson"), "1 of 2 in Week 4");
  assert.deepEqual([...first.page.problems, ...second.page.problems], []);
});

journey("?course= opens a hosted course, and asks before it goes to another site", async () => {
  const page = await site.newPage();
  const { press, region } = asUser(page);
  const asked = [];
  await page.route(/\/course\.json$/, (route) => {
    asked.push(route.request().url());
    return route.fulfill({ json: COURSE, headers: { "access-control-allow-origin": "*" } });
  });
  await page.goto(`${site.url}?course=course.json#course=week-3&lesson=two-traces`);
  await shows(region("Lesson"), "2 of 2 in Week 3");
  await lacks(page.locator("body"), /not in this browser/);

  const elsewhere = new URL("course.json", site.url.replace("127.0.0.1", "localhost")).href;
  await page.goto(`${site.url}?course=${encodeURIComponent(elsewhere)}`);
  await shows(page.getByRole("alert"), "another site, localhost");
  assert.equal(asked.includes(elsewhere), false);
  await press("Fetch the course");
  await shows(region("Lesson"), "1 of 2 in Week 3");
  await page.goto(`${site.url}?course=missing.json`);
  await shows(page.getByRole("alert"), "missing.json cannot be opened. Its server answered 404");
  await page.context().close();
});

journey("the scenario's JSON stays in step with the forms, and keeps a mistake through a reload", async ({ page, press, box, dialog, reload }) => {
  await press("World");
  await box("price of SKU-GLX-EB").fill("85");
  await press("Edit as JSON");
  const json = await box("Scenario JSON").inputValue();
  await box("Scenario JSON").fill(json.replace('"price": 85', '"price":90'));
  await box("Scenario JSON").fill(json.replace('"price": 85', '"price": 95').replace('"read"', '"reed"'));
  await reload();
  await press("World");
  assert.equal(await box("price of SKU-GLX-EB").inputValue(), "90");
  await press("Edit as JSON");
  await shows(dialog, /Line \d+, column \d+: In tools.lookup_status.*reed/);
  await accessible(page);
  await press("Go back to the last that worked");
  assert.match(await box("Scenario JSON").inputValue(), /"price": 90/);
});

journey("a check's limits keep their rows", async ({ page, press, fromMenu }) => {
  await fromMenu("Teach your own course");
  await press("Start a course");
  await press(/^Write a lesson on/);
  await page.getByRole("button", { name: /a limit$/ }).click();
  await page.getByRole("button", { name: /a limit$/ }).click();
  const measures = () => page.getByRole("combobox", { name: "Measure" }).evaluateAll((all) => all.map((one) => one.selectedOptions[0].text));
  const before = await measures();
  assert.equal(before.length, 2);
  await page.getByRole("combobox", { name: "Bound" }).first().selectOption({ label: "is exactly" });
  assert.deepEqual(await measures(), before);
});

journey("marking a large class can be stopped, shows no partial marks, and goes on later", async (user) => {
  const { page, press, fromMenu, dialog, group } = user;
  const plan = (learner) => Array.from({ length: 200 }, (_, step) => `S${step} = calculator('${learner} + ${step}')`).join("\n");
  const work = (learner) => Buffer.from(JSON.stringify({ version: 1, course: "replan", learner: { name: `L ${learner}` }, work: { "broken-draft": { answer: { plan: plan(learner) } } } }));
  const zip = zipSync(Object.fromEntries(Array.from({ length: 400 }, (_, learner) => [`learner_${learner}_1_a.json`, work(learner)])));
  await fromMenu("Teach your own course");
  await press("Mark");
  await choose(user, "Choose hand-ins", { "early.json": handIn("Early", 3) });
  await shows(dialog, "Marked the work of 1 learner");
  await stopWhenOffered(page, "Unpacking");
  await choose(user, "Choose hand-ins", { "class.zip": zip });
  await page.evaluate(() => window.stoppedAt);
  await shows(dialog, "none of those files was added", "Marked the work of 1 learner");
  await stopWhenOffered(page, "Marking");
  await choose(user, "Choose hand-ins", { "class.zip": zip });
  await page.evaluate(() => window.stoppedAt);
  await shows(dialog, "Marking was stopped");
  await lacks(dialog, /Export as CSV/);
  await press("Mark them");
  await group("Marks").locator("tbody tr").nth(400).waitFor({ state: "attached", timeout: 60_000 });
  await shows(dialog, "Marked the work of 401 learners");
});
