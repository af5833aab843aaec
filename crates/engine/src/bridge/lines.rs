//! From a line of the compiled bundle back to the TypeScript that it came from.

use serde::{Deserialize, Serialize};
use trefoil_core::Diagnostic;

/// The origin of each line of a bundle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineTable {
    files: Vec<String>,
    /// An index into `files` and a line; `None` for a line that the compiler added.
    origins: Vec<Option<(u32, u32)>>,
}

impl LineTable {
    /// What both hosts call the bundle in a stack trace.
    pub const BUNDLE_NAME: &str = "trefoil-scripts.js";

    /// Adds the next line of the bundle, with its file and its line there.
    pub fn push(&mut self, origin: Option<(&str, u32)>) {
        let origin = origin.map(|(file, line)| {
            if self.files.last().is_none_or(|last| last != file) {
                self.files.push(file.to_owned());
            }
            (self.files.len() as u32 - 1, line)
        });
        self.origins.push(origin);
    }

    /// The file and line of the innermost frame of a JavaScript stack trace that is in a script.
    pub fn locate(&self, stack: &str) -> Option<(&str, u32)> {
        self.frames(stack).next()
    }

    /// The file and line of each frame that is in a script or a package, innermost first.
    pub fn frames(&self, stack: &str) -> impl Iterator<Item = (&str, u32)> {
        stack.split(Self::BUNDLE_NAME).skip(1).filter_map(|frame| {
            let digits = frame.strip_prefix(':')?.split(|c: char| !c.is_ascii_digit()).next()?;
            let (file, line) =
                (*self.origins.get(digits.parse::<usize>().ok()?.checked_sub(1)?)?)?;
            Some((self.files.get(file as usize)?.as_str(), line))
        })
    }

    /// Puts `problem` at the place that [`LineTable::locate`] finds.
    pub fn place(&self, problem: Diagnostic, stack: &str) -> Diagnostic {
        match self.locate(stack) {
            Some((file, line)) => Diagnostic { line: Some(line), ..problem.in_file(file) },
            None => problem,
        }
    }
}
