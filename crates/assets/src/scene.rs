//! A model in one form, whatever its source was: decoded, in metres, with Y up. Readers make a
//! [`Scene`], the steps of preparation change it, and all that is cooked is written from it.
//!
//! Every index in a scene is in range and every number is finite: a reader refuses or mends
//! anything else, so no later step checks again.

use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3, Vec4};
use serde_json::{Map, Value};
use trefoil_rig::{Clip, Trs};

/// A model's default scene.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Parents come before their children.
    pub nodes: Vec<Node>,
    /// Several nodes may hold one.
    pub meshes: Vec<Mesh>,
    /// Several nodes may use one.
    pub skins: Vec<Skin>,
    /// As glTF writes them, extensions included. Each `…Texture` object has the `index` of one of
    /// [`Scene::textures`].
    pub materials: Vec<Map<String, Value>>,
    /// Images, with the way that each is sampled.
    pub textures: Vec<Texture>,
    /// Encoded.
    pub images: Vec<Image>,
    /// Their names are as in the source: they may be empty or alike.
    pub clips: Vec<Clip>,
}

/// A bone, a mesh's holder or an empty.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// As in the source.
    pub name: String,
    /// An earlier node.
    pub parent: Option<usize>,
    /// Relative to the parent, as the source stores it.
    pub rest: Trs,
    /// Whether a skin binds it, or the source marks it as part of a skeleton.
    pub is_bone: bool,
    /// Whether the source hides it or a node above it. That only earns a warning.
    pub is_hidden: bool,
    /// What it draws.
    pub mesh: Option<usize>,
    /// With a skin, joints place the mesh, and the node's own transform does not count.
    pub skin: Option<usize>,
    /// The weights of the mesh's morph targets while no clip plays: one for each.
    pub morph_weights: Vec<f32>,
    /// Copies of the mesh, relative to the node. With none, the mesh is drawn once.
    pub instances: Vec<Trs>,
    /// What the mesh is for.
    pub role: Role,
}

/// What a node's mesh is for. Readers leave it as [`Role::Drawn`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// It is seen at every distance, through its primitives' [`Primitive::lods`] if it has any.
    #[default]
    Drawn,
    /// It is seen at this level of detail only; 0 is the nearest.
    Lod(u8),
    /// It is one convex part of the collider, and is never seen.
    Collider,
}

/// Geometry.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// As in the source.
    pub name: String,
    /// Its index in the source, where a reader makes several of one: for other materials, say.
    pub origin: Option<usize>,
    /// One for each material.
    pub primitives: Vec<Primitive>,
    /// The name of each morph target. Every primitive has as many targets.
    pub morph_names: Vec<String>,
    /// How many of the last morph targets are in-between shapes, which clips drive along with the
    /// target that they lead to.
    pub in_betweens: usize,
}

/// What a primitive's indices make. Readers unroll strips, fans and loops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topology {
    /// One index each.
    Points,
    /// Two indices each.
    Lines,
    /// Three indices each, anticlockwise from the front.
    #[default]
    Triangles,
}

/// Vertices in one material. Each list of attributes is empty, or has one entry for each position.
#[derive(Clone, Debug, Default)]
pub struct Primitive {
    /// With none, it has glTF's default material.
    pub material: Option<usize>,
    /// What the indices make.
    pub topology: Topology,
    /// At least one point, line or triangle.
    pub indices: Vec<u32>,
    /// Ever fewer triangles of the same vertices, for levels of detail 1 and up.
    pub lods: Vec<Vec<u32>>,
    /// In the mesh's space.
    pub positions: Vec<Vec3>,
    /// Of unit length. With none, it is shaded flat.
    pub normals: Vec<Vec3>,
    /// Of unit length, with the handedness in `w`.
    pub tangents: Vec<Vec4>,
    /// Sets of texture coordinates, from the top left as in glTF.
    pub uvs: Vec<Vec<Vec2>>,
    /// Linear, with opacity.
    pub colors: Vec<Vec4>,
    /// What each vertex follows, if the mesh is skinned.
    pub influences: Vec<Influences>,
    /// One for each of [`Mesh::morph_names`].
    pub morphs: Vec<MorphTarget>,
}

/// The joints that one vertex follows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Influences {
    /// Indices into [`Skin::joints`]; 0 where the weight is zero.
    pub joints: [u16; 4],
    /// Strongest first. They sum to one.
    pub weights: [f32; 4],
}

impl Influences {
    /// The four strongest of any number of joints and weights, renormalised, and whether more than
    /// four had a weight. A joint that is listed twice counts once. With no weight at all, the
    /// vertex follows the first joint.
    pub fn strongest(all: impl IntoIterator<Item = (u16, f32)>) -> (Self, bool) {
        let mut merged: Vec<(u16, f32)> = Vec::new();
        for (joint, weight) in all.into_iter().filter(|it| it.1 > 0.0 && it.1.is_normal()) {
            match merged.iter_mut().find(|it| it.0 == joint) {
                Some(known) => known.1 += weight,
                None => merged.push((joint, weight)),
            }
        }
        merged.sort_by(|a, b| b.1.total_cmp(&a.1));
        let total: f64 = merged.iter().take(4).map(|it| f64::from(it.1)).sum();
        let mut kept = Self { joints: [0; 4], weights: [1.0, 0.0, 0.0, 0.0] };
        for (index, &(joint, weight)) in merged.iter().take(4).enumerate() {
            (kept.joints[index], kept.weights[index]) = (joint, (f64::from(weight) / total) as f32);
        }
        (kept, merged.len() > 4)
    }
}

/// What a morph adds to each vertex at a weight of one.
#[derive(Clone, Debug, Default)]
pub struct MorphTarget {
    /// One for each vertex.
    pub positions: Vec<Vec3>,
    /// One for each vertex, or none.
    pub normals: Vec<Vec3>,
}

/// How a mesh is bound to nodes.
#[derive(Clone, Debug, Default)]
pub struct Skin {
    /// Distinct nodes. At least one.
    pub joints: Vec<usize>,
    /// The inverse bind matrix of each.
    pub joint_from_mesh: Vec<Mat4>,
}

/// An image, and how it is sampled.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Texture {
    /// An index into [`Scene::images`].
    pub image: usize,
    /// As glTF writes it. Empty for the default.
    pub sampler: Map<String, Value>,
}

/// An image file that browsers can draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    /// For messages: the name of its file, or else what the source calls it.
    pub name: String,
    /// What the bytes are, whatever the source says.
    pub format: ImageFormat,
    /// The whole file.
    pub bytes: Arc<[u8]>,
}

/// The formats of a cooked model's images.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each name says it all")]
pub enum ImageFormat {
    Png,
    Jpeg,
    Webp,
    Avif,
    Ktx2,
}

impl ImageFormat {
    /// From a file's first bytes, as the declared type is often absent or wrong.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        const SIGNATURES: [(usize, &[u8], ImageFormat); 5] = [
            (0, b"\x89PNG", ImageFormat::Png),
            (0, b"\xff\xd8\xff", ImageFormat::Jpeg),
            (8, b"WEBP", ImageFormat::Webp),
            (4, b"ftypavi", ImageFormat::Avif),
            (0, b"\xabKTX 20", ImageFormat::Ktx2),
        ];
        SIGNATURES.iter().find_map(|&(offset, signature, format)| {
            bytes.get(offset..)?.starts_with(signature).then_some(format)
        })
    }

    /// The end of a file's name, and also of the media type `image/…`.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Jpeg => "jpeg",
            Self::Webp => "webp",
            Self::Avif => "avif",
            Self::Ktx2 => "ktx2",
        }
    }
}
