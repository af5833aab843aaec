//! What a project asks of the importer for one model.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use trefoil_rig::Corrections;

/// How a model is cooked. The defaults leave it as its source has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    /// A factor on its size.
    pub scale: f32,
    /// A turn about Y, anticlockwise from above.
    pub turn_degrees: f32,
    /// A turn about X, before that one: -90 stands up a model that was saved with Z up.
    pub tilt_degrees: f32,
    /// Whether each triangle is shaded as a plane.
    pub flat_shading: bool,
    /// The project's path of an image that colours the whole model, in one material.
    pub atlas: Option<String>,
    /// Other atlases, by name. `model.glb#autumn` is the model in the atlas `autumn`.
    pub variants: BTreeMap<String, String>,
    /// How many simpler levels of detail are made, from 0 to 3.
    pub lods: u8,
    /// What its prefab collides as. Convex parts are worked out only if this asks for them.
    pub collider: ColliderKind,
    /// Whether its images are encoded as KTX2.
    pub compress_textures: bool,
    /// Whether importing it writes a prefab.
    pub prefab: bool,
    /// Corrections to its humanoid map.
    pub humanoid: Corrections,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            scale: 1.0,
            turn_degrees: 0.0,
            tilt_degrees: 0.0,
            flat_shading: false,
            atlas: None,
            variants: BTreeMap::new(),
            lods: 0,
            collider: ColliderKind::None,
            compress_textures: false,
            prefab: false,
            humanoid: Corrections::new(),
        }
    }
}

/// The collider of a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ColliderKind {
    /// Things pass through it.
    None,
    /// Its bounds.
    Box,
    /// One convex hull.
    Hull,
    /// Several convex hulls: its `UCX_` meshes, or else a decomposition.
    Parts,
    /// Its very triangles.
    Mesh,
    /// Whichever of these the analysis suggests.
    Auto,
}
