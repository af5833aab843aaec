//! Compiles a project's scripts, whose declarations complete the registry.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use trefoil_core::{DefinitionKind, Diagnostic, Registry};
use trefoil_document::{Source, code::UNKNOWN_COMPONENT};
use trefoil_engine::Scripts;
use trefoil_script::{Bundled, Sources, Views};

use crate::folder::Folder;
use crate::generated;
use crate::kind::AssetKind;
use crate::reach::starts;

/// The scripts and the registry that they complete.
#[derive(Serialize, Deserialize)]
pub(crate) struct Compiled {
    /// The path and the text of each script.
    sources: Vec<(String, String)>,
    pub scripts: Result<Scripts, Vec<Diagnostic>>,
    /// The source map of the scripts' code, as a URL.
    pub source_map: String,
    /// Empty unless they compiled.
    #[serde(with = "SentViews")]
    pub views: Views,
    /// The errors or the warnings of the view scripts.
    pub view_diagnostics: Vec<Diagnostic>,
    /// The engine's schemas alone if the scripts failed, so that documents can still be checked.
    /// It is not sent to other processes, which can make it from the scripts.
    #[serde(skip)]
    pub registry: Registry,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Views")]
struct SentViews {
    entries: Vec<String>,
    modules: BTreeMap<String, String>,
    lines: BTreeMap<String, Vec<u32>>,
    warnings: Vec<Diagnostic>,
}

/// The engine's schemas and calls, with those that the scripts in `dir` declare.
pub fn registry(dir: &Path, sdk: &str) -> Result<Registry, Vec<Diagnostic>> {
    let folder = Folder::open(dir).map_err(|error| vec![error])?;
    if folder.resolve("project.json").is_err() {
        return Ok(built_in());
    }
    let compiled = Compiled::new(&folder, sdk);
    compiled.scripts.map(|_| compiled.registry)
}

impl Compiled {
    pub fn new(folder: &Folder, sdk: &str) -> Self {
        Self::of(read(folder), folder, sdk)
    }

    /// As they would be if the script at `path` had `text`, or were not there.
    pub fn supposing(folder: &Folder, sdk: &str, path: &str, text: Option<&str>) -> Self {
        let (mut sources, errors) = read(folder);
        sources.retain(|(other, _)| other != path);
        sources.extend(
            text.map(|text| (path.to_owned(), text.trim_start_matches('\u{feff}').to_owned())),
        );
        Self::of((sources, errors), folder, sdk)
    }

    fn of(
        (sources, errors): (Vec<(String, String)>, Vec<Diagnostic>),
        folder: &Folder,
        sdk: &str,
    ) -> Self {
        let project = Sources { scripts: &sources, root: Some(folder.root()) };
        let views = if errors.is_empty() { project.views(sdk) } else { Ok(Views::default()) };
        let view_diagnostics =
            views.as_ref().map_or_else(Vec::clone, |views| views.warnings.clone());
        let (scripts, source_map, registry) =
            match if errors.is_empty() { compile(sdk, project) } else { Err(errors) } {
                Ok((bundled, registry)) => (Ok(bundled.scripts), bundled.source_map, registry),
                Err(errors) => (Err(errors), String::new(), built_in()),
            };
        let views = views.unwrap_or_default();
        Compiled { sources, scripts, source_map, views, view_diagnostics, registry }
    }

    /// The string literals that are the whole path of a file under `assets/`. They are looked
    /// for in the compiled code, which has no comments.
    pub fn assets(&self) -> impl Iterator<Item = &str> {
        let bundle = self.scripts.iter().map(|scripts| scripts.code.as_str());
        bundle.chain(self.view_code()).flat_map(Self::assets_in)
    }

    /// The compiled code of each of the project's own view modules.
    pub fn view_code(&self) -> impl Iterator<Item = &str> {
        let views = self.views.modules.iter().filter(|(path, _)| path.starts_with("scripts/"));
        views.map(|(_, code)| code.as_str())
    }

    fn assets_in(code: &str) -> impl Iterator<Item = &str> {
        code.match_indices("assets/").filter_map(|(start, _)| {
            let quote =
                code[..start].chars().next_back().filter(|quote| "\"'`".contains(*quote))?;
            let (path, _) = code[start..].split_once(quote)?;
            let is_whole = !path.contains("${") && !path.ends_with('#');
            (is_whole && AssetKind::of(path).is_some()).then_some(path)
        })
    }

    /// Whether a script may go to another level, by a path that it can also work out.
    pub fn loads_levels(&self) -> bool {
        self.scripts.as_ref().is_ok_and(|scripts| scripts.code.contains("loadLevel"))
    }

    /// The whole paths that scripts give to `loadLevel`.
    pub fn loaded_levels(&self) -> impl Iterator<Item = &str> {
        let code = self.scripts.as_ref().map_or("", |scripts| &scripts.code);
        starts(code, "loadLevel").filter(|path| path.ends_with(".level.json"))
    }

    /// Puts a diagnostic where a script first has `text`.
    pub fn place(&self, diagnostic: Diagnostic, text: &str) -> Diagnostic {
        for (path, source) in &self.sources {
            for (line, number) in source.lines().zip(1..) {
                if let Some((before, _)) = line.split_once(text) {
                    return diagnostic.in_file(path).at(number, before.chars().count() as u32 + 1);
                }
            }
        }
        diagnostic
    }

    /// Writes the TypeScript declarations that editors check scripts against.
    pub fn write_types(&self, root: &Path) {
        for (name, text) in trefoil_script::types(&self.registry) {
            let path = format!("types/{name}");
            // While a script is broken, the last complete types serve its author better.
            if self.scripts.is_ok() || generated::read(root, &path).is_none() {
                generated::write(root, &path, text.as_bytes());
            }
        }
    }

    /// Without the scripts' declarations their components would all look unknown, and so would all
    /// that screens and sounds are bound to. So that is not said.
    pub fn excuse(&self, documents: &mut Vec<Diagnostic>) {
        let may_follow = |it: &Diagnostic| {
            let is_definition = it.file.as_deref().and_then(DefinitionKind::of_path).is_some();
            // The faults of a file's text have the documents' codes, whatever the scripts declare.
            &*it.code == UNKNOWN_COMPONENT || (is_definition && !it.code.starts_with("T01"))
        };
        documents.retain(|it| self.scripts.is_ok() || !may_follow(it));
    }

    /// The scripts' errors, then those of the documents.
    pub fn report(&self, mut documents: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let errors = self.scripts.as_ref().err();
        self.excuse(&mut documents);
        errors
            .into_iter()
            .flatten()
            .chain(&self.view_diagnostics)
            .cloned()
            .chain(documents)
            .collect()
    }
}

fn read(folder: &Folder) -> (Vec<(String, String)>, Vec<Diagnostic>) {
    let (mut sources, mut errors) = (Vec::new(), Vec::new());
    for path in folder.files("scripts").into_iter().filter(|path| path.ends_with(".ts")) {
        let text = |bytes: Vec<u8>| Ok(Source::new(&path, &bytes)?.text().to_owned());
        match folder.read(&path).and_then(text) {
            Ok(text) => sources.push((path, text)),
            Err(error) => errors.push(error),
        }
    }
    (sources, errors)
}

fn compile(sdk: &str, sources: Sources) -> Result<(Bundled, Registry), Vec<Diagnostic>> {
    let bundled = sources.bundle(sdk)?;
    let registry =
        trefoil_engine::registry(&bundled.scripts.schemas).map_err(|error| vec![error])?;
    Ok((bundled, registry))
}

pub(crate) fn built_in() -> Registry {
    trefoil_engine::registry(&[]).expect("only a script's schema can be refused")
}
