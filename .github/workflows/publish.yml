# For a release: publishes the static site, and attaches the wheels, the npm package and the shared libraries.
name: publish

on:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  site:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      # The runner has Chrome and its driver, under another name than Debian's.
      - run: sudo ln -sf "$(command -v google-chrome)" /usr/local/bin/chromium
      - run: .ci/site "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/site
      - id: deploy
        uses: actions/deploy-pages@v4

  wheels:
    strategy:
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, windows-2022, macos-14]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: pipx run cibuildwheel --output-dir dist
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.system }}
          path: dist

  embedded:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install Cython 'ziglang==0.17.*'
      - run: |
          mkdir dist
          python cext/embed/build.py wasm build/npm
          npm pack ./build/npm --pack-destination dist
          for target in {x86_64,aarch64}-{linux,macos,windows}; do
            python cext/embed/build.py native "build/pyramid-$target" --target "$target"
            tar -czf "dist/pyramid-$target.tar.gz" -C build "pyramid-$target"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: embedded
          path: dist

  attach:
    needs: [wheels, embedded]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: "{wheels-*,embedded}"
          merge-multiple: true
          path: dist
      - run: gh release upload "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
