//! Runs the tools that `scripts/tools.sh` installs.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};

pub fn run(command: &mut Command) -> Result<()> {
    let tool = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("{tool} is not on PATH; ./lab build installs it"))?;
    ensure!(status.success(), "{tool} failed");
    Ok(())
}

/// Minifies a script or a style sheet, for the oldest browsers that the lab supports. The name's ending says which.
pub fn minify(folder: &Path, name: &str, source: &str) -> Result<String> {
    let (input, output) = (folder.join(name), folder.join(format!("min.{name}")));
    fs::write(&input, source)?;
    run(Command::new("esbuild")
        .args(["--minify", "--target=safari16.4,chrome111,firefox121", "--log-level=error"])
        .arg(format!("--outfile={}", output.display()))
        .arg(input))?;
    Ok(fs::read_to_string(output)?)
}
