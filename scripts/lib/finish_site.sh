# shellcheck shell=bash
# Trunk's last step: gives index.html its loader and Content-Security-Policy, and writes replan.html, the whole site in one file.
set -euo pipefail

scripts=$(cat "$TRUNK_SOURCE_DIR/src/ui/failure.js" "$TRUNK_SOURCE_DIR/src/ui/host.js" | sed -E '/^ *(\/\/|\/\*\*)/d; s/^ +//')
cd "$TRUNK_STAGING_DIR"
bindings=$(echo replan*.js)
wasm=$(echo replan*.wasm)
page=$(cat index.html)

# Usage: page_with LOADER MARKUP, with the page on standard input
page_with() {
  local html hash policy=""
  html=$(cat)
  # Trunk's own reload script rules out a policy while serving.
  if [ "$TRUNK_PROFILE" = release ]; then
    hash=$(printf %s "$1" | openssl dgst -sha256 -binary | openssl base64 -A)
    policy="default-src 'none'; script-src 'self' 'wasm-unsafe-eval' 'sha256-$hash'; style-src 'unsafe-inline'; img-src data:; connect-src 'self' http: https:; base-uri 'none'; form-action 'none'"
    policy="<meta http-equiv=\"Content-Security-Policy\" content=\"$policy\">"
  fi
  printf '%s%s<title>%s%s<script>%s</script>\n' "${html%%<title>*}" "$policy" "${html#*<title>}" "$2" "$1"
}

page_with "$scripts
import('./$bindings').then((bindings) => bindings.default({ module_or_path: './$wasm' }));" "" <<<"$page" >index.html

sed -E 's/<link[^>]*preload[^>]*>//g' <<<"$page" | page_with "$scripts
(() => {
$(sed -E '/^export \{/d; s/^export //; s/import\.meta\.url/location.href/' "$bindings")
const binary = atob(document.getElementById('wasm').textContent), bytes = new Uint8Array(binary.length);
for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
__wbg_init({ module_or_path: bytes });
})();" "<script type=\"application/octet-stream\" id=\"wasm\">$(openssl base64 -A <"$wasm")</script>" >replan.html
