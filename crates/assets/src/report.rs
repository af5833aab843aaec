//! The measures of a cooked model, for whoever imports it.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use serde::{Deserialize, Serialize};
use trefoil_rig::{HumanoidReport, Rig};

use crate::media;
use crate::scene::{Image, Role, Scene, Topology};

/// A prepared scene in figures. Meshes of every role count, unless a field says otherwise.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// Of every node and instance, collapsed ones included.
    pub triangles: usize,
    /// Of every node and instance.
    pub vertices: usize,
    /// In the stored pose, with skins and default morph weights applied. Zero if it has no mesh.
    pub bounds: Bounds,
    /// The distinct bones that its skins bind.
    pub joints: usize,
    /// The nodes of its skeletons, bound or not.
    pub bone_nodes: usize,
    /// Summed over the source's distinct meshes. The in-between shapes of FBX do not count.
    pub morph_targets: usize,
    /// In the file's order.
    pub clips: Vec<Clip>,
    /// Whether it has the build of a person.
    pub humanoid: bool,
    /// If so, which of its nodes are which bones, and what was not mapped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub humanoid_map: Option<HumanoidReport>,
    /// The distinct materials that are drawn.
    pub materials: usize,
    /// The distinct images that are drawn.
    pub textures: Vec<Texture>,
    /// The triangles that are drawn at each level of detail, nearest first.
    pub lod_triangles: Vec<usize>,
}

/// A box along the model's axes, in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    /// The least corner.
    pub min: Vec3,
    /// The greatest corner.
    pub max: Vec3,
}

/// One clip.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Clip {
    /// As in the source: it may be empty, or the same as another's.
    pub name: String,
    /// In seconds.
    pub duration: f32,
    /// What a game calls it, in either of those cases.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub played_as: Option<String>,
}

/// One image.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Texture {
    /// The name of its file, or else what the source calls it.
    pub name: String,
    /// `png`, `jpeg`, `webp`, `avif` or `ktx2`.
    pub format: String,
    /// Its width and height in pixels. `None` for AVIF, and for a damaged header.
    pub size: Option<[u32; 2]>,
    /// The length of its file.
    pub bytes: usize,
}

impl Report {
    /// `images` and `rig` are those that were cooked from `scene`.
    pub(crate) fn measure(scene: &Scene, images: &[Image], rig: Option<&Rig>) -> Self {
        let (mut triangles, mut vertices) = (0, 0);
        for (_, node, mesh) in scene.held() {
            for primitive in &mesh.primitives {
                vertices += node.copies().len() * primitive.positions.len();
                if primitive.topology == Topology::Triangles {
                    triangles += node.copies().len() * primitive.indices.len() / 3;
                }
            }
        }
        let (min, max) = scene.bounds().unwrap_or_default();
        let skins: BTreeSet<_> = scene.held().filter_map(|(_, node, _)| node.skin).collect();
        let joints: BTreeSet<_> = skins.iter().flat_map(|&it| &scene.skins[it].joints).collect();
        let meshes = scene.held().map(|(_, node, mesh)| (mesh.origin.ok_or(node.mesh), mesh));
        let meshes = meshes.collect::<BTreeMap<_, _>>().into_values();
        let primitives = scene.drawn().flat_map(|(_, _, mesh)| &mesh.primitives);
        let clips = scene.clips.iter().zip(scene.clip_names()).map(|(clip, unique)| Clip {
            name: clip.name.clone(),
            duration: clip.duration,
            played_as: (unique != clip.name).then_some(unique),
        });
        let humanoid_map = rig.and_then(|rig| Some(rig.humanoid.as_ref()?.report(rig)));
        Self {
            triangles,
            vertices,
            bounds: Bounds { min, max },
            joints: joints.into_iter().filter(|&&node| scene.nodes[node].is_bone).count(),
            bone_nodes: scene.nodes.iter().filter(|node| node.is_bone).count(),
            morph_targets: meshes.map(|mesh| mesh.morph_names.len() - mesh.in_betweens).sum(),
            clips: clips.collect(),
            humanoid: humanoid_map.is_some(),
            humanoid_map,
            materials: primitives.filter_map(|it| it.material).collect::<BTreeSet<_>>().len(),
            textures: images.iter().map(Texture::of).collect(),
            lod_triangles: lod_triangles(scene),
        }
    }
}

/// A primitive with fewer levels than the model keeps its last.
fn lod_triangles(scene: &Scene) -> Vec<usize> {
    let primitives = || {
        let all = scene
            .drawn()
            .flat_map(|(_, node, mesh)| mesh.primitives.iter().map(move |it| (node, it)));
        all.filter(|(_, primitive)| primitive.topology == Topology::Triangles)
    };
    let last = primitives().map(|(node, primitive)| match node.role {
        Role::Lod(level) => usize::from(level),
        _ => primitive.lods.len(),
    });
    let at_level = |level: usize| {
        let counts = primitives().map(|(node, primitive)| match node.role {
            Role::Lod(own) if usize::from(own) != level => 0,
            _ => {
                let simpler = primitive.lods.iter().take(level).next_back();
                node.copies().len() * simpler.unwrap_or(&primitive.indices).len() / 3
            }
        });
        counts.sum()
    };
    (0..=last.max().unwrap_or(0)).map(at_level).collect()
}

impl Texture {
    fn of(image: &Image) -> Self {
        let size = media::dimensions(image).map(Into::into);
        let format = image.format.extension().to_owned();
        Self { name: image.name.clone(), format, size, bytes: image.bytes.len() }
    }
}
