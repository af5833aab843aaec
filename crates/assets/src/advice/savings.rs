//! Suggestions about how a model is drawn: levels of detail, compressed textures and an atlas.

use std::collections::BTreeSet;

use serde_json::json;

use super::{Suggestion, rounded};
use crate::Settings;
use crate::media::is_large;
use crate::scene::{Primitive, Role, Scene, Topology};

/// The triangles from which two levels of detail pay, and from which three do.
const TWO_LEVELS: usize = 2000;
const THREE_LEVELS: usize = 10_000;
/// A primitive with fewer triangles is mostly corners, which must stay.
const SIMPLIFIABLE: usize = 200;

pub(super) fn lods(scene: &Scene, settings: &Settings) -> Option<Suggestion> {
    if settings.lods > 0 || scene.nodes.iter().any(|node| matches!(node.role, Role::Lod(_))) {
        return None;
    }
    let (mut triangles, mut simplifiable) = (0, 0);
    for (_, node, mesh) in scene.drawn() {
        for primitive in mesh.primitives.iter().filter(|it| it.topology == Topology::Triangles) {
            let count = primitive.indices.len() / 3;
            triangles += count * node.copies().len();
            simplifiable += if count < SIMPLIFIABLE { 0 } else { count * node.copies().len() };
        }
    }
    let levels = match simplifiable {
        ..TWO_LEVELS => return None,
        TWO_LEVELS..THREE_LEVELS => 2,
        _ => 3,
    };
    let message = format!(
        "It has {triangles} triangles at every distance. Accepting makes up to {levels} simpler levels of detail."
    );
    Some(Suggestion::new("lods", message, json!({ "lods": levels })))
}

pub(super) fn textures(scene: &Scene, settings: &Settings) -> Option<Suggestion> {
    let images = scene.images.iter().filter(|image| is_large(image));
    let sizes = images.filter_map(|image| imagesize::blob_size(&image.bytes).ok());
    let large: Vec<f32> = sizes.map(|it| it.width.saturating_mul(it.height) as f32).collect();
    if large.is_empty() || settings.compress_textures {
        return None;
    }
    // A third more for mipmaps. A pixel is four bytes as it is, and at most one when compressed.
    let compressed = large.iter().sum::<f32>() * (4.0 / 3.0) / (1 << 20) as f32;
    let subject = match large.len() {
        1 => "Its large texture takes".to_owned(),
        count => format!("Its {count} large textures take"),
    };
    let message = format!(
        "{subject} {} MiB of GPU memory. Encoding as KTX2 saves at least {} MiB of that.",
        rounded(compressed * 4.0, 2),
        rounded(compressed * 3.0, 2),
    );
    Some(Suggestion::new("textures", message, json!({ "compressTextures": true })))
}

/// For a model that is laid out for a texture and has no colour of any kind.
pub(super) fn atlas(scene: &Scene, settings: &Settings) -> Option<Suggestion> {
    let primitives = || scene.drawn().flat_map(|(_, _, mesh)| &mesh.primitives);
    let is_mapped =
        |it: &Primitive| it.uvs.first().is_some_and(|uvs| uvs.iter().any(|&uv| uv != uvs[0]));
    let is_painted =
        |it: &Primitive| it.colors.iter().any(|color| color.x != color.y || color.y != color.z);
    let shades: BTreeSet<[u8; 3]> = (scene.materials.iter())
        .map(|material| {
            let color = material.get("pbrMetallicRoughness").map(|it| &it["baseColorFactor"]);
            [0, 1, 2]
                .map(|part| (color.and_then(|it| it[part].as_f64()).unwrap_or(1.0) * 32.0) as u8)
        })
        .collect();
    let is_grey =
        shades.len() <= 1 && shades.iter().all(|[red, green, blue]| red == green && green == blue);
    let is_blank = settings.atlas.is_none() && scene.images.is_empty() && is_grey;
    (is_blank && primitives().any(is_mapped) && !primitives().any(is_painted)).then(|| {
        let message = "It has UVs, and no texture or colour. If its kit comes with an atlas, name that image as \"atlas\" in an import.json in the kit's folder.";
        Suggestion::new("atlas", message.to_owned(), json!({}))
    })
}
