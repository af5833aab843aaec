//! Writes meshes, with every attribute that their materials need.

use std::borrow::Cow;

use glam::{Vec2, Vec4};
use serde_json::{Value, json};

use super::Writer;
use super::document::Usage;
use super::schema;
use crate::scene::{Influences, Primitive, Topology};
use crate::slots;

/// What a material asks of a primitive.
#[derive(Clone, Copy, Default)]
pub(super) struct Needs {
    uv_sets: usize,
    /// The set that tangents must follow, if they cannot be derived from a normal texture.
    tangents: Option<usize>,
}

impl Writer<'_> {
    pub(super) fn mesh(&mut self, index: usize) -> usize {
        self.once("meshes", index, |writer| {
            let mesh = &writer.scene.meshes[index];
            let primitives: Value = mesh.primitives.iter().map(|it| writer.primitive(it)).collect();
            let mut json = json!({ "name": mesh.name });
            json["primitives"] = primitives;
            if !mesh.morph_names.is_empty() {
                json["extras"] = json!({ "targetNames": mesh.morph_names });
            }
            writer.document.push("meshes", json)
        })
    }

    fn primitive(&mut self, primitive: &Primitive) -> Value {
        let needs = primitive.material.map(|material| self.needs[material]).unwrap_or_default();
        let mut primitive = Cow::Borrowed(primitive);
        if !primitive.has_sound_directions() {
            primitive.to_mut().mend_directions();
        }
        if let Some(uv_set) = needs.tangents.filter(|_| primitive.tangents.is_empty()) {
            primitive.to_mut().make_tangents(uv_set);
        }

        let vertices = primitive.positions.len();
        let mut json = json!({
            "attributes": self.attributes(&primitive, needs.uv_sets),
            "indices": self.document.indices(&primitive.indices, vertices),
        });
        match primitive.topology {
            Topology::Points => json["mode"] = 0.into(),
            Topology::Lines => json["mode"] = 1.into(),
            Topology::Triangles => {}
        }
        if let Some(material) = primitive.material {
            json["material"] = self.material(material).into();
        }
        if !primitive.morphs.is_empty() {
            json["targets"] = self.targets(&primitive);
        }
        if !primitive.lods.is_empty() {
            // An accessor cannot be empty, so a level with nothing left is one collapsed triangle.
            let lods =
                primitive.lods.iter().map(|lod| if lod.is_empty() { &[0; 3] } else { &lod[..] });
            json["extras"]["lods"] = lods.map(|lod| self.document.indices(lod, vertices)).collect();
        }
        json
    }

    fn attributes(&mut self, primitive: &Primitive, uv_sets: usize) -> Value {
        let (document, pack) = (&mut self.document, self.is_standalone);
        let mut json =
            json!({ "POSITION": document.floats(&primitive.positions, Usage::Positions) });
        if !primitive.normals.is_empty() {
            json["NORMAL"] = document.floats(&primitive.normals, Usage::Attribute).into();
        }
        if !primitive.tangents.is_empty() {
            json["TANGENT"] = document.floats(&primitive.tangents, Usage::Attribute).into();
        }
        for set in 0..uv_sets.max(primitive.uvs.len()) {
            let given = [set, 0]
                .into_iter()
                .find_map(|it| primitive.uvs.get(it).filter(|uvs| !uvs.is_empty()));
            let uvs =
                given.map_or_else(|| vec![Vec2::ZERO; primitive.positions.len()].into(), Cow::from);
            json[format!("TEXCOORD_{set}")] = document.floats(&uvs, Usage::Attribute).into();
        }
        if !primitive.colors.is_empty() {
            let colors: Vec<_> = primitive
                .colors
                .iter()
                .map(|it| it.clamp(Vec4::ZERO, Vec4::ONE).to_array())
                .collect();
            json["COLOR_0"] = document.shares(&colors, pack).into();
        }
        if !primitive.influences.is_empty() {
            let (joints, weights): (Vec<_>, Vec<_>) =
                primitive.influences.iter().map(exact).map(|it| (it.joints, it.weights)).unzip();
            json["JOINTS_0"] = document.joints(&joints, pack).into();
            json["WEIGHTS_0"] = document.shares(&weights, pack).into();
        }
        json
    }

    fn targets(&mut self, primitive: &Primitive) -> Value {
        let targets = primitive.morphs.iter().map(|morph| {
            let mut json =
                json!({ "POSITION": self.document.floats(&morph.positions, Usage::Positions) });
            if !morph.normals.is_empty() && !primitive.normals.is_empty() {
                json["NORMAL"] = self.document.floats(&morph.normals, Usage::Attribute).into();
            }
            json
        });
        targets.collect()
    }
}

/// With distinct joints, and weights whose sum is as near to one as glTF asks.
fn exact(influences: &Influences) -> Influences {
    let Influences { joints, weights } = *influences;
    let repeats = (1..4).any(|it| weights[it] != 0.0 && joints[..it].contains(&joints[it]));
    if repeats || (weights.iter().sum::<f32>() - 1.0).abs() > f32::EPSILON {
        return Influences::strongest(joints.into_iter().zip(weights)).0;
    }
    *influences
}

impl Needs {
    pub fn of(material: &slots::Object) -> Self {
        let material = &schema::conform(material);
        let mut needs = Self::default();
        let extensions = material.get("extensions");
        needs.tangents = extensions.and_then(|it| it.get("KHR_materials_anisotropy")).map(|_| 0);
        slots::visit(material, &mut |name, slot| {
            let set = slots::uv_set(slot);
            let plain = slot.get("texCoord").and_then(Value::as_u64).unwrap_or(0) as usize;
            needs.uv_sets = needs.uv_sets.max(set.max(plain) + 1);
            if matches!(name, "clearcoatNormalTexture" | "anisotropyTexture") {
                needs.tangents = Some(set);
            }
        });
        needs.tangents = needs.tangents.filter(|_| !material.contains_key("normalTexture"));
        needs
    }
}
