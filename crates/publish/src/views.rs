//! The view scripts, and the addons of Three.js that they import however indirectly.
//!
//! Each stays a module of its own, minified, under a name that every host serves as JavaScript.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::json;
use trefoil_core::Diagnostic;

use crate::memo::Memo;
use crate::pack::Pack;
use crate::site::{Part, Site, code_folder};
use crate::{code, manifest, minify};

const ADDONS: &str = "three/addons/";

/// A game's views, ready to ship.
#[derive(Default, Serialize, Deserialize)]
pub struct Views {
    entries: Vec<String>,
    modules: BTreeMap<String, String>,
    lines: BTreeMap<String, Vec<u32>>,
    /// By their paths after `three/addons/`.
    pub addons: BTreeMap<String, String>,
    pub warnings: Vec<Diagnostic>,
}

impl Views {
    /// `addons` is the bundle's pack of them all.
    pub fn new(
        views: &trefoil_script::Views,
        addons: &[u8],
        memo: &Memo,
    ) -> Result<Self, Diagnostic> {
        let given = json!([views.entries, views.modules, views.lines]).to_string();
        memo.value("views", &[given.as_bytes(), addons], || Self::minify(views, &Pack::new(addons)))
    }

    fn minify(views: &trefoil_script::Views, addons: &Pack) -> Result<Self, Diagnostic> {
        let names = plain_names(views.modules.keys());
        let entries = views.entries.iter().map(|path| names[path.as_str()].clone()).collect();
        let (mut shipped, mut wanted) = (Self { entries, ..Self::default() }, Vec::new());
        for (path, text) in &views.modules {
            let (name, source_lines) = (&names[path.as_str()], views.lines.get(path));
            let mut readdress = |from: &str| {
                wanted.extend(from.strip_prefix(ADDONS).map(str::to_owned));
                shipped.warnings.extend(outside(from).map(|warning| warning.in_file(path)));
                let escaped = from.strip_prefix("./")?.trim_start_matches("../");
                let target = escaped.replace("%3F", "?").replace("%23", "#").replace("%25", "%");
                let up = "../".repeat(name.matches('/').count());
                Some(format!("./{up}{}", names.get(target.as_str())?))
            };
            let small = minify::module(text, source_lines.is_some(), &mut readdress)
                .map_err(|why| code::fault(path, &why))?;
            let source = |&line: &u32| {
                source_lines.map_or(line, |all| all.get(line as usize - 1).map_or(1, |it| *it))
            };
            let lines = small.computed_imports.iter().map(source);
            shipped.warnings.extend(lines.map(|line| computed("This").in_file(path).at(line, 1)));
            if source_lines.is_some() {
                shipped.lines.insert(name.clone(), small.lines.iter().map(source).collect());
            }
            shipped.modules.insert(name.clone(), small.code);
        }

        while let Some(path) = wanted.pop() {
            // An addon may try for a decoder that the bundle leaves out, as it does in play.
            let text = addons.get(&path).ok().filter(|_| !shipped.addons.contains_key(&path));
            let Some(text) = text else { continue };
            let mut note = |from: &str| {
                wanted.extend(from.strip_prefix(ADDONS).map(str::to_owned));
                wanted.extend(from.starts_with('.').then(|| beside(&path, from)));
                shipped.warnings.extend(outside(from));
                None
            };
            let small =
                minify::module(text, false, &mut note).map_err(|why| code::fault(&path, &why))?;
            if !small.computed_imports.is_empty() {
                shipped.warnings.push(computed(&format!("In {ADDONS}{path}, an")));
            }
            shipped.addons.insert(path, small.code);
        }
        Ok(shipped)
    }

    /// Whether a view may load the game's models itself, with a loader that has no decoder.
    pub fn load_models(&self) -> bool {
        self.addons.contains_key("loaders/GLTFLoader.js")
    }

    /// Whether a view may need the KTX2 transcoder.
    pub fn transcode(&self) -> bool {
        self.addons.contains_key("loaders/KTX2Loader.js")
    }

    /// Adds the modules to `site`, and their folder to the page's import map.
    pub fn ship(&self, site: &mut Site, imports: &mut BTreeMap<&str, String>) -> manifest::Views {
        let mut put = |folder: &str, modules: &BTreeMap<String, String>| {
            for (path, code) in modules {
                let path = format!("{folder}{path}");
                site.put(&path, Part::Views, code.as_bytes());
                site.need_first(&path);
            }
        };
        let folder_of = |name, modules: &BTreeMap<String, String>| {
            code_folder(name, modules.iter().map(|(path, code)| (path.as_str(), code.as_str())))
        };
        let folder = folder_of("views", &self.modules);
        put(&folder, &self.modules);
        if !self.addons.is_empty() {
            // The page knows a request for the transcoder by this last folder.
            let addons = folder_of("three", &self.addons) + "addons/";
            put(&addons, &self.addons);
            imports.insert(ADDONS, format!("./{addons}"));
        }
        manifest::Views { folder, entries: self.entries.clone(), lines: self.lines.clone() }
    }
}

fn outside(from: &str) -> Option<Diagnostic> {
    (from.starts_with("https://") || from.starts_with("http://")).then(|| {
        let cause = format!("The game fetches {from:?}, and so depends on another site.");
        let remedy = "Install it as a package, and import it by its name.";
        Diagnostic::warning(code::OUTSIDE_IMPORT, cause, remedy)
    })
}

fn computed(which: &str) -> Diagnostic {
    let cause = format!("{which} `import()` is given no fixed name, so nothing ships for it.");
    let remedy = "Write the name of each module that it may load as a string, in an `import()`.";
    Diagnostic::warning(code::COMPUTED_IMPORT, cause, remedy)
}

/// The path that the relative specifier `from` means in the module at `path`.
fn beside(path: &str, from: &str) -> String {
    let mut names = Vec::from_iter(path.split('/'));
    names.pop();
    for name in from.split('/') {
        match name {
            "." => {}
            ".." => _ = names.pop(),
            _ => names.push(name),
        }
    }
    names.join("/")
}

/// For each path, one that ends in `.js`, that no two share in any letter case, and in which
/// nothing is a name that GitHub Pages leaves out or that an address must escape.
fn plain_names<'a>(paths: impl Iterator<Item = &'a String>) -> BTreeMap<&'a str, String> {
    let plain = |name: &str| match name {
        "node_modules" => "packages".to_owned(),
        _ => name.replace(|it: char| !it.is_ascii_alphanumeric(), "-"),
    };
    let mut taken = BTreeSet::new();
    let name = |path: &'a String| {
        let stem = path.rsplit_once('.').map_or(path.as_str(), |(stem, _)| stem);
        let (folder, file) = stem.rsplit_once('/').unwrap_or_default();
        let folders = folder.split('/').map(|it| plain(it).to_ascii_lowercase());
        let stem = Vec::from_iter(folders.chain([plain(file)])).join("/");
        let numbered = (2..).map(|number| format!("{stem}.{number}.js"));
        let mut names = [format!("{stem}.js")].into_iter().chain(numbered);
        let free = names.find(|name| taken.insert(name.to_ascii_lowercase()));
        (path.as_str(), free.expect("numbers do not run out"))
    };
    paths.map(name).collect()
}
