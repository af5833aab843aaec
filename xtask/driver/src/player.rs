//! The part of the bundle that `trefoil publish` picks a game's page from: `player.pack`.
//!
//! The player is built twice, each time minified and in chunks. The `lean` one has only what the
//! presenter uses of Three.js. The `whole` one has all of it, as modules that view scripts share.

use std::path::Path;
use std::thread;

use anyhow::Result;

use crate::{Web, files};

const SOURCES: &str = "web/runtime/src/published";

/// As in the import map of `trefoil play`, "three" is the WebGPU build. The longest name that fits
/// is taken.
const THREE: [&str; 4] = [
    "--alias:three=./node_modules/three/build/three.webgpu.js",
    "--alias:three/webgpu=./node_modules/three/build/three.webgpu.js",
    "--alias:three/tsl=./node_modules/three/build/three.tsl.js",
    "--alias:three/addons=./node_modules/three/examples/jsm",
];

impl Web {
    /// Writes the pack. The bindings of the wasm that is to be published must be in place.
    pub fn bundle_player(&self, out: &Path, is_release: bool) -> Result<()> {
        let (lean, whole) = thread::scope(|scope| {
            // Views are given the whole of Three.js, which would keep all of it in.
            let lean = scope.spawn(|| self.chunks("lean", &["--external:*/host.js"]));
            let whole = self.chunks(
                "whole",
                &[
                    "three=./node_modules/three/build/three.webgpu.js",
                    "tsl=./node_modules/three/build/three.tsl.js",
                ],
            );
            (lean.join().expect("running esbuild does not panic"), whole)
        });
        let mut pack = [lean?, whole?].concat();
        for name in ["boot", "worker"] {
            let code =
                self.esbuild(&[&format!("{SOURCES}/{name}.ts"), "--format=iife", "--minify"])?;
            pack.extend(files::packed(&format!("{name}.js"), code.trim_ascii_end()));
        }
        let page = String::from_utf8(files::read(&self.folder().join(SOURCES).join("page.html"))?)?;
        let page = Vec::from_iter(page.lines().map(str::trim_start)).join("\n");
        pack.extend(files::packed("page.html", page.as_bytes()));
        pack.extend(files::packed("profile", if is_release { b"release" } else { b"quick" }));
        files::write(&out.join("player.pack"), &pack)
    }

    /// Each chunk as `FLAVOUR/NAME`, and esbuild's metafile as `FLAVOUR.json`.
    fn chunks(&self, flavour: &str, options: &[&str]) -> Result<Vec<u8>> {
        let scratch = format!("node_modules/.cache/player-{flavour}");
        let folder = self.folder().join(&scratch);
        _ = std::fs::remove_dir_all(&folder);
        let shared = [
            &format!("player={SOURCES}/player.ts"),
            &format!("--outdir={scratch}"),
            &format!("--metafile={scratch}.json"),
            "--format=esm",
            "--splitting",
            "--minify",
            "--charset=utf8",
            // The notices are a file of their own.
            "--legal-comments=none",
        ];
        self.esbuild(&[&shared, &THREE[..], options].concat())?;
        let metafile = files::read(&folder.with_extension("json"))?;
        let mut pack = files::packed(&format!("{flavour}.json"), &metafile);
        for name in files::list(&folder)? {
            pack.extend(files::packed(
                &format!("{flavour}/{name}"),
                &files::read(&folder.join(name))?,
            ));
        }
        Ok(pack)
    }
}
