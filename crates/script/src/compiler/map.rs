//! Follows each piece of a script through the passes, and writes the source map for a debugger.

use std::borrow::Cow;
use std::ops::Range;

use oxc_sourcemap::{SourceMap, Token};

use super::source::Source;

/// The source to which added code is mapped. It is on the ignore list, so debuggers step over it.
const ADDED: (&str, &str) = ("trefoil/added.js", "// Trefoil's compiler added this code.\n");

/// Where the code from one offset on came from.
#[derive(Clone, Copy)]
pub struct Mark {
    /// In bytes.
    pub offset: usize,
    /// A line and a UTF-16 column of the source, from 0; `None` for code that was added.
    pub origin: Option<(u32, u32)>,
}

/// Code that remembers its source.
#[derive(Default)]
pub struct Mapped {
    /// The code.
    pub text: String,
    /// In the order of their offsets.
    pub marks: Vec<Mark>,
}

impl Mapped {
    /// Code that is its own source.
    pub fn plain(text: &str) -> Self {
        Self { text: text.to_owned(), marks: Vec::new() }
    }

    /// Code that oxc printed, with the map that it made.
    pub fn printed(text: String, map: Option<&SourceMap>) -> Self {
        let mut places = places(&text).peekable();
        let marks = map.into_iter().flat_map(SourceMap::get_tokens).filter_map(|token| {
            let place = (token.get_dst_line(), token.get_dst_col());
            while places.next_if(|&(_, passed)| passed < place).is_some() {}
            let origin = Some((token.get_src_line(), token.get_src_col()));
            Some(Mark { offset: places.peek()?.0, origin })
        });
        let marks = marks.collect();
        drop(places);
        Self { text, marks }
    }

    /// Where the code at `offset` came from.
    pub fn origin(&self, offset: usize) -> Option<(u32, u32)> {
        self.marks[..self.marks_up_to(offset)].last()?.origin
    }

    /// Appends a part of `other`.
    pub fn copy(&mut self, other: &Self, part: Range<usize>) {
        if part.is_empty() {
            return;
        }
        let start = self.text.len();
        self.marks.push(Mark { offset: start, origin: other.origin(part.start) });
        let inside = &other.marks[other.marks_up_to(part.start)..other.marks_up_to(part.end - 1)];
        let moved = |mark: &Mark| Mark { offset: mark.offset - part.start + start, ..*mark };
        self.marks.extend(inside.iter().map(moved));
        self.text.push_str(&other.text[part]);
    }

    /// For each line, the source line (from 1) of its first mark, or else that of the line above.
    pub fn lines(&self) -> Vec<u32> {
        let (mut end, mut above) = (0, 1);
        let mut marks = self.marks.as_slice();
        let line = |text: &str| {
            end += text.len();
            let own;
            (own, marks) = marks.split_at(marks.partition_point(|mark| mark.offset < end));
            above = own.iter().find_map(|mark| mark.origin).map_or(above, |(line, _)| line + 1);
            above
        };
        self.text.split_inclusive('\n').map(line).collect()
    }

    fn marks_up_to(&self, offset: usize) -> usize {
        self.marks.partition_point(|mark| mark.offset <= offset)
    }
}

/// The offset of each character, with its line and UTF-16 column.
fn places(text: &str) -> impl Iterator<Item = (usize, (u32, u32))> {
    text.char_indices().scan((0, 0), |next, (offset, character)| {
        let (line, column) = *next;
        let width = character.len_utf16() as u32;
        *next = if character == '\n' { (line + 1, 0) } else { (line, column + width) };
        Some((offset, (line, column)))
    })
}

/// The source map of a text that grows by whole lines.
#[derive(Default)]
pub struct SourceMapWriter {
    /// The path and the text of each source after [`ADDED`].
    sources: Vec<(String, String)>,
    tokens: Vec<Token>,
    lines: u32,
}

impl SourceMapWriter {
    /// Notes a line that the compiler wrote.
    pub fn add_own_line(&mut self) {
        self.tokens.push(Token::new(self.lines, 0, 0, 0, Some(0), None));
        self.lines += 1;
    }

    /// Notes the lines of `code`, which was made from `source`.
    pub fn add_file(&mut self, source: Source, code: &Mapped) {
        self.sources.push((source.path.to_owned(), source.text.to_owned()));
        let id = self.sources.len() as u32;
        let mut marks = code.marks.iter().peekable();
        for (offset, (line, column)) in places(&code.text) {
            let here = std::iter::from_fn(|| marks.next_if(|mark| mark.offset <= offset)).last();
            let Some(&Mark { origin, .. }) = here else { continue };
            let (id, (from_line, from_column)) = origin.map_or((0, (0, 0)), |place| (id, place));
            let line = self.lines + line;
            self.tokens.push(Token::new(line, column, from_line, from_column, Some(id), None));
        }
        self.lines += code.text.lines().count() as u32;
    }

    /// The map as a URL that holds it.
    pub fn data_url(&self) -> String {
        let files = self.sources.iter().map(|(path, text)| (path.as_str(), text.as_str()));
        // From the root, so that a file keeps its breakpoints whatever address its code has.
        let named = |(path, text)| (Cow::Owned(format!("/{path}")), Some(Cow::Borrowed(text)));
        let (paths, texts) = [ADDED].into_iter().chain(files).map(named).unzip();
        let tokens = self.tokens.as_slice().into();
        let mut map = SourceMap::new(None, Vec::new(), None, paths, texts, tokens, None);
        map.set_x_google_ignore_list(vec![0]);
        map.to_data_url()
    }
}
