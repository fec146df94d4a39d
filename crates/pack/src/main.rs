//! Trunk's last step. It builds the lab's modules, and folds them and Trunk's output into one self-contained page,
//! beside the embed script and the npm tarball.

mod compress;
mod modules;
mod names;
mod order;
mod page;
mod tarball;
mod tools;

use std::{env, fs, path::Path};

use anyhow::{Context, Result};

/// How hard to work for a small page.
#[derive(Clone, Copy, PartialEq)]
enum Effort {
    Full,
    /// For trying a change: `--release false`.
    Quick,
}

fn main() -> Result<()> {
    let staging = env::var("TRUNK_STAGING_DIR").context("broker-pack runs as a Trunk hook")?;
    let staging = Path::new(&staging);
    let effort = if env::var("TRUNK_PROFILE")? == "release" { Effort::Full } else { Effort::Quick };
    let page = page::assemble(staging, &modules::build(effort)?, effort)?;
    let embed_script = fs::read("assets/embed.js")?;

    fs::remove_dir_all(staging)?;
    fs::create_dir_all(staging)?;
    fs::write(staging.join("index.html"), &page)?;
    fs::write(staging.join("embed.js"), &embed_script)?;
    for schema in ["scenario.schema.json", "record.schema.json"] {
        fs::copy(Path::new("docs/schemas").join(schema), staging.join(schema))?;
    }
    fs::write(staging.join(tarball::file_name()), tarball::assemble(page.as_bytes(), &embed_script)?)?;
    Ok(())
}
