//! Binds a mesh to its bones.
//!
//! Vertices are moved to where they were in the model when the skin was bound. The meshes of one
//! character then agree on each bone's inverse bind matrix, and share one skin and one palette.

use glam::{Mat4, Vec3};

use super::convert::mat4;
use super::hierarchy::Hierarchy;
use crate::problem::{Problem, Result};
use crate::scene::{Influences, Skin};

pub(super) struct Binding {
    /// An index into the scene's skins.
    pub skin: usize,
    /// At the time of binding.
    pub model_from_mesh: Mat4,
    /// By the file's vertex.
    pub influences: Vec<Influences>,
}

impl Binding {
    /// Adds the mesh's joints to `skins`. `None` if the mesh is rigid.
    pub fn new(
        mesh: &ufbx::Mesh,
        holder: &ufbx::Node,
        hierarchy: &Hierarchy,
        skins: &mut Vec<Skin>,
        warnings: &mut Vec<Problem>,
    ) -> Result<Option<Self>> {
        let Some(skin) = mesh.skin_deformers.iter().find(|it| !it.clusters.is_empty()) else {
            return Ok(None);
        };
        let weights_of = |vertex: usize| {
            let Some(range) = skin.vertices.get(vertex) else { return &[][..] };
            let from_first = skin.weights.get(range.weight_begin as usize..).unwrap_or_default();
            from_first.get(..range.num_weights as usize).unwrap_or_default()
        };
        let is_used = |vertex: &usize| mesh.vertex_first_index.get(*vertex) != Some(&u32::MAX);
        let used = (0..mesh.num_vertices).filter(is_used);
        let unweighted = used.filter(|&vertex| weights_of(vertex).is_empty()).count();

        let first = &skin.clusters[0];
        let placed = mat4(&ufbx::matrix_mul(&first.bind_to_world, &first.geometry_to_bone));
        let model_from_mesh = if placed.inverse().is_finite() { placed } else { Mat4::IDENTITY };
        let mesh_from_model = model_from_mesh.inverse();
        let bones = (skin.clusters.iter())
            .map(|it| (it.bone_node.as_deref().unwrap_or(holder), mat4(&it.geometry_to_bone)));
        let bound = |node: &ufbx::Node, node_from_mesh: Mat4| {
            Mat4::from_scale(Vec3::splat(hierarchy.size(node))) * node_from_mesh * mesh_from_model
        };
        let mut joints: Vec<_> = bones.map(|(node, matrix)| (node, bound(node, matrix))).collect();
        // Vertices follow the child that holds a bone's scale, but retargeting needs to know where
        // the bone itself was bound.
        let helpers = joints.iter().filter(|(node, _)| node.is_scale_helper);
        let owners = helpers.filter_map(|&(node, matrix)| Some((node.parent.as_deref()?, matrix)));
        joints.extend(owners.collect::<Vec<_>>());
        // As in the tools, a vertex with no weight stays with the mesh's own node.
        let unbound = hierarchy.node_from_mesh(holder) * mesh_from_model;
        joints.extend((unweighted > 0).then_some((holder, unbound)));
        let joints: Option<Vec<_>> = (joints.into_iter())
            .map(|(node, matrix)| hierarchy.index(node).zip(matrix.is_finite().then_some(matrix)))
            .collect();
        let joints = joints.ok_or_else(|| {
            Problem::corrupt(format!("the skin of \"{}\" has an invalid bone", holder.element.name))
        })?;
        let (index, slots) = join(skins, &joints)?;

        let mut crowded = 0;
        let influences = (0..mesh.num_vertices).map(|vertex| {
            let weights = weights_of(vertex);
            let own = weights.is_empty().then_some((slots[slots.len() - 1], 1.0));
            let all = weights.iter().map(|it| (slots[it.cluster_index as usize], it.weight as f32));
            let (kept, is_crowded) = Influences::strongest(all.chain(own));
            crowded += usize::from(is_crowded);
            kept
        });
        let influences = influences.collect();
        let name = format!("\"{}\"", holder.element.name);
        warnings.extend((crowded > 0).then(|| Problem::too_many_weights(&name, crowded)));
        warnings.extend((unweighted > 0).then(|| {
            Problem::new(
                "T0423",
                format!("{unweighted} vertices of mesh {name} have no weight, and follow no bone"),
                "If they are meant to move, weight them to a bone and export it again.",
            )
        }));
        Ok(Some(Self { skin: index, model_from_mesh, influences }))
    }
}

/// Finds a skin that has some of these joints and agrees on them, or starts one. Gives its index,
/// and the place of each joint in it.
fn join(skins: &mut Vec<Skin>, joints: &[(usize, Mat4)]) -> Result<(usize, Vec<u16>)> {
    let place = |skin: &Skin, node| skin.joints.iter().position(|&known| known == node);
    let fits = |skin: &Skin| {
        let agrees = |(node, matrix): &(usize, Mat4)| {
            Some(skin.joint_from_mesh[place(skin, *node)?].abs_diff_eq(*matrix, 1e-5))
        };
        let mut common = joints.iter().filter_map(agrees).peekable();
        common.peek().is_some() && common.all(|agrees| agrees)
    };
    let index = skins.iter().position(fits).unwrap_or_else(|| {
        skins.push(Skin::default());
        skins.len() - 1
    });
    let skin = &mut skins[index];
    let slots = joints.iter().map(|&(node, matrix)| {
        let slot = place(skin, node).unwrap_or_else(|| {
            skin.joints.push(node);
            skin.joint_from_mesh.push(matrix);
            skin.joints.len() - 1
        });
        u16::try_from(slot).map_err(|_| Problem::too_large("joints in a skin", 1 << 16))
    });
    Ok((index, slots.collect::<Result<_>>()?))
}
