// Logs for the journeys and the benchmark.
import { readFileSync } from "node:fs";

export const sampleLog = (file) => readFileSync(new URL(`../fixtures/logs/${file}`, import.meta.url), "utf8");

/** Each run takes about 20 KB. Every second one repeats a call that failed. */
export function manyRuns(count) {
  const stock = JSON.stringify(Array.from({ length: 25 }, (_, item) => ({ item: `grain ${item}`, kilos: item, price: "1.50" })));
  const turn = (tool, args, reply) => [
    { role: "assistant", content: "One moment.", tool_calls: [{ id: "call", type: "function", function: { name: tool, arguments: JSON.stringify(args) } }] },
    { role: "tool", tool_call_id: "call", content: reply },
  ];
  return Array.from({ length: count }, (_, run) => ({
    task_id: run >> 1,
    trial: run % 2,
    reward: 1 - (run % 2),
    traj: [
      { role: "system", content: "You take orders for a mill. ".repeat(335) },
      { role: "user", content: `Order ${run >> 1} kilos of oats.` },
      ...[0, 1].flatMap((shelf) => turn("stock", { shelf }, stock)),
      ...Array.from({ length: 1 + (run % 2) }, () => turn("order", { item: "oats" }, run % 2 ? "Error: sold out" : "Ordered.")).flat(),
      ...[2, 3, 4, 5, 6].flatMap((shelf) => turn("stock", { shelf }, stock)),
      { role: "assistant", content: "That is all." },
    ],
  }));
}
