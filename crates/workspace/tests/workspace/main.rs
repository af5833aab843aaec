//! Tests of projects on disk, each in a temporary folder.

mod building;
mod caching;
mod changes;
mod content;
mod files;
mod flats;
mod owning;
mod paths;
mod reach;
mod rigging;
#[cfg(unix)]
mod types;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;
use trefoil_workspace::Build;

const LEVEL: &str = "scenes/main.level.json";

/// A project in a folder whose name has a space and an accent, with room around it.
struct Project {
    outside: TempDir,
    dir: PathBuf,
}

impl Project {
    /// The first entity is on line 2 of the level, the second on line 3, and so on.
    fn new(entities: &[Value]) -> Self {
        let outside = TempDir::new().unwrap();
        let project = Project { dir: outside.path().join("mon café"), outside };
        let settings =
            json!({ "kind": "Project", "version": 1, "name": "demo", "startLevel": LEVEL });
        project.write("project.json", settings.to_string());
        project.write(LEVEL, scene("Level", entities));
        project
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let file = self.dir.join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.dir.join(path)).unwrap()
    }

    /// Writes a glTF triangle of a given size, with its vertices in `shape.bin` beside it.
    fn model(&self, path: &str, size: f32) {
        let gltf = json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
            "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
            "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
            "buffers": [{ "uri": "shape.bin", "byteLength": 36 }],
        });
        self.write(path, gltf.to_string());
        let vertices = [0.0, 0.0, 0.0, size, 0.0, 0.0, 0.0, size, 0.0].map(f32::to_le_bytes);
        let buffer = Path::new(path).with_file_name("shape.bin");
        self.write(buffer.to_str().unwrap(), vertices.as_flattened());
    }

    /// Builds a project that has no scripts, and so needs no SDK.
    fn build(&self) -> Build {
        trefoil_workspace::build(&self.dir, "", None)
    }
}

fn scene(kind: &str, entities: &[Value]) -> String {
    let entities = entities.iter().map(Value::to_string).collect::<Vec<_>>().join(",\n");
    format!("{{ \"kind\": \"{kind}\", \"version\": 1, \"entities\": [\n{entities}\n] }}")
}

fn prop(asset: &str) -> Value {
    json!({ "id": asset, "components": { "Model": { "asset": asset } } })
}

/// Checks diagnostics against their places, codes and some of their words.
#[track_caller]
fn expect(found: &[trefoil_core::Diagnostic], expected: &[(&str, &str, &str)]) {
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (diagnostic, (place, code, words)) in found.iter().zip(expected) {
        let text = diagnostic.to_string();
        assert!(text.starts_with(place) && text.contains(code) && text.contains(words), "{text}");
    }
}
