//! A model's hierarchy, and how its vertices follow it.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD as BASE64;
use glam::{Mat4, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Clip, Humanoid};

/// The moving parts of a cooked model. Every index in it is in range.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rig {
    /// Parents come before their children. An index here is that of the node in the cooked GLB.
    pub nodes: Vec<Node>,
    /// The palette: one entry for each matrix that a vertex can follow.
    pub joints: Vec<Joint>,
    /// One for each node that has a mesh.
    pub parts: Vec<Part>,
    /// The morph targets of all parts.
    pub morphs: Vec<Morph>,
    /// In the file's order, with names that are unique and not empty.
    pub clips: Vec<Clip>,
    /// Which nodes are which bones, if it has the build of a person.
    pub humanoid: Option<Humanoid>,
}

/// A translation, a rotation of unit length and a scale. Unlike an entity's `Transform`, these
/// compose as matrices do, as in glTF.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trs {
    /// Applied last.
    pub translation: Vec3,
    /// Applied second.
    pub rotation: Quat,
    /// Applied first.
    pub scale: Vec3,
}

impl Trs {
    /// Changes nothing.
    pub const IDENTITY: Self =
        Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// The same transform.
    pub fn matrix(&self) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

impl Default for Trs {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// A bone, a mesh's holder or an empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// As in the source: it may be empty, and several nodes may share it.
    pub name: String,
    /// An earlier node.
    pub parent: Option<u32>,
    /// Relative to the parent, as the file stores it. This need not be the bind pose.
    pub rest: Trs,
    /// Whether a skin binds it, or the source marks it as part of a skeleton.
    pub is_bone: bool,
}

/// A matrix of the palette: `model_from_node * node_from_mesh`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Joint {
    /// The node that it follows.
    pub node: u32,
    /// The inverse bind matrix; the identity for a mesh that has no skin.
    pub node_from_mesh: Mat4,
    /// How far from the node its vertices lie at most, in the node's space, with every morph at a
    /// weight of one.
    pub reach: f32,
}

/// A node's mesh. Joint `j` of one of its vertices is `first_joint + j` of the palette; a mesh with
/// no skin follows `first_joint` alone. Parts with one skin share their joints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Part {
    /// The node that holds the mesh.
    pub node: u32,
    /// An index into [`Rig::joints`].
    pub first_joint: u32,
    /// An index into [`Rig::morphs`].
    pub first_morph: u32,
}

/// One morph target of one part.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Morph {
    /// As in the source, or else its number.
    pub name: String,
    /// The node of its part.
    pub node: u32,
    /// Its weight while no clip drives it.
    pub rest: f32,
}

impl Rig {
    /// The stored pose of each node, relative to its parent.
    pub fn rest(&self) -> Vec<Trs> {
        self.nodes.iter().map(|node| node.rest).collect()
    }

    /// The exact pose of each node at `time` in a clip, relative to its parent. For tools: a game
    /// plays clips in a quicker form.
    pub fn sample(&self, clip: &Clip, time: f32) -> Vec<Trs> {
        let mut pose = self.rest();
        clip.pose(time, &mut pose);
        pose
    }

    /// `model_from_node` for each node of a pose.
    pub fn in_model_space(&self, pose: &[Trs]) -> Vec<Mat4> {
        let mut placed: Vec<Mat4> = Vec::with_capacity(pose.len());
        for (node, local) in self.nodes.iter().zip(pose) {
            let local = local.matrix();
            placed.push(node.parent.map_or(local, |parent| placed[parent as usize] * local));
        }
        placed
    }

    /// The clip of this name.
    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.clips.iter().find(|clip| clip.name == name)
    }
}

/// A rig that many can hold. In JSON it is one string, since its keys would be megabytes of digits.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SharedRig(pub std::sync::Arc<Rig>);

impl std::ops::Deref for SharedRig {
    type Target = Rig;

    fn deref(&self) -> &Rig {
        &self.0
    }
}

impl From<Rig> for SharedRig {
    fn from(rig: Rig) -> Self {
        Self(rig.into())
    }
}

impl Serialize for SharedRig {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let bytes = postcard::to_allocvec(&*self.0).map_err(serde::ser::Error::custom)?;
        serializer.serialize_str(&BASE64.encode(bytes))
    }
}

impl<'de> Deserialize<'de> for SharedRig {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::Error;
        let bytes = BASE64.decode(String::deserialize(deserializer)?).map_err(D::Error::custom)?;
        postcard::from_bytes::<Rig>(&bytes).map(Self::from).map_err(D::Error::custom)
    }
}
