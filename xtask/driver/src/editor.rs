//! The editor's part of the bundle. It shares Three.js with the game's page, by the same import map.

use std::path::Path;

use anyhow::Result;

use crate::page::gltf_loader_alias;
use crate::{Web, files};

impl Web {
    /// Writes the editor's page, code, styles and fonts. The editor's wasm bindings must already be
    /// generated.
    pub fn bundle_editor(&self, out: &Path, minify: bool) -> Result<()> {
        // esbuild writes every file each time, which would make Cargo embed them all again.
        let scratch = self.folder().join("node_modules/.cache/editor");
        _ = std::fs::remove_dir_all(&scratch);
        self.esbuild(&[
            "editor=web/editor/src/main.tsx",
            "--outdir=node_modules/.cache/editor",
            "--format=esm",
            "--external:three",
            &gltf_loader_alias(),
            "--loader:.woff2=file",
            "--asset-names=[name]",
            // Unminified, the libraries would be their development builds, which are far slower.
            r#"--define:process.env.NODE_ENV="production""#,
            &format!("--minify={minify}"),
        ])?;
        for name in files::list(&scratch)? {
            files::copy(&scratch.join(&name), &out.join(&name))?;
        }
        files::copy(&self.folder().join("web/editor/index.html"), &out.join("editor.html"))
    }
}
