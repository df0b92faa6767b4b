import assert from "node:assert/strict";
import { accessible, journey, shows } from "./journey.js";

const REPLY = 'Sure, here it is:\n```\n1. find("oats")\n2. cook("$1")\n3. join()\n```';

journey("a pasted reply is named, declared, run, swept and converted", async ({ page, plan, press, critic, toEnd, right, fromMenu, download }) => {
  await plan.fill(REPLY);
  await shows(critic, "Read as LLMCompiler", "code fence", "unknown tool, 'find'");
  await accessible(page);
  await press("Simulate these tools");
  await toEnd();
  await shows(right, "mock result 2", "Complete");
  await press("Try every failure");
  await shows(page.getByRole("dialog"), "cook is out of service", /Replanning executor: \d+ of 33 wrong/);
  await press("Close");
  await press("Convert to lines");
  assert.equal(await plan.inputValue(), "# Sure, here it is:\n1 = find('oats')\n2 = cook('#1')\n3 = join() after 1, 2");
  await shows(critic, "No problems");
  await fromMenu("Save and export");
  assert.match(await download("Plan as Mermaid"), /n0 --> n1/);
});

journey("a dropped UTF-16 file is checked against imported tools", async ({ page, press, critic, group, plan }) => {
  await press("World");
  await press("Import your own tools");
  const definitions = page.getByRole("textbox", { name: "Tool definitions" });
  await definitions.fill('[{"name": "find",');
  await press("Import");
  await shows(page.getByRole("dialog"), "Line 1, column 2");
  await definitions.fill('[{"name": "find", "input_schema": {"type": "object", "properties": {"what": {}, "where": {}}, "required": ["what", "where"]}}]');
  await press("Import");
  await shows(group("World"), "find(what, where) Stand-in");
  const bytes = [...Buffer.from("\ufeff#E1 = find[café]\r\n", "utf16le").swap16()];
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(content)], "plan.txt"));
    return transfer;
  }, bytes);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await shows(critic, "Read as ReWOO", "find needs a value for “where”");
  await page.getByText("plan.txt has replaced the plan").waitFor();
  assert.match(await plan.inputValue(), /find\[café\]/);
});

const TABLE = [
  "Here is a plan.",
  "",
  "| Step | Call | Depends on |",
  "|---|---|---|",
  '| 1 | `get_prize("SKU-GLX-EB")` | - |',
  '| 2 | `calculator("$1 * 1.18")` | 1 |',
  "| 3 get_warranty | 1 |",
].join("\n");

journey("what was not read is named, and outlasts a fix", async ({ page, plan, press, critic }) => {
  await plan.fill(TABLE);
  await shows(critic, "Read as Markdown", "“| 3 get_warranty | 1 |” was not read");
  await accessible(page);
  await press("Use get_price");
  assert.match(await plan.inputValue(), /^# Here is a plan\.\n1 = get_price.*\n2 = calculator\('#1 \* 1.18'\) after 1\n# Not read: \| 3/);
  await shows(critic, "1 warning. Checked only in part.");
});

journey("YAML is read, and a chat log is not taken for a plan", async ({ page, plan, critic }) => {
  await plan.fill("steps:\n  - id: price\n    tool: get_price\n    args: [SKU-GLX-EB]");
  await shows(critic, "Read as YAML", "No problems");
  await plan.fill('[{"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Hi"}]');
  await shows(page.getByRole("alert").first(), "Open it as a log");
});

journey("an empty file says so, whatever its kind", async ({ page, openFile }) => {
  for (const name of ["records.csv", "plan.txt"]) {
    await openFile(name, " \r\n");
    await shows(page.getByRole("alert"), `${name} cannot be opened`, "It is empty.");
  }
});

journey("a plan that was read in part says how much was not, and a press selects it", async ({ plan, press, critic }) => {
  await plan.fill("Sure!\n\n1. get_price('SKU-GLX-EB')\n2. get_warranty('SKU-GLX-EB')\n\nLast, add the tax with calculator.\n\nAnything else?");
  await shows(critic, "Checked only in part");
  await press("Text on 1 line was not read");
  assert.equal(await plan.evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd)), "Last, add the tax with calculator.");
});

journey("a file that is chosen as tools is read as tools", async ({ page, plan, press, group }) => {
  const before = await plan.inputValue();
  await press("World");
  await press("Import your own tools");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press("Choose a file instead")]);
  await chooser.setFiles({ name: "tools.json", mimeType: "application/json", buffer: Buffer.from('[{"name":"get_weather","description":"Gets the weather"}]') });
  await shows(group("World"), "get_weather");
  await press("Plan");
  assert.equal(await plan.inputValue(), before);
});
