# shellcheck shell=bash
# Trunk's last step: gives index.html its script and Content-Security-Policy, and writes replan.html, the whole site in one file.
set -euo pipefail

cd "$TRUNK_STAGING_DIR"
bindings=$(echo replan*.js)
wasm=$(echo replan*.wasm)
# One inline module, so that one hash admits it and the single file needs no import.
script=$(cat "$TRUNK_SOURCE_DIR/src/ui/failure.js" "$bindings" "$TRUNK_SOURCE_DIR/src/ui/loader.js")
rm "$bindings"

policy=""
# Trunk's own reload script rules out a policy while serving.
if [ "$TRUNK_PROFILE" = release ]; then
  hash=$(printf %s "$script" | openssl dgst -sha256 -binary | openssl base64 -A)
  policy="default-src 'none'; script-src 'wasm-unsafe-eval' 'sha256-$hash'; style-src 'unsafe-inline'; img-src data:; connect-src 'self' http: https:; base-uri 'none'; form-action 'none'"
  policy="<meta http-equiv=\"Content-Security-Policy\" content=\"$policy\">"
fi

page=$(cat index.html)
preload=$(grep -oE '<link[^>]*preload[^>]*>' <<<"$page")
page=${page/"$preload"/}

# Usage: page_with FOR_THE_HEAD FOR_THE_END
page_with() {
  printf '%s%s%s<title>%s%s<script type="module">%s</script>\n' "${page%%<title>*}" "$policy" "$1" "${page#*<title>}" "$2" "$script"
}

# The download starts from the head, before the styles and the script have arrived.
page_with "$preload" "" >index.html
page_with "" "<script type=\"application/octet-stream\" id=\"wasm\">$(openssl base64 -A <"$wasm")</script>" >replan.html
