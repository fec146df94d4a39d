//! Compiles the page, and splits it at its one `#[lazy]` function. Trunk cannot, as that must precede wasm-bindgen.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, anyhow};
use wasm_split_cli_support::{Options, transform};

use crate::{Effort, names::trim, order::name_by_likeness, tools::run};

const TARGET: &str = "wasm32-unknown-unknown";
/// The skipped passes make a module smaller, but its compressed form larger.
/// Never add `--gufa`: it takes a module for the whole program, and breaks calls between the two.
/// Nor `--traps-never-happen`: a panic is a trap here, so it would remove the bounds checks.
/// The lowest kilobyte of memory is the far end of the stack, so it is unused unless that overflows.
const SHRINK: &str = "-Oz --flatten --rereloop -Oz -Oz --skip-pass=merge-similar-functions --skip-pass=local-cse \
    --skip-pass=inlining-optimizing --low-memory-unused";
/// The unpacker travels as gzip, and its speed counts.
const SHRINK_UNPACKER: &str = "-O3 -Oz";
const EVERY_TIME: &str = "--strip-debug --strip-producers --strip-target-features \
    --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext --enable-reference-types \
    --enable-multivalue --enable-mutable-globals";

/// A module, and wasm-bindgen's script that starts it.
pub struct Bound {
    pub module: Vec<u8>,
    pub glue: String,
}

pub struct Modules {
    pub unpacker: Bound,
    pub first: Bound,
    /// The code that only the lazy function reaches.
    pub later: Vec<u8>,
}

pub fn build(effort: Effort) -> Result<Modules> {
    // Relocations tell the splitter what each function uses.
    let page = ["--package=broker-page", "--bin=broker-page", "--", "-Clink-arg=--emit-relocs"];
    let whole = compile(&page, effort)?.join("broker-page.wasm");
    let unpacker = compile(&["--package=broker-unpack"], effort)?.join("broker_unpack.wasm");
    let folder = whole.with_file_name("split");
    let first = folder.join("first.wasm");
    let later = split(&whole, &folder, &first)?;
    Ok(Modules {
        unpacker: bind(&unpacker, &[], SHRINK_UNPACKER, effort)?,
        // The later module imports what the linker exported from the first.
        first: bind(&first, &["--keep-lld-exports"], SHRINK, effort)?,
        later: optimise(&later, SHRINK, effort)?,
    })
}

fn bind(module: &Path, options: &[&str], passes: &str, effort: Effort) -> Result<Bound> {
    let folder = module.with_extension("bound");
    run(Command::new("wasm-bindgen")
        .args(["--target=no-modules", "--no-typescript", "--out-name=module", "--out-dir"])
        .args([&folder, module])
        .args(options))?;
    let (module, mut glue) = (folder.join("module_bg.wasm"), fs::read_to_string(folder.join("module.js"))?);
    fs::write(&module, trim(&fs::read(&module)?, &mut glue)?)?;
    Ok(Bound { module: optimise(&module, passes, effort)?, glue })
}

/// Returns the folder that holds the result.
fn compile(what: &[&str], effort: Effort) -> Result<PathBuf> {
    let mut cargo = Command::new("cargo");
    let (folder, profile) = match effort {
        Effort::Full => {
            cargo.env("RUSTC_BOOTSTRAP", "1").arg("--config=.cargo/small.toml");
            ("target/small", "web")
        }
        Effort::Quick => ("target", "quick"),
    };
    run(cargo.args(["rustc", "--target-dir", folder, "--target", TARGET, "--profile", profile]).args(what))?;
    Ok([folder, TARGET, profile].iter().collect())
}

/// Writes the first module, and returns where the later one is.
fn split(whole: &Path, folder: &Path, first: &Path) -> Result<PathBuf> {
    let whole = fs::read(whole)?;
    let mut options = Options::new(&whole);
    options.output_dir = folder;
    options.main_out_path = first;
    let mut later = transform(options).map_err(|error| anyhow!("could not split the module: {error:#}"))?.split_modules;
    let only = later.pop().filter(|_| later.is_empty());
    only.context("the loader knows one later module, so the page must have exactly one #[lazy] function")
}

fn optimise(module: &Path, passes: &str, effort: Effort) -> Result<Vec<u8>> {
    if effort == Effort::Quick {
        return Ok(fs::read(module)?);
    }
    let optimised = module.with_extension("opt.wasm");
    let wasm_opt = |input: &Path, passes: &str| {
        let flags = passes.split_whitespace().chain(EVERY_TIME.split_whitespace());
        run(Command::new("wasm-opt").arg(input).args(flags).arg("-o").arg(&optimised))
    };
    wasm_opt(module, passes)?;
    fs::write(&optimised, name_by_likeness(&fs::read(&optimised)?)?)?;
    // Alignment is only a hint, which browsers do not need.
    wasm_opt(&optimised, "--reorder-functions-by-name --dealign")?;
    Ok(fs::read(optimised)?)
}
