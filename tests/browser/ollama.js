// Drives the page against a real Ollama, and prints what happened. It is no part of the default tests; see docs/models.md.
// Usage: node tests/browser/ollama.js MODEL [ADDRESS]
import { PROTOCOLS, connect } from "./provider.js";
import { ready, startSite } from "./site.js";

const [model, address = "http://127.0.0.1:11434"] = process.argv.slice(2);
if (!model) throw new Error("Name a model that Ollama has.");
const site = await startSite();

async function attempt(scenario, act, shown) {
  const page = await site.newPage();
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  page.on("response", (response) => response.url().startsWith(address) && console.log(`  ${response.request().method()} ${response.status()}`));
  console.log(`== ${scenario}: ${act.name}`);
  await page.goto(`${site.url}#scenario=${scenario}`);
  await ready(page);
  await connect({ page, fromMenu: (name) => press("Menu").then(() => press(name)) }, PROTOCOLS.openai, address, model);
  await page.getByText("Limits").click();
  await page.getByRole("textbox", { name: "Reply limit, tokens" }).fill("400");
  await act(press, page);
  await page.waitForTimeout(500);
  await page.getByRole("button", { name: "Cancel" }).waitFor({ state: "detached", timeout: 600_000 });
  console.log((await page.locator(shown).allInnerTexts()).join("\n").replace(/\n+/g, "\n"));
}

const plan = (press) => press("Ask the model");
async function decide(press, page) {
  await press("Let the model decide in the right lane");
  await page.getByRole("slider", { name: "Timeline" }).press("End");
  await press("Ask to the end");
}

await attempt("discontinued-sku", plan, "dialog [role=status]");
await attempt("discontinued-sku", decide, "[data-side=right]");
await attempt("research-ev", decide, "[data-side=right]");
await site.close();
