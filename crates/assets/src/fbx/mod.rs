//! Reads FBX and OBJ, through ufbx, which is given bytes and never opens a file.

mod convert;
mod ending;
mod hierarchy;
mod load;
mod materials;
mod mesh;
mod morphs;
mod mtl;
mod seek;
mod shading;
mod skin;
mod takes;
mod textures;

use std::collections::BTreeMap;

use self::hierarchy::Hierarchy;
use self::load::{Kind, Loaded};
use self::materials::Materials;
use self::morphs::Morphs;
use self::skin::Binding;
use self::textures::Textures;
use crate::limits::Tally;
use crate::problem::{Problem, Result};
use crate::scene::{Mesh, Scene};
use crate::source::Source;

/// Reads the model's own `file` if it is FBX or OBJ. `None` if it is neither.
pub(crate) fn read(
    path: &str,
    file: &[u8],
    source: &mut Source,
    warnings: &mut Vec<Problem>,
) -> Option<Result<Scene>> {
    let loaded = load::load(Kind::of(path, file)?, path, file, source, warnings);
    Some(loaded.and_then(|loaded| convert(&loaded, Textures::new(path, source), warnings)))
}

fn convert(loaded: &Loaded, textures: Textures, warnings: &mut Vec<Problem>) -> Result<Scene> {
    let file = &*loaded.scene;
    let (hierarchy, nodes) = Hierarchy::new(file)?;
    let mut scene = Scene { nodes, ..Scene::default() };
    let mut materials = Materials::new(loaded.author, textures);
    let mut tally = Tally::default();
    for mesh in file.nodes.iter().filter_map(|node| node.mesh.as_deref()) {
        tally.add(mesh.num_vertices.max(mesh.num_indices).max(3 * mesh.num_triangles), 1)?;
    }
    let mut shared = BTreeMap::new();

    for node in &file.nodes {
        let (Some(mesh), Some(index)) = (node.mesh.as_deref(), hierarchy.index(node)) else {
            continue;
        };
        let coats: Vec<_> = (0..mesh.material_parts.len())
            .map(|part| materials.coat(node.materials.get(part).map(|it| &**it), mesh))
            .collect();
        let binding = Binding::new(mesh, node, &hierarchy, &mut scene.skins, warnings)?;
        let morphs = Morphs::of(mesh);
        let placed = binding
            .as_ref()
            .map_or_else(|| hierarchy.node_from_mesh(node), |it| it.model_from_mesh);
        // A skinned mesh's joint indices are its own, so only rigid ones are shared.
        let bits = placed.to_cols_array().map(f32::to_bits);
        let key = (mesh.element.typed_id, coats, bits, binding.is_some().then_some(index));
        if !shared.contains_key(&key) {
            let builder =
                mesh::Builder { mesh, placed, binding: binding.as_ref(), morphs: &morphs };
            let primitives = builder.primitives(&key.1, &mut tally)?;
            let built = (!primitives.is_empty()).then(|| {
                let names = [&*mesh.element.name, &scene.nodes[index].name];
                scene.meshes.push(Mesh {
                    name: names.into_iter().find(|it| !it.is_empty()).unwrap_or("").to_owned(),
                    origin: Some(mesh.element.typed_id as usize),
                    primitives,
                    morph_names: morphs.names(),
                    in_betweens: morphs.in_betweens(),
                });
                scene.meshes.len() - 1
            });
            shared.insert(key.clone(), built);
        }
        if let Some(built) = shared[&key] {
            let holder = &mut scene.nodes[index];
            (holder.mesh, holder.skin) = (Some(built), binding.map(|it| it.skin));
            holder.morph_weights = morphs.rest_weights();
        }
    }

    scene.clips = takes::clips(file, &hierarchy, &scene.nodes, warnings);
    materials.finish(&mut scene, warnings);
    if !file.nurbs_surfaces.is_empty() || !file.cache_deformers.is_empty() {
        warnings.push(Problem::new(
            "T0425",
            "the model has NURBS surfaces or a vertex cache, which are left out",
            "Convert surfaces to polygons, and animate with bones or blend shapes.",
        ));
    }
    Ok(scene)
}
