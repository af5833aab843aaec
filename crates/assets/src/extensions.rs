//! Decides what happens to each glTF extension: passed on, dropped for its fallback, or refused.

use serde_json::Value;

use crate::gltf::Gltf;
use crate::problem::{Problem, Result};

/// What the presenter's loader reads with no decoder.
const SUPPORTED: [&str; 7] = [
    "EXT_materials_bump",
    "EXT_mesh_gpu_instancing",
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

const DRACO: &str = "KHR_draco_mesh_compression";
const MESHOPT: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
const KTX2: &str = "KHR_texture_basisu";
const NEED_A_DECODER: [&str; 4] = [DRACO, MESHOPT[0], MESHOPT[1], KTX2];

const DECOMPRESS: &str = "Export the model without compression, or decompress it with `npx @gltf-transform/cli copy IN OUT.glb`.";

/// Refuses a model that cannot be read without an extension that Trefoil lacks.
pub(crate) fn check_required(gltf: &Gltf) -> Result<()> {
    gltf.extensions_required.iter().try_for_each(|name| match name.as_str() {
        DRACO => Err(Problem::unsupported("Draco mesh compression", DECOMPRESS)),
        KTX2 => Err(ktx2()),
        name if MESHOPT.contains(&name) => {
            Err(Problem::unsupported("meshopt compression", DECOMPRESS))
        }
        name if SUPPORTED.contains(&name) || name.starts_with("KHR_materials_") => Ok(()),
        name => Err(Problem::unsupported(
            &format!("the required extension {name}"),
            "Export the model without it.",
        )),
    })
}

/// A warning for a model whose colours are only in a form that the presenter's loader ignores.
pub(crate) fn check_drawable(gltf: &Gltf) -> Option<Problem> {
    let mut required = gltf.extensions_required.iter();
    required
        .any(|name| name == "KHR_materials_pbrSpecularGlossiness")
        .then(Problem::specular_glossiness)
}

/// The refusal of a texture that exists only as KTX2.
pub(crate) fn ktx2() -> Problem {
    Problem::unsupported(
        "KTX2 texture compression",
        "Export the model with PNG, JPEG or WebP textures.",
    )
}

/// Removes optional compression, so that the presenter takes the plain data stored beside it
/// instead of asking for a decoder.
pub(crate) fn prefer_fallbacks(json: &mut Value) {
    match json {
        Value::Object(members) => {
            members.retain(|name, _| !NEED_A_DECODER.contains(&name.as_str()));
            if let Some(Value::Array(used)) = members.get_mut("extensionsUsed") {
                used.retain(|name| !NEED_A_DECODER.iter().any(|dropped| name == dropped));
            }
            members.values_mut().for_each(prefer_fallbacks);
        }
        Value::Array(items) => items.iter_mut().for_each(prefer_fallbacks),
        _ => {}
    }
}
