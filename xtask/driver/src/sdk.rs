//! The part of the bundle that is the script API.

use std::path::Path;

use anyhow::Result;

use crate::{Web, files};

impl Web {
    /// Writes `sdk.js`, the script API as QuickJS loads it, and `three.types`. The page needs this
    /// step too, for the maths library.
    pub fn bundle_sdk(&self, out: &Path) -> Result<()> {
        self.bundle_maths()?;
        let code = self.esbuild(&["web/sdk/src/host/native.ts", "--format=iife"])?;
        files::write(&out.join("sdk.js"), &code)?;
        files::write(&out.join("three.types"), self.three_types()?.as_bytes())
    }

    /// The declarations of Three.js as one file: each path and each text, ended by a NUL.
    fn three_types(&self) -> Result<String> {
        let packages = self.folder().join("node_modules/@types");
        let mut pack = String::new();
        for (package, prefix) in [("three", ""), ("webxr", "webxr/")] {
            let mut names = files::list(&packages.join(package))?;
            names.retain(|name| name.ends_with(".d.ts") || name == "LICENSE");
            for name in names {
                let text = String::from_utf8(files::read(&packages.join(package).join(&name))?)?;
                // WebXR's globals are for view scripts, whose configuration names them.
                let text = text.replace("/// <reference types=\"webxr\" />", "");
                pack.extend([prefix, &name, "\0", &text, "\0"]);
            }
        }
        Ok(pack)
    }

    /// Makes Three.js's maths into a function of the globals whose results differ between hosts.
    fn bundle_maths(&self) -> Result<()> {
        let code = self.esbuild(&[
            "web/sdk/src/maths/three.ts",
            "--format=iife",
            "--global-name=three",
            // Turns `**` into `Math.pow`.
            "--supported:exponent-operator=false",
            // Names stay, for debuggers and for errors.
            "--minify-whitespace",
        ])?;
        let code = String::from_utf8(code)?;
        let function =
            format!("(function (Math, console) {{ \"use strict\"; {code} return three; }})");
        let file = self.folder().join("web/sdk/src/maths/generated/three.txt");
        files::write(&file, function.as_bytes())
    }
}
