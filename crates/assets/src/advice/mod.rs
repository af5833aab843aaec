//! What the importer would do with a model, for its caller to accept or not.
//!
//! A suggestion gives whole values, not changes, and two that write one setting agree on it. So any
//! of them can be accepted, together or in turn, and none is made again afterwards.

mod character;
mod collider;
mod fit;
mod flaws;
mod gaits;
mod placement;
mod savings;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use trefoil_core::ModelData;
use trefoil_rig::{Humanoid, Rig};

pub(crate) use collider::collider_of;
pub(crate) use flaws::warn_of_flaws;
pub use gaits::Locomotion;

use crate::Settings;
use crate::prepare::{Character, Tree, characters, list, props};
use crate::scene::Scene;

/// One thing that could be done with a model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggestion {
    /// What a caller accepts it by: `character`, `size`, `origin`, `lods`, `collider` or `textures`.
    /// `pack` and `atlas` only inform, and have no settings.
    pub kind: String,
    /// What was seen, and what accepting does.
    pub message: String,
    /// The [`Settings`] that accepting writes.
    pub settings: Map<String, Value>,
    /// The components of a starter entity, in file form, if accepting writes a prefab. They are for
    /// this suggestion alone: after several, ask [`starter`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entity: Option<Map<String, Value>>,
}

impl Suggestion {
    fn new(kind: &str, message: String, settings: Value) -> Self {
        Self { kind: kind.to_owned(), message, settings: object(settings), entity: None }
    }
}

/// A cooked model.
#[derive(Clone, Copy)]
struct Model<'a> {
    /// With its picks.
    path: &'a str,
    data: &'a ModelData,
    rig: Option<&'a Rig>,
    settings: &'a Settings,
}

impl<'a> Model<'a> {
    /// A skeleton with no mesh is a source of clips, and no character.
    fn humanoid(&self) -> Option<&'a Humanoid> {
        self.rig?.humanoid.as_ref().filter(|_| !self.data.triangles.is_empty())
    }
}

/// For the prepared scene of the model at `path`. What its settings already do is not suggested.
pub(crate) fn suggest(
    path: &str,
    scene: &Scene,
    data: &ModelData,
    rig: Option<&Rig>,
    settings: &Settings,
) -> Vec<Suggestion> {
    if data.triangles.is_empty() {
        return Vec::new();
    }
    let model = Model { path, data, rig, settings };
    let has_skins = scene.nodes.iter().filter(|node| node.skin.is_some()).count() > 1;
    let cast = if has_skins { characters(&Tree::new(scene)) } else { Vec::new() };
    let is_pack = is_surely_a_pack(scene, &cast);
    let resize = placement::resize(model, scene);
    let factor = resize.as_ref().map_or(1.0, |it| it.factor);
    let (mut pack, mut character) = (pack(path, &cast), character::suggest(model, is_pack));
    if let Some(suggestion) = character.as_mut().or(pack.as_mut()) {
        suggestion.message.extend(mention_props(scene));
    }
    let suggestions = [
        pack,
        character,
        resize.map(|it| it.suggestion(settings)),
        placement::origin(model, factor).filter(|_| !is_pack),
        collider::suggest(model, factor).filter(|_| !is_pack),
        savings::lods(scene, settings),
        savings::textures(scene, settings),
        savings::atlas(scene, settings),
    ];
    suggestions.into_iter().flatten().collect()
}

/// The components, in file form, of the prefab that [`Settings::prefab`] asks for. `path` has the
/// model's picks, and the rest is what it was cooked to and with.
pub fn starter(
    path: &str,
    data: &ModelData,
    rig: Option<&Rig>,
    settings: &Settings,
) -> Map<String, Value> {
    let model = Model { path, data, rig, settings };
    match model.humanoid() {
        Some(humanoid) => character::entity(model, humanoid.height),
        None => collider::entity(model, collider_of(data, settings)),
    }
}

/// Two bodies on one skeleton may be a person and a suit, and a small second skeleton may be that of
/// a bow. Such a model is still offered as one character.
fn is_surely_a_pack(scene: &Scene, cast: &[Character]) -> bool {
    const LEAST_JOINTS: usize = 10;
    let skins = |character: &Character| {
        Vec::from_iter(character.meshes.iter().filter_map(|&it| scene.nodes[it].skin))
    };
    let is_large =
        |it: &&Character| skins(it).iter().any(|&it| scene.skins[it].joints.len() >= LEAST_JOINTS);
    match Vec::from_iter(cast.iter().filter(is_large))[..] {
        [] | [_] => false,
        [one, other] => one.skeleton != other.skeleton,
        _ => true,
    }
}

fn pack(path: &str, cast: &[Character]) -> Option<Suggestion> {
    let names: Vec<&str> = cast.iter().map(|it| it.name.as_str()).collect();
    let [first, _, ..] = names[..] else { return None };
    let (count, all) = (names.len(), list(&names));
    let message = format!(
        "It holds {count} characters: {all}. Take one out by naming it after the path, as in \"{path}#{first}\"."
    );
    Some(Suggestion::new("pack", message, json!({})))
}

/// Characters are often sold holding every weapon of their pack at once.
fn mention_props(scene: &Scene) -> Option<String> {
    let names = Some(props(scene)).filter(|it| !it.is_empty())?;
    Some(format!(
        " These meshes hang on bones, and the setting \"hide\" leaves out those that it names: {}.",
        list(&names)
    ))
}

fn object(value: Value) -> Map<String, Value> {
    if let Value::Object(fields) = value { fields } else { Map::new() }
}

/// To so many significant digits, as a number that prints no more.
fn rounded(value: f32, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or_default()
}

/// A number as a person would write it in a file: `180`, not `180.0`.
fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1.0e9 { (value as i64).into() } else { value.into() }
}
