import assert from "node:assert/strict";
import { accessible, journey, shows } from "./journey.js";

const REPLY = 'Sure, here it is:\n```\n1. find("oats")\n2. cook("$1")\n3. join()\n```';

journey("a pasted reply is named, declared, run, swept and converted", async ({ page, plan, press, critic, toEnd, right, fromMenu, download }) => {
  await plan.fill(REPLY);
  await shows(critic, "Read as LLMCompiler", "code fence", "unknown tool, 'find'");
  await accessible(page);
  await press("Declare the unknown tools as stand-ins");
  await toEnd();
  await shows(right, "mock result 2", "Run: COMPLETE");
  await press("Try every failure");
  await shows(page.getByRole("dialog"), "cook is out of service", /Replanning: \d+ of 27 complete/);
  await press("Close");
  await press("Convert to lines");
  assert.equal(await plan.inputValue(), "1 = find('oats')\n2 = cook('#1')\n3 = join() after 1, 2");
  await shows(critic, "No problems");
  await fromMenu("Save and export");
  assert.match(await download("Plan as Mermaid"), /n0 --> n1/);
});

journey("a dropped UTF-16 file is checked against imported tools", async ({ page, press, critic, group, left }) => {
  await press("World");
  await press("Import your own tools");
  const definitions = page.getByRole("textbox", { name: "Tool definitions" });
  await definitions.fill('[{"name": "find",');
  await press("Import");
  await shows(page.getByRole("dialog"), "Line 1, column 2");
  await definitions.fill('[{"name": "find", "input_schema": {"type": "object", "properties": {"what": {}, "where": {}}, "required": ["where"]}}]');
  await press("Import");
  await shows(group("World"), "find(what, where) Stand-in");
  const bytes = [...Buffer.from("\ufeff#E1 = find[café]\r\n", "utf16le").swap16()];
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(content)], "plan.txt"));
    return transfer;
  }, bytes);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await shows(critic, "Read as ReWOO", "find needs where");
  await shows(left, "café");
});
