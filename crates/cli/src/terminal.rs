//! Everything that the command prints.
//!
//! A closed pipe is the reader's choice and never an error, and text from a project never reaches
//! the terminal with its control characters.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde::Serialize;
use trefoil_core::Diagnostic;

use crate::text::grouped;

/// Prints a line of results on stdout.
pub fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{}", printable(line));
}

/// Prints a line of progress on stderr.
pub fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// Prints a JSON value on stdout.
pub fn json(value: &impl Serialize) {
    let mut out = BufWriter::new(io::stdout().lock());
    let _ = serde_json::to_writer_pretty(&mut out, value);
    let _ = writeln!(out).and_then(|()| out.flush());
}

/// Prints diagnostics on stderr. Their files, which are relative to the project `dir`, are shown
/// relative to the current folder, where terminals and editors can follow them.
pub fn diagnose(dir: &Path, diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        let file = diagnostic.file.as_ref().map(|file| {
            let path = dir.join(file);
            path.strip_prefix(".").unwrap_or(&path).display().to_string()
        });
        note(&Diagnostic { file, ..diagnostic.clone() }.to_string());
    }
}

/// "1 file", "2 files".
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// With its control characters spelled out.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && !matches!(character, '\n' | '\t') {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}
