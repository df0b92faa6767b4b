// A stand-in for a model's server, on loopback. It answers each request with the next reply in its queue.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

export const KEY = "sk-test-1234567890";

export const PROTOCOLS = {
  openai: {
    label: "OpenAI-compatible (also Ollama, llama.cpp)",
    path: "/v1/chat/completions",
    headers: { authorization: `Bearer ${KEY}` },
    say: (content, finish_reason = "stop") => ({ body: { choices: [{ finish_reason, message: { role: "assistant", content } }] } }),
    call: (name, input) => ({ body: { choices: [{ finish_reason: "tool_calls", message: { content: null, tool_calls: [{ id: "x", type: "function", function: { name, arguments: JSON.stringify(input) } }] } }] } }),
    fail: (status, code, message = "") => ({ status, body: { error: { code, message } } }),
    cutOff: "length",
    refusal: "content_filter",
    quota: [429, "insufficient_quota"],
    overload: 503,
  },
  anthropic: {
    label: "Anthropic",
    path: "/v1/messages",
    headers: { "x-api-key": KEY, "anthropic-version": "2023-06-01", "anthropic-dangerous-direct-browser-access": "true" },
    say: (text, stop_reason = "end_turn") => ({ body: { stop_reason, content: [{ type: "text", text }] } }),
    call: (name, input) => ({ body: { stop_reason: "tool_use", content: [{ type: "tool_use", id: "x", name, input }] } }),
    fail: (status, type, message = "") => ({ status, body: { type: "error", error: { type, message } } }),
    cutOff: "max_tokens",
    refusal: "refusal",
    quota: [400, "billing_error"],
    overload: 529,
  },
};

export async function startProvider() {
  const provider = { queue: [], requests: [], allowsOrigin: true };
  const server = createServer(async (request, response) => {
    const cors = { "access-control-allow-origin": "*", "access-control-allow-headers": request.headers["access-control-request-headers"] ?? "", "access-control-expose-headers": "*", "access-control-max-age": 0 };
    if (request.method === "OPTIONS") return response.writeHead(204, provider.allowsOrigin ? cors : {}).end();
    provider.requests.push({ path: request.url, headers: request.headers, body: await json(request) });
    const { status = 200, headers, body, hang, after } = provider.queue.shift() ?? { status: 418 };
    await after;
    if (!hang) response.writeHead(status, { ...cors, "retry-after": 0, ...headers }).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  server.unref();
  return Object.assign(provider, { address: `http://127.0.0.1:${server.address().port}` });
}

export async function connect({ page, fromMenu }, { label }, address, model = "test-model") {
  await fromMenu("Use a real model");
  await page.getByRole("combobox", { name: "Connection" }).selectOption({ label });
  await page.getByRole("textbox", { name: "Address" }).fill(address);
  await page.getByRole("textbox", { name: "Model", exact: true }).fill(model);
  await page.getByLabel("Key").fill(KEY);
}
