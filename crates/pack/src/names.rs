//! Trims what a module and its glue call each other.

use anyhow::Result;
use wasm_encoder::{
    ExportSection, ImportSection, Module, RawSection,
    reencode::{Reencode, RoundtripReencoder},
};
use wasmparser::{Parser, Payload};

/// Leptos's server functions export these classes for streaming. The lab has no server, so nothing calls them.
const UNUSED_EXPORTS: &str = "intounderlying";

/// Numbers wasm-bindgen's imports, whose names end in a hash that does not compress. Also drops the unused exports.
pub fn trim(module: &[u8], glue: &mut String) -> Result<Vec<u8>> {
    let mut trimmed = Module::new();
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(imports) => {
                let mut section = ImportSection::new();
                for (number, import) in imports.into_imports().enumerate() {
                    let import = import?;
                    let (mut name, definition) = (import.name.to_owned(), format!(" {}: ", import.name));
                    if glue.contains(&definition) {
                        name = format!("i{number}");
                        *glue = glue.replace(&definition, &format!(" {name}: "));
                    }
                    section.import(import.module, &name, RoundtripReencoder.entity_type(import.ty)?);
                }
                trimmed.section(&section);
            }
            Payload::ExportSection(exports) => {
                let mut section = ExportSection::new();
                for export in exports {
                    let export = export?;
                    if !export.name.contains(UNUSED_EXPORTS) {
                        RoundtripReencoder.parse_export(&mut section, export)?;
                    }
                }
                trimmed.section(&section);
            }
            other => {
                if let Some((id, range)) = other.as_section() {
                    let data = module.get(range.start.try_into()?..range.end.try_into()?).unwrap_or_default();
                    trimmed.section(&RawSection { id, data });
                }
            }
        }
    }
    Ok(trimmed.finish())
}
