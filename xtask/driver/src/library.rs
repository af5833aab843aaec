//! The npm package `@trefoil/runtime`: `web/runtime/dist`, which `npm pack` takes as it is.

use std::path::Path;

use anyhow::Result;

use crate::{Web, files, root};

impl Web {
    /// Writes the package with these two modules of the engine, whose bindings must be in place.
    pub fn bundle_library(&self, fast: &Path, small: &Path) -> Result<()> {
        let runtime = self.folder().join("web/runtime");
        let dist = runtime.join("dist");
        _ = std::fs::remove_dir_all(&dist);
        // The app's bundler minifies, and gives it the app's own Three.js.
        self.esbuild(&[
            "web/runtime/src/library/index.ts",
            "--outdir=web/runtime/dist",
            "--format=esm",
            "--splitting",
            "--external:three",
        ])?;
        for (from, name) in [
            (fast, "trefoil_wasm_bg.wasm"),
            (small, "trefoil_small_bg.wasm"),
            (&runtime.join("src/library/api.d.ts"), "index.d.ts"),
            (&root().join("LICENSE-MIT"), "LICENSE-MIT"),
            (&root().join("LICENSE-APACHE"), "LICENSE-APACHE"),
        ] {
            files::copy(from, &dist.join(name))?;
        }
        Ok(())
    }
}
