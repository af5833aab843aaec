//! Gives each node of the default scene its mesh, its skin and its instances.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use bytemuck::Pod;
use glam::Mat4;
use trefoil_rig::Trs;

use super::buffers::Buffers;
use super::hierarchy::Hierarchy;
use super::transform::compose;
use super::{json, primitive};
use crate::limits::Tally;
use crate::problem::{Problem, Result, item, label};
use crate::scene::{Mesh, Node, Primitive, Scene, Skin};

/// Leaves the file's own indices in each primitive's `material`.
pub(super) fn read(
    buffers: &Buffers,
    hierarchy: &Hierarchy,
    scene: &mut Scene,
    warnings: &mut Vec<Problem>,
) -> Result<()> {
    let gltf = buffers.gltf;
    check_size(buffers, hierarchy)?;
    // A mesh that is used both with a skin and without becomes two.
    let mut meshes = BTreeMap::new();
    let mut skins = vec![None; gltf.skins.len()];
    for (index, in_file) in hierarchy.shown() {
        let json = &gltf.nodes[in_file];
        let Some(source) = json.mesh else { continue };
        let primitives = &gltf.meshes[source].primitives;
        let skin = json.skin.filter(|&skin| {
            !gltf.skins[skin].joints.is_empty() && primitives.iter().any(primitive::has_joints)
        });
        let mesh = match meshes.entry((source, skin.is_some())) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(unknown) => {
                let mesh = read_mesh(buffers, source, skin.is_some(), warnings)?;
                let has_primitives = !mesh.primitives.is_empty();
                scene.meshes.extend(has_primitives.then_some(mesh));
                *unknown.insert(has_primitives.then(|| scene.meshes.len() - 1))
            }
        };
        let Some(mesh) = mesh else { continue };

        if let Some(skin) = skin {
            check_joints(&scene.meshes[mesh], &gltf.skins[skin])?;
            if skins[skin].is_none() {
                skins[skin] = Some(scene.skins.len());
                scene.skins.push(read_skin(
                    buffers,
                    hierarchy,
                    &gltf.skins[skin],
                    &mut scene.nodes,
                )?);
            }
            scene.nodes[index].skin = skins[skin];
            if json.extensions.instancing.is_some() {
                warnings.push(Problem::skinned_instances(&label(json.name.as_deref(), in_file)));
            }
        } else if let Some(instancing) = &json.extensions.instancing {
            scene.nodes[index].instances = read_instances(buffers, &instancing.attributes)?;
        }
        let weights = json.weights.as_ref().unwrap_or(&gltf.meshes[source].weights);
        let weight = |target| weights.get(target).copied().filter(|it: &f32| it.is_finite());
        let targets = 0..scene.meshes[mesh].morph_names.len();
        scene.nodes[index].morph_weights = targets.map(|it| weight(it).unwrap_or(0.0)).collect();
        scene.nodes[index].mesh = Some(mesh);
    }
    // A Draco stream need not hold what its accessors declare.
    let mut tally = Tally::default();
    for (_, node, mesh) in scene.held() {
        for Primitive { positions, indices, .. } in &mesh.primitives {
            tally.add(positions.len().max(indices.len() / 3), node.copies().len())?;
        }
    }
    Ok(())
}

fn check_size(buffers: &Buffers, hierarchy: &Hierarchy) -> Result<()> {
    let count = |accessor: Option<&usize>| accessor.map_or(Ok(0), |&it| buffers.count(it));
    let mut tally = Tally::default();
    for node in hierarchy.shown().map(|(_, node)| &buffers.gltf.nodes[node]) {
        let Some(mesh) = node.mesh else { continue };
        let mesh = item(&buffers.gltf.meshes, mesh, "mesh")?;
        let instances = node.extensions.instancing.as_ref();
        let instances = instances.and_then(|it| it.attributes.values().next());
        let (copies, targets) = (count(instances)?.max(1), target_count(mesh));
        for primitive in &mesh.primitives {
            let (positions, indices) =
                (primitive.attributes.get("POSITION"), primitive.indices.as_ref());
            let vertices = count(positions)?.max(1);
            tally.add(vertices, targets)?;
            tally.add(vertices.max(count(indices)?), copies)?;
            let plain = positions.into_iter().chain(indices);
            let plain = plain.filter(|_| primitive.extensions.draco.is_none());
            plain.chain(instances).try_for_each(|&accessor| buffers.check_stored(accessor))?;
        }
    }
    Ok(())
}

/// Primitives should agree on it, but some exporters give targets only to those that change.
fn target_count(mesh: &json::Mesh) -> usize {
    mesh.primitives.iter().map(|primitive| primitive.targets.len()).max().unwrap_or(0)
}

fn read_mesh(
    buffers: &Buffers,
    index: usize,
    is_skinned: bool,
    warnings: &mut Vec<Problem>,
) -> Result<Mesh> {
    let json = &buffers.gltf.meshes[index];
    let (label, targets) = (label(json.name.as_deref(), index), target_count(json));
    let mut reader = primitive::Reader { buffers, mesh: &label, targets, is_skinned, trimmed: 0 };
    let primitives = json.primitives.iter().filter_map(|it| reader.read(it).transpose());
    let primitives = primitives.collect::<Result<_>>()?;
    if reader.trimmed > 0 {
        warnings.push(Problem::too_many_weights(&label, reader.trimmed));
    }
    // The names belong on the mesh, but VRM's exporters put them on its primitives.
    let mut extras =
        std::iter::once(&json.extras).chain(json.primitives.iter().map(|it| &it.extras));
    let names = extras.find_map(|extras| extras["targetNames"].as_array());
    let name = |target: usize| names?.get(target)?.as_str().map(str::to_owned);
    let morph_names = (0..targets).map(|it| name(it).unwrap_or_else(|| it.to_string())).collect();
    Ok(Mesh {
        name: json.name.clone().unwrap_or_default(),
        origin: Some(index),
        primitives,
        morph_names,
        in_betweens: 0,
    })
}

fn check_joints(mesh: &Mesh, skin: &json::Skin) -> Result<()> {
    let influences = mesh.primitives.iter().flat_map(|primitive| &primitive.influences);
    let last = influences.flat_map(|it| it.joints).max().unwrap_or(0);
    item(&skin.joints, last.into(), "joint").map(drop)
}

fn read_skin(
    buffers: &Buffers,
    hierarchy: &Hierarchy,
    json: &json::Skin,
    nodes: &mut Vec<Node>,
) -> Result<Skin> {
    let binds = json.inverse_bind_matrices.map(|accessor| buffers.floats::<Mat4>(accessor));
    let mut joint_from_mesh = binds.transpose()?.unwrap_or_default();
    joint_from_mesh.resize(json.joints.len(), Mat4::IDENTITY);
    if !joint_from_mesh.iter().all(Mat4::is_finite) {
        return Err(Problem::corrupt("an inverse bind matrix is not finite"));
    }
    let mut seen = BTreeSet::new();
    let joints = json.joints.iter().filter_map(|&joint| hierarchy.in_scene[joint]).map(|node| {
        if seen.insert(node) {
            return node;
        }
        // Merged skins list a node twice, with two bind matrices. A child stands in for the second.
        nodes.push(Node { parent: Some(node), is_bone: true, ..Node::default() });
        nodes.len() - 1
    });
    Ok(Skin { joints: joints.collect(), joint_from_mesh })
}

fn read_instances(buffers: &Buffers, attributes: &json::Attributes) -> Result<Vec<Trs>> {
    fn read<T: Pod>(buffers: &Buffers, accessor: Option<&usize>) -> Result<Vec<T>> {
        accessor.map_or(Ok(Vec::new()), |&accessor| buffers.floats(accessor))
    }
    let count = attributes.values().next().map_or(Ok(0), |&accessor| buffers.count(accessor))?;
    buffers.spend(count * size_of::<Trs>())?;
    let translations = read(buffers, attributes.get("TRANSLATION"))?;
    let rotations = read(buffers, attributes.get("ROTATION"))?;
    let scales = read(buffers, attributes.get("SCALE"))?;
    let instances = (0..count).map(|it| {
        compose(translations.get(it).copied(), rotations.get(it).copied(), scales.get(it).copied())
            .ok_or_else(|| Problem::corrupt("the transform of an instance is not finite"))
    });
    instances.collect()
}
