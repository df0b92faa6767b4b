// The page's side of the sandbox. Nothing that comes back is trusted: the page plays and judges it again.
/* global LAB_FILES */

/** Python's own limit stops a loop sooner. This one is for what that cannot interrupt. */
const MOST_SECONDS = 6;
const STOPPED = new Error("stopped");

/** @type {HTMLIFrameElement | undefined} */
let frame;
/** @type {string | undefined} Whose code the running interpreter has seen. Nobody else's goes into it. */
let owner;
/** @type {((error: Error) => void) | undefined} Ends whatever is being waited for. */
let interrupt;
let stopping = new AbortController();

/** @param {object} message */
const tell = (message) => frame?.contentWindow?.postMessage(message, "*");

/**
 * @param {object} message
 * @param {number} seconds
 * @returns {Promise<{transcript: string, isHopeless: boolean, failure?: string} | null>} Null if no answer came in time.
 */
function ask(message, seconds) {
  const listening = new AbortController();
  return new Promise((answer, fail) => {
    stopping.signal.throwIfAborted();
    interrupt = fail;
    const timer = setTimeout(answer, seconds * 1000, null);
    listening.signal.onabort = () => clearTimeout(timer);
    addEventListener("message", ({ source, data }) => source === frame?.contentWindow && answer(data), listening);
    tell(message);
  }).finally(() => listening.abort());
}

/** @param {(share: number) => void} report */
async function download(report) {
  const all = LAB_FILES.downloads.reduce((sum, { size }) => sum + size, 0);
  let arrived = 0;
  const one = async (/** @type {{name: string, file: string}} */ { name, file }) => {
    const response = await fetch(file, { signal: stopping.signal });
    if (!response.ok || !response.body) throw new Error(`${file}: ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, output) {
        report((arrived += chunk.length) / all);
        output.enqueue(chunk);
      },
    });
    return [name, await new Response(response.body.pipeThrough(counter)).arrayBuffer()];
  };
  return Object.fromEntries(await Promise.all(LAB_FILES.downloads.map(one)));
}

/** @param {(share: number) => void} report */
async function openFrame(report) {
  const files = await download(report);
  const opened = Object.assign(document.createElement("iframe"), { hidden: true, src: LAB_FILES.frame });
  opened.sandbox.add("allow-scripts");
  await new Promise((loaded) => (document.body.appendChild(opened).onload = loaded));
  frame = opened;
  tell({ files });
}

/**
 * @param {string} whose
 * @param {(stage: "start", share: number) => void} report
 */
async function start(whose, report) {
  report("start", 0);
  const started = await ask({ start: true }, 120);
  if (!started || started.failure) throw new Error(started?.failure ?? "it took too long");
  owner = whose;
}

function discard() {
  owner = undefined;
  tell({ stop: true });
}

/**
 * Gives a transcript for each case, in order. It gives fewer if the rest would only fail in the same way, and null if it is stopped.
 * @param {string} job As JSON: `owner`, `code`, `scenarios`, and `cases`, each with its `world` and its `changes`.
 * @param {(stage: "download" | "start" | "run", share: number) => void} report
 */
export async function run(job, report) {
  stop();
  stopping = new AbortController();
  const { signal } = stopping;
  const { owner: whose, code, scenarios, cases } = JSON.parse(job);
  const transcripts = [];
  try {
    if (!frame) await openFrame((share) => report("download", share));
    for (const { world, changes } of cases) {
      if (owner !== whose) await start(whose, report);
      report("run", transcripts.length / cases.length);
      const played = await ask({ play: { code, scenario: scenarios[world], changes } }, MOST_SECONDS);
      const error = played ? played.failure && `Python itself failed. ${played.failure}` : `The run took longer than the limit of ${MOST_SECONDS} seconds.`;
      transcripts.push(error ? JSON.stringify({ ending: { error } }) : played?.transcript);
      // An interpreter that has run out of memory never gives it back.
      if (error || played?.transcript.includes("MemoryError")) discard();
      if (error || played?.isHopeless) break;
    }
    return transcripts;
  } catch (error) {
    if (signal.aborted) return null;
    discard();
    throw error;
  } finally {
    if (!signal.aborted) interrupt = undefined;
  }
}

export function stop() {
  stopping.abort();
  if (!interrupt) return;
  interrupt(STOPPED);
  interrupt = undefined;
  discard();
}
