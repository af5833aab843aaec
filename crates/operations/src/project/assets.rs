//! Bringing an asset into the project.

use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use trefoil_workspace::{Asset, Caller, Content, Import, Workspace, warm_up};

use super::outcome;
use crate::operation::{OnProject, Warmed};
use crate::reply::{Answer, rounded};

/// What the outcome says already, or is long and seldom of use.
const LEFT_OUT: [&str; 8] =
    ["source", "warnings", "copied", "replaced", "written", "sidecars", "humanoidMap", "textures"];

/// Copies a model (glTF, FBX, OBJ), image, sound or font into assets/, with its textures. Reports
/// its size, clips, warnings and suggestions.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct ImportAsset {
    /// The file, which may be outside the project.
    source: String,
    /// A folder under assets/.
    #[serde(default)]
    to: String,
    /// Suggestions to accept. "character", for a humanoid, also writes a prefab that the player steers.
    #[serde(default)]
    accept: Vec<Suggestion>,
    /// Import settings, such as {"scale":0.01}.
    #[serde(default)]
    set: Map<String, Value>,
    /// Update a file that was imported before.
    #[serde(default)]
    replace: bool,
    #[serde(default)]
    dry_run: bool,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
enum Suggestion {
    All,
    Character,
    Size,
    Origin,
    Lods,
    Collider,
    Textures,
}

impl ImportAsset {
    fn request(self) -> (String, Import) {
        let Self { source, to, accept, set, replace, dry_run } = self;
        let accept = accept.iter().filter_map(|it| json!(it).as_str().map(str::to_owned)).collect();
        (source, Import { to, accept, set, replace, dry_run, ..Import::default() })
    }
}

impl Warmed for ImportAsset {
    fn warm_up(self, root: &Path) {
        let (source, how) = self.request();
        warm_up(root, &source, how);
    }
}

impl OnProject for ImportAsset {
    fn run(self, project: &mut Workspace, caller: &Caller) -> Answer {
        let (source, how) = self.request();
        let (asset, mut done) = project.import(caller, &source, how)?;
        done.diff.clear();
        done.problems.extend(asset.warnings.iter().cloned());
        let reply = outcome(&done, caller).field("path", &asset.path).some("prefab", &asset.prefab);
        let mut fields = asset_fields(&asset);
        fields.retain(|key, _| !LEFT_OUT.contains(&key.as_str()));
        if let Some(Value::Array(clips)) = fields.get_mut("clips").map(Value::take) {
            let seconds = |clip: &Value| {
                (clip["name"].as_str().unwrap_or_default().to_owned(), clip["duration"].clone())
            };
            fields.insert("clipSeconds".to_owned(), clips.iter().map(seconds).collect());
        }
        Ok(reply.all(rounded(fields.into())))
    }
}

/// All that is known of an imported asset.
pub fn asset_fields(asset: &Asset) -> Map<String, Value> {
    let (facts, more) = match &asset.content {
        Content::Model(model) => {
            (json!(model.report), json!({ "kind": "model", "suggestions": model.suggestions }))
        }
        Content::Media(facts) => (json!(facts), json!({ "suggestions": [] })),
        Content::Font => (json!({ "kind": "font" }), json!({ "suggestions": [] })),
    };
    let parts = [
        json!({ "source": asset.source.to_string_lossy(), "path": asset.path }),
        facts,
        more,
        json!({
            "warnings": asset.warnings, "accepted": asset.accepted, "sidecars": asset.sidecars,
            "copied": asset.copied, "replaced": asset.replaced, "written": asset.written,
            "prefab": asset.prefab, "clipsFrom": asset.clips_from,
        }),
    ];
    let members = |part| if let Value::Object(members) = part { members } else { Map::new() };
    parts.into_iter().flat_map(members).collect()
}
