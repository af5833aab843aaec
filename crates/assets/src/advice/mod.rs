//! What the importer would do with a model, for its caller to accept or not.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use trefoil_core::ModelData;
use trefoil_rig::Rig;

use crate::Settings;
use crate::scene::Scene;

/// One thing that could be done with a model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggestion {
    /// What a caller accepts it by: `character`, `size`, `lods`, `collider`, `textures`, `pack`.
    pub kind: String,
    /// What was seen, and what accepting does.
    pub message: String,
    /// The [`Settings`] that accepting writes.
    pub settings: Map<String, Value>,
    /// The components of a starter entity, in file form, if accepting writes a prefab.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entity: Option<Map<String, Value>>,
}

/// For the prepared scene of the model at `path`. What its settings already do is not suggested.
pub(crate) fn suggest(
    _path: &str,
    _scene: &Scene,
    _data: &ModelData,
    _rig: Option<&Rig>,
    _settings: &Settings,
) -> Vec<Suggestion> {
    Vec::new()
}

/// The components, in file form, of the prefab that [`Settings::prefab`] asks for.
pub fn starter(path: &str, _: &ModelData, _: Option<&Rig>, _: &Settings) -> Map<String, Value> {
    Map::from_iter([("Model".to_owned(), serde_json::json!({ "asset": path }))])
}
