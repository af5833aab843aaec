//! Builds small glTF files, and cooks them from memory.

use std::io;

use serde_json::{Value, json};
use trefoil_assets::Cooked;
use trefoil_assets::scene::Scene;
use trefoil_core::Diagnostic;

pub const PATH: &str = "assets/thing.gltf";

/// The unit square in the XY plane, as two triangles that face +Z and share no vertex.
const SQUARE: [f32; 18] = [0., 0., 0., 1., 0., 0., 1., 1., 0., 0., 0., 0., 1., 1., 0., 0., 1., 0.];

pub struct Model {
    pub json: Value,
    pub binary: Vec<u8>,
}

impl Model {
    /// One node with one mesh, the square, whose buffer is `thing.bin`.
    pub fn square() -> Self {
        let mut model = Self {
            json: json!({
                "asset": { "version": "2.0" },
                "scenes": [{ "nodes": [0] }],
                "nodes": [{ "mesh": 0 }],
                "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
                "accessors": [],
                "bufferViews": [],
                "buffers": [{ "uri": "thing.bin" }],
            }),
            binary: Vec::new(),
        };
        model.vectors(&SQUARE);
        model
    }

    /// Adds a buffer view and gives its index.
    pub fn view(&mut self, bytes: impl IntoIterator<Item = u8>) -> usize {
        let start = self.binary.len().next_multiple_of(4);
        self.binary.resize(start, 0);
        self.binary.extend(bytes);
        self.json["buffers"][0]["byteLength"] = json!(self.binary.len());
        let length = self.binary.len() - start;
        let view = json!({ "buffer": 0, "byteOffset": start, "byteLength": length });
        self.push("bufferViews", view)
    }

    /// Adds an accessor of floats, `width` to an element, and gives its index.
    pub fn floats(&mut self, width: usize, numbers: &[f32]) -> usize {
        let view = self.view(numbers.iter().flat_map(|number| number.to_le_bytes()));
        self.accessor(view, 5126, width, numbers.len() / width)
    }

    /// Adds an accessor of float triples and gives its index.
    pub fn vectors(&mut self, numbers: &[f32]) -> usize {
        self.floats(3, numbers)
    }

    pub fn accessor(&mut self, view: usize, component: u32, width: usize, count: usize) -> usize {
        let shape = if width == 1 { "SCALAR".to_owned() } else { format!("VEC{width}") };
        let accessor = json!({ "bufferView": view, "componentType": component, "type": shape, "count": count });
        self.push("accessors", accessor)
    }

    /// Gives all six vertices the same joints and weights, as set `set`.
    pub fn bind(&mut self, set: usize, joints: [u8; 4], weights: [f32; 4]) {
        let view = self.view(joints.repeat(6));
        let (joints, weights) =
            (self.accessor(view, 5121, 4, 6), self.floats(4, &weights.repeat(6)));
        self.primitive()["attributes"][format!("JOINTS_{set}")] = json!(joints);
        self.primitive()["attributes"][format!("WEIGHTS_{set}")] = json!(weights);
    }

    /// Adds a linear channel to the first animation, and gives its sampler.
    pub fn animate(
        &mut self,
        node: usize,
        path: &str,
        times: &[f32],
        values: &[f32],
    ) -> &mut Value {
        let width = match path {
            "weights" => 1,
            "rotation" => 4,
            _ => 3,
        };
        let sampler =
            json!({ "input": self.floats(1, times), "output": self.floats(width, values) });
        if self.json["animations"].is_null() {
            self.json["animations"] = json!([{ "name": "Wave", "channels": [], "samplers": [] }]);
        }
        let channels = self.json["animations"][0]["channels"].as_array_mut().unwrap();
        channels
            .push(json!({ "sampler": channels.len(), "target": { "node": node, "path": path } }));
        self.json["animations"][0]["samplers"].as_array_mut().unwrap().push_mut(sampler)
    }

    /// Gives the primitive a material, and the model this texture and these images.
    pub fn paint(&mut self, texture: Value, images: Value) {
        self.json["materials"] =
            json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]);
        (self.json["textures"], self.json["images"]) = (json!([texture]), images);
        self.primitive()["material"] = json!(0);
    }

    /// Gives the primitive an index buffer.
    pub fn index(&mut self, indices: &[u8]) {
        let view = self.view(indices.iter().copied());
        let count = indices.len();
        let accessor =
            json!({ "bufferView": view, "componentType": 5121, "type": "SCALAR", "count": count });
        self.primitive()["indices"] = json!(self.push("accessors", accessor));
    }

    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// The model as one GLB, with its JSON as it is.
    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        if let Some(buffer) = json["buffers"][0].as_object_mut() {
            buffer.remove("uri");
        }
        join_glb(&json, &self.binary)
    }

    pub fn scene(&self) -> Scene {
        scene_of(&self.glb())
    }

    pub fn cook(&self) -> Result<Cooked, Diagnostic> {
        self.cook_with(&[("assets/thing.bin", &self.binary)])
    }

    pub fn cook_with(&self, neighbours: &[(&str, &[u8])]) -> Result<Cooked, Diagnostic> {
        cook_file(format!("{:#}", self.json).as_bytes(), neighbours)
    }
}

pub fn cook_file(file: &[u8], neighbours: &[(&str, &[u8])]) -> Result<Cooked, Diagnostic> {
    trefoil_assets::cook(PATH, &mut |path| {
        let mut files = neighbours.iter().copied().chain([(PATH, file)]);
        let found = files.find(|(name, _)| *name == path);
        Ok(found.ok_or(io::ErrorKind::NotFound)?.1.to_vec())
    })
}

pub fn scene_of(glb: &[u8]) -> Scene {
    trefoil_assets::read_scene(PATH, &mut |_| Ok(glb.to_vec())).unwrap().0
}

/// An image of 256 by 64 grey pixels.
pub fn png(shade: u8) -> Vec<u8> {
    let mut file = io::Cursor::new(Vec::new());
    image::GrayImage::from_pixel(256, 64, [shade].into())
        .write_to(&mut file, image::ImageFormat::Png)
        .unwrap();
    file.into_inner()
}

pub fn join_glb(json: &Value, binary: &[u8]) -> Vec<u8> {
    let json = json.to_string();
    let word = |number: usize| (number as u32).to_le_bytes();
    let header =
        [*b"glTF", word(2), word(28 + json.len() + binary.len()), word(json.len()), *b"JSON"];
    [header.as_flattened(), json.as_bytes(), &word(binary.len()), b"BIN\0", binary].concat()
}

/// The one warning of a model that has this code, as text.
#[track_caller]
pub fn warning(cooked: &Cooked, code: &str) -> String {
    let found: Vec<_> = cooked.warnings.iter().filter(|it| &*it.code == code).collect();
    assert_eq!(found.len(), 1, "{:?}", cooked.warnings);
    found[0].to_string()
}

/// The JSON and the binary chunk of a cooked GLB.
pub fn open_glb(glb: &[u8]) -> (Value, &[u8]) {
    let end = 20 + u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    (serde_json::from_slice(&glb[20..end]).unwrap(), glb.get(end + 8..).unwrap_or_default())
}

pub fn bounds(cooked: &Cooked) -> [[f32; 3]; 2] {
    [cooked.data.min.into(), cooked.data.max.into()]
}
