//! Source files for the tests of `trefoil assets`, and ways to look at what became of them.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};

use crate::support::Project;

/// A rigged person with clips, from the starter kit.
pub const CHARACTER: &[u8] =
    include_bytes!("../../../../templates/third-person/assets/kit/fox.glb");

impl Project {
    /// Writes a glTF triangle that is `size` wide, with its vertices in a `.bin` of its name.
    pub fn gltf(&self, path: &str, size: f32, texture: Option<&str>) {
        let buffer = path.replace(".gltf", ".bin");
        let accessor = |offset, kind| json!({ "bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 3, "type": kind });
        let mut gltf = json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "material": 0 }] }],
            "materials": [{}],
            "accessors": [accessor(0, "VEC3"), accessor(36, "VEC2")],
            "bufferViews": [{ "buffer": 0, "byteLength": 60 }],
            "buffers": [{ "uri": buffer.rsplit('/').next(), "byteLength": 60 }],
        });
        if let Some(uri) = texture {
            gltf["materials"][0]["pbrMetallicRoughness"] =
                json!({ "baseColorTexture": { "index": 0 } });
            gltf["textures"] = json!([{ "source": 0 }]);
            gltf["images"] = json!([{ "uri": uri }]);
        }
        self.write(path, gltf.to_string());
        let numbers = [0., 0., 0., size, 0., 0., 0., size, 0., 0., 0., 1., 0., 0., 1.];
        self.write(&buffer, numbers.map(f32::to_le_bytes).as_flattened());
    }

    /// Writes a settings file.
    pub fn settings(&self, path: &str, mut settings: Value) {
        (settings["kind"], settings["version"]) = (json!("Import"), json!(1));
        self.write(path, settings.to_string());
    }

    pub fn bytes(&self, path: &str) -> Vec<u8> {
        fs::read(self.dir().join(path)).unwrap()
    }

    /// Every file and folder under `top` but `.trefoil`, by its path from there.
    pub fn contents(&self, top: &str) -> BTreeMap<String, Option<Vec<u8>>> {
        let (mut found, mut pending) = (BTreeMap::new(), vec![String::new()]);
        while let Some(prefix) = pending.pop() {
            for entry in fs::read_dir(self.dir().join(top).join(&prefix)).unwrap().flatten() {
                let path = format!("{prefix}{}", entry.file_name().to_str().unwrap());
                if !entry.file_type().unwrap().is_dir() {
                    found.insert(path, Some(fs::read(entry.path()).unwrap()));
                } else if path != ".trefoil" {
                    pending.push(format!("{path}/"));
                    found.insert(path, None);
                }
            }
        }
        found
    }

    /// The paths of the files among those.
    pub fn files(&self, top: &str) -> Vec<String> {
        self.contents(top).into_iter().filter_map(|(path, bytes)| bytes.map(|_| path)).collect()
    }
}

/// One grey pixel.
pub fn png(shade: u8) -> Vec<u8> {
    let sum = u16::from(shade) + 1;
    // A stored block of zlib, with the filter and the pixel, then their Adler checksum.
    let pixels = [
        &b"IDAT\x78\x01\x01\x02\0\xfd\xff\0"[..],
        &[shade],
        &(sum + 1).to_be_bytes(),
        &sum.to_be_bytes(),
    ];
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for chunk in [&b"IHDR\0\0\0\x01\0\0\0\x01\x08\0\0\0\0"[..], &pixels.concat(), b"IEND"] {
        let step = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
        let crc = !chunk.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), step));
        file.extend([&(chunk.len() as u32 - 4).to_be_bytes(), chunk, &crc.to_be_bytes()].concat());
    }
    file
}

/// A tenth of a second of silence.
pub fn wav() -> Vec<u8> {
    let format = b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data";
    [&b"RIFF"[..], &1636u32.to_le_bytes(), format, &1600u32.to_le_bytes(), &[0; 1600]].concat()
}

/// The value of `key` in each of a list of objects.
pub fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}
