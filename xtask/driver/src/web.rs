//! The npm workspace and its tools.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::{files, output, root, run, which};

/// npm writes its two lock files moments apart, in either order.
const NPM_LOCK_SLACK: Duration = Duration::from_secs(2);

/// A folder that holds `web/` and its installed packages.
pub struct Web {
    folder: PathBuf,
}

impl Web {
    /// The checkout itself, with its packages installed.
    pub fn checkout() -> Result<Self> {
        Self::install(root().to_owned())
    }

    /// A copy in `folder`, for a build that may not write to the checkout.
    pub fn staged(folder: &Path) -> Result<Self> {
        for name in ["package.json", "package-lock.json", "tsconfig.json"] {
            files::copy(&root().join(name), &folder.join(name))?;
        }
        files::copy_folder(&root().join("web"), &folder.join("web"))?;
        Self::install(folder.to_owned())
    }

    fn install(folder: PathBuf) -> Result<Self> {
        let installed = folder.join("node_modules/.package-lock.json");
        if files::is_stale(&installed, &folder.join("package-lock.json"), NPM_LOCK_SLACK) {
            let npm = which("npm").context(
                "building needs Node.js 20 or later with npm; install it from https://nodejs.org",
            )?;
            eprintln!("Installing the npm packages");
            // The build tools are development dependencies, which NODE_ENV may otherwise leave out.
            let arguments = ["ci", "--include=dev", "--no-audit", "--no-fund"];
            run(Command::new(npm).args(arguments).current_dir(&folder))?;
        }
        Ok(Self { folder })
    }

    /// The folder that holds `package.json`.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// A program that one of the packages provides.
    pub fn tool(&self, name: &str) -> Command {
        let file = if cfg!(windows) { format!("{name}.cmd") } else { name.to_owned() };
        let mut command = Command::new(self.folder.join("node_modules").join(".bin").join(file));
        command.current_dir(&self.folder);
        command
    }

    /// Bundles with esbuild, and gives what it printed.
    pub fn esbuild(&self, arguments: &[&str]) -> Result<Vec<u8>> {
        let shared = ["--bundle", "--target=es2022", "--log-level=warning"];
        output(self.tool("esbuild").args(arguments).args(shared))
    }
}
