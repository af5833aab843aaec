//! Turns shapes into the importer's meshes and scenes.

use std::collections::BTreeMap;

use glam::{Mat4, Vec3};
use serde_json::{Map, json};
use trefoil_assets::scene::{Influences, Mesh, MorphTarget, Node, Primitive, Scene, Skin};

use crate::looks::{EXPRESSIONS, Look};
use crate::shape::{Corner, Shape};
use crate::skeleton::{BONES, Bone};

/// A look on the skeleton. The face is a mesh of its own, so only its vertices have morphs.
pub fn character(look: &Look) -> Scene {
    let holder = |name: &str, mesh, morphs| Node {
        name: name.into(),
        mesh: Some(mesh),
        skin: Some(0),
        morph_weights: vec![0.0; morphs],
        ..Node::default()
    };
    let holders = [holder("Body", 0, 0), holder("Face", 1, EXPRESSIONS.len())];
    let body = mesh("Body", primitive(&look.body, &[], true));
    let face = mesh("Face", primitive(&look.face, &look.expressions, true));
    Scene {
        skins: vec![Skin {
            joints: (0..BONES.len()).collect(),
            joint_from_mesh: BONES.map(|bone| Mat4::from_translation(-bone.position())).into(),
        }],
        ..scene(
            BONES.map(Bone::node).into_iter().chain(holders).collect(),
            vec![body, Mesh { morph_names: EXPRESSIONS.map(String::from).into(), ..face }],
        )
    }
}

/// A mesh with no normals, which is shaded in facets.
pub fn faceted(name: &str, shape: &Shape) -> Mesh {
    mesh(name, primitive(shape, &[], false))
}

/// A scene in the kit's one material, which takes its colours from the vertices.
pub fn scene(nodes: Vec<Node>, meshes: Vec<Mesh>) -> Scene {
    let finish = json!({ "metallicFactor": 0, "roughnessFactor": 0.85 });
    let material = [("name".into(), json!("Kit")), ("pbrMetallicRoughness".into(), finish)];
    Scene { nodes, meshes, materials: vec![Map::from_iter(material)], ..Scene::default() }
}

fn mesh(name: &str, primitive: Primitive) -> Mesh {
    Mesh { name: name.into(), primitives: vec![primitive], ..Mesh::default() }
}

/// Corners that agree become one vertex. Each morph is the same triangles, somewhere else.
fn primitive(shape: &Shape, morphs: &[Shape], is_smooth: bool) -> Primitive {
    let mut primitive = Primitive { material: Some(0), ..Primitive::default() };
    primitive.morphs.resize(morphs.len(), MorphTarget::default());
    let mut known = BTreeMap::new();
    for (index, corner) in shape.0.iter().flatten().enumerate() {
        // Colours and weights are whole 255ths, which a GLB can hold in a byte.
        let color = (corner.color * 255.0).round() / 255.0;
        let normal = if is_smooth { corner.normal } else { Vec3::ZERO };
        let moved = morphs.iter().map(|morph| morph.0[index / 3][index % 3].position);
        let key: Vec<_> = ([corner.position, normal, color].into_iter().chain(moved.clone()))
            .map(|value| (value * 1e4).round().as_ivec3().to_array())
            .collect();
        let vertex = *known.entry(key).or_insert_with(|| {
            primitive.positions.push(corner.position);
            primitive.colors.push(color.extend(1.0));
            primitive.normals.extend(is_smooth.then_some(normal));
            primitive.influences.extend(influences(corner));
            for (target, position) in primitive.morphs.iter_mut().zip(moved) {
                target.positions.push(position - corner.position);
            }
            primitive.positions.len() as u32 - 1
        });
        primitive.indices.push(vertex);
    }
    primitive
}

fn influences(corner: &Corner) -> Option<Influences> {
    corner.weights.first()?;
    let felt = corner.weights.iter().filter(|(_, weight)| *weight > 0.01);
    let (kept, _) = Influences::strongest(felt.map(|&(bone, share)| (bone.index() as u16, share)));
    let mut bytes = kept.weights.map(|weight| (weight * 255.0).floor());
    bytes[0] += 255.0 - bytes.iter().sum::<f32>();
    Some(Influences { weights: bytes.map(|byte| byte / 255.0), ..kept })
}
