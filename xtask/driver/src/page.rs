//! The part of the bundle that a browser loads.

use std::path::Path;

use anyhow::Result;

use crate::{Web, files};

impl Web {
    /// Writes the game's page and its code. The wasm bindings must already be generated.
    pub fn bundle_page(&self, out: &Path, minify: bool) -> Result<()> {
        let minify = format!("--minify={minify}");
        let code = self.esbuild(&["web/runtime/src/play.ts", "--format=esm", &minify])?;
        files::write(&out.join("play.js"), &code)?;
        files::copy(&self.folder().join("web/runtime/index.html"), &out.join("index.html"))
    }
}
