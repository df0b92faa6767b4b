# shellcheck shell=bash
# Trunk's last step: gives index.html its script and Content-Security-Policy, and writes replan.html, the figures' runtime and the article.
set -euo pipefail

cd "$TRUNK_STAGING_DIR"
wasm=$(echo replan*.wasm)
bindings=${wasm%_bg.wasm}.js
# One inline module, so that one hash admits it and the single file needs no import.
script=$(cat "$TRUNK_SOURCE_DIR/src/ui/failure.js" "$bindings" "$TRUNK_SOURCE_DIR/src/ui/loader.js")
printf '%s\nexport { wasm_bindgen as bindings };\nexport const wasm = "%s";\n' "$(cat "$bindings")" "$wasm" >replan-runtime.js
rm "$bindings"
(cd "$TRUNK_SOURCE_DIR" && grep -oE 'style/[a-z-]+\.css' index.html | xargs cat) >replan-runtime.css

# Link cards need the picture's whole address, which only the deployment knows.
site=${SITE_URL:-.}
site=${site%/}
article=$(cd "$TRUNK_SOURCE_DIR" && cargo run --quiet --package article)
printf '%s\n' "${article//SITE_URL/"$site"}" >read.html

policy=""
# Trunk's own reload script rules out a policy while serving.
if [ "$TRUNK_PROFILE" = release ]; then
  hash=$(printf %s "$script" | openssl dgst -sha256 -binary | openssl base64 -A)
  policy="default-src 'none'; script-src 'wasm-unsafe-eval' 'sha256-$hash'; style-src 'unsafe-inline'; img-src data:; connect-src 'self' http: https:; base-uri 'none'; form-action 'none'"
  policy="<meta http-equiv=\"Content-Security-Policy\" content=\"$policy\">"
fi

page=$(cat index.html)
page=${page//SITE_URL/"$site"}
preload=$(grep -oE '<link[^>]*preload[^>]*>' <<<"$page")
page=${page/"$preload"/}

# Usage: page_with FOR_THE_HEAD FOR_THE_END
page_with() {
  printf '%s%s%s<title>%s%s<script type="module">%s</script>\n' "${page%%<title>*}" "$policy" "$1" "${page#*<title>}" "$2" "$script"
}

# The download starts from the head, before the styles and the script have arrived.
page_with "$preload" "" >index.html
page_with "" "<script type=\"application/octet-stream\" id=\"wasm\">$(openssl base64 -A <"$wasm")</script>" >replan.html
