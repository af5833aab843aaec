//! Colours a whole model from one image, in a material that is the same for every model of a kit.

use std::collections::BTreeMap;

use glam::{Affine2, Vec2};
use serde_json::{Map, Value, json};

use super::list;
use crate::media;
use crate::problem::{Problem, Result};
use crate::scene::{Image, ImageFormat, Role, Scene, Texture};
use crate::source::Source;

const NEAREST: u32 = 9728;
const LINEAR: u32 = 9729;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;

/// In an image this small, a colour's cell may be a single pixel.
const MAX_SWATCH_SIDE: usize = 128;
/// Cells of flat colour or of gradients pack into less than this; painted detail does not.
const MAX_PALETTE_BYTES_PER_PIXEL: f64 = 0.06;

/// Whether an image is cells of plain colour, which filtering or compression would smear.
pub(crate) fn is_palette(image: &Image) -> bool {
    imagesize::blob_size(&image.bytes).is_ok_and(|size| {
        let pixels = size.width as f64 * size.height as f64;
        size.width.max(size.height) <= MAX_SWATCH_SIDE
            || (image.format == ImageFormat::Png
                && (image.bytes.len() as f64) < pixels * MAX_PALETTE_BYTES_PER_PIXEL)
    })
}

/// Gives the atlas at `path` to every primitive that has texture coordinates and is not glass.
pub(super) fn bind(
    scene: &mut Scene,
    path: &str,
    source: &mut Source,
    warnings: &mut Vec<Problem>,
) -> Result<()> {
    let image = load(path, source)?;
    // Kits name textures on their authors' disks. With an atlas, nothing misses those.
    warnings.retain(|warning| !matches!(warning.code, "T0420" | "T0421"));
    let texture = scene.textures.len();
    scene.textures.push(Texture { image: scene.images.len(), sampler: sampler(&image) });
    scene.images.push(image);

    let mut is_drawn = vec![false; scene.meshes.len()];
    for node in scene.nodes.iter().filter(|node| node.role != Role::Collider) {
        node.mesh.iter().for_each(|&mesh| is_drawn[mesh] = true);
    }
    let originals: Vec<Value> = scene.materials.iter().cloned().map(Value::Object).collect();
    let mut made: BTreeMap<String, usize> = BTreeMap::new();
    let mut bare = Vec::new();
    for (mesh, _) in scene.meshes.iter_mut().zip(is_drawn).filter(|it| it.1) {
        for primitive in &mut mesh.primitives {
            let old = primitive.material.map_or(&Value::Null, |index| &originals[index]);
            if is_glass(old) {
                continue;
            }
            let (set, transform) = mapping(&old["pbrMetallicRoughness"]["baseColorTexture"]);
            let Some(uvs) = primitive.uvs.get(set).or(primitive.uvs.first()) else {
                bare.push(mesh.name.as_str());
                continue;
            };
            let mapped =
                |&uv: &Vec2| Some(transform.transform_point2(uv)).filter(|it| it.is_finite());
            primitive.uvs = vec![uvs.iter().map(|uv| mapped(uv).unwrap_or(*uv)).collect()];
            // Kits keep masks in their vertex colours, often black, which would tint the atlas.
            primitive.colors.clear();
            primitive.tangents.clear();
            let material = material(old, texture);
            primitive.material = Some(*made.entry(material.to_string()).or_insert_with(|| {
                scene.materials.extend(material.as_object().cloned());
                scene.materials.len() - 1
            }));
        }
    }
    bare.dedup();
    if !bare.is_empty() {
        let cause = format!("the atlas cannot colour meshes that have no UVs: {}", list(&bare));
        let remedy = "Export them with their UVs, or set \"atlas\" to null for this model.";
        warnings.push(Problem::new("T0445", cause, remedy));
    }
    Ok(())
}

fn load(path: &str, source: &mut Source) -> Result<Image> {
    media::adopt(path, &source.file(path)?).map_err(|problem| {
        let cause =
            format!("the atlas \"{path}\" cannot be used. {}", problem.into_error(path).cause);
        Problem::new(
            "T0444",
            cause,
            "In the import settings, name a PNG, JPEG, WebP, KTX2, TGA or BMP image.",
        )
    })
}

/// A palette gets no mipmaps, in which its cells would run together.
fn sampler(image: &Image) -> Map<String, Value> {
    let side = imagesize::blob_size(&image.bytes).map(|size| size.width.max(size.height));
    let (near, far) = match side {
        Ok(..=MAX_SWATCH_SIDE) => (NEAREST, NEAREST),
        _ if is_palette(image) => (LINEAR, LINEAR),
        _ => (LINEAR, LINEAR_MIPMAP_LINEAR),
    };
    Map::from_iter([("magFilter".to_owned(), near.into()), ("minFilter".to_owned(), far.into())])
}

/// Exporters mark solid materials as blended too, so only a factor shows that one is see-through.
fn is_glass(material: &Value) -> bool {
    let opacity = material["pbrMetallicRoughness"]["baseColorFactor"][3].as_f64();
    let transmission = &material["extensions"]["KHR_materials_transmission"]["transmissionFactor"];
    (material["alphaMode"] == "BLEND" && opacity.is_some_and(|it| it < 0.99))
        || transmission.as_f64().is_some_and(|it| it > 0.0)
}

/// The set of coordinates that a texture was read with, and their `KHR_texture_transform`.
fn mapping(texture: &Value) -> (usize, Affine2) {
    let transform = &texture["extensions"]["KHR_texture_transform"];
    let set = transform["texCoord"].as_u64().or(texture["texCoord"].as_u64()).unwrap_or(0);
    let pair =
        |key: &str, default| serde_json::from_value(transform[key].clone()).unwrap_or(default);
    let angle = transform["rotation"].as_f64().unwrap_or(0.0) as f32;
    // V points down, so glTF's anticlockwise is glam's clockwise.
    let affine = Affine2::from_scale_angle_translation(
        pair("scale", Vec2::ONE),
        -angle,
        pair("offset", Vec2::ZERO),
    );
    (set as usize, affine)
}

/// The kit's material. Of the old one, only a glow and a cut-out are kept. A glow without a texture
/// travels with the mesh, so the presenter still draws it in the one material.
fn material(old: &Value, texture: usize) -> Value {
    let mut new = json!({
        "name": "atlas",
        "pbrMetallicRoughness": {
            "baseColorTexture": { "index": texture }, "metallicFactor": 0, "roughnessFactor": 0.8,
        },
        // Some of every kit is open sheets, and sidedness must not tell its models apart.
        "doubleSided": true,
    });
    let glow = old["emissiveFactor"].as_array();
    if glow.is_some_and(|glow| glow.iter().any(|it| it.as_f64() > Some(0.0))) {
        new["emissiveFactor"] = old["emissiveFactor"].clone();
        if let Some(index) = old["emissiveTexture"].get("index") {
            // A material that glowed in its own colours glows in the atlas's.
            let is_base = *index == old["pbrMetallicRoughness"]["baseColorTexture"]["index"];
            new["emissiveTexture"] =
                json!({ "index": if is_base { texture.into() } else { index.clone() } });
        }
        if let Some(strength) = old["extensions"].get("KHR_materials_emissive_strength") {
            new["extensions"] = json!({ "KHR_materials_emissive_strength": strength });
        }
    }
    if old["alphaMode"] == "MASK" {
        new["alphaMode"] = "MASK".into();
    }
    new
}
