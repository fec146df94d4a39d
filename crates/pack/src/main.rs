//! Trunk's last step: folds its output into one self-contained page, beside the embed script and the npm tarball.

use std::{env, fs, io::Write, path::Path};

use anyhow::{Context, Result, ensure};
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, write::GzEncoder};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use serde_json::json;
use sha2::{Digest, Sha256};

const PACKAGE: &str = "execution-broker-lab";
const VERSION: &str = env!("CARGO_PKG_VERSION");

fn main() -> Result<()> {
    let staging = env::var("TRUNK_STAGING_DIR").context("broker-pack runs as a Trunk hook")?;
    let staging = Path::new(&staging);
    let page = page(staging)?;
    let embed_script = fs::read("assets/embed.js")?;

    fs::remove_dir_all(staging)?;
    fs::create_dir_all(staging)?;
    fs::write(staging.join("index.html"), &page)?;
    fs::write(staging.join("embed.js"), &embed_script)?;
    for schema in ["scenario.schema.json", "record.schema.json"] {
        fs::copy(Path::new("docs/schemas").join(schema), staging.join(schema))?;
    }
    fs::write(staging.join(format!("{PACKAGE}-{VERSION}.tgz")), tarball(page.as_bytes(), &embed_script)?)?;
    Ok(())
}

fn page(staging: &Path) -> Result<String> {
    let scripts = [staging.join("broker-unpack.js"), staging.join("broker-page.js"), "assets/loader.js".into()];
    let script = scripts.iter().map(fs::read_to_string).collect::<Result<String, _>>()?;
    let unpacker = STANDARD.encode(gzip(&fs::read(staging.join("broker-unpack_bg.wasm"))?)?);
    let lab = STANDARD.encode(lzma(&fs::read(staging.join("broker-page_bg.wasm"))?)?);
    let mut sheets = fs::read_dir("assets/styles")?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    sheets.sort();
    let style = sheets.iter().map(fs::read_to_string).collect::<Result<String, _>>()?;
    let (script, style) = (compact(&script), compact(&style));
    // Not SVG: browsers load the icon again whenever the address changes, and that one costs milliseconds.
    let icon = STANDARD.encode(fs::read("assets/icon.png")?);

    let hash = |text: &str| format!("'sha256-{}'", STANDARD.encode(Sha256::digest(text)));
    let policy = format!(
        "default-src 'none'; script-src {} 'wasm-unsafe-eval'; style-src {}; img-src data:; base-uri 'none'; form-action 'none'",
        hash(&script),
        hash(&style)
    );
    let head = format!(
        r#"<meta http-equiv="Content-Security-Policy" content="{policy}"><link rel="icon" href="data:image/png;base64,{icon}"><style>{style}</style>"#
    );
    let body = format!(
        r#"<template id="unpacker">{unpacker}</template><template id="packed-lab">{lab}</template><script type="module">{script}</script>"#
    );

    let mut page = fs::read_to_string(staging.join("index.html"))?;
    for (marker, content) in [("<!-- packed head -->", head), ("<!-- packed body -->", body)] {
        ensure!(page.contains(marker), "index.html lacks {marker}");
        page = page.replacen(marker, &content, 1);
    }
    Ok(page)
}

/// Drops indentation and whole-line comments. It also leaves only LF line ends, which is what a browser hashes.
fn compact(source: &str) -> String {
    let is_comment = |line: &str| line.starts_with("//") || line.starts_with("/*") && line.ends_with("*/");
    source.lines().map(str::trim).filter(|line| !line.is_empty() && !is_comment(line)).collect::<Vec<_>>().join("\n")
}

fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut writer = GzEncoder::new(Vec::new(), Compression::best());
    writer.write_all(bytes)?;
    Ok(writer.finish()?)
}

fn lzma(bytes: &[u8]) -> Result<Vec<u8>> {
    // WebAssembly has no alignment for the position bits to exploit.
    let options =
        LzmaOptions { dict_size: 1 << 20, pb: 0, nice_len: LzmaOptions::NICE_LEN_MAX, ..LzmaOptions::with_preset(9) };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len().try_into()?))?;
    writer.write_all(bytes)?;
    Ok(writer.finish()?)
}

fn tarball(page: &[u8], embed_script: &[u8]) -> Result<Vec<u8>> {
    let manifest = json!({
        "name": PACKAGE,
        "version": VERSION,
        "description": "An offline lab on how an AI agent's proposal becomes authority, and the <broker-lab> element that embeds it",
        "license": env!("CARGO_PKG_LICENSE"),
        "main": "embed.js",
        "types": "embed.d.ts",
    });
    let files: [(&str, &[u8]); 6] = [
        ("package.json", &serde_json::to_vec_pretty(&manifest)?),
        ("index.html", page),
        ("embed.js", embed_script),
        ("embed.d.ts", &fs::read("assets/embed.d.ts")?),
        ("LICENSE-MIT", &fs::read("LICENSE-MIT")?),
        ("LICENSE-APACHE", &fs::read("LICENSE-APACHE")?),
    ];
    let mut archive = tar::Builder::new(Vec::new());
    for (name, content) in files {
        let mut header = tar::Header::new_ustar();
        header.set_size(content.len().try_into()?);
        header.set_mode(0o644);
        archive.append_data(&mut header, format!("package/{name}"), content)?;
    }
    gzip(&archive.into_inner()?)
}
