//! Trunk's last step. It folds a script and a WebAssembly module into each page, and makes the npm tarball.

mod tarball;

use std::{
    env, fs,
    io::Write,
    path::{Path, PathBuf},
    thread::{self, ScopedJoinHandle},
};

use anyhow::{Context, Result, anyhow, ensure};
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, write::GzEncoder};
use sha2::{Digest, Sha256};

fn main() -> Result<()> {
    let staging = PathBuf::from(env::var("TRUNK_STAGING_DIR").context("broker-pack runs as a Trunk hook")?);
    let template = fs::read_to_string(staging.join("index.html"))?;
    let [full_lab, figure_page] = thread::scope(|scope| {
        let (staging, template) = (&staging, &template);
        let pack = |(binary, page)| scope.spawn(move || make_page(staging, template.clone(), binary, page));
        [("broker-page", "index.html"), ("figure", "figure.html")].map(pack).map(ScopedJoinHandle::join)
    })
    .map(|page| page.map_err(|_| anyhow!("packing a page panicked"))?);

    // The article is published beside the lab.
    fs::write(staging.join("article.html"), fs::read_to_string("examples/article.html")?.replace("../dist/", ""))?;

    let package = tarball::assemble(full_lab?.as_bytes(), figure_page?.as_bytes(), &fs::read("assets/embed.js")?)?;
    Ok(fs::write(staging.join(tarball::file_name()), package)?)
}

/// Both pages are made from `index.html`, so they have the same styles and the same content policy.
fn make_page(staging: &Path, template: String, binary: &str, name: &str) -> Result<String> {
    let (glue, wasm) = (staging.join(format!("{binary}.js")), staging.join(format!("{binary}_bg.wasm")));
    let script = fs::read_to_string(&glue)? + &fs::read_to_string("assets/loader.js")?;
    let page = fill_in(template, &script, &fs::read(&wasm)?)?;
    fs::write(staging.join(name), &page)?;
    fs::remove_file(glue)?;
    fs::remove_file(wasm)?;
    Ok(page)
}

/// Fills the four blanks in `index.html`.
fn fill_in(mut page: String, script: &str, wasm: &[u8]) -> Result<String> {
    let styles = page.split("</style>").filter_map(|before| before.split_once("<style")?.1.split_once('>'));
    let style_hashes: Vec<_> = styles.map(|(_attributes, style)| hash(style)).collect();
    let blanks = [
        ("{style-hashes}", style_hashes.join(" ")),
        ("{script-hash}", hash(script)),
        ("{wasm}", STANDARD.encode(gzip_module(wasm)?)),
        ("{script}", script.into()),
    ];
    for (blank, content) in blanks {
        ensure!(page.contains(blank), "index.html lacks {blank}");
        page = page.replacen(blank, &content, 1);
    }
    Ok(page)
}

/// How a content policy names the one inline script or style that it allows.
fn hash(source: &str) -> String {
    format!("'sha256-{}'", STANDARD.encode(Sha256::digest(source)))
}

fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}

/// Zopfli writes the same format some 4% smaller, and takes much longer. A quick build does without it.
fn gzip_module(wasm: &[u8]) -> Result<Vec<u8>> {
    if env::var("TRUNK_PROFILE")? != "release" {
        return gzip(wasm);
    }
    let (options, mut packed) = (
        zopfli::Options { iteration_count: 8.try_into()?, maximum_block_splits: 100, ..Default::default() },
        Vec::new(),
    );
    zopfli::compress(options, zopfli::Format::Gzip, wasm, &mut packed)?;
    Ok(packed)
}
