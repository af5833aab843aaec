//! View scripts as ES modules for a browser. Types are stripped and imports are resolved; none of
//! the simulation's rules apply.
//!
//! A simulation script that a view imports is compiled again in this way. Its copy declares nothing,
//! and serves for its handles, constants and functions.

mod imports;
mod three;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;
use trefoil_core::{Diagnostic, suggest};

use super::declare::sdk_exports;
use super::graph::find_script;
use super::map::{Mapped, SourceMapWriter};
use super::packages::{MAX_PACKAGE_BYTES, Packages};
use super::source::Source;
use super::strip::strip;
use imports::{Outline, Request};

/// The module "trefoil/view". The page finds `host` here: see web/runtime/src/view/edition.ts.
const VIEW_PATH: &str = "trefoil/view.js";
const VIEW_CODE: &str =
    "export const host = {};\nexport const defineView = (view) => host.define(view);\n";
/// The module "trefoil".
const SDK_PATH: &str = "trefoil/sdk.js";

/// A project's view scripts, compiled.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Views {
    /// The paths of the scripts under `scripts/view/`, in the order in which they load.
    pub entries: Vec<String>,
    /// The code of each module by its path. They import each other by relative addresses.
    pub modules: BTreeMap<String, String>,
    /// For each module that was TypeScript, the source line of each of its lines.
    pub lines: BTreeMap<String, Vec<u32>>,
    /// What is doubtful, but does not stop them.
    pub warnings: Vec<Diagnostic>,
}

/// Compiles the view scripts among `scripts`.
pub fn compile(
    sdk: &str,
    scripts: &[Source],
    packages: &Packages,
) -> Result<Views, Vec<Diagnostic>> {
    let views = scripts.iter().filter(|script| script.is_view());
    let entries: Vec<String> = views.map(|script| script.path.to_owned()).collect();
    let mut compiler = Compiler {
        sdk,
        scripts,
        packages,
        pending: entries.iter().rev().cloned().collect(),
        views: Views { entries, ..Views::default() },
        exports: BTreeMap::new(),
        taken: Vec::new(),
        problems: Vec::new(),
    };
    compiler.provide(VIEW_PATH, VIEW_CODE.to_owned(), vec!["defineView".to_owned()]);
    let mut seen = BTreeSet::from([VIEW_PATH.to_owned()]);
    while let Some(path) = compiler.pending.pop() {
        if seen.insert(path.clone())
            && let Err(found) = compiler.load(&path)
        {
            compiler.problems.extend(found);
        }
    }
    compiler.check_names();
    if compiler.problems.is_empty() { Ok(compiler.views) } else { Err(compiler.problems) }
}

/// A name that one module imports from another.
struct Taken {
    name: String,
    /// The other module's path, and the specifier that led to it.
    from: (String, String),
    importer: String,
    line: u32,
}

struct Compiler<'a> {
    sdk: &'a str,
    scripts: &'a [Source<'a>],
    packages: &'a Packages,
    pending: Vec<String>,
    views: Views,
    /// The exports of each module that names them all.
    exports: BTreeMap<String, Vec<String>>,
    taken: Vec<Taken>,
    problems: Vec<Diagnostic>,
}

impl Compiler<'_> {
    fn provide(&mut self, path: &str, code: String, exports: Vec<String>) {
        self.views.modules.insert(path.to_owned(), code);
        self.exports.insert(path.to_owned(), exports);
    }

    fn load(&mut self, path: &str) -> Result<(), Vec<Diagnostic>> {
        if path == SDK_PATH {
            let names = sdk_exports(self.sdk).map_err(|error| vec![error])?;
            let list = names.join(", ");
            let code = format!(
                "import {{ host }} from \"./view.js\";\nexport const {{ {list} }} = host.sdk();\n"
            );
            self.provide(path, code, names);
            return Ok(());
        }
        if let Some(&script) = self.scripts.iter().find(|script| script.path == path) {
            return self.add(script);
        }
        let text = self.packages.read(path).map_err(|error| vec![error])?;
        let source = Source::new(path, &text);
        source.check_limits(MAX_PACKAGE_BYTES).map_err(|error| vec![error])?;
        self.add(source)
    }

    fn add(&mut self, source: Source) -> Result<(), Vec<Diagnostic>> {
        let is_stripped = source.language().is_typescript();
        let code = if is_stripped {
            strip(source, |_, _, _| Vec::new())?
        } else {
            Mapped::plain(source.text)
        };
        let Outline { requests, exports, mut edits } = Outline::of(source, &code)?;
        for request in requests {
            match self.address(source, &request) {
                Ok(address) => {
                    edits.replace(request.span.start, request.span.end, json!(address).to_string())
                }
                // A package may try for a module that is optional.
                Err(_) if request.is_dynamic && !source.is_script() => {}
                Err(problem) => {
                    self.problems.push(problem.in_file(source.path).at(request.line, 1))
                }
            }
        }
        let edited = edits.apply(&code);
        let (path, mut map) = (source.path.to_owned(), String::new());
        if is_stripped {
            let mut writer = SourceMapWriter::default();
            writer.add_file(source, &edited);
            map = format!("//# sourceMappingURL={}\n", writer.data_url());
            self.views.lines.insert(path.clone(), code.lines());
        }
        self.exports.extend(exports.map(|names| (path.clone(), names)));
        self.views.modules.insert(path, edited.text + &map);
        Ok(())
    }

    /// What a browser must import for `request`.
    fn address(&mut self, importer: Source, request: &Request) -> Result<String, Diagnostic> {
        let from = request.from.as_str();
        let path = match from {
            "trefoil" => SDK_PATH.to_owned(),
            "trefoil/view" => VIEW_PATH.to_owned(),
            _ if from.starts_with("https://") || from.starts_with("http://") => {
                return Ok(from.to_owned());
            }
            _ if from.split('/').next() == Some("three") => {
                let warning =
                    three::missing_decoder(from, importer).filter(|_| importer.is_script());
                self.views
                    .warnings
                    .extend(warning.map(|it| it.in_file(importer.path).at(request.line, 1)));
                return three::specifier(from);
            }
            _ if from.starts_with('.') && importer.is_script() => {
                find_script(self.scripts, importer.path, from, "a script")?.path.to_owned()
            }
            _ => self.packages.resolve(importer.path, from)?.path,
        };
        self.taken.extend(request.names.iter().map(|name| Taken {
            name: name.clone(),
            from: (path.clone(), from.to_owned()),
            importer: importer.path.to_owned(),
            line: request.line,
        }));
        let up = "../".repeat(importer.path.matches('/').count());
        let escaped = path.replace('%', "%25").replace('#', "%23").replace('?', "%3F");
        self.pending.push(path);
        Ok(format!("./{up}{escaped}"))
    }

    fn check_names(&mut self) {
        for Taken { name, from: (path, from), importer, line } in &self.taken {
            if let Some(known) = self.exports.get(path).filter(|known| !known.contains(name)) {
                let cause = format!("\"{from}\" does not export `{name}`.");
                let remedy = suggest(name, known.iter().map(String::as_str));
                self.problems
                    .push(Diagnostic::error("T0305", cause, remedy).in_file(importer).at(*line, 1));
            }
        }
    }
}
