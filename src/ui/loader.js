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

wasm_bindgen({ module_or_path: wasmSource() }).then(() => wasm_bindgen.mount());
