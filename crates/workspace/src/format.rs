//! Rewrites a project's documents in canonical form. A file with an error is left as it is.

use std::path::Path;

use trefoil_core::{Diagnostic, Registry};
use trefoil_document::{Definition, Files, ImportRules, Kind, Loader, MIGRATIONS, Source};
use trefoil_engine::definitions;

use crate::code;
use crate::folder::Folder;
use crate::rules::check_setting;
use crate::save::save;
use crate::scripts::Compiled;

/// What formatting a project did, by project-relative path.
#[derive(Debug, Default)]
pub struct Formatted {
    /// The files that were not canonical.
    pub changed: Vec<String>,
    /// The files that already were.
    pub unchanged: Vec<String>,
    /// The files that were left alone because of an error.
    pub skipped: Vec<String>,
    /// Every error and warning, with lines as the files now stand.
    pub diagnostics: Vec<Diagnostic>,
}

/// Formats `project.json` and every level, prefab, definition and settings file. Unless `write` is
/// set, only says what would change.
pub fn format(dir: &Path, sdk: &str, write: bool) -> Formatted {
    let mut report = Formatted::default();
    let folder = match Folder::project(dir) {
        Ok(folder) => folder,
        Err(error) => return Formatted { diagnostics: vec![error], ..report },
    };
    let compiled = Compiled::new(&folder, sdk);
    let mut diagnostics = Vec::new();
    let documents = folder.documents();
    let faults = faults_of_definitions(&folder, &documents, &compiled.registry);
    for (path, kind) in documents {
        let own = faults.iter().filter(|it| it.file.as_deref() == Some(&path));
        let own = Vec::from_iter(own.cloned());
        let outcome = match own.is_empty() {
            true => format_file(&folder, &path, kind, &compiled.registry, write),
            false => Err(own),
        };
        let (list, found) = match outcome {
            Ok((true, warnings)) => (&mut report.changed, warnings),
            Ok((false, warnings)) => (&mut report.unchanged, warnings),
            Err(errors) => (&mut report.skipped, errors),
        };
        list.push(path);
        diagnostics.extend(found);
    }
    Formatted { diagnostics: compiled.report(diagnostics), ..report }
}

/// The errors in the definitions themselves, which are checked against each other.
fn faults_of_definitions(
    folder: &Folder,
    documents: &[(String, Kind)],
    registry: &Registry,
) -> Vec<Diagnostic> {
    struct Unchecked<'a>(&'a Folder);

    impl Files for Unchecked<'_> {
        fn read(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
            self.0.read(path)
        }

        fn require(&mut self, _: &str) -> Result<(), Diagnostic> {
            Ok(())
        }
    }

    let mut files = Unchecked(folder);
    let mut loader = Loader::new(registry, &mut files);
    let input = loader.project().unwrap_or_default().1;
    loader.diagnostics.clear();
    loader.definitions(documents.iter().map(|it| it.0.as_str()), &input, definitions::check);
    loader.diagnostics.into_iter().filter(Diagnostic::is_error).collect()
}

/// Whether the file's canonical form differs from it, and its warnings.
fn format_file(
    folder: &Folder,
    path: &str,
    kind: Kind,
    registry: &Registry,
    write: bool,
) -> Result<(bool, Vec<Diagnostic>), Vec<Diagnostic>> {
    let canonical = |bytes: &[u8]| {
        let source = Source::new(path, bytes).map_err(|error| vec![error])?;
        if kind == Kind::Import {
            ImportRules::read(source, MIGRATIONS, &check_setting)?;
        }
        if let Kind::Definition(kind) = kind {
            let read = Definition::read(source, kind)?;
            let text = Definition { body: definitions::canonical(kind, read.body), ..read }.write();
            return Ok((text, Vec::new()));
        }
        match trefoil_document::format(source, kind, registry) {
            (Some(text), warnings) => Ok((text, warnings)),
            (None, errors) => Err(errors),
        }
    };
    let in_file = |error: Diagnostic| vec![error.in_file(path)];
    let bytes = folder.read(path).map_err(in_file)?;
    let (text, mut warnings) = canonical(&bytes)?;
    let differs = text.as_bytes() != bytes;
    if differs && write {
        save(&folder.resolve(path).map_err(in_file)?, text.as_bytes()).map_err(|error| {
            let cause = format!("The file cannot be written: {error}.");
            in_file(Diagnostic::error(code::IO, cause, "Check its permissions and the free space."))
        })?;
        if !warnings.is_empty() {
            // Their lines have moved.
            warnings = canonical(text.as_bytes())?.1;
        }
    }
    Ok((differs, warnings))
}
