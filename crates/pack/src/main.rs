//! Trunk's last step. It folds the script and the WebAssembly into `index.html`, and makes the npm tarball.

mod tarball;

use std::{env, fs, io::Write, path::PathBuf};

use anyhow::{Context, Result, ensure};
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, write::GzEncoder};
use sha2::{Digest, Sha256};

fn main() -> Result<()> {
    let staging = PathBuf::from(env::var("TRUNK_STAGING_DIR").context("broker-pack runs as a Trunk hook")?);
    let (html, glue, wasm) =
        (staging.join("index.html"), staging.join("broker-page.js"), staging.join("broker-page_bg.wasm"));

    let script = fs::read_to_string(&glue)? + &fs::read_to_string("assets/loader.js")?;
    let page = fill_in(fs::read_to_string(&html)?, &script, &fs::read(&wasm)?)?;
    fs::write(html, &page)?;
    fs::remove_file(glue)?;
    fs::remove_file(wasm)?;

    // The article is published beside the lab.
    fs::write(staging.join("article.html"), fs::read_to_string("examples/article.html")?.replace("../dist/", ""))?;

    let package = tarball::assemble(page.as_bytes(), &fs::read("assets/embed.js")?)?;
    Ok(fs::write(staging.join(tarball::file_name()), package)?)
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
