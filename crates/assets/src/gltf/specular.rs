//! Turns a specular-glossiness material, which Three.js does not draw, into a metallic-roughness one.

use glam::{Vec3, Vec4};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::slots::Object;

/// What every non-metal reflects head on.
const DIELECTRIC: f32 = 0.04;

/// Whether a specular-glossiness texture was lost: to convert one takes decoding and encoding it.
pub(super) fn convert(material: &mut Object) -> bool {
    let extensions = material.get_mut("extensions").and_then(Value::as_object_mut);
    let old = extensions.and_then(|it| it.shift_remove("KHR_materials_pbrSpecularGlossiness"));
    let Some(old) = old else { return false };
    // An exporter that wrote both had the whole material to work from.
    let fallback = material.get("pbrMetallicRoughness").unwrap_or(&Value::Null);
    let colour =
        if old.get("diffuseTexture").is_some() { "baseColorTexture" } else { "baseColorFactor" };
    if fallback.get(colour).is_some() {
        return false;
    }

    let diffuse = Vec4::deserialize(&old["diffuseFactor"]).unwrap_or(Vec4::ONE);
    let mut specular = Vec3::deserialize(&old["specularFactor"]).unwrap_or(Vec3::ONE);
    let mut glossiness = f32::deserialize(&old["glossinessFactor"]).unwrap_or(1.0);
    // The factors only scale such a texture. Taken alone, they would make everything a mirror.
    let has_texture = old.get("specularGlossinessTexture").is_some();
    if has_texture {
        (specular, glossiness) = (Vec3::splat(DIELECTRIC), glossiness * 0.4);
    }
    let (base, metallic) = solve(diffuse.truncate(), specular);
    let mut new = json!({
        "baseColorFactor": base.extend(diffuse.w),
        "metallicFactor": metallic,
        "roughnessFactor": 1.0 - glossiness,
    });
    if let Some(texture) = old.get("diffuseTexture") {
        new["baseColorTexture"] = texture.clone();
    }
    material.insert("pbrMetallicRoughness".into(), new);
    has_texture
}

/// The base colour and metalness that reflect as much, diffusely and specularly, as these colours.
fn solve(diffuse: Vec3, specular: Vec3) -> (Vec3, f32) {
    let brightness = |colour: Vec3| (colour * colour).dot(Vec3::new(0.299, 0.587, 0.114)).sqrt();
    if brightness(specular) <= DIELECTRIC + 1e-4 {
        return (diffuse, 0.0);
    }
    // Eliminating the base from `scattered = base (1 - m)` and `specular = mix(DIELECTRIC, base, m)`
    // leaves a quadratic in m.
    let scattered = diffuse * (1.0 - specular.max_element()) / (1.0 - DIELECTRIC);
    let b = brightness(scattered) + brightness(specular) - 2.0 * DIELECTRIC;
    let c = DIELECTRIC - brightness(specular);
    let metallic =
        (((b * b - 4.0 * DIELECTRIC * c).sqrt() - b) / (2.0 * DIELECTRIC)).clamp(0.0, 1.0);
    (scattered + specular - DIELECTRIC * (1.0 - metallic), metallic)
}
