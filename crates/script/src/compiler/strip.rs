//! Turns one TypeScript file into JavaScript, and remembers where each line came from.

use std::path::Path;

use oxc::allocator::Allocator;
use oxc::codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc::diagnostics::{Diagnostics, OxcDiagnostic};
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::{SourceType, Span};
use oxc::transformer::{TransformOptions, Transformer};
use oxc_sourcemap::SourceMap;
use trefoil_core::Diagnostic;

use super::source::Source;
use super::{rules, state};

/// A module with its types removed.
pub struct Stripped {
    /// JavaScript without comments.
    pub code: String,
    /// For each line of `code`, the line of the TypeScript file, counted from 1.
    pub lines: Vec<u32>,
    /// What the check for module state leaves to the linker.
    pub closures: state::Closures,
}

/// Parses `source`, holds it to the rules of simulation code and removes its types.
pub fn strip(source: Source) -> Result<Stripped, Vec<Diagnostic>> {
    source.check_limits().map_err(|error| vec![error])?;
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, source.text, SourceType::ts().with_module(true)).parse();
    refuse_syntax(source, &parsed.diagnostics)?;
    let mut program = parsed.program;

    let analysed = SemanticBuilder::new_compiler().with_enum_eval(true).build(&program);
    refuse_syntax(source, &analysed.diagnostics)?;
    let scoping = analysed.semantic.into_scoping();
    let mut problems = rules::check(source, &program, &scoping);
    let (lasting, closures) = state::check(source, &program, &scoping);
    problems.extend(lasting);
    if !problems.is_empty() {
        problems.sort_by_key(|problem| problem.line);
        return Err(problems);
    }

    let path = Path::new(source.path);
    let transformed = Transformer::new(&allocator, path, &TransformOptions::default())
        .build_with_scoping(scoping, &mut program);
    refuse_syntax(source, &transformed.diagnostics)?;
    let options = CodegenOptions {
        comments: CommentOptions::disabled(),
        source_map_path: Some(path.to_owned()),
        ..CodegenOptions::default()
    };
    let printed = Codegen::new().with_options(options).build(&program);
    let lines = source_lines(&printed.code, printed.map.as_ref());
    Ok(Stripped { code: printed.code, lines, closures })
}

fn refuse_syntax(source: Source, diagnostics: &Diagnostics) -> Result<(), Vec<Diagnostic>> {
    let errors: Vec<_> = diagnostics.errors().map(|error| syntax_error(source, error)).collect();
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

fn syntax_error(source: Source, error: &OxcDiagnostic) -> Diagnostic {
    // Of equal labels, as for a redeclaration, the later one is the place to change.
    let label = error.labels.iter().max_by_key(|label| (label.primary(), label.offset()));
    let span = Span::empty(label.map_or(0, |label| label.offset()));
    let help: Vec<_> = error.help.as_deref().unwrap_or_default().lines().take(2).collect();
    let remedy = if help.is_empty() {
        "Correct the syntax here or just before.".to_owned()
    } else {
        help.join(" ")
    };
    source.error("T0301", span, format!("{}.", error.message.trim_end_matches('.')), remedy)
}

/// Gives each printed line the source line of its first token, or that of the line above.
fn source_lines(code: &str, map: Option<&SourceMap>) -> Vec<u32> {
    let mut firsts = vec![None; code.lines().count()];
    for token in map.into_iter().flat_map(SourceMap::get_tokens) {
        if let Some(first) = firsts.get_mut(token.get_dst_line() as usize) {
            first.get_or_insert(token.get_src_line() + 1);
        }
    }
    let carry = |above: &mut u32, first: Option<u32>| {
        *above = first.unwrap_or(*above);
        Some(*above)
    };
    firsts.into_iter().scan(1, carry).collect()
}
