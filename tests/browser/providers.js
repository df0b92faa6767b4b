// What each provider's documentation says: the shape of its replies, and the requests that it refuses.
import { isDeepStrictEqual } from "node:util";

export const KEY = "sk-test-1234567890";

let serial = 0;
const fresh = (prefix) => `${prefix}${String(++serial).padStart(9 - prefix.length, "0")}`;
const unless = (holds, message) => (holds ? undefined : message);
const first = (...messages) => messages.find(Boolean);
const bearer = ({ headers }) => headers.authorization === `Bearer ${KEY}`;

/** Every call is answered, in order, before anything else is said. */
function unpaired(messages) {
  let open = [];
  for (const message of messages) {
    if (message.role === "tool") {
      if (open.shift() !== message.tool_call_id) return "A tool message must answer a preceding tool call.";
    } else if (open.length) return "Each tool call must be followed by its tool message.";
    else open = (message.tool_calls ?? []).map((call) => call.id);
  }
}

const turnsWithCalls = (body) => body.messages.filter((message) => message.tool_calls);

/** Chat Completions. `extra` is what a provider adds to a message with calls, and `refuses` its own rules. */
function chat(label, { extra = {}, extraInCall = {}, refuses = () => {}, ...rest } = {}) {
  const reply = (message, finish_reason) => ({ body: { choices: [{ finish_reason, message: { role: "assistant", ...message } }] } });
  return {
    label,
    path: "/v1/chat/completions",
    hasKey: bearer,
    models: (ids) => ({ object: "list", data: ids.map((id) => ({ id })) }),
    say: (content) => reply({ content }, "stop"),
    call: (name, input) => reply({ content: null, ...extra, tool_calls: [{ id: fresh("c"), type: "function", function: { name, arguments: JSON.stringify(input) }, ...extraInCall }] }, "tool_calls"),
    cutOff: (content) => reply({ content }, "length"),
    refusal: () => reply({ content: "" }, "content_filter"),
    fail: (status, message, code) => ({ status, body: { error: { code, message } } }),
    // Null where a spent quota looks like any other rate limit.
    quota: [429, "No quota.", "insufficient_quota"],
    refuses: (body) =>
      first(
        unless(body.tools?.length !== 0, "tools must not be empty."),
        unless(body.messages.every((message) => message.content || message.tool_calls), "A message must not be empty."),
        unless(turnsWithCalls(body).every((message) => message.tool_calls.every((call) => typeof call.function.arguments === "string")), "arguments must be a string."),
        unpaired(body.messages),
        refuses(body),
      ),
    ...rest,
  };
}

const SIGNATURE = { extra_content: { google: { thought_signature: "c2lnbmVk" } } };
const THINKING = { type: "thinking", thinking: "Let me see.", signature: "c2lnbmVk" };
const REASONING = { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "c2VhbGVk" };
const DETAILS = [{ type: "reasoning.encrypted", data: "c2VhbGVk" }];
const OTHER = "Other (OpenAI-compatible)";

const anthropicReply = (content, stop_reason) => ({ body: { type: "message", role: "assistant", stop_reason, content } });
const responsesReply = (output, reason) => ({ body: { object: "response", error: null, incomplete_details: reason ? { reason } : null, output } });
const outputMessage = (part) => ({ type: "message", role: "assistant", content: [part] });

export const PROVIDERS = {
  ollama: chat("Ollama", { fail: (status, message) => ({ status, body: { error: message } }), quota: [402, "No quota."] }),
  llamacpp: chat("llama.cpp", { extra: { content: '<think>Perhaps {"calls": later}.</think>' } }),
  gemini: chat("Gemini", {
    extraInCall: SIGNATURE,
    models: (ids) => ({ data: ids.map((id) => ({ id: `models/${id}` })) }),
    fail: (status, message) => ({ status, body: [{ error: { code: status, message } }] }),
    quota: null,
    refuses: (body) => unless(turnsWithCalls(body).every((message) => isDeepStrictEqual(message.tool_calls[0].extra_content, SIGNATURE.extra_content)), "Function call is missing a thought_signature."),
  }),
  openrouter: chat("OpenRouter", {
    extra: { reasoning_details: DETAILS },
    refuses: (body) => unless(turnsWithCalls(body).every((message) => isDeepStrictEqual(message.reasoning_details, DETAILS)), "Reasoning details must be preserved."),
  }),
  deepseek: chat(OTHER, {
    extra: { reasoning_content: "Let me see." },
    refuses: (body) => unless(turnsWithCalls(body).every((message) => message.reasoning_content === "Let me see."), "The `reasoning_content` in the thinking mode must be passed back to the API."),
  }),
  mistral: chat(OTHER, {
    say: (text) => ({ body: { choices: [{ finish_reason: "stop", message: { role: "assistant", content: [{ type: "thinking", thinking: [] }, { type: "text", text }] } }] } }),
    fail: (status, message) => ({ status, body: { object: "error", message } }),
    quota: null,
    refuses: ({ messages }) =>
      first(
        unless(messages.every((message, at) => message.role !== "user" || messages[at - 1]?.role !== "tool"), "Unexpected role 'user' after role 'tool'"),
        unless(messages.every((message) => /^[a-zA-Z0-9]{9}$/.test(message.tool_call_id ?? "123456789")), "Tool call id must be a-z, A-Z, 0-9, with a length of 9."),
      ),
  }),
  azure: chat(OTHER, {
    refuses: (body) =>
      first(
        unless(!("max_tokens" in body), "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."),
        unless(!("temperature" in body), "Unsupported value: 'temperature'. Only the default (1) value is supported."),
        unless(!body.tools || body.reasoning_effort === "none", "Function tools with reasoning_effort are not supported in /v1/chat/completions. Use /v1/responses or set reasoning_effort to 'none'."),
      ),
    refusals: 2,
  }),
  openai: {
    ...chat("OpenAI"),
    path: "/v1/responses",
    say: (text) => responsesReply([REASONING, outputMessage({ type: "output_text", text })]),
    call: (name, input) => responsesReply([REASONING, { type: "function_call", id: fresh("fc_"), call_id: fresh("c"), name, arguments: JSON.stringify(input) }]),
    cutOff: (text) => responsesReply([outputMessage({ type: "output_text", text })], "max_output_tokens"),
    refusal: () => responsesReply([outputMessage({ type: "refusal", refusal: "I would rather not." })]),
    refuses: ({ input, tools = [], ...body }) =>
      first(
        unless(!["messages", "max_tokens", "temperature"].some((name) => name in body), "Unsupported parameter."),
        unless(tools.every((tool) => tool.name), "Missing required parameter: 'tools[0].name'."),
        unless(input.every((item, at) => item.type !== "function_call" || !item.id || isDeepStrictEqual(input[at - 1], REASONING)), "A function call was provided without its required reasoning item."),
        unless(input.every((item, at) => item.type !== "function_call" || input.slice(at).some((later) => later.type === "function_call_output" && later.call_id === item.call_id)), "No tool output found for function call."),
      ),
  },
  anthropic: {
    label: "Anthropic",
    path: "/v1/messages",
    hasKey: ({ headers }) => headers["x-api-key"] === KEY && headers["anthropic-version"] === "2023-06-01" && headers["anthropic-dangerous-direct-browser-access"] === "true",
    models: (ids) => ({ data: ids.map((id) => ({ type: "model", id })), has_more: false }),
    say: (text) => anthropicReply([THINKING, { type: "text", text }], "end_turn"),
    call: (name, input) => anthropicReply([THINKING, { type: "tool_use", id: fresh("toolu"), name, input }], "tool_use"),
    cutOff: (text) => anthropicReply([{ type: "text", text }], "max_tokens"),
    refusal: () => anthropicReply([], "refusal"),
    fail: (status, message, type) => ({ status, body: { type: "error", error: { type, message } } }),
    quota: [400, "Your credit balance is too low.", "invalid_request_error"],
    refuses: ({ messages, max_tokens }) => {
      const ids = (message, type, key) => (message?.content ?? []).filter((block) => block.type === type).map((block) => block[key]);
      return first(
        unless(max_tokens > 0, "max_tokens: Field required"),
        unless(messages.every((message, at) => message.role === (at % 2 ? "assistant" : "user")), "Roles must alternate between user and assistant."),
        unless(messages.every(({ content }) => content.length && content.every((block) => block.type !== "text" || block.text.trim())), "Text content blocks must be non-empty."),
        unless(messages.every((message, at) => isDeepStrictEqual(ids(message, "tool_use", "id"), ids(messages[at + 1], "tool_result", "tool_use_id"))), "Each tool_use needs a tool_result in the next message."),
        unless(messages.every((message) => !ids(message, "tool_use", "id").length || isDeepStrictEqual(message.content[0], THINKING)), "Thinking blocks must be passed back unmodified."),
      );
    },
  },
};
