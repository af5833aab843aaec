//! `manifest.json`: what a publication holds. web/runtime/src/published/site.ts reads it.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::{Value, json};
use trefoil_workspace::PUBLICATION_MARKS;

use crate::Engine;
use crate::site::{Part, Site};

pub const MANIFEST: &str = PUBLICATION_MARKS[0];
const KIND: &str = "Publication";
const VERSION: u32 = 1;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Manifest {
    kind: &'static str,
    version: u32,
    engine: &'static str,
    build: Engine,
    pub name: String,
    /// What the game's saves and settings are kept under.
    pub storage_key: String,
    /// The file of the game's first part.
    pub game: String,
    /// By their paths in the project. A piece of one that streams has `#` and its number after that.
    pub levels: BTreeMap<String, Level>,
    /// The file of each model, image, font and sound by the hash that the game knows it by, and
    /// those of the KTX2 transcoder by their names.
    pub assets: BTreeMap<String, String>,
    /// Left out of a game's data alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<Player>,
    files: Vec<Listed>,
}

/// A level that is fetched when the game goes there.
#[derive(Serialize)]
pub struct Level {
    pub file: String,
    /// The further files that it cannot be drawn without.
    pub needs: BTreeSet<String>,
}

/// The code that plays the game.
#[derive(Serialize)]
pub struct Player {
    pub entry: String,
    pub wasm: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub views: Option<Views>,
    /// The service worker, and whether this publication has it.
    pub worker: &'static str,
    pub offline: bool,
}

/// The view scripts. Their paths start at `folder`.
#[derive(Serialize)]
pub struct Views {
    pub folder: String,
    pub entries: Vec<String>,
    pub lines: BTreeMap<String, Vec<u32>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    path: String,
    bytes: usize,
    part: Part,
    first_frame: bool,
}

impl Manifest {
    pub fn new(name: String, storage_key: String, build: Engine) -> Self {
        let (game, levels, assets, player, files) = Default::default();
        let (kind, version, engine) = (KIND, VERSION, env!("CARGO_PKG_VERSION"));
        Self {
            kind,
            version,
            engine,
            build,
            name,
            storage_key,
            game,
            levels,
            assets,
            player,
            files,
        }
    }

    /// The text, with the files that `site` has by now.
    pub fn write(&mut self, site: &Site) -> String {
        self.files = (site.files.iter())
            .map(|(path, file)| Listed {
                path: path.clone(),
                bytes: file.bytes.len(),
                part: file.part,
                first_frame: file.is_first,
            })
            .collect();
        serde_json::to_string(self).expect("a manifest is plain data")
    }
}

/// The paths that a manifest lists, or `None` if `bytes` are no publication's. Anyone may have
/// written them.
pub fn listed(bytes: &[u8]) -> Option<Vec<String>> {
    let manifest: Value = serde_json::from_slice(bytes).ok()?;
    let files = manifest["files"].as_array().filter(|_| manifest["kind"] == KIND)?;
    Some(files.iter().filter_map(|file| Some(file["path"].as_str()?.to_owned())).collect())
}

/// The least text of which [`listed`] gives `paths`.
pub fn listing<'a>(paths: impl Iterator<Item = &'a str>) -> String {
    let files = Vec::from_iter(paths.map(|path| json!({ "path": path })));
    json!({ "kind": KIND, "files": files }).to_string()
}
