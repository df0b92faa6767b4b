// Fetches the features' wasm. The splitter asks for pieces, and each piece comes out of a bundle that holds many.
/* global manifest */

// eslint-disable-next-line no-unused-vars -- the wasm and the other scripts of this module use it
const downloads = (() => {
  /** With more bundles than this wanted at once, the one that has everything is smaller. */
  const MOST_BUNDLES = 3;
  /** @type {Map<string, Promise<Uint8Array<ArrayBuffer>>>} The bundles that have arrived or are on their way. */
  const started = new Map();
  /** @type {Set<string>} The pieces that were asked for together. */
  const wanted = new Set();
  let progress = 0;
  /** @type {Promise<void> | undefined} */
  let lab;

  /**
   * Counts a download's bytes as they arrive.
   * @param {string} file
   * @param {number} size
   * @param {(done: number) => void} report
   */
  async function download(file, size, report) {
    const response = await fetch(new URL(file, import.meta.url));
    if (!response.ok || !response.body) throw new Error(`${file}: ${response.status}`);
    let arrived = 0;
    const counter = new TransformStream({
      transform(chunk, output) {
        report((arrived += chunk.length) / size);
        output.enqueue(chunk);
      },
    });
    return asWasm(response.body.pipeThrough(counter));
  }

  /** @param {BodyInit} body */
  const asWasm = (body) => new Response(body, { headers: { "content-type": "application/wasm" } });

  /** @param {string[]} pieces */
  const sizeOf = (pieces) => pieces.reduce((sum, piece) => sum + manifest.sizes[piece], 0);

  /** @param {string} name */
  function start(name) {
    if (started.has(name) || !manifest.bundles[name]) return;
    const { file, pieces } = manifest.bundles[name];
    progress = 0;
    const bytes = download(file, sizeOf(pieces), (done) => (progress = done)).then(async (response) => {
      const arrived = new Uint8Array(await response.arrayBuffer());
      // A network's sign-in page may come in its place, and must not be kept.
      if (arrived.length !== sizeOf(pieces)) throw new Error(`${file}: not the file that was asked for`);
      return arrived;
    });
    started.set(name, bytes);
    // So that the next request tries again.
    bytes.catch(() => started.delete(name));
  }

  /**
   * @param {Iterable<string>} bundles
   * @param {string} piece
   */
  const holder = (bundles, piece) => [...bundles].find((name) => manifest.bundles[name].pieces.includes(piece));

  /** Starts the bundles of the features whose own pieces are wanted. */
  function startWanted() {
    const missing = [...wanted].filter((piece) => !holder(started.keys(), piece));
    const bundles = Object.keys(manifest.bundles).filter((name) => missing.includes(`split_${name}`));
    const suffices = bundles.length <= MOST_BUNDLES && missing.every((piece) => holder(bundles, piece));
    (suffices ? bundles : ["all"]).forEach(start);
    wanted.clear();
  }

  return {
    download,
    progress: () => progress,
    fetchUsual: () => started.has("all") || start("usual"),

    /** @param {Uint8Array<ArrayBuffer>} bytes The bundle with everything, from inside the single file. */
    provide: (bytes) => started.set("all", Promise.resolve(bytes)),

    /** @param {string} piece */
    async piece(piece) {
      wanted.add(piece);
      await Promise.resolve();
      startWanted();
      const name = holder(started.keys(), piece) ?? "all";
      const { pieces } = manifest.bundles[name];
      const offset = sizeOf(pieces.slice(0, pieces.indexOf(piece)));
      return asWasm((await started.get(name))?.subarray(offset, offset + manifest.sizes[piece]) ?? "");
    },

    /** Runs the lab's script, once. False in the single file, which has no lab. */
    async lab() {
      if (!document.querySelector("link#wasm")) return false;
      lab ??= download(manifest.lab, 1, () => {}).then(async (response) => {
        // Inline, since the page's policy allows scripts only by their hashes.
        document.head.append(Object.assign(document.createElement("script"), { text: await response.text() }));
      });
      lab.catch(() => (lab = undefined));
      return lab.then(() => true);
    },

    /** A page may name files that a new deployment has removed. The server's own page then names others. */
    async reloadIfOutdated() {
      if (!document.querySelector(`link#wasm[href$="${manifest.main.file}"]`)) return false;
      const latest = await fetch(location.href, { cache: "reload" }).then((response) => (response.ok ? response.text() : ""), () => "");
      const files = [manifest.main, ...Object.values(manifest.bundles)].map(({ file }) => file);
      const isOutdated = latest.includes("<title>Replan") && !files.every((file) => latest.includes(file));
      if (isOutdated) location.reload();
      return isOutdated;
    },
  };
})();
