//! Changes to a text that keep every line where it is, so the line table stays true.

use oxc::span::Span;

/// Edits that do not overlap. Those at one offset apply in the order they were made.
#[derive(Default)]
pub struct Edits(Vec<(Span, String)>);

impl Edits {
    /// Adds `text`, which has no line break, at `offset`.
    pub fn insert(&mut self, offset: u32, text: impl Into<String>) {
        self.replace(offset, offset, text);
    }

    /// Puts `text`, which has no line break, in place of the bytes `start..end`.
    pub fn replace(&mut self, start: u32, end: u32, text: impl Into<String>) {
        self.0.push((Span::new(start, end), text.into()));
    }

    /// The edited text.
    pub fn apply(mut self, original: &str) -> String {
        self.0.sort_by_key(|(span, _)| (span.start, !span.is_empty()));
        let mut edited = String::with_capacity(original.len() * 2);
        let mut copied = 0;
        for (span, text) in &self.0 {
            edited.push_str(&original[copied..span.start as usize]);
            edited.push_str(text);
            edited.extend(span.source_text(original).matches('\n'));
            copied = span.end as usize;
        }
        edited + &original[copied..]
    }
}
