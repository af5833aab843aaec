//! Builds small glTF files, and cooks them from memory.

use std::io;

use serde_json::{Value, json};
use trefoil_assets::Cooked;
use trefoil_core::Diagnostic;

pub const PATH: &str = "assets/thing.gltf";
pub const PNG: &[u8] = b"\x89PNG\r\n\x1a\n and no more";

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

    /// Adds an accessor of float triples and gives its index.
    pub fn vectors(&mut self, numbers: &[f32]) -> usize {
        let view = self.view(numbers.iter().flat_map(|number| number.to_le_bytes()));
        let count = numbers.len() / 3;
        let accessor =
            json!({ "bufferView": view, "componentType": 5126, "type": "VEC3", "count": count });
        self.push("accessors", accessor)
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

/// The JSON and the binary chunk of a cooked GLB.
pub fn open_glb(glb: &[u8]) -> (Value, &[u8]) {
    let end = 20 + u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    (serde_json::from_slice(&glb[20..end]).unwrap(), &glb[end + 8..])
}

pub fn bounds(cooked: &Cooked) -> [[f32; 3]; 2] {
    [cooked.data.min.into(), cooked.data.max.into()]
}
