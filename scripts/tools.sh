# shellcheck shell=bash
# Finds or installs the pinned tools. Each `need_*` leaves its tool on PATH, or stops and says what to install.

RUST_VERSION=1.95.0
# conda-forge has no wasm32 library for the version above.
CONDA_RUST_VERSION=1.96.0
TRUNK_VERSION=0.21.14
BINARYEN_VERSION=121
SHELLCHECK_VERSION=0.11.0
ACTIONLINT_VERSION=1.7.12
GECKODRIVER_VERSION=0.37.1
NODE_VERSION=24.16.0
FUZZ_VERSION=0.13.2
MUTANTS_VERSION=27.1.0
WASM=wasm32-unknown-unknown
CACHE=${LAB_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/execution-broker-lab}

say() { printf 'lab: %s\n' "$*" >&2; }
stop() { say "$*"; exit 1; }
have() { command -v "$1" >/dev/null; }
reports() { have "$1" && "$1" --version 2>/dev/null | grep -qwF "$2"; }

# from_conda FOLDER PACKAGE...
from_conda() {
  local prefix=$CACHE/$1 conda
  shift
  if [ ! -e "$prefix/.complete" ]; then
    conda=$(command -v micromamba || command -v mamba || command -v conda) || return 1
    say "installing $* from conda-forge"
    rm -rf "$prefix"
    "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 || return 1
    touch "$prefix/.complete"
  fi
  PATH=$prefix/bin:$PATH
}

# from_cargo CRATE VERSION
from_cargo() {
  local prefix=$CACHE/$1-$2
  # Light optimisation halves the wait, and these tools run for seconds.
  local install=(env CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_PROFILE_RELEASE_LTO=false
    cargo install "$1@$2" --root "$prefix")
  if [ ! -d "$prefix/bin" ]; then
    say "building $1 $2; this takes a few minutes, once"
    # The newest dependencies may need a newer Rust, but a registry mirror may lack the locked ones.
    "${install[@]}" --locked >&2 || "${install[@]}" >&2 || return 1
  fi
  PATH=$prefix/bin:$PATH
}

# Only root installs system packages; anyone else is told what to install.
from_debian() {
  [ "$(id -u)" = 0 ] && have apt-get || return 1
  say "installing $*"
  apt-get update -qq >&2 && DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@" >&2
}

from_rustup() {
  have rustup || return 1
  if ! rustup toolchain list | grep -q "^$RUST_VERSION-"; then
    rustup toolchain install "$RUST_VERSION" --profile minimal --component clippy,rustfmt >&2 || return 1
  fi
  if [ ! -d "$(rustup run "$RUST_VERSION" rustc --print target-libdir --target "$WASM")" ]; then
    rustup target add --toolchain "$RUST_VERSION" "$WASM" >&2 || return 1
  fi
  export RUSTUP_TOOLCHAIN=$RUST_VERSION
}

need_rust() {
  local conda_folder=rust-$CONDA_RUST_VERSION
  # Once rustup has failed to serve, do not wait on it again.
  { [ ! -e "$CACHE/$conda_folder/.complete" ] && from_rustup; } ||
    from_conda "$conda_folder" "rust=$CONDA_RUST_VERSION" "rust-std-$WASM=$CONDA_RUST_VERSION" ||
    stop "Rust with the $WASM target is missing. Install rustup (https://rustup.rs) or micromamba, then try again."
}

need_builder() {
  need_rust
  reports trunk "$TRUNK_VERSION" ||
    from_conda "trunk-conda-$TRUNK_VERSION" "trunk=$TRUNK_VERSION" ||
    from_cargo trunk "$TRUNK_VERSION" ||
    stop "Trunk is missing. Install trunk $TRUNK_VERSION, then try again."
  # Without conda, Trunk fetches the version that Trunk.toml pins.
  reports wasm-opt "$BINARYEN_VERSION" || from_conda "binaryen-$BINARYEN_VERSION" "binaryen=$BINARYEN_VERSION" || true

  local bindgen
  bindgen=$(cargo pkgid wasm-bindgen)
  bindgen=${bindgen##*@}
  { reports wasm-bindgen "$bindgen" && have wasm-bindgen-test-runner; } ||
    from_cargo wasm-bindgen-cli "$bindgen" ||
    stop "wasm-bindgen is missing. Run: cargo install wasm-bindgen-cli@$bindgen"
}

need_node() {
  { have npm && [ "$(node --print 'parseInt(process.versions.node)')" -ge 20 ]; } ||
    from_conda "nodejs-$NODE_VERSION" "nodejs=$NODE_VERSION" ||
    stop "Node.js is missing. Install version 20 or later, then try again."
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund >&2
}

find_chromium() { command -v chromium || command -v chromium-browser || command -v google-chrome; }

need_chromium() {
  { [ -n "${CHROMIUM:-$(find_chromium)}" ] && have chromedriver; } ||
    from_debian chromium chromium-driver fonts-dejavu-core ||
    stop "Chromium or ChromeDriver is missing. Install both, and put them on PATH (or set CHROMIUM)."
  CHROMIUM=${CHROMIUM:-$(find_chromium)}
  CHROMEDRIVER=$(command -v chromedriver)
  export CHROMIUM CHROMEDRIVER
}

need_linters() {
  have shellcheck || from_conda "shellcheck-$SHELLCHECK_VERSION" "shellcheck=$SHELLCHECK_VERSION" ||
    stop "ShellCheck is missing. Install it, then try again."
  have actionlint || from_conda "actionlint-$ACTIONLINT_VERSION" "actionlint=$ACTIONLINT_VERSION" ||
    stop "actionlint is missing. Install it, then try again."
}

# WebKit is tested where Debian's driver is to be had, and skipped elsewhere.
need_other_browsers() {
  have firefox-esr || have firefox || from_debian firefox-esr ||
    stop "Firefox is missing. Install it, and put it on PATH."
  have geckodriver || from_conda "geckodriver-$GECKODRIVER_VERSION" "geckodriver=$GECKODRIVER_VERSION" ||
    from_cargo geckodriver "$GECKODRIVER_VERSION" ||
    stop "geckodriver is missing. Install it, then try again."
  { have WebKitWebDriver && have xvfb-run; } || from_debian webkit2gtk-driver xvfb xauth ||
    say "WebKit will be skipped: it needs WebKitWebDriver and xvfb-run."
}

need_fuzzer() {
  need_rust
  have cargo-fuzz || from_cargo cargo-fuzz "$FUZZ_VERSION"
}

need_mutator() {
  need_rust
  have cargo-mutants || from_cargo cargo-mutants "$MUTANTS_VERSION"
}
