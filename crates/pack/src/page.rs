//! Lays out the one file in the order that it is needed: styles, script, unpacker, first module, later module.

use std::{fs, path::Path};

use anyhow::{Result, ensure};
use base64::{Engine, engine::general_purpose::STANDARD};
use broker_streams::sort;
use sha2::{Digest, Sha256};

use crate::{
    Effort,
    compress::{gzip, lzma},
    modules::Modules,
    tools::minify,
};

/// The loader unpacks each piece while the next is on its way.
const PIECE_BYTES: usize = 24_000;

pub fn assemble(staging: &Path, modules: &Modules, effort: Effort) -> Result<String> {
    let (script, style) = (minify(staging, "script.js", &script(modules)?)?, minify(staging, "style.css", &style()?)?);
    let hash = |text: &str| format!("'sha256-{}'", STANDARD.encode(Sha256::digest(text)));
    let policy = format!(
        "default-src 'none'; script-src {} 'wasm-unsafe-eval'; style-src {}; img-src data:; base-uri 'none'; form-action 'none'",
        hash(&script),
        hash(&style)
    );
    // Not SVG: browsers load the icon again whenever the address changes, and that one costs milliseconds.
    let icon = STANDARD.encode(fs::read("assets/icon.png")?);
    let head = format!(
        r#"<meta http-equiv="Content-Security-Policy" content="{policy}"><link rel="icon" href="data:image/png;base64,{icon}"><style>{style}</style>"#
    );

    let template = |bytes: &[u8]| format!("<template>{}</template>", STANDARD.encode(bytes));
    let unpacker = template(&gzip(&modules.unpacker.module)?);
    let (first, later) = (sort(&modules.first.module)?, sort(&modules.later)?);
    let stream = lzma(&[first.as_slice(), &later].concat(), effort)?;
    let pieces: String = stream.chunks(PIECE_BYTES).map(template).collect();
    // `data-cfasync` keeps Cloudflare's Rocket Loader from rewriting the script.
    let body = format!(
        r#"<div id="packed" data-first-length="{}" hidden><script data-cfasync="false">{script}</script>{unpacker}{pieces}</div>"#,
        first.len()
    );

    let mut page = fs::read_to_string(staging.join("index.html"))?;
    for (marker, content) in [("<!-- packed head -->", head), ("<!-- packed body -->", body)] {
        ensure!(page.contains(marker), "index.html lacks {marker}");
        page = page.replacen(marker, &content, 1);
    }
    Ok(page)
}

/// The loader, and the two functions that `assets/glue.d.ts` declares.
fn script(modules: &Modules) -> Result<String> {
    Ok(format!(
        r#""use strict"; (() => {{
        function unpackerGlue() {{
            {unpacker}
            return wasm_bindgen;
        }}
        function labGlue(require) {{
            {lab}
            return wasm_bindgen;
        }}
        {loader}
        }})();"#,
        unpacker = modules.unpacker.glue,
        lab = modules.first.glue,
        loader = fs::read_to_string("assets/loader.js")?,
    ))
}

fn style() -> Result<String> {
    let mut sheets = fs::read_dir("assets/styles")?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    sheets.sort();
    Ok(sheets.iter().map(fs::read_to_string).collect::<Result<_, _>>()?)
}
