//! The npm package.

use std::fs;

use anyhow::Result;
use serde_json::json;

use crate::gzip;

const PACKAGE: &str = "execution-broker-lab";
const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn file_name() -> String {
    format!("{PACKAGE}-{VERSION}.tgz")
}

pub fn assemble(full_lab: &[u8], figure_page: &[u8], embed_script: &[u8]) -> Result<Vec<u8>> {
    let manifest = json!({
        "name": PACKAGE,
        "version": VERSION,
        "description": "An offline lab on how an AI agent's proposal becomes authority, and the <broker-lab> element that embeds it",
        "license": env!("CARGO_PKG_LICENSE"),
        "main": "embed.js",
        "types": "embed.d.ts",
    });
    let files: [(&str, &[u8]); 7] = [
        ("package.json", &serde_json::to_vec_pretty(&manifest)?),
        ("index.html", full_lab),
        ("figure.html", figure_page),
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
