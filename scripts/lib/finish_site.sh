# shellcheck shell=bash
# Trunk's last step: gives index.html its loader and Content-Security-Policy, and writes replan.html, the whole site in one file.
set -euo pipefail

cd "$TRUNK_STAGING_DIR"
bindings=$(echo replan*.js)
wasm=$(echo replan*.wasm)
page=$(sed -E 's/<link[^>]*modulepreload[^>]*>//g' index.html)
scripts=$(
  {
    cat "$TRUNK_SOURCE_DIR/src/ui/failure.js" "$TRUNK_SOURCE_DIR/src/ui/host.js"
    echo '(() => { "use strict";'
    sed -E ' /^export \{/d; s/^export //; s/import\.meta\.url/location.href/' "$bindings"
  } | sed -E '/^ *(\/\/|\/\*\*|\* |\*\/|$)/d; s/^ +//'
)
rm "$bindings"

# Usage: page_with START MARKUP, with the page on standard input
page_with() {
  local html hash policy="" loader=$scripts$'\n'"$1 })();"
  html=$(cat)
  # Trunk's own reload script rules out a policy while serving.
  if [ "$TRUNK_PROFILE" = release ]; then
    hash=$(printf %s "$loader" | openssl dgst -sha256 -binary | openssl base64 -A)
    policy="default-src 'none'; script-src 'wasm-unsafe-eval' 'sha256-$hash'; style-src 'unsafe-inline'; img-src data:; connect-src 'self' http: https:; base-uri 'none'; form-action 'none'"
    policy="<meta http-equiv=\"Content-Security-Policy\" content=\"$policy\">"
  fi
  printf '%s%s<title>%s%s<script>%s</script>\n' "${html%%<title>*}" "$policy" "${html#*<title>}" "$2" "$loader"
}

# The download starts from the head, before the styles and the loader have arrived.
preload=$(grep -oE '<link[^>]*preload[^>]*>' <<<"$page")
page=${page/"$preload"/}
page_with "__wbg_init({ module_or_path: './$wasm' });" "" <<<"${page/<title>/$preload<title>}" >index.html

page_with "const binary = atob(document.getElementById('wasm').textContent), bytes = new Uint8Array(binary.length);
for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
__wbg_init({ module_or_path: bytes });" "<script type=\"application/octet-stream\" id=\"wasm\">$(openssl base64 -A <"$wasm")</script>" <<<"$page" >replan.html
