//! Makes JavaScript smaller with oxc: no comments, no spaces and short local names.
//!
//! No expression is rewritten, and functions and classes keep their names, so the code does exactly
//! what it did. A line break stays wherever it is sure to be harmless, so errors keep their lines.

use std::path::PathBuf;

use oxc::allocator::Allocator;
use oxc::ast::ast::{
    ExportAllDeclaration, ExportFromDeclaration, Expression, ImportDeclaration, ImportExpression,
    ObjectProperty, PropertyKey, StringLiteral,
};
use oxc::ast::builder::AstBuilder;
use oxc::ast_visit::{VisitMut, walk_mut};
use oxc::codegen::{Codegen, CodegenOptions, CommentOptions, LegalComment};
use oxc::mangler::{MangleOptions, MangleOptionsKeepNames, Mangler};
use oxc::parser::Parser;
use oxc::span::SourceType;

/// What a line break may follow. None of these ends a production that forbids one.
const BREAKS_AFTER: [char; 7] = [';', '{', '}', ',', '(', '[', ':'];

pub struct Minified {
    pub code: String,
    /// For each line, the line of the input that it starts with, from 1.
    pub lines: Vec<u32>,
    /// The lines of the input with an `import()` of something that is worked out as it runs.
    pub computed_imports: Vec<u32>,
}

/// Gives the specifier that takes the place of one, if it changes.
pub type Readdress<'a> = &'a mut dyn FnMut(&str) -> Option<String>;

/// A script whose lines still say where an error is.
pub fn script(text: &str) -> Result<Minified, String> {
    minify(text, SourceType::cjs(), true, &mut |_| None)
}

/// An ES module, on one line unless it `keeps_lines`.
pub fn module(text: &str, keeps_lines: bool, readdress: Readdress) -> Result<Minified, String> {
    minify(text, SourceType::mjs(), keeps_lines, readdress)
}

fn minify(
    text: &str,
    language: SourceType,
    keeps_lines: bool,
    readdress: Readdress,
) -> Result<Minified, String> {
    let allocator = Allocator::default();
    let mut parsed = Parser::new(&allocator, text, language).parse();
    if let Some(error) = parsed.diagnostics.errors().next() {
        return Err(error.message.to_string());
    }
    let mut editor = Editor { allocator: &allocator, readdress, computed_imports: Vec::new() };
    editor.visit_program(&mut parsed.program);
    let keep_names = MangleOptionsKeepNames::all_true();
    let mangled = Mangler::new()
        .with_options(MangleOptions { keep_names, ..MangleOptions::default() })
        .build(&parsed.program);
    let options = CodegenOptions {
        comments: CommentOptions { legal: LegalComment::Inline, ..CommentOptions::disabled() },
        source_map_path: keeps_lines.then(PathBuf::new),
        ..CodegenOptions::minify()
    };
    let codegen = Codegen::new().with_options(options).with_scoping(Some(mangled.scoping));
    let printed = codegen.build(&parsed.program);
    let tokens = printed.map.iter().flat_map(|map| map.get_tokens());
    let marks = tokens.map(|it| Mark {
        printed: (it.get_dst_line(), it.get_dst_col()),
        source: (it.get_src_line(), it.get_src_col()),
    });
    let (code, lines) = break_lines(&printed.code, text, marks);
    let line_at = |&offset: &u32| text[..offset as usize].matches('\n').count() as u32 + 1;
    Ok(Minified {
        code,
        lines,
        computed_imports: editor.computed_imports.iter().map(line_at).collect(),
    })
}

/// The text of each comment in an ES module, with its marks.
pub fn comments(text: &str) -> Vec<&str> {
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, text, SourceType::mjs()).parse();
    parsed.program.comments.iter().map(|comment| comment.span.source_text(text)).collect()
}

/// A token's line, as [`js_lines`] counts them, and its UTF-16 column. Both start at 0.
struct Mark {
    printed: (u32, u32),
    source: (u32, u32),
}

/// The lines of `text` as JavaScript and oxc count them, each with its end.
fn js_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let mut ends = rest.match_indices(['\n', '\r', '\u{2028}', '\u{2029}']);
        let end = ends.find(|(at, _)| !rest[*at..].starts_with("\r\n"));
        let line;
        (line, rest) = rest.split_at(end.map_or(rest.len(), |(at, end)| at + end.len()));
        (!line.is_empty()).then_some(line)
    })
}

/// Starts a line of `code` at each token that starts a line of `source`, where that is harmless.
/// Gives that code and [`Minified::lines`], in which only a line feed ends a line.
fn break_lines(code: &str, source: &str, marks: impl Iterator<Item = Mark>) -> (String, Vec<u32>) {
    let mut number = 1;
    let starts = Vec::from_iter(js_lines(source).map(|line| {
        // The text of a template is never the first thing after a line's indentation.
        let indent = line.find(|it| it != ' ' && it != '\t');
        let indent = indent.filter(|&at| !line[at..].starts_with(['}', ')', ']']));
        let start = (number, indent.map(|at| at as u32));
        number += u32::from(line.ends_with('\n'));
        start
    }));
    let (mut out, mut lines) = (String::with_capacity(code.len()), vec![1]);
    let (mut marks, mut source_line) = (marks.peekable(), 1);
    for (line, row) in js_lines(code).zip(0..) {
        let mut place = (row, 0);
        for character in line.chars() {
            while let Some(Mark { printed, source }) = marks.next_if(|mark| mark.printed <= place) {
                let Some(&(number, indent)) = starts.get(source.0 as usize) else { continue };
                source_line = number;
                if printed == place && indent == Some(source.1) && out.ends_with(BREAKS_AFTER) {
                    out.push('\n');
                    lines.push(source_line);
                }
            }
            out.push(character);
            place.1 += character.len_utf16() as u32;
        }
        lines.extend(line.ends_with('\n').then_some(source_line));
    }
    (out, lines)
}

/// Changes specifiers, and what would not outlast the renaming of variables.
struct Editor<'a, 'b> {
    allocator: &'a Allocator,
    readdress: Readdress<'b>,
    /// Their offsets in the input.
    computed_imports: Vec<u32>,
}

impl<'a> Editor<'a, '_> {
    fn change(&mut self, from: &mut StringLiteral<'a>) {
        if let Some(address) = (self.readdress)(from.value.as_str()) {
            (from.value, from.raw) = (self.allocator.alloc_str(&address).into(), None);
        }
    }
}

impl<'a> VisitMut<'a> for Editor<'a, '_> {
    fn visit_import_declaration(&mut self, it: &mut ImportDeclaration<'a>) {
        self.change(&mut it.source);
    }

    fn visit_export_from_declaration(&mut self, it: &mut ExportFromDeclaration<'a>) {
        self.change(&mut it.source);
    }

    fn visit_export_all_declaration(&mut self, it: &mut ExportAllDeclaration<'a>) {
        self.change(&mut it.source);
    }

    fn visit_import_expression(&mut self, it: &mut ImportExpression<'a>) {
        if let Expression::TemplateLiteral(template) = &it.source
            && let Some(from) = template.single_quasi()
        {
            let builder = AstBuilder::new(self.allocator);
            it.source = Expression::new_string_literal(template.span, from, None, &builder);
        }
        match &mut it.source {
            Expression::StringLiteral(from) => self.change(from),
            _ => self.computed_imports.push(it.span.start),
        }
        walk_mut::walk_import_expression(self, it);
    }

    /// oxc prints `{ __proto__ }` with the variable's new name for its key, and `{ __proto__: a }`
    /// would set the prototype. `{ ["__proto__"]: a }` means the same as the shorthand.
    fn visit_object_property(&mut self, it: &mut ObjectProperty<'a>) {
        if it.shorthand && it.key.is_specific_id("__proto__") {
            let builder = AstBuilder::new(self.allocator);
            it.key = PropertyKey::new_string_literal(it.span, "__proto__", None, &builder);
            (it.shorthand, it.computed) = (false, true);
        }
        walk_mut::walk_object_property(self, it);
    }
}
