// Someone else's page, on an origin of its own, with styles that reach for everything.
import { createServer } from "node:http";

const AGGRESSIVE = `
  :root, * { --text: lime; --panel: black; --type: 40px; --ink: lime; }
  html { font-size: 30px; direction: rtl; }
  * { box-sizing: content-box; color: red !important; font: italic 28px/3 serif !important; letter-spacing: 3px !important; text-transform: uppercase !important; }
  div, p, button, section, span { margin: 20px !important; border: 5px dotted blue !important; }
  button, svg, textarea { display: none !important; }
  .panel, .lane, .dock { opacity: 0.1; }
  body { width: min(680px, 100%); margin: auto; }`;

export async function startHost(siteUrl) {
  let body = "";
  const server = createServer((request, response) => {
    const head = `<meta charset="utf-8"><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,"><style>${AGGRESSIVE}</style>`;
    const script = body.includes("replan-figure.js") ? "" : `<script type="module" blocking="render" src="${siteUrl}replan-figure.js"></script>`;
    response.writeHead(200, { "content-type": "text/html" }).end(`<!doctype html><html lang="en"><head>${head}${script}</head><body>${body}`);
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  const url = `http://127.0.0.1:${server.address().port}/`;
  return { serve: (html) => ((body = html), url), close: () => server.close() };
}

export const THREE_FIGURES = `
  <replan-figure id="lanes" scenario="discontinued-sku" show="switches">Two executors.</replan-figure>
  <replan-figure id="critic" scenario="broken-draft" view="critic">A broken draft.</replan-figure>
  <replan-figure id="world" view="world" at="end" theme="dark"><script type="application/json">{"extends": "trip-lost-reply"}</script>A trip.</replan-figure>
  <p class="button primary" id="own">The host's own text</p>`;
