//! Takes things out of a scene, and mends the indices of what is left.

use std::collections::BTreeMap;
use std::mem::take;

use serde_json::Value;
use trefoil_core::content_hash;
use trefoil_rig::Property;

use crate::scene::{Node, Scene};
use crate::slots;

/// Takes the mesh from each marked node.
pub(super) fn meshes_of(scene: &mut Scene, is_marked: &[bool]) {
    for (node, _) in scene.nodes.iter_mut().zip(is_marked).filter(|it| *it.1) {
        let Node { name, parent, rest, is_bone, .. } = take(node);
        *node = Node { name, parent, rest, is_bone, ..Node::default() };
    }
    for clip in &mut scene.clips {
        clip.channels.retain(|channel| {
            !(is_marked[channel.node as usize] && matches!(channel.property, Property::Morph(_)))
        });
    }
}

/// Keeps the marked nodes, which must include their ancestors and the joints of their skins. A
/// parent that has come to lie after its child is moved before it.
pub(super) fn keep_nodes(scene: &mut Scene, is_kept: &[bool]) {
    let mut old = take(&mut scene.nodes);
    let mut moved: Vec<Option<usize>> = vec![None; old.len()];
    for index in (0..old.len()).filter(|&index| is_kept[index]) {
        let lineage = std::iter::successors(Some(index), |&node| old[node].parent);
        let waiting: Vec<usize> = lineage.take_while(|&node| moved[node].is_none()).collect();
        for index in waiting.into_iter().rev() {
            let node = take(&mut old[index]);
            moved[index] = Some(scene.nodes.len());
            scene.nodes.push(Node { parent: node.parent.and_then(|it| moved[it]), ..node });
        }
    }
    keep_used(&mut scene.skins, scene.nodes.iter_mut().filter_map(|it| it.skin.as_mut()), |_| {
        None::<()>
    });
    for joint in scene.skins.iter_mut().flat_map(|skin| &mut skin.joints) {
        *joint = moved[*joint].expect("the joints of a kept skin are kept");
    }
    for clip in &mut scene.clips {
        clip.channels.retain_mut(|channel| {
            moved[channel.node as usize].map(|node| channel.node = node as u32).is_some()
        });
    }
}

/// Drops the meshes, skins, materials, textures and images that nothing uses. Equal skins, textures
/// and images become one.
pub(super) fn unused(scene: &mut Scene) {
    let Scene { nodes, meshes, skins, materials, textures, images, .. } = scene;
    keep_used(meshes, nodes.iter_mut().filter_map(|it| it.mesh.as_mut()), |_| None::<()>);
    keep_used(skins, nodes.iter_mut().filter_map(|it| it.skin.as_mut()), |skin| {
        Some((skin.joints.clone(), bytemuck::cast_slice::<_, u8>(&skin.joint_from_mesh).to_vec()))
    });
    let primitives = meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives);
    keep_used(materials, primitives.filter_map(|it| it.material.as_mut()), |_| None::<()>);

    let mut used = Vec::new();
    for material in materials.iter() {
        slots::visit(material, &mut |_, slot| used.extend(slots::texture(slot)));
    }
    // Textures are equal only once their images are one, so they are gone over twice.
    keep_used(textures, &mut used, |_| None::<()>);
    keep_used(images, textures.iter_mut().map(|texture| &mut texture.image), |image| {
        Some(content_hash(&image.bytes))
    });
    keep_used(textures, &mut used, |texture| {
        Some((texture.image, Value::from(texture.sampler.clone()).to_string()))
    });
    let mut used = used.into_iter();
    for material in materials {
        slots::visit_mut(material, &mut |_, slot| {
            if let Some(index) = slots::texture(slot).and_then(|_| used.next()) {
                slot["index"] = index.into();
            }
        });
    }
}

/// Keeps, in their order, the items that `uses` point at, and points them there again. Of items
/// with the same `identity`, the first stands for all.
fn keep_used<'a, T, Identity: Ord>(
    items: &mut Vec<T>,
    uses: impl IntoIterator<Item = &'a mut usize>,
    identity: impl Fn(&T) -> Option<Identity>,
) {
    let uses: Vec<&mut usize> = uses.into_iter().collect();
    let mut moved: BTreeMap<usize, usize> = uses.iter().map(|index| (**index, 0)).collect();
    let mut known = BTreeMap::new();
    for (index, item) in take(items).into_iter().enumerate() {
        let Some(place) = moved.get_mut(&index) else { continue };
        *place = identity(&item).map_or(items.len(), |it| *known.entry(it).or_insert(items.len()));
        if *place == items.len() {
            items.push(item);
        }
    }
    uses.into_iter().for_each(|index| *index = moved[index]);
}
