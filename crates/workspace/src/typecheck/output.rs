//! Reads what `tsc --pretty false --listFiles` prints. A line that is not understood fails the
//! whole, and nothing is passed on from a run that read a file which is not the project's.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use trefoil_core::Diagnostic;

use super::{code, fence};
use crate::process::Ended;

/// The compiler spells out types, which can fill a screen.
const LONGEST_CAUSE: usize = 600;

/// The report of one run.
pub(super) struct Output {
    diagnostics: Vec<Diagnostic>,
    /// The files that it read, but for the compiler's own declarations.
    files: Vec<PathBuf>,
}

impl Output {
    /// `None` unless it is a whole report that agrees with the exit code.
    pub fn read(ended: &Ended) -> Option<Self> {
        let (mut diagnostics, mut files) = (Vec::<Diagnostic>::new(), Vec::new());
        for line in ended.stdout.lines().filter(|line| !line.trim().is_empty()) {
            if line.starts_with(' ') {
                let cause = &mut diagnostics.last_mut()?.cause;
                cause.push(' ');
                cause.push_str(line.trim());
            } else if let Some(diagnostic) = diagnostic(line) {
                diagnostics.push(diagnostic);
            } else if Path::new(line).is_absolute() || line.starts_with("bundled:") {
                files.push(PathBuf::from(line));
            } else {
                return None;
            }
        }
        let named = |name: &str| files.iter().find(|file| file.ends_with(name));
        named("trefoil.d.ts")?;
        let library = named("lib.es5.d.ts")?.parent()?.to_owned();
        files.retain(|file| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            file.parent() != Some(&library) || !name.starts_with("lib.") || !name.ends_with(".d.ts")
        });
        let expected = if diagnostics.is_empty() { 0..=0 } else { 1..=2 };
        expected.contains(&ended.status.code()?).then_some(Self { diagnostics, files })
    }

    /// What the runs found, in the order of its places, provided that between them they read each of
    /// `sources` that is run, and nothing that is out of bounds.
    pub fn merge(
        outputs: Vec<Self>,
        root: &Path,
        sources: &[String],
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        let real = |file: &Path| fs::canonicalize(file).unwrap_or_else(|_| file.to_owned());
        let listed: BTreeSet<_> = outputs.iter().flat_map(|output| &output.files).collect();
        let read: BTreeSet<_> = listed.into_iter().map(|file| real(file)).collect();
        if let Some(file) = read.iter().find(|file| !fence::allows(root, file)) {
            let cause = format!(
                "A package's declarations lead to {}, which is hidden or outside the project, so \
                 what the compiler found is withheld.",
                file.display()
            );
            let remedy =
                "Install what the package needs in the project, or do without the package.";
            return Err(Diagnostic::error(code::OUT_OF_BOUNDS, cause, remedy));
        }
        let mut code = sources.iter().filter(|path| is_run(path));
        if let Some(path) = code.find(|path| !read.contains(&real(&root.join(path)))) {
            let cause = "The TypeScript compiler passed over this file.";
            let remedy = "Give it a name that is like no other file's, in plain letters.";
            return Err(Diagnostic::error(code::UNCHECKED, cause, remedy).in_file(path));
        }
        // A script that a view or a test imports is checked with those too.
        let found: BTreeSet<_> = outputs.into_iter().flat_map(|it| it.diagnostics).collect();
        Ok(found.into_iter().map(finished).collect())
    }
}

/// Whether Trefoil runs a file even if no other imports it.
fn is_run(path: &str) -> bool {
    match path.split_once('/') {
        Some(("tests", name)) => name.ends_with(".test.ts") || name.ends_with(".bot.ts"),
        _ => path.ends_with(".ts") && !path.ends_with(".d.ts"),
    }
}

/// From `file(line,column): error TS2322: Text`, in which the place may be left out.
fn diagnostic(line: &str) -> Option<Diagnostic> {
    let (place, rest) = match line.strip_prefix("error TS") {
        Some(rest) => (None, rest),
        None => line.split_once("): error TS").map(|(place, rest)| (Some(place), rest))?,
    };
    let (number, text) = rest.split_once(": ")?;
    let cause = format!("TS{}: {text}", number.parse::<u32>().ok()?);
    let diagnostic = Diagnostic::error(code::TYPE_ERROR, cause, "");
    let Some(place) = place else { return Some(diagnostic) };
    let (file, numbers) = place.rsplit_once('(')?;
    let (line, column) = numbers.split_once(',')?;
    Some(diagnostic.in_file(file.replace('\\', "/")).at(line.parse().ok()?, column.parse().ok()?))
}

/// Cuts a long cause in the middle, since the compiler ends with the heart of the matter, and
/// adds the remedy that fits a script.
fn finished(Diagnostic { mut cause, file, line, column, .. }: Diagnostic) -> Diagnostic {
    if cause.len() > LONGEST_CAUSE {
        let head = cause.floor_char_boundary(LONGEST_CAUSE / 2);
        let tail = cause.ceil_char_boundary(cause.len() - LONGEST_CAUSE / 2);
        cause.replace_range(head..tail.max(head), " … ");
    }
    if !cause.ends_with(['.', '?']) {
        cause.push('.');
    }
    let remedy = match cause.split(':').next().unwrap_or_default() {
        "TS2531" | "TS2532" | "TS2533" | "TS18047" | "TS18048" | "TS18049" => {
            "Test it first, or use `?.`: an entity or its component may be gone."
        }
        "TS2304" | "TS2552" => {
            "Import it or declare it. `world`, `time` and their kin come in the argument of `run`."
        }
        "TS2305" | "TS2339" | "TS2353" | "TS2551" | "TS2561" | "TS2724" => {
            "Use a name that it has; `trefoil schema --describe NAME` lists them."
        }
        _ => "Change the code to fit the types.",
    };
    Diagnostic { file, line, column, ..Diagnostic::error(code::TYPE_ERROR, cause, remedy) }
}
