//! Publishing, on projects in temporary folders, with the real web bundle but for its engine.

mod code;
mod folders;
mod licences;
mod models;
mod sites;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::{Value, json};
use tempfile::TempDir;
use trefoil_core::Diagnostic;
use trefoil_publish::{Form, Prepared, Request, Site};

const LEVEL: &str = "scenes/main.level.json";
const WEDGE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

/// The engine is only ever copied, so its name stands in for its megabytes.
fn bundle(name: &str) -> Option<Cow<'static, [u8]>> {
    if name.ends_with("_bg.wasm") {
        return Some(name.as_bytes().to_vec().into());
    }
    let usual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/web");
    let folder = env::var_os("TREFOIL_BUNDLE").map_or(usual.into(), PathBuf::from);
    Some(fs::read(folder.join(name)).expect("run `cargo xtask bundle`").into())
}

fn sdk() -> String {
    String::from_utf8(bundle("sdk.js").unwrap().into()).unwrap()
}

/// A project in a folder whose name has a space and an accent, with room around it.
struct Project {
    outside: TempDir,
    dir: PathBuf,
}

impl Project {
    /// Its level has an entity with each of these models, from line 2 on.
    fn with_models(models: &[&str]) -> Self {
        let outside = TempDir::new().unwrap();
        let project =
            Self { dir: outside.path().canonicalize().unwrap().join("mon café"), outside };
        let settings =
            json!({ "kind": "Project", "version": 1, "name": "demo", "startLevel": LEVEL });
        project.write("project.json", settings.to_string());
        project.write(LEVEL, level(models));
        project
    }

    /// One with a model, a script and a view.
    fn small() -> Self {
        let project = Self::with_models(&["assets/wedge.obj"]);
        project.write("assets/wedge.obj", WEDGE);
        project.write("scripts/main.ts", system("console.log(time.tick);"));
        project.write("scripts/view/main.ts", "export const answer: number = 42;");
        project
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        put(&self.dir.join(path), content);
    }

    /// Writes a file of import settings.
    fn settle(&self, path: &str, mut settings: Value) {
        (settings["kind"], settings["version"]) = ("Import".into(), 1.into());
        self.write(path, settings.to_string());
    }

    fn beside(&self, name: &str) -> PathBuf {
        self.outside.path().join(name)
    }

    fn prepare(&self, form: Form) -> Prepared {
        let (root, sdk) = (&self.dir, &sdk());
        Request { root, sdk, bundle, form, engine: None, progress: &|_| {} }.prepare()
    }

    #[track_caller]
    fn site(&self, form: Form) -> Site {
        let Prepared { site, diagnostics, .. } = self.prepare(form);
        assert!(site.is_some(), "{diagnostics:#?}");
        site.unwrap()
    }
}

fn put(file: &Path, content: impl AsRef<[u8]>) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, content).unwrap();
}

fn level(models: &[&str]) -> String {
    let entity = |(id, asset): (usize, &&str)| {
        json!({ "id": id.to_string(), "components": { "Model": { "asset": asset } } }).to_string()
    };
    let entities = Vec::from_iter(models.iter().enumerate().map(entity)).join(",\n");
    format!("{{ \"kind\": \"Level\", \"version\": 1, \"entities\": [\n{entities}\n] }}")
}

/// A script of one system, whose body starts on line 3.
fn system(body: &str) -> String {
    format!(
        "import {{ defineSystem }} from \"trefoil\";\n\
         defineSystem({{ id: \"test\", stage: \"fixed\", run({{ time, world }}) {{\n{body}\n}} }});\n"
    )
}

fn paths(site: &Site) -> Vec<&str> {
    site.files().map(|(path, _)| path).collect()
}

#[track_caller]
fn file<'a>(site: &'a Site, path: &str) -> &'a [u8] {
    site.files().find(|file| file.0 == path).unwrap_or_else(|| panic!("there is no {path}")).1
}

#[track_caller]
fn text<'a>(site: &'a Site, path: &str) -> &'a str {
    str::from_utf8(file(site, path)).unwrap()
}

fn manifest(site: &Site) -> Value {
    serde_json::from_slice(file(site, "manifest.json")).unwrap()
}

fn game(site: &Site) -> trefoil_engine::Game {
    serde_json::from_slice(file(site, manifest(site)["game"].as_str().unwrap())).unwrap()
}

#[track_caller]
fn with_code<'a>(diagnostics: &'a [Diagnostic], code: &str) -> &'a Diagnostic {
    let found = diagnostics.iter().find(|it| *it.code == *code);
    found.unwrap_or_else(|| panic!("there is no {code} in {diagnostics:#?}"))
}
