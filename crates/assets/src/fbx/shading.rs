//! What the numbers of Lambert, Phong, MTL and physical materials mean as glTF's factors.
//!
//! Read by the letter, many files are black, invisible or glowing. Each rule here names the habit
//! of an exporter that it allows for.

use glam::Vec3;
use ufbx::{MaterialMap, ShaderType};

use super::convert::{linear_from_srgb, xyz};
use super::load::Author;

/// The linear colour of what has none.
pub(super) const GREY: Vec3 = Vec3::splat(0.6);

pub(super) struct Shading<'a> {
    pub material: &'a ufbx::Material,
    pub author: Author,
}

impl<'a> Shading<'a> {
    /// Whether it has roughness and metalness of its own.
    fn is_physical(&self) -> bool {
        use ShaderType::{FbxLambert, FbxPhong, Unknown, WavefrontMtl};
        !matches!(self.material.shader_type, Unknown | FbxLambert | FbxPhong | WavefrontMtl)
    }

    fn is_mtl(&self) -> bool {
        self.material.shader_type == ShaderType::WavefrontMtl
    }

    fn number(&self, name: &str) -> Option<f32> {
        let prop = self.material.element.props.find_prop(name)?;
        Some(prop.value_vec4.x as f32).filter(|it| it.is_finite())
    }

    /// Blender, Maya and physical shaders store linear colours; the rest, what the picker showed.
    fn color(&self, map: &MaterialMap) -> Option<Vec3> {
        let stored = Some(xyz(map.value_vec4)).filter(|it| map.has_value && it.is_finite())?;
        let stored = stored.max(Vec3::ZERO);
        let is_linear = self.is_physical() || self.author != Author::Other;
        Some(if is_linear { stored } else { linear_from_srgb(stored.min(Vec3::ONE)) })
    }

    /// For a surface that shows no texture, although it may name one.
    pub fn base_color(&self) -> Vec3 {
        let ufbx::Material { pbr, fbx, .. } = self.material;
        // Maya blackens the colour that a texture replaces.
        let color = self.color(&pbr.base_color).or(self.color(&fbx.diffuse_color));
        let color = color.filter(|&it| it != Vec3::ZERO || self.base_texture().is_none());
        let factor = value(&pbr.base_factor).filter(|&it| it > 0.0).unwrap_or(1.0);
        color.map_or(GREY, |color| (color * factor).min(Vec3::ONE))
    }

    pub fn opacity(&self) -> f32 {
        let ufbx::Material { pbr, fbx, features, .. } = self.material;
        let opacity = if self.is_mtl() {
            self.number("d").or(self.number("Tr").map(|it| 1.0 - it))
        } else if self.is_physical() {
            value(&pbr.opacity)
                .filter(|_| !features.opacity.is_explicit || features.opacity.enabled)
        } else {
            // Maya's factor is always one and Blender's colour always white: only the product counts.
            let tint = &fbx.transparency_color;
            let tint = if tint.has_value { xyz(tint.value_vec4).element_sum() / 3.0 } else { 1.0 };
            self.number("Opacity").or(value(&fbx.transparency_factor).map(|it| 1.0 - it * tint))
        };
        // Nobody exports a surface to be invisible, but many exporters have the sense inverted.
        opacity.filter(|&it| it > 0.004 && it < 0.996).unwrap_or(1.0)
    }

    /// How much light passes through glass.
    pub fn transmission(&self) -> f32 {
        let factor = value(&self.material.pbr.transmission_factor).filter(|_| self.is_physical());
        factor.unwrap_or(0.0).clamp(0.0, 1.0)
    }

    pub fn metalness(&self) -> f32 {
        value(&self.material.pbr.metalness).unwrap_or(0.0).clamp(0.0, 1.0)
    }

    pub fn roughness(&self) -> f32 {
        let ufbx::Material { pbr, fbx, .. } = self.material;
        let is_dull = fbx.specular_factor.value_vec4.x <= 0.0
            || xyz(fbx.specular_color.value_vec4).max_element() <= 0.0;
        let roughness = match value(&fbx.specular_exponent).map(|it| it.max(0.0)) {
            _ if self.is_physical() || self.number("Pr").is_some() => {
                value(&pbr.roughness).or(value(&pbr.glossiness).map(|it| 1.0 - it)).unwrap_or(0.5)
            }
            Some(exponent) if self.is_mtl() && self.author == Author::Blender => {
                1.0 - (exponent / 1000.0).sqrt()
            }
            // The roughness whose highlight is as wide as Blinn-Phong's.
            Some(exponent) if !is_dull => (2.0 / (exponent + 2.0)).sqrt().sqrt(),
            _ => 1.0,
        };
        roughness.clamp(0.0, 1.0)
    }

    /// May exceed one. A texture replaces the colour, and leaves the factor.
    pub fn emission(&self, shows_texture: bool) -> Vec3 {
        let pbr = &self.material.pbr;
        let color = match texture(&pbr.emission_color) {
            Some(_) => Vec3::splat(f32::from(shows_texture)),
            None => self.color(&pbr.emission_color).unwrap_or_default(),
        };
        (color * value(&pbr.emission_factor).unwrap_or(1.0).max(0.0)).min(Vec3::splat(1e6))
    }

    pub fn base_texture(&self) -> Option<&'a ufbx::Texture> {
        texture(&self.material.pbr.base_color).or(texture(&self.material.fbx.diffuse_color))
    }

    pub fn opacity_texture(&self) -> Option<&'a ufbx::Texture> {
        let ufbx::Material { pbr, fbx, .. } = self.material;
        [&pbr.opacity, &fbx.transparency_color, &fbx.transparency_factor]
            .into_iter()
            .find_map(texture)
    }

    /// With whether it holds glossiness, the inverse. Only Blender puts roughness in Phong's slot.
    pub fn roughness_texture(&self) -> Option<(&'a ufbx::Texture, bool)> {
        let ufbx::Material { pbr, .. } = self.material;
        let is_roughness = self.is_physical()
            || self.author == Author::Blender
            || self.material.find_prop_texture("Pr").is_some();
        let rough = texture(&pbr.roughness).filter(|_| is_roughness).map(|it| (it, false));
        rough.or(texture(&pbr.glossiness).map(|it| (it, true)))
    }

    /// With whether it is in a slot for bumps, which holds heights as often as normals.
    pub fn normal_texture(&self) -> Option<(&'a ufbx::Texture, bool)> {
        let ufbx::Material { pbr, fbx, shader_type, .. } = self.material;
        let is_bump = self.is_mtl() || *shader_type == ShaderType::E3DsMaxPhysicalMaterial;
        (texture(&fbx.normal_map).map(|it| (it, false)))
            .or(texture(&pbr.normal_map).map(|it| (it, is_bump)))
            .or(texture(&fbx.bump).map(|it| (it, true)))
    }
}

fn value(map: &MaterialMap) -> Option<f32> {
    Some(map.value_vec4.x as f32).filter(|it| map.has_value && it.is_finite())
}

/// The file behind a slot: of a layered texture or a shader graph, the first.
pub(super) fn texture(map: &MaterialMap) -> Option<&ufbx::Texture> {
    let texture = map.texture.as_deref().filter(|_| map.texture_enabled)?;
    texture.file_textures.first().map(|file| &**file)
}
