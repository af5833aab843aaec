//! The texts in a project's documents and scripts that may be paths.

use std::ops::Range;

use trefoil_core::Diagnostic;
use trefoil_document::{Kind, Source};

use crate::folder::Folder;
use crate::parallel;

/// A document or a script.
pub(crate) struct Mentions {
    pub file: String,
    /// All of the file, with its byte-order mark.
    pub text: String,
    /// In the file's order.
    pub found: Vec<Mention>,
}

/// One text in quotes.
pub(crate) struct Mention {
    /// The bytes between the quotes.
    pub range: Range<usize>,
    /// What they stand for.
    pub text: String,
    pub line: u32,
}

pub(crate) fn is_script(path: &str) -> bool {
    path.starts_with("scripts/") && path.ends_with(".ts")
}

/// Those of every file that can be parsed, and what is wrong with the others.
pub(crate) fn scan(folder: &Folder) -> (Vec<Mentions>, Vec<Diagnostic>) {
    let all = folder.inventory().files.iter();
    let files: Vec<_> = all.filter(|it| is_script(it) || Kind::of_path(it).is_some()).collect();
    let (mut read, mut errors) = (Vec::new(), Vec::new());
    for outcome in parallel::map(&files, |file| Mentions::of(folder, file)) {
        read.extend(outcome.map_err(|found| errors.extend(found)));
    }
    (read, errors)
}

impl Mentions {
    fn of(folder: &Folder, file: &str) -> Result<Self, Vec<Diagnostic>> {
        let bytes = folder.read(file).map_err(|error| vec![error.in_file(file)])?;
        let source = Source::new(file, &bytes).map_err(|error| vec![error])?;
        let texts = match Kind::of_path(file) {
            Some(kind) => source.mentions(kind)?,
            None => trefoil_script::literals(file, source.text())?,
        };
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let mark = text.len() - source.text().len();
        let (mut line, mut counted) = (1, 0);
        let mut place = |(range, said): (Range<usize>, String)| {
            let range = range.start + mark..range.end + mark;
            line += text[counted..range.start].matches('\n').count() as u32;
            counted = range.start;
            Mention { range, text: said, line }
        };
        let found = texts.into_iter().map(&mut place).collect();
        Ok(Self { file: file.to_owned(), text, found })
    }

    /// The file with each text that `rename` changes replaced, and how many those were.
    pub fn rewrite(&self, mut rename: impl FnMut(&Mention) -> Option<String>) -> (String, usize) {
        let (mut out, mut copied, mut count) = (String::new(), 0, 0);
        for mention in &self.found {
            let Some(new) = rename(mention) else { continue };
            out.push_str(&self.text[copied..mention.range.start]);
            let quote = out.chars().next_back();
            for character in new.chars() {
                if character.is_control() {
                    out.push_str(&format!("\\u{:04x}", u32::from(character)));
                    continue;
                }
                let opens_code = quote == Some('`') && character == '{' && out.ends_with('$');
                if character == '\\' || Some(character) == quote || opens_code {
                    out.push('\\');
                }
                out.push(character);
            }
            (copied, count) = (mention.range.end, count + 1);
        }
        (out + &self.text[copied..], count)
    }
}
