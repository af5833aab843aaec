//! The extensions that a model may require. Any other is passed over if it is optional.

use super::json::Gltf;
use crate::problem::{Problem, Result};

/// Besides `KHR_materials_*`. Lights are dropped, which changes no mesh.
const SUPPORTED: [&str; 11] = [
    "EXT_materials_bump",
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_basisu",
    "KHR_texture_transform",
];

/// Refuses a model that cannot be read without an extension that Trefoil lacks.
pub(super) fn check_required(gltf: &Gltf) -> Result<()> {
    let is_known = |name: &str| SUPPORTED.contains(&name) || name.starts_with("KHR_materials_");
    match gltf.extensions_required.iter().find(|name| !is_known(name)) {
        Some(name) => Err(Problem::unsupported(
            &format!("the required extension {name}"),
            "Export the model without it.",
        )),
        None => Ok(()),
    }
}
