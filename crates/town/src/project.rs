//! A town as a project's files. Writing one replaces only what is generated.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::layout;
use crate::models::{Catalogue, Exporter};
use crate::plan::Plan;

macro_rules! embedded {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!(concat!("../../../examples/town/", $path)))),*]
    };
}

/// The files of `examples/town` that a town elsewhere needs too.
const SOURCES: &[(&str, &str)] = embedded![
    "project.json",
    "tsconfig.json",
    "prefabs/folk.prefab.json",
    "prefabs/fox.prefab.json",
    "scripts/folk.ts",
    "scripts/hero.ts",
    "scripts/tour.ts",
    "tests/town.test.ts",
    "ui/hud.screen.json",
];

/// Which town to make.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Its size.
    pub plan: Plan,
    /// Chooses the houses, the furniture and the planting.
    pub seed: u64,
    /// Whether the level has a `Partition`, or else is all loaded all the time.
    pub is_streamed: bool,
}

/// What is generated of a town.
#[derive(PartialEq)]
pub struct Project {
    /// The level and the models, by their paths in the project.
    pub files: Vec<(String, Vec<u8>)>,
    /// How many rooms its palace has.
    pub rooms: usize,
}

impl Project {
    /// Lays a town out, and exports the models that it uses.
    pub fn generate(options: &Options) -> Self {
        let catalogue = Catalogue::new(&options.plan);
        let level = layout::town(options, &catalogue);
        let exporter = Exporter::new(&catalogue);
        let models = level.models().map(|name| {
            (format!("assets/town/{name}.glb"), exporter.glb(name, catalogue.get(name)))
        });
        let characters = trefoil_kit::characters().into_iter().map(|(name, scene)| {
            (format!("assets/kit/{name}.glb"), trefoil_assets::write_glb(&scene))
        });
        let texts = [
            ("scenes/main.level.json", level.text()),
            ("assets/town/import.json", import("Trefoil's example town", 0)),
            ("assets/kit/import.json", import("Trefoil's starter kit", 3)),
        ];
        let texts = texts.map(|(path, text)| (path.to_owned(), text.into_bytes()));
        let files = texts.into_iter().chain(models).chain(characters).collect();
        Self { files, rooms: level.rooms }
    }

    /// Writes it into an empty folder, or over another town. Scripts and the like are only added
    /// where they are missing, and a file that has the same bytes already is left alone.
    pub fn write(&self, folder: &Path) -> Result<()> {
        ensure!(
            is_town(folder) || fs::read_dir(folder).map_or(true, |mut all| all.next().is_none()),
            "{} holds files and is no town; give --out an empty folder",
            folder.display()
        );
        let missing = SOURCES.iter().filter(|(path, _)| !folder.join(path).exists());
        let sources = missing.map(|&(path, text)| (path, text.as_bytes()));
        for (path, bytes) in sources.chain(self.files.iter().map(|it| (&*it.0, &*it.1))) {
            let path = folder.join(path);
            if !fs::read(&path).is_ok_and(|stored| stored == bytes) {
                let made = path.parent().map_or(Ok(()), fs::create_dir_all);
                let written = made.and_then(|()| fs::write(&path, bytes));
                written.with_context(|| format!("cannot write {}", path.display()))?;
            }
        }
        Ok(())
    }
}

/// Whether a folder's project has the example's own id.
fn is_town(folder: &Path) -> bool {
    let text = fs::read_to_string(folder.join("project.json")).unwrap_or_default();
    serde_json::from_str::<Value>(&text).is_ok_and(|project| project["id"] == "trefoil-town")
}

fn import(source: &str, lods: u8) -> String {
    let settings = json!({
        "kind": "Import",
        "version": 1,
        "author": "The Trefoil contributors",
        "licence": "MIT OR Apache-2.0",
        "lods": lods,
        "source": source,
    });
    format!("{settings:#}\n")
}
