# Builds wheels and binaries for a tag, into a draft release. It passes actionlint, but has never been run.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Build the binary
        env:
          NAME: minhp-${{ matrix.target }}
        run: |
          rustup update stable --no-self-update
          cargo install --locked --path crates/minhp-cli --root "$NAME" --no-track
          test "$("$NAME/bin/minhp" solve examples/classic.csv)" = 7
          "$NAME/bin/minhp" man > "$NAME/minhp.1"
          for shell in bash fish powershell zsh; do
            "$NAME/bin/minhp" completions "$shell" > "$NAME/completions.$shell"
          done
          cp README.md LICENSE-* "$NAME"
          mkdir dist
          tar -czf "dist/$NAME.tar.gz" "$NAME"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --out dist
      - name: Try the wheel
        run: |
          python -m pip install --no-index --find-links dist minhp
          python -c 'import minhp; assert minhp.min_health([[-6]]) == 7'
      - if: matrix.target == 'x86_64-unknown-linux-gnu'
        run: pipx run maturin sdist --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  draft:
    if: startsWith(github.ref, 'refs/tags/')
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
