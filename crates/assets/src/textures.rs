//! Follows materials to textures, and textures to the images that the presenter will load.

use serde_json::Value;

use crate::extensions;
use crate::gltf::Gltf;
use crate::problem::{Result, item};

/// For each image, whether it is drawn. The rest, alternatives in KTX2 or DDS among them, may be
/// missing or of any format.
pub(crate) fn drawn_images(gltf: &Gltf) -> Result<Vec<bool>> {
    gltf.materials.iter().try_for_each(|material| check_indices(gltf, material))?;
    let mut drawn = vec![false; gltf.images.len()];
    for texture in &gltf.textures {
        let others = &texture.extensions;
        let alternatives = others.webp.iter().chain(&others.avif).filter_map(|it| it.source);
        let images: Vec<usize> = alternatives.chain(texture.source).collect();
        if images.is_empty() && others.ktx2.is_some() {
            return Err(extensions::ktx2());
        }
        for image in images {
            item(&drawn, image, "image")?;
            drawn[image] = true;
        }
    }
    Ok(drawn)
}

/// Checks each `...Texture` member of a material, in its extensions too.
fn check_indices(gltf: &Gltf, material: &Value) -> Result<()> {
    for (key, value) in material.as_object().into_iter().flatten() {
        match value["index"].as_u64() {
            Some(index) if key.ends_with("Texture") => {
                item(&gltf.textures, usize::try_from(index).unwrap_or(usize::MAX), "texture")?;
            }
            _ if key == "extras" => {}
            _ => check_indices(gltf, value)?,
        }
    }
    Ok(())
}
