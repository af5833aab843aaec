//! Finds the texts of a script that may be paths, and where each is written.

use std::ops::Range;

use oxc::allocator::Allocator;
use oxc::ast::ast::{StringLiteral, TemplateLiteral};
use oxc::ast_visit::{Visit, walk};
use oxc::parser::Parser;
use oxc::span::Span;
use trefoil_core::Diagnostic;

use super::source::{MAX_BYTES, Source};
use super::strip::refuse_syntax;
use super::with_deep_stack;

/// Each string literal of a script, and the start of each template, in the file's order, with the
/// bytes that it takes inside its quotes. `text` has no byte-order mark.
pub fn literals(path: &str, text: &str) -> Result<Vec<(Range<usize>, String)>, Vec<Diagnostic>> {
    let source = Source { path, text };
    source.check_limits(MAX_BYTES).map_err(|error| vec![error])?;
    with_deep_stack(|| {
        let allocator = Allocator::default();
        let language = source.language().with_typescript_definition(path.ends_with(".d.ts"));
        let parsed = Parser::new(&allocator, text, language).parse();
        refuse_syntax(source, &parsed.diagnostics)?;
        let mut found = Literals::default();
        found.visit_program(&parsed.program);
        found.0.sort_by_key(|(range, _)| range.start);
        Ok(found.0)
    })
}

#[derive(Default)]
struct Literals(Vec<(Range<usize>, String)>);

impl Literals {
    /// A text that starts with a dot is a module's, and is relative to the script.
    fn add(&mut self, span: Span, text: &str) {
        if !text.starts_with('.') {
            self.0.push((span.start as usize..span.end as usize, text.to_owned()));
        }
    }
}

impl<'a> Visit<'a> for Literals {
    fn visit_string_literal(&mut self, literal: &StringLiteral<'a>) {
        self.add(literal.span.shrink(1), &literal.value);
    }

    fn visit_template_literal(&mut self, template: &TemplateLiteral<'a>) {
        if let Some(head) = template.quasis.first()
            && let Some(text) = &head.value.cooked
        {
            self.add(head.span, text);
        }
        walk::walk_template_literal(self, template);
    }
}
