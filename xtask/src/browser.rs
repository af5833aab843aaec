//! Finds a Chromium for the tests and the benchmarks, or installs one.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use trefoil_driver::{Web, output, run};

const REMEDY: &str = "no Chromium or Chrome was found. Install one (on Debian: `apt-get install \
                      chromium`), or set TREFOIL_CHROMIUM to its path";

/// The path of a Chromium or Chrome program.
pub fn chromium() -> Result<PathBuf> {
    if let Some(path) = env::var_os("TREFOIL_CHROMIUM").map(PathBuf::from) {
        ensure!(path.is_file(), "TREFOIL_CHROMIUM is {}, which is not a file", path.display());
        return Ok(path);
    }
    let web = Web::checkout()?;
    if let Some(path) = search(&web)? {
        return Ok(path);
    }
    eprintln!("Installing Playwright's Chromium");
    run(web.tool("playwright-core").args(["install", "--no-shell", "chromium"])).context(REMEDY)?;
    search(&web)?.context(REMEDY)
}

/// Asks the script that the tests themselves use, so that there is one list of places to look.
fn search(web: &Web) -> Result<Option<PathBuf>> {
    let script = web.folder().join("tests").join("browser").join("chromium.mjs");
    let printed = String::from_utf8(output(Command::new("node").arg(script))?)?;
    Ok(Some(printed.trim()).filter(|path| !path.is_empty()).map(PathBuf::from))
}
