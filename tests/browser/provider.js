// A stand-in for a model's server, on loopback. It holds each request to its provider's rules, and then gives the next reply in its queue.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { KEY } from "./providers.js";

export async function startServer(provider) {
  const server = { queue: [], requests: [], refusals: [], models: ["other-model", "test-model"], allowsOrigin: true };

  async function answer(request) {
    const path = request.url.split("?")[0];
    if (!provider.hasKey(request)) return provider.fail(401, "That key is not known.");
    if (request.method === "GET" && path === "/v1/models") return { body: provider.models(server.models) };
    if (request.method !== "POST" || path !== provider.path) return provider.fail(404, "No such path.");
    const body = await json(request);
    const refusal = provider.refuses(body);
    if (refusal) {
      server.refusals.push(refusal);
      return provider.fail(400, refusal);
    }
    server.requests.push(body);
    return server.queue.shift() ?? { status: 418 };
  }

  const listener = createServer(async (request, response) => {
    const cors = { "access-control-allow-origin": "*", "access-control-allow-headers": request.headers["access-control-request-headers"] ?? "", "access-control-expose-headers": "*", "access-control-max-age": 0 };
    if (request.method === "OPTIONS") return response.writeHead(204, server.allowsOrigin ? cors : {}).end();
    server.wasReached = true;
    const { status = 200, headers, body, hang, after } = await answer(request);
    await after;
    if (!hang) response.writeHead(status, { ...cors, "retry-after": 0, ...headers }).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await new Promise((ready) => listener.listen(0, "127.0.0.1", ready));
  listener.unref();
  return Object.assign(server, { address: `http://127.0.0.1:${listener.address().port}` });
}

/** Chooses the provider, points it at the stand-in, and picks a model from its list. */
export async function connect({ page, press, fromMenu }, { label }, { address }) {
  await fromMenu("Use a real model");
  await page.getByRole("combobox", { name: "Connection" }).selectOption({ label });
  await page.getByRole("textbox", { name: "Address" }).fill(address);
  await page.getByLabel("Key").fill(KEY);
  await press("Connect");
  await page.getByRole("combobox", { name: "Model" }).selectOption({ label: "test-model" });
}
