//! Writes a model as a GLB whose levels of detail and collider are named as an artist would name
//! them, so it takes the importer's ordinary way in.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles, vec3};
use serde_json::{Map, Value, json};
use trefoil_assets::scene::{Image, ImageFormat, Mesh, Node, Primitive, Scene, Texture};

use super::textures::{COBBLES_SPAN, FLAME_STRENGTH, Swatches, cobbles};
use super::tools::{Shape, ramp};
use super::{Body, Catalogue, Finish, Model};

const GLASS_OPACITY: f32 = 0.4;
/// glTF's numbers for a sampler's settings.
const LINEAR: u32 = 9729;
const CLAMP_TO_EDGE: u32 = 33071;

/// Holds the images that models share.
pub struct Exporter {
    swatches: Swatches,
    candlelight: Arc<[u8]>,
    cobbles: Arc<[u8]>,
}

impl Exporter {
    pub fn new(catalogue: &Catalogue) -> Self {
        let lit = catalogue.0.values().filter(|model| model.finish == Finish::Candlelit);
        let swatches = Swatches::of(lit.flat_map(|model| &model.levels));
        Self { candlelight: swatches.png().into(), cobbles: cobbles().into(), swatches }
    }

    pub fn glb(&self, name: &str, model: &Model) -> Vec<u8> {
        let mut scene = self.dressed(model.finish);
        let mut hold = |name: String, primitive| {
            let mesh = Some(scene.meshes.len());
            scene.nodes.push(Node { name: name.clone(), mesh, ..Node::default() });
            scene.meshes.push(Mesh { name, primitives: vec![primitive], ..Mesh::default() });
        };
        for (level, shape) in model.levels.iter().enumerate() {
            let suffix = if level == 0 { String::new() } else { format!("_LOD{level}") };
            hold(format!("{name}{suffix}"), self.primitive(shape, model.finish));
        }
        if let Body::Parts(parts) = &model.body {
            for (index, part) in parts.iter().enumerate() {
                let primitive = Primitive { material: None, ..self.primitive(part, Finish::Matte) };
                hold(format!("UCX_{name}_{index:02}"), primitive);
            }
        }
        trefoil_assets::write_glb(&scene)
    }

    /// A scene that has only a material, and its image.
    fn dressed(&self, finish: Finish) -> Scene {
        let mut material =
            json!({ "pbrMetallicRoughness": { "metallicFactor": 0, "roughnessFactor": 0.85 } });
        let mut scene = Scene::default();
        let mut texture = |name: &str, bytes: &Arc<[u8]>, sampler| {
            let (name, bytes) = (name.into(), bytes.clone());
            scene.images.push(Image { name, format: ImageFormat::Png, bytes });
            scene.textures.push(Texture { image: 0, sampler: members(sampler) });
            json!({ "index": 0 })
        };
        match finish {
            Finish::Matte => {}
            Finish::Paved => {
                material["pbrMetallicRoughness"]["baseColorTexture"] =
                    texture("cobbles", &self.cobbles, json!({}));
            }
            Finish::Candlelit => {
                let sampler = json!({
                    "minFilter": LINEAR, "wrapS": CLAMP_TO_EDGE, "wrapT": CLAMP_TO_EDGE,
                });
                material["emissiveTexture"] = texture("candlelight", &self.candlelight, sampler);
                material["emissiveFactor"] = json!([1, 1, 1]);
                material["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] =
                    json!(FLAME_STRENGTH);
            }
            Finish::Glass => {
                material["alphaMode"] = json!("BLEND");
                let surface = &mut material["pbrMetallicRoughness"];
                surface["baseColorFactor"] = json!([1, 1, 1, GLASS_OPACITY]);
                surface["roughnessFactor"] = json!(0.25);
            }
        }
        Scene { materials: vec![members(material)], ..scene }
    }

    /// Corners that agree become one vertex. It has no normals, so it is shaded in facets.
    fn primitive(&self, shape: &Shape, finish: Finish) -> Primitive {
        let mut primitive = Primitive { material: Some(0), ..Primitive::default() };
        let mut uvs = Vec::new();
        let mut known = HashMap::new();
        for triangle @ [a, b, c] in &shape.0 {
            let normal = (b.position - a.position).cross(c.position - a.position).normalize();
            for corner in triangle {
                let (mut color, position) = (corner.color, (corner.position * 1e4).round() / 1e4);
                let uv = match finish {
                    Finish::Matte | Finish::Glass => None,
                    Finish::Paved => Some(position.xz() / COBBLES_SPAN),
                    Finish::Candlelit => {
                        color *= INDOOR_DAYLIGHT;
                        Some(self.swatches.uv(a.color, candlelight(position, normal)))
                    }
                };
                // Whole 255ths, which a GLB can hold in a byte.
                let color = (color * 255.0).round() / 255.0;
                let key = [position, color, uv.unwrap_or_default().extend(0.0)];
                let key = key.map(|it| it.to_array().map(f32::to_bits));
                primitive.indices.push(*known.entry(key).or_insert_with(|| {
                    primitive.positions.push(position);
                    primitive.colors.push(color.extend(1.0));
                    uvs.extend(uv);
                    primitive.positions.len() as u32 - 1
                }));
            }
        }
        primitive.uvs.extend((!uvs.is_empty()).then_some(uvs));
        primitive
    }
}

/// No roof keeps the sky's light out, so what stands indoors takes only this share of it.
const INDOOR_DAYLIGHT: f32 = 0.6;

/// The share of the candles' light that reaches a point: less on what faces down, and less on a
/// wall toward its floor and its ceiling.
fn candlelight(point: Vec3, normal: Vec3) -> f32 {
    let facing = 0.74 + normal.dot(vec3(0.1, 0.2, -0.12));
    let nook = ramp(1.1, -0.3, point.y) + ramp(2.6, 4.0, point.y);
    facing * (1.0 - 0.45 * nook * (1.0 - normal.y.abs()))
}

fn members(value: Value) -> Map<String, Value> {
    if let Value::Object(members) = value { members } else { Map::new() }
}
