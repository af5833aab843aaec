//! A temporary project, and the binary run inside it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

pub const LEVEL_PATH: &str = "scenes/main.level.json";

const PROJECT: &str = r#"{ "kind": "Project", "version": 1, "name": "demo", "startLevel": "scenes/main.level.json" }"#;

/// The smallest project that is promised to load for ever. Do not tidy it.
pub const LEVEL: &str = r##"{ "kind": "Level", "version": 1, "id": "main", "name": "Main", "entities": [
  { "id": "floor", "name": "Floor", "components": {
    "Transform": { "position": [0, -0.5, 0] },
    "Shape": { "kind": "box", "size": [40, 1, 40], "color": "#7a8b6f" },
    "Collider": { "shape": "box", "size": [40, 1, 40] } } },
  { "id": "barrel", "name": "Barrel", "components": {
    "Transform": { "position": [3, 2, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1] },
    "Model": { "asset": "assets/barrel.glb" },
    "RigidBody": { "type": "dynamic" }, "Collider": { "shape": "hull" } } },
  { "id": "player", "name": "Player", "components": {
    "Transform": { "position": [0, 0, 0] },
    "CharacterController": { "maxSpeed": 5.5, "jumpHeight": 1.2, "stepHeight": 0.35, "maxSlopeDegrees": 45 },
    "PlayerInput": {}, "Health": { "current": 3, "max": 3 } } } ] }
"##;

/// A project folder, with room beside it for files that are not the project's.
pub struct Project {
    outer: TempDir,
    state: TempDir,
}

/// What one run of the binary gave.
#[derive(Debug)]
pub struct Output {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    /// An empty folder.
    pub fn empty() -> Self {
        let project = Self { outer: TempDir::new().unwrap(), state: TempDir::new().unwrap() };
        fs::create_dir(project.dir()).unwrap();
        project
    }

    /// A floor, a falling barrel and a player.
    pub fn demo() -> Self {
        let project = Self::empty();
        project.write("project.json", PROJECT);
        project.write(LEVEL_PATH, LEVEL);
        project.write("assets/barrel.glb", tetrahedron());
        project
    }

    pub fn dir(&self) -> PathBuf {
        self.outer().join("mon jeu d'été")
    }

    pub fn outer(&self) -> &Path {
        self.outer.path()
    }

    pub fn state(&self) -> &Path {
        self.state.path()
    }

    /// Replaces a file in one step, as an editor does, so that a watcher never sees half of it.
    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let (partial, path) = (self.outer().join("partial"), self.dir().join(path));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&partial, content).unwrap();
        fs::rename(partial, path).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.dir().join(path)).unwrap()
    }

    /// The binary, set to start in the project's folder.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_trefoil"));
        command.args(args).current_dir(self.dir()).env_remove("TREFOIL_BUNDLE");
        command.env("TREFOIL_STATE", self.state.path());
        command
    }

    pub fn trefoil(&self, args: &[&str]) -> Output {
        let output = self.command(args).output().unwrap();
        Output {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Runs a command line with `--json`, checks its exit code, and returns what it printed.
    #[track_caller]
    pub fn json(&self, code: i32, line: &str) -> Value {
        let args: Vec<&str> = line.split(' ').chain(["--json"]).collect();
        let output = self.trefoil(&args);
        assert_eq!(output.code, Some(code), "trefoil {line}: {}", output.stderr);
        let report: Value = serde_json::from_str(&output.stdout).unwrap();
        assert_eq!(report["ok"], code == 0);
        report
    }
}

/// A script of one system with the given body, which starts on line 4.
pub fn script(body: &str) -> String {
    format!(
        "import {{ defineSystem }} from \"trefoil\";\n\n\
         defineSystem({{ id: \"test\", stage: \"fixed\", run({{ time }}) {{\n{body}\n}} }});\n"
    )
}

/// A GLB of one tetrahedron, a metre on each short side.
pub fn tetrahedron() -> Vec<u8> {
    let corners = [[0f32, 0., 0.], [1., 0., 0.], [0., 1., 0.], [0., 0., 1.]];
    let faces = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];
    let binary: Vec<u8> =
        faces.iter().flat_map(|&i| corners[i]).flat_map(f32::to_le_bytes).collect();
    let mut text = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": faces.len(),
                        "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 1] }],
        "bufferViews": [{ "buffer": 0, "byteLength": binary.len() }],
        "buffers": [{ "byteLength": binary.len() }],
    })
    .to_string()
    .into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| u32::try_from(number).unwrap().to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + text.len() + binary.len())].concat();
    [&header[..], &word(text.len()), b"JSON", &text, &word(binary.len()), b"BIN\0", &binary]
        .concat()
}
