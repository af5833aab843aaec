//! Problems that a user can fix: a stable code, a place, a cause and a remedy.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Whether a problem stops the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Severity {
    /// The work went on, but probably not as its author meant.
    Warning,
    /// The work could not be done.
    Error,
}

/// The part of a level that a problem is about. The simulation knows no lines; whoever has the
/// files turns this into one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Subject {
    /// The entity's label: its id in the level, if it has one.
    pub entity: String,
    /// The name of the component.
    pub component: String,
}

/// One problem in a project, a script or a stored file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Diagnostic {
    /// A stable name such as `T0201`, for looking the problem up.
    pub code: Box<str>,
    /// Whether the problem stops the work.
    pub severity: Severity,
    /// The file at fault, relative to the project and with forward slashes.
    pub file: Option<String>,
    /// The line at fault, counted from 1.
    pub line: Option<u32>,
    /// The column at fault, counted from 1.
    pub column: Option<u32>,
    /// What is wrong, as a sentence.
    pub cause: String,
    /// What to do about it, as a sentence.
    pub remedy: String,
    /// The component at fault, for a problem found in a running world.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<Box<Subject>>,
}

impl Diagnostic {
    /// An error with no place yet.
    pub fn error(code: &str, cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self {
            code: code.into(),
            severity: Severity::Error,
            file: None,
            line: None,
            column: None,
            cause: cause.into(),
            remedy: remedy.into(),
            subject: None,
        }
    }

    /// A warning with no place yet.
    pub fn warning(code: &str, cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, cause, remedy) }
    }

    /// Names the file at fault.
    #[must_use]
    pub fn in_file(self, file: impl Into<String>) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    /// Names the line and column at fault.
    #[must_use]
    pub fn at(self, line: u32, column: u32) -> Self {
        Self { line: Some(line), column: Some(column), ..self }
    }

    /// Whether this problem stops the work.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}")?;
            for number in [self.line, self.column].into_iter().flatten() {
                write!(f, ":{number}")?;
            }
            write!(f, ": ")?;
        }
        let severity = if self.is_error() { "error" } else { "warning" };
        write!(f, "{severity} {}: {} {}", self.code, self.cause, self.remedy)
    }
}

impl std::error::Error for Diagnostic {}

/// One step from a JSON value down to a part of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PathStep {
    /// A member of an object.
    Key(String),
    /// An item of an array.
    Index(usize),
}

/// A JSON value that was refused. Whoever read the file turns the path into a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    /// The way from the checked value down to the part at fault.
    pub path: Vec<PathStep>,
    /// The code of the diagnostic that this becomes.
    pub code: &'static str,
    /// What is wrong, as a sentence.
    pub cause: String,
    /// What to do about it, as a sentence.
    pub remedy: String,
}

impl Invalid {
    /// A fault in the checked value itself.
    pub fn new(code: &'static str, cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { path: Vec::new(), code, cause: cause.into(), remedy: remedy.into() }
    }

    /// The same fault, seen from the object that holds the value under `key`.
    #[must_use]
    pub fn under_key(mut self, key: &str) -> Self {
        self.path.insert(0, PathStep::Key(key.to_owned()));
        self
    }

    /// The same fault, seen from the array that holds the value at `index`.
    #[must_use]
    pub fn under_index(mut self, index: usize) -> Self {
        self.path.insert(0, PathStep::Index(index));
        self
    }
}

impl From<Invalid> for Diagnostic {
    fn from(invalid: Invalid) -> Self {
        Self::error(invalid.code, invalid.cause, invalid.remedy)
    }
}

/// Longer names are not compared: edit distance is quadratic, and no real name is this long.
const LONGEST_COMPARED: usize = 256;

/// The known name that `name` is most likely a misspelling of.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > LONGEST_COMPARED {
        return None;
    }
    let name = name.to_lowercase();
    let allowed = (name.chars().count() / 3).max(1);
    known
        .into_iter()
        .filter_map(|candidate| {
            let lower = candidate.to_lowercase();
            let distance = strsim::osa_distance(&name, &lower);
            let abbreviates = name.len() >= 3 && lower.contains(&name);
            (distance <= allowed || abbreviates).then_some((distance, candidate))
        })
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// The remedy for an unknown name: the nearest known one, or else the choices.
pub fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 24;
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(name, known.iter().copied()) {
        Some(near) => format!("Did you mean \"{near}\"?"),
        None if known.is_empty() => "There are none: remove it.".to_owned(),
        None if known.len() <= MOST_LISTED => format!("Use one of: {}.", known.join(", ")),
        None => format!("Use a known name, such as: {}.", known[..MOST_LISTED].join(", ")),
    }
}
