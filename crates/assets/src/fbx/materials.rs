//! Writes materials as glTF's, combining the maps that glTF keeps in one image.

use std::collections::BTreeMap;

use glam::Vec3;
use serde_json::{Map, Value, json};

use super::load::Author;
use super::mesh::MAX_UV_SETS;
use super::shading::{GREY, Shading, texture};
use super::textures::{Textures, left_out};
use crate::media::channels::{self, Coverage};
use crate::problem::{Problem, Result};
use crate::scene::{Image, Scene};

/// What one part of a mesh is drawn with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Coat {
    /// An index into the scene's materials.
    pub material: usize,
    /// Whether it names a colour texture. Vertex colours are then masks for some engine's shader,
    /// often black, and must not tint it.
    pub is_textured: bool,
}

pub(super) struct Materials<'a, 's> {
    author: Author,
    textures: Textures<'a, 's>,
    /// By the file's material and the names of the mesh's UV sets, which textures choose among.
    coats: BTreeMap<(Option<u32>, Vec<String>), Coat>,
    written: Vec<Map<String, Value>>,
    /// The index of each of those, by its text.
    indices: BTreeMap<String, usize>,
}

impl<'a, 's> Materials<'a, 's> {
    pub fn new(author: Author, textures: Textures<'a, 's>) -> Self {
        Self {
            author,
            textures,
            coats: BTreeMap::new(),
            written: Vec::new(),
            indices: BTreeMap::new(),
        }
    }

    pub fn coat(&mut self, material: Option<&ufbx::Material>, mesh: &ufbx::Mesh) -> Coat {
        let sets = mesh.uv_sets.iter().take(MAX_UV_SETS).map(|set| set.name.to_string());
        let key = (material.map(|it| it.element.typed_id), sets.collect::<Vec<_>>());
        if let Some(&known) = self.coats.get(&key).filter(|_| material.is_some()) {
            return known;
        }
        let shading = material.map(|material| Shading { material, author: self.author });
        let written = match &shading {
            Some(shading) => self.write(shading, &key.1),
            // glTF's default is metal, which looks black.
            None => {
                let color = if mesh.vertex_color.exists { Vec3::ONE } else { GREY };
                let color = color.extend(1.0).to_array();
                json!({ "pbrMetallicRoughness": { "baseColorFactor": color, "metallicFactor": 0 } })
            }
        };
        let index = *self.indices.entry(written.to_string()).or_insert_with(|| {
            let Value::Object(written) = written else { unreachable!("both are objects") };
            self.written.push(written);
            self.written.len() - 1
        });
        let coat = Coat {
            material: index,
            is_textured: !key.1.is_empty() && shading.is_some_and(|it| it.base_texture().is_some()),
        };
        self.coats.insert(key, coat);
        coat
    }

    pub fn finish(self, scene: &mut Scene, warnings: &mut Vec<Problem>) {
        scene.materials = self.written;
        self.textures.finish(scene, warnings);
    }

    fn write(&mut self, shading: &Shading, uv_sets: &[String]) -> Value {
        let mut out = json!({
            "name": &*shading.material.element.name,
            "pbrMetallicRoughness": {
                "baseColorFactor": shading.base_color().extend(shading.opacity()).to_array(),
                "metallicFactor": shading.metalness(),
                "roughnessFactor": shading.roughness(),
            },
        });
        if !uv_sets.is_empty() {
            let mut maps = Maps { textures: &mut self.textures, shading, uv_sets, out: &mut out };
            let results = [maps.color(), maps.metal_and_roughness(), maps.others()];
            let material = format!("a map of material \"{}\"", shading.material.element.name);
            let problems = results.into_iter().filter_map(Result::err);
            self.textures.warnings.extend(problems.map(|problem| left_out(&material, &problem)));
        }
        if shading.opacity() < 1.0 {
            out["alphaMode"] = json!("BLEND");
        }
        if shading.material.features.double_sided.enabled {
            out["doubleSided"] = json!(true);
        }
        let emission = shading.emission(out.get("emissiveTexture").is_some());
        let strength = emission.max_element();
        if strength > 0.0 {
            out["emissiveFactor"] = json!((emission / strength.max(1.0)).to_array());
        }
        if strength > 1.0 {
            out["extensions"]["KHR_materials_emissive_strength"] =
                json!({ "emissiveStrength": strength });
        }
        if shading.transmission() > 0.0 {
            out["extensions"]["KHR_materials_transmission"] =
                json!({ "transmissionFactor": shading.transmission() });
        }
        out
    }
}

/// Adds the textures to one material.
struct Maps<'m, 'a, 's> {
    textures: &'m mut Textures<'a, 's>,
    shading: &'m Shading<'m>,
    uv_sets: &'m [String],
    out: &'m mut Value,
}

impl Maps<'_, '_, '_> {
    fn fetch<'t>(&mut self, of: Option<&'t ufbx::Texture>) -> Option<(&'t ufbx::Texture, Image)> {
        Some((of?, self.textures.image(of?)?))
    }

    fn slot(&mut self, image: Image, texture: &ufbx::Texture) -> Value {
        self.textures.slot(image, texture, self.uv_sets, self.shading.author)
    }

    fn color(&mut self) -> Result<()> {
        let color = self.fetch(self.shading.base_texture());
        let opacity = self.fetch(self.shading.opacity_texture());
        let Some((texture, mut image)) = color.clone().or(opacity.clone()) else { return Ok(()) };
        if let Some((_, opacity)) = &opacity {
            let coverage;
            (image, coverage) = channels::with_opacity(color.as_ref().map(|it| &it.1), opacity)?;
            if coverage != Coverage::Opaque {
                let mode = if coverage == Coverage::CutOut { "MASK" } else { "BLEND" };
                self.out["alphaMode"] = json!(mode);
                // Leaves and hair are single sheets.
                self.out["doubleSided"] = json!(true);
            }
        }
        self.out["pbrMetallicRoughness"]["baseColorTexture"] = self.slot(image, texture);
        if color.is_some() {
            // In every tool a texture replaces the colour, and does not multiply it.
            let white = Vec3::ONE.extend(self.shading.opacity()).to_array();
            self.out["pbrMetallicRoughness"]["baseColorFactor"] = json!(white);
        }
        Ok(())
    }

    fn metal_and_roughness(&mut self) -> Result<()> {
        let (rough, is_gloss) = self.shading.roughness_texture().unzip();
        let rough = self.fetch(rough);
        let metal = self.fetch(texture(&self.shading.material.pbr.metalness));
        let Some(&(texture, _)) = rough.as_ref().or(metal.as_ref()) else { return Ok(()) };
        let [rough, metal] = [rough, metal].map(|it| it.map(|(_, image)| image));
        let packed =
            channels::metal_and_roughness(metal.as_ref(), rough.as_ref(), is_gloss == Some(true))?;
        self.out["pbrMetallicRoughness"]["metallicRoughnessTexture"] = self.slot(packed, texture);
        for (factor, map) in [("roughnessFactor", rough), ("metallicFactor", metal)] {
            if map.is_some() {
                self.out["pbrMetallicRoughness"][factor] = json!(1.0);
            }
        }
        Ok(())
    }

    fn others(&mut self) -> Result<()> {
        let pbr = &self.shading.material.pbr;
        let maps = [
            ("emissiveTexture", &pbr.emission_color),
            ("occlusionTexture", &pbr.ambient_occlusion),
        ];
        for (name, map) in maps {
            if let Some((texture, image)) = self.fetch(texture(map)) {
                self.out[name] = self.slot(image, texture);
            }
        }
        let (normals, is_bump) = self.shading.normal_texture().unzip();
        if let Some((texture, image)) = self.fetch(normals)
            && (is_bump == Some(false) || channels::holds_normals(&image)?)
        {
            self.out["normalTexture"] = self.slot(image, texture);
            let strength = texture.element.props.find_prop("bm").map(|it| it.value_vec4.x as f32);
            if let Some(strength) = strength.filter(|it| it.is_normal()) {
                self.out["normalTexture"]["scale"] = json!(strength);
            }
        }
        Ok(())
    }
}
