//! Picks the page's code from the bundle: the chunks that this game can come to load.
//!
//! The bundle has the player twice. In one, Three.js is cut down to what the presenter uses. The
//! other has all of it, as modules that view scripts share. See xtask/driver/src/player.rs.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use trefoil_core::Diagnostic;

use crate::pack::{Pack, lacks};
use crate::site::{Part, Site, code_folder};

const ENTRY: &str = "player.js";

/// What the import map leads to, for view scripts.
const THREE: [(&str, &str); 3] =
    [("three", "three.js"), ("three/webgpu", "three.js"), ("three/tsl", "tsl.js")];

/// The chunks that not every game needs: what a game calls each, and the end of its source's path.
/// The first frame waits for one that is needed. Any other that is loaded on demand ships always.
const OPTIONAL: [(&str, &str); 10] = [
    ("audio", "/audio/index.ts"),
    ("ui", "/ui/index.ts"),
    ("flats", "/flats/index.ts"),
    ("post", "/post/index.ts"),
    ("panorama", "/light/panorama.ts"),
    ("views", "/view/host.ts"),
    ("scripts", "/host/index.ts"),
    ("models", "/presenter/models.ts"),
    ("meshopt", "/meshopt_decoder.module.js"),
    ("ktx2", "/KTX2Loader.js"),
];

/// The part of esbuild's metafile that says how the chunks connect.
#[derive(Deserialize)]
struct Metafile {
    outputs: BTreeMap<String, Output>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Output {
    imports: Vec<Import>,
    entry_point: Option<String>,
}

#[derive(Deserialize)]
struct Import {
    path: String,
    kind: String,
}

/// Adds the code for a game that `needs` those of the optional chunks, and gives its entry's path.
pub fn ship(
    pack: &Pack,
    needs: &BTreeSet<String>,
    site: &mut Site,
    imports: &mut BTreeMap<&str, String>,
) -> Result<String, Diagnostic> {
    let has_views = needs.contains("views");
    let flavour = if has_views { "whole" } else { "lean" };
    let metafile = format!("{flavour}.json");
    let Metafile { outputs } =
        serde_json::from_str(pack.get(&metafile)?).map_err(|_| lacks(&metafile))?;
    let outputs: BTreeMap<_, _> = outputs.iter().map(|(path, it)| (name_of(path), it)).collect();
    let folder = code_folder("player", pack.under(&format!("{flavour}/")));

    let mut pending = vec![(ENTRY, true)];
    for (specifier, name) in THREE.into_iter().filter(|_| has_views) {
        imports.insert(specifier, format!("./{folder}{name}"));
        pending.push((name, true));
    }
    let mut seen = BTreeSet::new();
    while let Some((name, is_first)) = pending.pop() {
        let Some(output) = outputs.get(name).filter(|_| seen.insert((name, is_first))) else {
            continue;
        };
        let path = format!("{folder}{name}");
        site.put(&path, Part::Player, pack.get(&format!("{flavour}/{name}"))?.as_bytes());
        if is_first {
            site.need_first(&path);
        }
        for Import { path, kind } in &output.imports {
            let name = name_of(path);
            let source = outputs.get(name).and_then(|it| it.entry_point.as_deref());
            let optional = OPTIONAL.iter().find(|it| source.is_some_and(|of| of.ends_with(it.1)));
            match (kind == "dynamic-import", optional) {
                (true, Some((need, _))) if !needs.contains(*need) => {}
                (true, None) => pending.push((name, false)),
                _ => pending.push((name, is_first)),
            }
        }
    }
    Ok(format!("{folder}{ENTRY}"))
}

fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
