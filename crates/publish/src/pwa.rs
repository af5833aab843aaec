//! What lets a game be installed, and start offline. The worker is web/runtime/src/published/worker.ts.

use serde_json::json;
use trefoil_core::Diagnostic;

use crate::icon::{BACKGROUND, Icons};
use crate::pack::Pack;
use crate::site::{Part, Site};

pub const WEB_MANIFEST: &str = "manifest.webmanifest";
/// Its name is how a later publication knows it from another's worker.
pub const WORKER: &str = "trefoil-worker.js";

/// Adds the web manifest, and a worker that keeps all that `site` has by now.
pub fn ship(
    pack: &Pack,
    name: &str,
    version: &str,
    icons: &Icons,
    site: &mut Site,
) -> Result<(), Diagnostic> {
    let icon = |(side, path): &(u32, String)| json!({ "src": path, "sizes": format!("{side}x{side}"), "type": "image/png" });
    let manifest = json!({
        "name": name, "short_name": name, "start_url": "./", "scope": "./", "display": "fullscreen",
        "background_color": BACKGROUND, "theme_color": BACKGROUND,
        "icons": Vec::from_iter(icons.files.iter().map(icon)),
    });
    site.put(WEB_MANIFEST, Part::Page, manifest.to_string().into_bytes());

    let sizes = Vec::from_iter(site.files().map(|(path, bytes)| (path, bytes.len())));
    let edition = json!({ "version": version, "sizes": sizes });
    let worker = format!("const EDITION={edition};\n{}", pack.get("worker.js")?);
    site.put(WORKER, Part::Page, worker.into_bytes());
    Ok(())
}
