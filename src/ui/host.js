// The browser's asynchronous services, which cost a few lines here and many kilobytes as futures in the wasm.
// `replanHost` is internal: `host.rs` is its only caller.
(() => {
  const MOST_BYTES = 16 * 1024 * 1024;

  /** @param {Uint8Array<ArrayBuffer>} bytes @param {GenericTransformStream} transform */
  async function through(bytes, transform) {
    const reader = new Blob([bytes]).stream().pipeThrough(transform).getReader();
    const parts = [];
    for (let size = 0, part; !(part = await reader.read()).done; parts.push(part.value)) {
      if ((size += part.value.length) > MOST_BYTES) throw new RangeError("too large");
    }
    return new Uint8Array(await new Blob(parts).arrayBuffer());
  }

  /** @param {File} file */
  async function textOf(file) {
    if (file.size > 2 * MOST_BYTES) throw new RangeError("too large");
    const bytes = new Uint8Array(await file.arrayBuffer());
    const [first, second] = bytes;
    const encoding = first === 0xff || (first && second === 0) ? "utf-16le" : first === 0xfe || first === 0 ? "utf-16be" : "utf-8";
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  }

  /** @type {Record<string, (text: string) => Promise<string>>} */
  const services = {
    async pack(text) {
      const bytes = await through(new TextEncoder().encode(text), new CompressionStream("deflate"));
      const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
      return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
    },
    async unpack(packed) {
      const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
      return new TextDecoder().decode(await through(bytes, new DecompressionStream("deflate")));
    },
    async copy(text) {
      await navigator.clipboard.writeText(text);
      return text;
    },
  };

  /** @type {(name: string, text: string | undefined) => void} */
  let receive = () => {};

  /** @param {File | undefined} file */
  function hand(file) {
    if (file) textOf(file).then((text) => receive(file.name, text), () => receive(file.name, undefined));
  }

  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (event.dataTransfer?.files.length) event.preventDefault();
    hand(event.dataTransfer?.files[0]);
  });

  const replanHost = {
    /** @param {string} service @param {string} text @param {(result: string | undefined) => void} done */
    ask: (service, text, done) => void services[service](text).then(done, () => done(undefined)),
    /** @param {typeof receive} receiver */
    onFile: (receiver) => void (receive = receiver),
    chooseFile() {
      const input = Object.assign(document.createElement("input"), { type: "file" });
      input.addEventListener("change", () => hand(input.files?.[0]));
      input.click();
    },
    /** @param {string} name @param {string} text */
    download(name, text) {
      const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
  };
  Object.defineProperty(window, "replanHost", { value: replanHost });
})();
