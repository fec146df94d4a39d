//! Compiles the page, and splits it at its one `#[lazy]` function. Trunk cannot, as that must precede wasm-bindgen.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, anyhow, ensure};
use wasm_split_cli_support::{Options, transform};

use crate::{Effort, order::name_by_likeness};

const TARGET: &str = "wasm32-unknown-unknown";
/// The skipped passes make a module smaller, but its compressed form larger.
/// Never add `--gufa`: it takes a module for the whole program, and breaks calls between the two.
/// Nor `--traps-never-happen`: a panic is a trap here, so it would remove the bounds checks.
const SHRINK: &str = "-Oz --flatten --rereloop -Oz -Oz --skip-pass=merge-similar-functions --skip-pass=local-cse \
    --skip-pass=inlining-optimizing";
const EVERY_TIME: &str = "--strip-debug --strip-producers --strip-target-features \
    --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext --enable-reference-types \
    --enable-multivalue --enable-mutable-globals";

pub struct Modules {
    /// wasm-bindgen's script, which starts the first module.
    pub glue: String,
    pub first: Vec<u8>,
    /// The code that only the lazy function reaches.
    pub later: Vec<u8>,
}

pub fn build(effort: Effort) -> Result<Modules> {
    let whole = compile(effort)?;
    let folder = whole.with_file_name("split");
    let first = folder.join("first.wasm");
    let later = split(&whole, &folder, &first)?;

    // The later module imports what the linker exported from the first.
    run(Command::new("wasm-bindgen")
        .args(["--target=no-modules", "--no-typescript", "--keep-lld-exports", "--out-dir"])
        .args([&folder, &first]))?;
    Ok(Modules {
        glue: fs::read_to_string(folder.join("first.js"))?,
        first: optimise(&folder.join("first_bg.wasm"), effort)?,
        later: optimise(&later, effort)?,
    })
}

fn compile(effort: Effort) -> Result<PathBuf> {
    let mut cargo = Command::new("cargo");
    let (folder, profile) = match effort {
        Effort::Full => {
            cargo.env("RUSTC_BOOTSTRAP", "1").arg("--config=.cargo/small.toml");
            ("target/small", "web")
        }
        Effort::Quick => ("target", "quick"),
    };
    run(cargo
        .args(["rustc", "--package=broker-page", "--bin=broker-page", "--target-dir", folder])
        .args(["--target", TARGET, "--profile", profile])
        // Relocations tell the splitter what each function uses.
        .args(["--", "-Clink-arg=--emit-relocs"]))?;
    Ok([folder, TARGET, profile, "broker-page.wasm"].iter().collect())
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

fn optimise(module: &Path, effort: Effort) -> Result<Vec<u8>> {
    if effort == Effort::Quick {
        return Ok(fs::read(module)?);
    }
    let optimised = module.with_extension("opt.wasm");
    let wasm_opt = |input: &Path, passes: &str| {
        let flags = passes.split_whitespace().chain(EVERY_TIME.split_whitespace());
        run(Command::new("wasm-opt").arg(input).args(flags).arg("-o").arg(&optimised))
    };
    wasm_opt(module, SHRINK)?;
    fs::write(&optimised, name_by_likeness(&fs::read(&optimised)?)?)?;
    // Alignment is only a hint, which browsers do not need.
    wasm_opt(&optimised, "--reorder-functions-by-name --dealign")?;
    Ok(fs::read(optimised)?)
}

fn run(command: &mut Command) -> Result<()> {
    let tool = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("{tool} is not on PATH; ./lab build installs it"))?;
    ensure!(status.success(), "{tool} failed");
    Ok(())
}
