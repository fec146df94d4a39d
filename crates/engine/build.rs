//! Lists the files in `scenarios/`, so that a new built-in scenario is one new file.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../../scenarios");
    println!("cargo::rerun-if-changed={}", folder.display());

    let mut files =
        fs::read_dir(&folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, std::io::Error>>()?;
    files.retain(|file| file.extension().is_some_and(|end| end == "json") && !file.ends_with("world.json"));
    files.sort();

    let includes: Vec<_> = files.iter().map(|file| format!("include_str!({file:?})")).collect();
    fs::write(Path::new(&env::var("OUT_DIR")?).join("scenarios.rs"), format!("&[{}]", includes.join(", ")))?;
    Ok(())
}
