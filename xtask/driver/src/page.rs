//! The part of the bundle that a browser loads.
//!
//! Three.js stays outside the page's own code, behind an import map, so that view scripts and addons
//! import the very copy that draws the game.

use std::path::Path;

use anyhow::Result;

use crate::{Web, files, output, root};

/// The WebGPU build of Three.js and its shading language. These files import each other.
const THREE: [&str; 4] = ["three.core.js", "three.nodes.js", "three.webgpu.js", "three.tsl.js"];

/// The addons to pack. The script compiler checks imports against the same list.
const ADDONS: &str = "crates/script/src/compiler/views/addons.txt";

const ADDONS_FOLDER: &str = "node_modules/three/examples/jsm";
const GLTF_LOADER: &str = "loaders/GLTFLoader.js";

/// What decodes KTX2 images. Only a game that has one downloads it.
const TRANSCODER: [&str; 2] = ["basis_transcoder.js", "basis_transcoder.wasm"];

/// The option that bundles the one addon that every game needs. The rest are fetched when wanted.
pub(crate) fn gltf_loader_alias() -> String {
    format!("--alias:three/addons/{GLTF_LOADER}=./{ADDONS_FOLDER}/{GLTF_LOADER}")
}

impl Web {
    /// Writes the game's page and its code. The wasm bindings must already be generated.
    pub fn bundle_page(&self, out: &Path, minify: bool) -> Result<()> {
        let code = self.esbuild(&[
            "web/runtime/src/play.ts",
            "--format=esm",
            "--external:three",
            &gltf_loader_alias(),
            &format!("--minify={minify}"),
        ])?;
        files::write(&out.join("play.js"), &code)?;
        for name in THREE {
            let path = self.folder().join("node_modules/three/build").join(name);
            let code = if minify {
                output(self.tool("esbuild").arg(&path).arg("--minify"))?
            } else {
                files::read(&path)?
            };
            files::write(&out.join(name), &code)?;
        }
        for name in TRANSCODER {
            let folder = self.folder().join(ADDONS_FOLDER).join("libs/basis");
            files::copy(&folder.join(name), &out.join(name))?;
        }
        self.pack_addons(out)?;
        files::copy(&self.folder().join("web/runtime/index.html"), &out.join("index.html"))
    }

    /// Writes `addons.pack`: the path and the unchanged text of each addon, each followed by a NUL.
    fn pack_addons(&self, out: &Path) -> Result<()> {
        let folder = self.folder().join(ADDONS_FOLDER);
        let mut pack = Vec::new();
        for path in String::from_utf8(files::read(&root().join(ADDONS))?)?.lines() {
            pack.extend(files::packed(path, &files::read(&folder.join(path))?));
        }
        files::write(&out.join("addons.pack"), &pack)
    }
}
