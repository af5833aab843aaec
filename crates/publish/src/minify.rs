//! Makes JavaScript smaller with oxc: no comments, no spaces and short local names.
//!
//! No expression is rewritten, and functions and classes keep their names, so the code does exactly
//! what it did. A line break stays wherever it is sure to be harmless, so errors keep their lines.

use std::path::PathBuf;

use oxc::allocator::Allocator;
use oxc::ast::ast::{
    ExportAllDeclaration, ExportFromDeclaration, Expression, ImportDeclaration, ImportExpression,
    StringLiteral,
};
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
    Addresser { allocator: &allocator, readdress }.visit_program(&mut parsed.program);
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
    Ok(break_lines(&printed.code, text, marks))
}

/// A token's line and UTF-16 column, from 0.
struct Mark {
    printed: (u32, u32),
    source: (u32, u32),
}

/// Starts a line of `code` at each token that starts a line of `source`, where that is harmless.
fn break_lines(code: &str, source: &str, marks: impl Iterator<Item = Mark>) -> Minified {
    // The text of a template is never the first thing after a line's indentation.
    let indents: Vec<_> = (source.split('\n'))
        .map(|line| line.find(|it| it != ' ' && it != '\t').map(|at| (at as u32, &line[at..])))
        .map(|first| first.filter(|(_, rest)| !rest.starts_with(['}', ')', ']'])).map(|it| it.0))
        .collect();
    let mut out = Minified { code: String::with_capacity(code.len()), lines: vec![1] };
    let (mut marks, mut place, mut source_line) = (marks.peekable(), (0, 0), 1);
    for character in code.chars() {
        while let Some(Mark { printed, source }) = marks.next_if(|mark| mark.printed <= place) {
            source_line = source.0 + 1;
            let starts_line = indents.get(source.0 as usize) == Some(&Some(source.1));
            if printed == place && starts_line && out.code.ends_with(BREAKS_AFTER) {
                out.code.push('\n');
                out.lines.push(source_line);
            }
        }
        out.code.push(character);
        place.1 += character.len_utf16() as u32;
        if character == '\n' {
            place = (place.0 + 1, 0);
            out.lines.push(source_line);
        }
    }
    out
}

struct Addresser<'a, 'b> {
    allocator: &'a Allocator,
    readdress: Readdress<'b>,
}

impl<'a> Addresser<'a, '_> {
    fn change(&mut self, from: &mut StringLiteral<'a>) {
        if let Some(address) = (self.readdress)(from.value.as_str()) {
            (from.value, from.raw) = (self.allocator.alloc_str(&address).into(), None);
        }
    }
}

impl<'a> VisitMut<'a> for Addresser<'a, '_> {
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
        match &mut it.source {
            Expression::StringLiteral(from) => self.change(from),
            _ => walk_mut::walk_import_expression(self, it),
        }
    }
}
