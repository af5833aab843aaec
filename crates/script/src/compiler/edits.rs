//! Changes to a text that keep every line where it is, so the line table stays true.

use std::collections::VecDeque;

use oxc::span::Span;

use super::map::{Mapped, Mark};

/// Edits that do not overlap. Those at one offset apply in the order they were made.
#[derive(Default)]
pub struct Edits(VecDeque<(Span, String)>);

impl Edits {
    /// Adds `text`, which has no line break, at `offset`.
    pub fn insert(&mut self, offset: u32, text: impl Into<String>) {
        self.replace(offset, offset, text);
    }

    /// As [`Edits::insert`], but in front of all that has been added at `offset`.
    pub fn prepend(&mut self, offset: u32, text: impl Into<String>) {
        self.0.push_front((Span::empty(offset), text.into()));
    }

    /// Puts `text`, which has no line break, in place of the bytes `start..end`.
    pub fn replace(&mut self, start: u32, end: u32, text: impl Into<String>) {
        self.0.push_back((Span::new(start, end), text.into()));
    }

    /// The edited text, with its marks moved to match.
    pub fn apply(mut self, original: &Mapped) -> Mapped {
        self.0.make_contiguous().sort_by_key(|(span, _)| (span.start, !span.is_empty()));
        let mut edited = Mapped::default();
        let mut copied = 0;
        for (span, text) in &self.0 {
            edited.copy(original, copied..span.start as usize);
            // A debugger steps over the metering. Other edits stand for the code that they replace.
            let origin =
                original.origin(span.start as usize).filter(|_| !text.contains("$$budget"));
            edited.marks.push(Mark { offset: edited.text.len(), origin });
            edited.text.push_str(text);
            edited.text.extend(span.source_text(&original.text).matches('\n'));
            copied = span.end as usize;
        }
        edited.copy(original, copied..original.text.len());
        edited
    }
}
