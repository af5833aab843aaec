//! What the simulation knows of a 3D model. Materials and textures stay with the presenter.

mod geometry;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use geometry::{Geometry, GeometryData, GeometryFault};

use crate::{Asset, component};

component! {
    /// Gives an entity a 3D model, to draw and to make hull and mesh colliders from.
    pub struct Model [persist, replicate] {
        /// A glTF, FBX or OBJ file, by its path in the project. `#Name` after the path picks one
        /// character of a pack, or a variant of its colours.
        asset: Asset = Asset::NONE,
    }
}

/// A cooked model's default scene, in the model's own space.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ModelData {
    /// The content hash of the cooked file. In JSON it is 16 hexadecimal digits.
    #[serde(with = "hexadecimal")]
    pub hash: u64,
    /// The least corner of the bounds.
    pub min: Vec3,
    /// The greatest corner of the bounds.
    pub max: Vec3,
    /// The welded vertices of the collision mesh.
    pub vertices: Vec<Vec3>,
    /// The triangles of the collision mesh, anticlockwise from outside.
    pub triangles: Vec<[u32; 3]>,
    /// The corners of each convex part of its collider, if it has been given or cut into parts.
    pub parts: Vec<Vec<Vec3>>,
}

/// JavaScript's numbers would lose the low bits of a hash.
mod hexadecimal {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(hash: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&format!("{hash:016x}"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        u64::from_str_radix(&String::deserialize(deserializer)?, 16).map_err(D::Error::custom)
    }
}
