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
RELEASES=${LAB_RELEASES:-https://github.com}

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

# from_release FOLDER ARCHIVE CHECKSUM_SUFFIX. Unpacks a tool as its makers built it, if it matches their checksum.
from_release() {
  local prefix=$CACHE/$1 archive=$RELEASES/$2 expected actual
  # A stalled download is given up in seconds, since there is another way.
  local fetch=(curl --fail --silent --show-error --location --connect-timeout 5 --speed-limit 1000 --speed-time 10)
  if [ ! -e "$prefix/.complete" ]; then
    say "downloading $archive"
    rm -rf "$prefix" && mkdir -p "$prefix" || return 1
    expected=$("${fetch[@]}" "$archive$3") && "${fetch[@]}" --output "$prefix/archive" "$archive" || return 1
    actual=$(if have sha256sum; then sha256sum; else shasum -a 256; fi <"$prefix/archive") || return 1
    [ "${actual:0:64}" = "${expected:0:64}" ] || { say "the download does not match its checksum"; return 1; }
    tar -xzf "$prefix/archive" -C "$prefix" --strip-components 1 || return 1
    rm "$prefix/archive" && touch "$prefix/.complete"
  fi
  PATH=$prefix/bin:$prefix:$PATH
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
    from_conda "$conda_folder" {rust,"rust-std-$WASM"}"=$CONDA_RUST_VERSION" ||
    stop "Rust with the $WASM target is missing. Install rustup (https://rustup.rs) or micromamba, then try again."
}

# released_bindgen VERSION
released_bindgen() {
  local platform
  case $(uname -sm) in
    "Linux x86_64") platform=x86_64-unknown-linux-musl ;;
    "Linux aarch64") platform=aarch64-unknown-linux-musl ;;
    "Darwin x86_64") platform=x86_64-apple-darwin ;;
    "Darwin arm64") platform=aarch64-apple-darwin ;;
    *) return 1 ;;
  esac
  from_release "wasm-bindgen-$1" "wasm-bindgen/wasm-bindgen/releases/download/$1/wasm-bindgen-$1-$platform.tar.gz" .sha256sum
}

released_binaryen() {
  local platform tag=version_$BINARYEN_VERSION
  case $(uname -s) in
    Linux) platform=$(uname -m)-linux ;;
    Darwin) platform=$(uname -m)-macos ;;
    *) return 1 ;;
  esac
  from_release "binaryen-$tag" "WebAssembly/binaryen/releases/download/$tag/binaryen-$tag-$platform.tar.gz" .sha256
}

# need_bindgen VERSION
need_bindgen() {
  { reports wasm-bindgen "$1" && have wasm-bindgen-test-runner; } ||
    # Once it has had to be compiled, do not wait on the download again.
    { [ ! -d "$CACHE/wasm-bindgen-cli-$1/bin" ] && released_bindgen "$1"; } ||
    from_cargo wasm-bindgen-cli "$1" ||
    stop "wasm-bindgen is missing. Run: cargo install wasm-bindgen-cli@$1"
}

need_builder() {
  need_rust
  reports trunk "$TRUNK_VERSION" ||
    from_conda "trunk-conda-$TRUNK_VERSION" "trunk=$TRUNK_VERSION" ||
    from_cargo trunk "$TRUNK_VERSION" ||
    stop "Trunk is missing. Install trunk $TRUNK_VERSION, then try again."
  reports wasm-opt "$BINARYEN_VERSION" ||
    from_conda "binaryen-$BINARYEN_VERSION" "binaryen=$BINARYEN_VERSION" ||
    released_binaryen ||
    stop "wasm-opt is missing. Install Binaryen $BINARYEN_VERSION, then try again."

  local bindgen
  bindgen=$(cargo pkgid wasm-bindgen)
  need_bindgen "${bindgen##*@}"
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
