name: Test and deploy

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  # A newer clippy brings new warnings, which would stop a deployment that nobody has changed.
  RUSTUP_TOOLCHAIN: "1.96.0"

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    permissions:
      contents: read
      pages: read
    outputs:
      site: ${{ steps.pages.outputs.site }}
    steps:
      - uses: actions/checkout@v7
      - name: Find the site's address, if Pages is set to deploy from a workflow
        id: pages
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          site=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq 'select(.build_type == "workflow").html_url') || site=
          echo "site=$site" >>"$GITHUB_OUTPUT"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt --target wasm32-unknown-unknown
      - name: Keep the installed tools
        uses: actions/cache@v6
        with:
          path: |
            ~/.cache/replan
            ~/.cache/trunk
          key: tools-${{ hashFiles('scripts/lib/setup.sh', 'Cargo.lock') }}
          restore-keys: tools-
      - name: Keep the compiled dependencies
        uses: Swatinem/rust-cache@v2
        with:
          cache-on-failure: true
      - run: scripts/test
        env:
          SITE_URL: ${{ steps.pages.outputs.site }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  deploy:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: test
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - if: needs.test.outputs.site == ''
        run: |
          echo "::error title=GitHub Pages is not enabled::The tests passed. Under Settings > Pages, set Source to GitHub Actions, and then re-run all jobs."
          exit 1
      - id: deployment
        uses: actions/deploy-pages@v5
