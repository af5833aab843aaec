//! The part of the bundle that is the script API.

use std::path::Path;

use anyhow::Result;

use crate::{Web, files};

impl Web {
    /// Writes `sdk.js`, the script API as QuickJS loads it.
    pub fn bundle_sdk(&self, out: &Path) -> Result<()> {
        let code = self.esbuild(&["web/sdk/src/host/native.ts", "--format=iife"])?;
        files::write(&out.join("sdk.js"), &code)
    }
}
