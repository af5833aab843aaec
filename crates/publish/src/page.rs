//! Fills in index.html, whose template is web/runtime/src/published/page.html.
//!
//! The page holds its own copy of the manifest, and all else that it names is hashed. So whichever
//! index.html a player has, they get one version of the game and no part of another.

use std::collections::BTreeMap;

use serde_json::json;
use trefoil_core::{Diagnostic, content_hash};

use crate::icon::Icons;
use crate::manifest::Manifest;
use crate::pack::Pack;
use crate::pwa::WEB_MANIFEST;
use crate::site::{Part, Site};

pub const PAGE: &str = "index.html";

/// Adds the page, which must come after every hashed file. Gives the version that it states.
pub fn ship(
    pack: &Pack,
    manifest: &mut Manifest,
    imports: &BTreeMap<&str, String>,
    icons: &Icons,
    site: &mut Site,
) -> Result<String, Diagnostic> {
    let mut head = icons.links();
    if manifest.player.as_ref().is_some_and(|player| player.offline) {
        head += &format!(r#"<link rel="manifest" href="{WEB_MANIFEST}">"#);
    }
    if !imports.is_empty() {
        head += &format!(r#"<script type="importmap">{}</script>"#, json!({ "imports": imports }));
    }
    // No text of the project's can end the element.
    let data = manifest.write(site).replace('<', "\\u003c");
    let boot = pack.get("boot.js")?;
    let scripts = format!(
        r#"<script type="application/json" id="manifest">{data}</script><script>{boot}</script>"#
    );

    let template = pack.get("page.html")?;
    let version = format!("{:016x}", content_hash([template, &head, &scripts].concat().as_bytes()));
    head += &format!(r#"<meta name="trefoil-version" content="{version}">"#);
    let (name, mark) = (escape(&manifest.name), icons.mark());
    let page =
        fill(template, &[("name", &name), ("head", &head), ("mark", &mark), ("scripts", &scripts)]);
    site.put(PAGE, Part::Page, page.into_bytes());
    site.need_first(PAGE);
    Ok(version)
}

/// Puts each text in the place of the comment that names it, and drops the other comments.
fn fill(template: &str, slots: &[(&str, &str)]) -> String {
    let (mut page, mut rest) = (String::new(), template);
    while let Some((before, after)) = rest.split_once("<!--")
        && let Some((name, after)) = after.split_once("-->")
    {
        page += before;
        page.extend(slots.iter().filter(|slot| slot.0 == name.trim()).map(|slot| slot.1));
        rest = after;
    }
    page + rest
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
