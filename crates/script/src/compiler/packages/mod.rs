//! Finds ES modules in a project's `node_modules`, as a bundler would. Reads nothing outside the
//! project.

mod adapt;
mod confined;

use std::path::{Component, Path};

use oxc::ast::ast::{Expression, Program, StaticMemberExpression};
use oxc::span::Span;
use oxc_resolver::{ResolveError, ResolveOptions, ResolverGeneric, SideEffects};
use trefoil_core::Diagnostic;

pub use adapt::adapt;
use confined::Confined;

use super::source::Source;

/// The largest module of a package that is read, in bytes.
pub const MAX_PACKAGE_BYTES: usize = 16 << 20;

/// What a bundler would put in place of `process.env.NODE_ENV`.
pub const NODE_ENV: &str = "\"production\"";

const FIND_AN_ES_MODULE: &str =
    "Use a version or a package that is published as ES modules, such as lodash-es for lodash.";

/// A module of a package.
pub struct PackageFile {
    /// Relative to the project, with links resolved, so that each file has one name.
    pub path: String,
    /// Whether its package says that loading it has no side effects.
    pub is_pure: bool,
}

/// The packages of one project.
pub struct Packages {
    files: Confined,
    resolver: ResolverGeneric<Confined>,
}

impl Packages {
    /// Takes of each package the build that expects neither a browser nor Node.js.
    pub fn for_simulation(root: Option<&Path>) -> Self {
        Self::new(root, &[])
    }

    /// Takes of each package the build for browsers.
    pub fn for_views(root: Option<&Path>) -> Self {
        Self::new(root, &["browser"])
    }

    fn new(root: Option<&Path>, platform: &[&str]) -> Self {
        let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
        let options = ResolveOptions {
            condition_names: owned(&[platform, &["import", "module", "production"]].concat()),
            main_fields: owned(&["module", "jsnext:main", "main"]),
            extensions: owned(&[".mjs", ".js"]),
            symlinks: false,
            node_path: false,
            ..ResolveOptions::default()
        };
        let files = Confined::at(root);
        Self { resolver: ResolverGeneric::new_with_file_system(files.clone(), options), files }
    }

    /// The file that `from` names in the module `importer`. An error has no place.
    pub fn resolve(&self, importer: &str, from: &str) -> Result<PackageFile, Diagnostic> {
        let folder =
            Path::new("/").join(importer.rsplit_once('/').map_or("", |(folder, _)| folder));
        let found = self.resolver.resolve(&folder, from).map_err(|error| {
            // A package may have the name of a built-in, so this is asked second.
            let options =
                ResolveOptions { builtin_modules: true, ..self.resolver.options().clone() };
            let as_node = self.resolver.clone_with_options(options).resolve(&folder, from);
            unresolved(from, &as_node.err().unwrap_or(error))
        })?;
        let real = self.files.within(found.path()).unwrap_or_default();
        let names = real.components().map(Component::as_os_str).map(|name| name.to_string_lossy());
        let path = names.collect::<Vec<_>>().join("/");
        let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
        if path.starts_with("scripts/") {
            let cause = format!("\"{from}\" leads to the project's own {path}.");
            return Err(Diagnostic::error("T0305", cause, "Import it by a relative path."));
        } else if extension == "cjs" {
            return Err(common_js(&path));
        } else if !["js", "mjs", "ts", "mts"].contains(&extension) {
            let cause = format!("{path} is not JavaScript, and only code can be imported.");
            return Err(Diagnostic::error("T0341", cause, FIND_AN_ES_MODULE));
        }
        let effects = found.package_json().and_then(|package| package.side_effects());
        Ok(PackageFile { path, is_pure: matches!(effects, Some(SideEffects::Bool(false))) })
    }

    /// The text of a file that [`Packages::resolve`] found.
    pub fn read(&self, path: &str) -> Result<String, Diagnostic> {
        self.files.text(Path::new(path)).map_err(|error| {
            let cause = format!("{path} cannot be read: {error}.");
            Diagnostic::error("T0340", cause, "Install the package again, or use a smaller one.")
        })
    }
}

fn unresolved(from: &str, error: &ResolveError) -> Diagnostic {
    let (code, cause, remedy) = match error {
        ResolveError::Builtin { .. } => (
            "T0342",
            format!("\"{from}\" is a part of Node.js, which a game does not have."),
            "Use a package that also works in a browser.",
        ),
        ResolveError::NotFound(_) => (
            "T0305",
            format!("\"{from}\" is not a package's module in the project's node_modules."),
            "Run `npm install` for it in the project's folder; links out of that folder are not \
             followed. The path of a script starts with \"./\".",
        ),
        ResolveError::PackagePathNotExported { .. } => (
            "T0340",
            format!("The package does not export \"{from}\" as an ES module."),
            "Import a path that the \"exports\" of its package.json give to `import`.",
        ),
        other => (
            "T0340",
            format!("\"{from}\" cannot be resolved: {other}."),
            "Install the package again.",
        ),
    };
    Diagnostic::error(code, cause, remedy)
}

fn common_js(path: &str) -> Diagnostic {
    let cause = format!("{path} is CommonJS, and only ES modules can be imported.");
    Diagnostic::error("T0341", cause, FIND_AN_ES_MODULE)
}

/// Refuses a file that hands out its exports in the manner of Node.js.
pub fn expect_es_module(source: Source, program: &Program) -> Result<(), Vec<Diagnostic>> {
    let is_module = program.body.iter().any(|statement| statement.is_module_declaration());
    let signs = ["module.exports", "exports.", "exports,", "require("];
    if is_module || !signs.iter().any(|sign| source.text.contains(sign)) {
        return Ok(());
    }
    let Diagnostic { code, cause, remedy, .. } = common_js(source.path);
    Err(vec![source.error(&code, Span::empty(0), cause, remedy)])
}

/// Whether `member` is `process.env.NODE_ENV`.
pub fn is_node_env(member: &StaticMemberExpression) -> bool {
    member.property.name == "NODE_ENV"
        && matches!(&member.object, Expression::StaticMemberExpression(env)
            if env.property.name == "env" && env.object.is_specific_id("process"))
}
