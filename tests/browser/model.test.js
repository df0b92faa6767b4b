import assert from "node:assert/strict";
import { accessible, journey, shows, visit } from "./journey.js";
import { KEY, PROTOCOLS, connect, startProvider } from "./provider.js";

const steps = (sku) => [
  { id: "P", tool: "get_price", args: { sku } },
  { id: "W", tool: "get_warranty", args: { sku } },
  { id: "T", tool: "calculator", args: { expression: "#P * 1.18" } },
];
const PLAN = JSON.stringify({ steps: steps("SKU-ACME-EB") });
const REVISION = JSON.stringify({ decision: "revise", revised_steps: steps("SKU-GLX-EB") });

/** The page's only complaints may be about requests to the provider. */
function excuse(page, provider) {
  page.problems = page.problems.filter((problem) => !problem.includes(provider.address) && !problem.startsWith("Failed to load resource"));
}

journey("with no key, prompts go out and replies come back by hand", async ({ page, press, fromMenu, plan, right }) => {
  const [dialog, reply] = [page.getByRole("dialog"), page.getByRole("textbox", { name: "The model's reply" })];
  const paste = (text) => reply.fill(text).then(() => press("Use this reply"));
  await fromMenu("Use a real model");
  await shows(dialog, "Goal: Quote the price", "get_price(sku)", "sku: SKU-ACME-EB");
  await paste('[{"tool": "get_cost"}]');
  await shows(dialog, "Draft 1 of 3: rejected", "A check of that plan found");
  await accessible(page);
  await paste(`Sure!\n\`\`\`json\n${PLAN}\n\`\`\``);
  await press("Let the model decide in the right lane");
  assert.match(await plan.inputValue(), /^P = get_price\(sku='SKU-ACME-EB'\)/);
  await press("Next step");
  await press("Show the prompt");
  await shows(dialog, "P: get_price(sku='SKU-ACME-EB') -> PermanentError", "Revisions left: 2");
  await paste(JSON.stringify({ ...JSON.parse(REVISION), explanation: "The old SKU is gone." }));
  await press("Close");
  await shows(right, "Replan #1", "The model says: “The old SKU is gone.”");
});

journey("a request stays in sight once its dialog is closed, and its reply does not overwrite an edit", async (user) => {
  const { page, press, plan, group } = user;
  const provider = await startProvider();
  let release;
  await connect(user, PROTOCOLS.openai, provider.address);
  provider.queue.push({ ...PROTOCOLS.openai.say(PLAN), after: new Promise((resolve) => (release = resolve)) });
  await press("Ask the model");
  await press("Close");
  await shows(group("The model"), "Asking the model");
  await plan.fill("MINE = get_price()");
  release();
  await shows(page.getByRole("alert"), "yours has not been replaced");
  assert.equal(await plan.inputValue(), "MINE = get_price()");
  await press("See the model's plan");
  await press("Put it in the editor");
  assert.match(await plan.inputValue(), /^P = get_price/);
  excuse(page, provider);
});

for (const [name, protocol] of Object.entries(PROTOCOLS)) {
  const { say, call, fail } = protocol;

  journey(`${name}: a model plans and replans, and its recording replays with no key`, async (user) => {
    const { page, press, right, plan, link } = user;
    const provider = await startProvider();
    await connect(user, protocol, provider.address);
    assert.equal(provider.requests.length, 0);
    provider.queue.push(say('[{"tool": "get_cost"}]'), say(PLAN), say(REVISION), say("continue"), say("continue"), say(`{"decision": "done", "explanation": "${KEY}"}`));
    await press("Ask the model");
    await shows(page.getByRole("dialog"), "Draft 1 of 3: rejected", "Draft 2 of 3: cleared");
    assert.match(JSON.stringify(provider.requests[1].body.messages.at(-1)), /unknown tool, 'get_cost'/);
    assert.equal(provider.requests[0].path, protocol.path);
    for (const [header, value] of Object.entries(protocol.headers)) assert.equal(provider.requests[0].headers[header], value);
    await press("Let the model decide in the right lane");
    await press("Next step");
    await press("Ask to the end");
    await shows(right, "Quote: COMPLETE", "$93.22", "1 of 2 replans");
    await press("Prompts and replies");
    await shows(page.getByRole("dialog"), "T: calculator(expression='79.0 * 1.18')", '"explanation": "[key]"');
    await press("Close");

    const visitor = await visit(await link());
    await shows(visitor.right, "Model-led", "$93.22");
    for (const each of [page, visitor.page]) assert.doesNotMatch(await each.evaluate(() => JSON.stringify(localStorage) + document.body.innerText), /sk-test|127\.0\.0\.1/);
    await press("Close");
    await plan.fill((await plan.inputValue()).replace("1.18", "1.2"));
    await shows(right, "earlier answers from here on no longer apply");
    assert.deepEqual([provider.requests.length, visitor.page.problems], [6, []]);
    excuse(page, provider);
  });

  journey(
    `${name}: a model plays the agent through tool calls`,
    async (user) => {
      const provider = await startProvider();
      await connect(user, protocol, provider.address);
      provider.queue.push(call("write_todos", { todo_list: [{ content: "Duties", status: "in_progress" }] }), call("web_fetch", { url: "mock/ev-tariffs" }), say("Duties differ."));
      await user.press("Let the model decide in the right lane");
      await user.press("Ask to the end");
      await shows(user.right, "[>] Duties", "Duties differ.", "Tariffs covered", "3 model calls");
      assert.match(JSON.stringify(provider.requests[2].body), /plug-in hybrids.*Reminder.*"tools"/);
      excuse(user.page, provider);
    },
    { scenario: "research-ev" },
  );

  journey(`${name}: each failure says what to do, and leaves the plan alone`, async (user) => {
    const { page, press, plan } = user;
    const [provider, elsewhere, original, dialog] = [await startProvider(), await startProvider(), await plan.inputValue(), page.getByRole("dialog")];
    await connect(user, protocol, provider.address);
    await dialog.getByText("Limits").click();
    const thrice = (reply) => [reply, reply, reply];
    for (const [replies, advice] of [
      [[fail(401, "authentication_error", `bad key ${KEY}`)], "did not accept the key"],
      [thrice(fail(429, "rate_limit_error")), "rate limit"],
      [[fail(...protocol.quota)], "quota or credit is spent"],
      [thrice(fail(protocol.overload, "overloaded_error")), "overloaded"],
      [[fail(404, "not_found_error")], "no such model"],
      [[fail(400, "invalid_request_error", `${KEY} is odd`)], "[key] is odd"],
      [[say(PLAN, protocol.cutOff)], "cut off"],
      [[say("", protocol.refusal)], "refused to answer"],
      [[{ body: "<html>" }], "not in the form of the chosen protocol"],
      [thrice(say("Bananas are yellow.")), "Three drafts failed"],
      [[{ status: 307, headers: { location: `${elsewhere.address}${protocol.path}` } }], "Redirects are not followed"],
    ]) {
      provider.requests.length = 0;
      provider.queue.push(...replies);
      await press("Ask the model");
      await shows(dialog, advice);
      assert.equal(provider.requests.length, replies.length, advice);
      assert.ok(!(await dialog.innerHTML()).includes(KEY));
    }
    provider.queue.push({ hang: true }, { hang: true });
    await press("Ask the model");
    await press("Cancel");
    await shows(dialog, "Cancelled");
    await page.getByRole("textbox", { name: "Time-out, seconds" }).fill("1");
    await press("Ask the model");
    await shows(dialog, "No reply came in time");
    provider.allowsOrigin = false;
    await press("Ask the model");
    await shows(dialog, "CORS");
    await page.getByRole("textbox", { name: "Address" }).fill(elsewhere.address);
    assert.deepEqual([await page.getByLabel("Key").inputValue(), elsewhere.requests, await plan.inputValue()], ["", [], original]);
    excuse(page, provider);
    excuse(page, elsewhere);
  });
}
