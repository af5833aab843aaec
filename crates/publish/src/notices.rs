//! The notices of all that is in a publication and is the work of others.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;
use trefoil_core::{Credit, Diagnostic};
use trefoil_workspace::{Folder, PUBLICATION_MARKS};

use crate::{code, minify};

pub const NOTICES: &str = PUBLICATION_MARKS[1];

const PACKAGES: &str = "node_modules/";
/// The words by which a comment is known to name or to be a licence.
const GRANTS: [&str; 3] = ["license", "licence", "permission is"];
const MAX_LICENCE_BYTES: u64 = 1 << 20;

/// The text as it grows.
pub struct Notices(pub String);

impl Notices {
    pub fn new(name: &str) -> Self {
        // Hosts seldom say how a text file is encoded, so it says so itself.
        Self(format!("\u{feff}Third-party notices for {name}\n"))
    }

    pub fn section(&mut self, title: &str, text: &str) {
        let rule = "=".repeat(80);
        self.0 += &format!("\n{rule}\n{title}\n{rule}\n\n{}\n", text.trim_matches('\n').trim_end());
    }

    /// Adds a notice of the bundle's, whose first line is its title.
    pub fn titled(&mut self, notice: &str) {
        let (title, text) = notice.split_once('\n').unwrap_or((notice, ""));
        self.section(title, text);
    }

    pub fn credits(&mut self, credits: &[Credit]) {
        for Credit { assets, source, author, licence } in credits {
            let terms = [("Source", source), ("Author", author), ("Licence", licence)];
            let given = terms.iter().filter(|(_, text)| !text.is_empty());
            let terms = String::from_iter(given.map(|(name, text)| format!("{name}: {text}\n")));
            self.section("Assets", &format!("{terms}\n{}", assets.join("\n")));
        }
    }

    /// Adds what a library that came with Three.js says of its terms, in its own comments. Warns if
    /// that is no licence.
    pub fn library(&mut self, path: &str, code: &str) -> Option<Diagnostic> {
        let says = |comment: &str, words: &[&str]| {
            words.iter().any(|word| comment.to_ascii_lowercase().contains(word))
        };
        let mut comments = minify::comments(code);
        comments.retain(|it| says(it, &GRANTS) || says(it, &["copyright"]));
        comments.dedup();
        let is_licensed = comments.iter().any(|it| says(it, &GRANTS));
        let name = format!("three/addons/{path}");
        let terms = if is_licensed { "It says:" } else { "It states no licence." };
        self.section(&name, &format!("It comes with Three.js. {terms}\n\n{}", comments.join("\n")));
        (!is_licensed).then(|| {
            let cause = format!("The library {name:?} states no licence in Three.js's copy of it.");
            let remedy = "Find its licence where it is published, and ship that with the game.";
            Diagnostic::warning(code::NO_LICENCE, cause, remedy)
        })
    }

    /// Adds each npm package that has a file among `paths`. Warns of those that state no licence.
    pub fn packages<'a>(
        &mut self,
        project: &Folder,
        paths: impl Iterator<Item = &'a str>,
    ) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for folder in BTreeSet::from_iter(paths.filter_map(package_of)) {
            let dir = project.root().join(folder);
            let read = |name: &str| {
                let file = fs::canonicalize(&dir).ok()?.join(name);
                let facts = file.symlink_metadata().ok()?;
                let is_own = file.starts_with(project.root()) && facts.is_file();
                (is_own && facts.len() <= MAX_LICENCE_BYTES).then(|| fs::read(file).ok())?
            };
            let about = read("package.json").and_then(|it| serde_json::from_slice(&it).ok());
            let about: Value = about.unwrap_or_default();
            let field = |name: &str| about[name].as_str().unwrap_or_default();
            let entries = fs::read_dir(&dir).into_iter().flatten().flatten();
            let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
            let files = BTreeSet::from_iter(names.filter(|name| is_licence(name)));
            let texts = files.iter().filter_map(|name| read(name));
            let texts =
                Vec::from_iter(texts.map(|it| String::from_utf8_lossy(&it).replace('\r', "")));

            let name = folder.rsplit(PACKAGES).next().unwrap_or(folder);
            if texts.is_empty() && field("license").is_empty() {
                let cause = format!("The package {name:?} states no licence.");
                let remedy = "Ask its author for one, or do without it.";
                warnings.push(Diagnostic::warning(code::NO_LICENCE, cause, remedy));
            }
            let stated = Some(field("license")).filter(|it| !it.is_empty()).unwrap_or("not stated");
            let text = format!("Licence: {stated}\n\n{}", texts.join("\n\n"));
            self.section(format!("{name} {}", field("version")).trim_end(), &text);
        }
        warnings
    }
}

/// The folder of the package that the file at `path` is in.
fn package_of(path: &str) -> Option<&str> {
    let start = path.rfind(PACKAGES)? + PACKAGES.len();
    let is_scoped = path[start..].starts_with('@');
    let (end, _) = path[start..].match_indices('/').nth(usize::from(is_scoped))?;
    Some(&path[..start + end])
}

fn is_licence(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["licen", "copying", "notice", "unlicense"].iter().any(|start| name.starts_with(start))
}
