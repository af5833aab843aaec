//! Reads what one JavaScript module imports and exports.

use oxc::allocator::Allocator;
use oxc::ast::ast::{
    ExportAllDeclaration, ExportFromDeclaration, Expression, ImportDeclaration,
    ImportDeclarationSpecifier, ImportExpression, StaticMemberExpression, StringLiteral,
};
use oxc::ast_visit::{Visit, walk};
use oxc::parser::Parser;
use oxc::span::{SourceType, Span};
use oxc::syntax::module_record::{ExportEntry, ExportExportName};
use trefoil_core::Diagnostic;

use crate::compiler::edits::Edits;
use crate::compiler::map::Mapped;
use crate::compiler::packages::{NODE_ENV, expect_es_module, is_node_env};
use crate::compiler::source::Source;
use crate::compiler::strip::refuse_syntax;

/// One specifier in a module.
pub struct Request {
    /// As written.
    pub from: String,
    /// Its string literal.
    pub span: Span,
    /// Its line in the source.
    pub line: u32,
    /// The exports that are taken by name.
    pub names: Vec<String>,
    /// Whether it is the argument of `import()`.
    pub is_dynamic: bool,
}

/// How a module connects to others.
pub struct Outline {
    /// In source order.
    pub requests: Vec<Request>,
    /// Its exports, unless an `export *` hides some.
    pub exports: Option<Vec<String>>,
    /// What a bundler would change in it, beside the specifiers.
    pub edits: Edits,
}

impl Outline {
    /// Of `code`, which is `source` as JavaScript.
    pub fn of(source: Source, code: &Mapped) -> Result<Self, Vec<Diagnostic>> {
        let allocator = Allocator::default();
        let parsed = Parser::new(&allocator, &code.text, SourceType::mjs()).parse();
        refuse_syntax(source, &parsed.diagnostics)?;
        if !source.is_script() {
            expect_es_module(source, &parsed.program)?;
        }
        let record = &parsed.module_record;
        let name = |entry: &ExportEntry| match &entry.export_name {
            ExportExportName::Name(exported) => exported.name.to_string(),
            _ => "default".to_owned(),
        };
        let entries = record.local_export_entries.iter().chain(&record.indirect_export_entries);
        let exports = record.star_export_entries.is_empty().then(|| entries.map(name).collect());
        let outline = Self { requests: Vec::new(), exports, edits: Edits::default() };
        let mut reader = Reader { code, outline };
        reader.visit_program(&parsed.program);
        Ok(reader.outline)
    }
}

struct Reader<'a> {
    code: &'a Mapped,
    outline: Outline,
}

impl Reader<'_> {
    fn request(&mut self, from: &StringLiteral, names: Vec<String>, is_dynamic: bool) {
        let start = from.span.start as usize;
        let above = || self.code.text[..start].matches('\n').count() as u32;
        let line = self.code.origin(start).map_or_else(above, |(line, _)| line) + 1;
        let (span, from) = (from.span, from.value.to_string());
        self.outline.requests.push(Request { from, span, line, names, is_dynamic });
    }
}

impl<'a> Visit<'a> for Reader<'_> {
    fn visit_import_declaration(&mut self, it: &ImportDeclaration<'a>) {
        let names = it.specifiers.iter().flatten().filter_map(|specifier| match specifier {
            ImportDeclarationSpecifier::ImportSpecifier(named) => {
                Some(named.imported.name().to_string())
            }
            ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => Some("default".to_owned()),
            ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => None,
        });
        self.request(&it.source, names.collect(), false);
    }

    fn visit_export_from_declaration(&mut self, it: &ExportFromDeclaration<'a>) {
        let names = it.specifiers.iter().map(|specifier| specifier.local.name().to_string());
        self.request(&it.source, names.collect(), false);
    }

    fn visit_export_all_declaration(&mut self, it: &ExportAllDeclaration<'a>) {
        self.request(&it.source, Vec::new(), false);
    }

    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        match &it.source {
            Expression::StringLiteral(from) => self.request(from, Vec::new(), true),
            _ => walk::walk_import_expression(self, it),
        }
    }

    fn visit_static_member_expression(&mut self, it: &StaticMemberExpression<'a>) {
        if is_node_env(it) {
            self.outline.edits.replace(it.span.start, it.span.end, NODE_ENV);
        } else {
            walk::walk_static_member_expression(self, it);
        }
    }
}
