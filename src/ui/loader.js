// Loads the wasm, from beside the page or from inside the single file, and starts the playground.
/* global wasm_bindgen */

/** @returns {string | Uint8Array} */
function wasmSource() {
  const holder = document.getElementById("wasm");
  if (holder instanceof HTMLLinkElement) return holder.href;
  const binary = atob(holder?.textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/**
 * A cached page may name a wasm that a new deployment has removed. The server's own page then names another.
 * @param {unknown} error
 */
async function reloadIfOutdated(error) {
  const holder = document.getElementById("wasm");
  if (!(holder instanceof HTMLLinkElement)) throw error;
  const response = await fetch(location.href, { cache: "reload" });
  const latest = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("wasm");
  if (!latest || latest.getAttribute("href") === holder.getAttribute("href")) throw error;
  location.reload();
}

wasm_bindgen({ module_or_path: wasmSource() }).then(() => wasm_bindgen.mount(), reloadIfOutdated);
