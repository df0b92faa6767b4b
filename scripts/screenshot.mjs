// Redraws docs/screenshot.png from dist/. Run scripts/test first, and set CHROMIUM to the browser's path.
import { fileURLToPath } from "node:url";
import { ready, startSite } from "../tests/browser/site.js";

const site = await startSite();
const page = await site.newPage();
await page.goto(site.url);
await ready(page);
for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowRight");
await page.screenshot({ path: fileURLToPath(new URL("../docs/screenshot.png", import.meta.url)) });
await site.close();
