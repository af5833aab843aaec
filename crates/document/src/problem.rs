//! Problems found in a document, placed by their path in its JSON.
//!
//! A sound file pays nothing for line numbers: a path becomes a line only once there is
//! something to report (see [`crate::Source::locate`]).

use trefoil_core::{Diagnostic, Finding, Invalid, PathStep, Severity};

/// The most errors, and the most warnings, that are listed for one file.
pub const MAX_PROBLEMS: usize = 100;

/// A place in a JSON tree, chained through the call stack so that walking allocates nothing.
#[derive(Clone, Copy)]
pub(crate) enum At<'a> {
    Root,
    Key(&'a At<'a>, &'a str),
    Index(&'a At<'a>, usize),
}

/// The `entities` list of a level or prefab.
pub(crate) const ENTITIES: At<'static> = At::Key(&At::Root, "entities");

impl<'a> At<'a> {
    pub fn key(&'a self, key: &'a str) -> Self {
        At::Key(self, key)
    }

    pub fn index(&'a self, index: usize) -> Self {
        At::Index(self, index)
    }

    fn steps(&self) -> Vec<PathStep> {
        let (parent, step) = match *self {
            At::Root => return Vec::new(),
            At::Key(parent, key) => (parent, PathStep::Key(key.to_owned())),
            At::Index(parent, index) => (parent, PathStep::Index(index)),
        };
        let mut steps = parent.steps();
        steps.push(step);
        steps
    }
}

/// The problems of one file, each with the path it was found at.
#[derive(Default)]
pub(crate) struct Problems {
    found: Vec<(Vec<PathStep>, Diagnostic)>,
    errors: usize,
    warnings: usize,
}

impl Problems {
    /// Records an error. `describe` gives cause and remedy, and is not run past the limit, which
    /// keeps the search for near names from making a thoroughly broken file quadratic.
    pub fn error(&mut self, code: &str, at: &At, describe: impl FnOnce() -> (String, String)) {
        if self.errors >= MAX_PROBLEMS {
            self.errors += 1;
            return;
        }
        let (cause, remedy) = describe();
        self.push(at, Diagnostic::error(code, cause, remedy));
    }

    /// Records a diagnostic that has no place yet.
    pub fn push(&mut self, at: &At, diagnostic: Diagnostic) {
        self.record(at.steps(), diagnostic);
    }

    /// Records what a schema refused in the value at `at`.
    pub fn invalid(&mut self, at: &At, mut fault: Invalid) {
        let mut path = at.steps();
        path.append(&mut fault.path);
        self.record(path, fault.into());
    }

    /// Records what a feature found in one of its definitions.
    pub fn finding(&mut self, (severity, mut fault): Finding) {
        self.record(std::mem::take(&mut fault.path), Diagnostic { severity, ..fault.into() });
    }

    fn record(&mut self, path: Vec<PathStep>, diagnostic: Diagnostic) {
        let count = match diagnostic.severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        };
        *count += 1;
        if *count <= MAX_PROBLEMS {
            self.found.push((path, diagnostic));
        }
    }

    /// How many errors were found, listed or not.
    pub fn errors(&self) -> usize {
        self.errors
    }

    /// The listed problems, and a last one that counts the errors left out.
    pub fn finish(mut self) -> Vec<(Vec<PathStep>, Diagnostic)> {
        if self.errors > MAX_PROBLEMS {
            let cause = format!("{} more errors are not listed.", self.errors - MAX_PROBLEMS);
            let rest = Diagnostic::error(crate::code::LIMIT, cause, "Fix these and check again.");
            self.found.push((Vec::new(), rest));
        }
        self.found
    }

    /// The problems without places, for values that came from no file.
    pub fn unplaced(self) -> Vec<Diagnostic> {
        self.finish().into_iter().map(|(_, found)| found).collect()
    }
}

/// A remedy that offers the nearest of `known`, or else gives `otherwise`.
pub(crate) fn suggest<'a>(
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
    otherwise: &str,
) -> String {
    match trefoil_core::nearest(name, known) {
        Some(near) => format!("Did you mean {near:?}?"),
        None => otherwise.to_owned(),
    }
}
