//! Tells scratch, such as a module's `const step = new Vector3()`, from state in the same disguise.
//!
//! The SDK puts such a value back before each run of a system, so writing to it is safe. One that
//! is only ever added to was meant to last, and would silently start again on every tick.

use std::collections::BTreeMap;

use oxc::ast::ast::{
    ArrowFunctionExpression, AssignmentExpression, CallExpression, Expression, Function,
    IdentifierReference, Program, SimpleAssignmentTarget, UpdateExpression, VariableDeclarator,
};
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::{ScopeFlags, Scoping, SymbolId};
use oxc::span::{GetSpan, Span};
use trefoil_core::Diagnostic;

use super::source::Source;
use super::state::root_name;

/// The classes of "trefoil" whose instances the SDK puts back.
const CLASSES: &str = "Box2 Box3 Color Cylindrical Euler Line3 Matrix3 Matrix4 Plane Quaternion \
    Ray Sphere Spherical Triangle Vector2 Vector3 Vector4";

/// How the names start of the methods that work from the value that is there.
const BUILDS_ON: &str = "add sub multiply premultiply divide lerp slerp apply rotate translate \
    expandBy union offset";

/// How the names start of the methods that replace the value.
const REPLACES: &str = "set copy from make identity compose extract lookAt random";

/// The same for how they end, as `addVectors` does.
const REPLACES_WITH_TWO: &str = "Vectors Quaternions Matrices Colors";

/// How the names start of the methods that only read their arguments, beside [`BUILDS_ON`].
const READS: &str = "copy set log info warn error debug dot distance equals spawn emit";

fn starts_with_any(name: &str, starts: &str) -> bool {
    starts.split(' ').any(|start| name.starts_with(start))
}

/// What functions do to one scratch value.
#[derive(Default)]
struct Usage {
    first_accumulated: Option<Span>,
    is_overwritten: bool,
}

/// The scratch values of one module.
pub struct Scratch<'a> {
    scoping: &'a Scoping,
    text: &'a str,
    usages: BTreeMap<SymbolId, Usage>,
    /// How many functions enclose the visited node.
    depth: u32,
}

impl<'a> Scratch<'a> {
    /// Looks through `program`.
    pub fn find<'p: 'a>(program: &Program<'p>, scoping: &'a Scoping) -> Self {
        let mut scratch =
            Self { scoping, text: program.source_text, usages: BTreeMap::new(), depth: 0 };
        // Twice, because a function may come before the constant that it uses.
        scratch.visit_program(program);
        if !scratch.usages.is_empty() {
            scratch.visit_program(program);
        }
        scratch
    }

    /// Whether `name` is one of them.
    pub fn has(&self, name: &IdentifierReference) -> bool {
        self.symbol(name).is_some_and(|symbol| self.usages.contains_key(&symbol))
    }

    /// Refuses those that are used as state.
    pub fn misused(&self, source: Source) -> impl Iterator<Item = Diagnostic> {
        self.usages.iter().filter_map(move |(&symbol, usage)| {
            let at = usage.first_accumulated.filter(|_| !usage.is_overwritten)?;
            let name = self.scoping.symbol_name(symbol);
            let line = source.text[..at.start as usize].matches('\n').count() + 1;
            let cause = format!(
                "`{name}` is module state: line {line} builds on its value and nothing sets it, \
                 but it is put back before every run of a system."
            );
            let remedy = format!(
                "Keep it in a resource: `const State = defineResource(\"State\", {{ {name}: vec3() \
                 }});` (or another kind of field). As scratch, start with `{name}.set` or `{name}.copy`."
            );
            Some(source.error("T0304", self.scoping.symbol_span(symbol), cause, remedy))
        })
    }

    fn symbol(&self, name: &IdentifierReference) -> Option<SymbolId> {
        self.scoping.get_reference(name.reference_id()).symbol_id()
    }

    /// Notes that a function changes `value`, or a part of it.
    fn note(&mut self, value: &Expression, overwrites: bool) {
        let symbol = root_name(value).and_then(|name| self.symbol(name)).filter(|_| self.depth > 0);
        let Some(usage) = symbol.and_then(|symbol| self.usages.get_mut(&symbol)) else { return };
        usage.is_overwritten |= overwrites;
        usage.first_accumulated = usage.first_accumulated.or((!overwrites).then(|| value.span()));
    }

    fn note_field(&mut self, target: Option<&SimpleAssignmentTarget>, overwrites: bool) {
        if let Some(member) = target.and_then(|target| target.as_member_expression()) {
            self.note(member.object(), overwrites);
        }
    }
}

impl<'p> Visit<'p> for Scratch<'_> {
    fn visit_function(&mut self, it: &Function<'p>, flags: ScopeFlags) {
        self.depth += 1;
        walk::walk_function(self, it, flags);
        self.depth -= 1;
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'p>) {
        self.depth += 1;
        walk::walk_arrow_function_expression(self, it);
        self.depth -= 1;
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'p>) {
        if let Some(name) = it.id.get_binding_identifier()
            && self.scoping.symbol_scope_id(name.symbol_id()) == self.scoping.root_scope_id()
            && let Some(Expression::NewExpression(new)) =
                it.init.as_ref().map(Expression::get_inner_expression)
            && let Some(class) = new.callee.get_identifier_reference()
            && self.symbol(class).is_some_and(|it| self.scoping.symbol_flags(it).is_import())
            && CLASSES.split(' ').any(|known| class.name == known)
        {
            self.usages.entry(name.symbol_id()).or_default();
        }
        walk::walk_variable_declarator(self, it);
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'p>) {
        let field = it.left.span().source_text(self.text);
        let reads_itself = it.right.span().source_text(self.text).contains(field);
        self.note_field(
            it.left.as_simple_assignment_target(),
            it.operator.is_assign() && !reads_itself,
        );
        walk::walk_assignment_expression(self, it);
    }

    fn visit_update_expression(&mut self, it: &UpdateExpression<'p>) {
        self.note_field(Some(&it.argument), false);
        walk::walk_update_expression(self, it);
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'p>) {
        // A name tells what a method does, but not what a script's own `setup(v)` does.
        let member = it.callee.as_member_expression();
        let method = member.and_then(|member| member.static_property_name()).unwrap_or_default();
        let builds_on = starts_with_any(method, BUILDS_ON);
        let replaces = starts_with_any(method, REPLACES)
            || REPLACES_WITH_TWO.split(' ').any(|end| method.ends_with(end));
        if let Some(member) = member.filter(|_| builds_on || replaces) {
            self.note(member.object(), replaces);
        }
        // Any other function may take it as the place for its result.
        if !builds_on && !starts_with_any(method, READS) {
            let arguments = it.arguments.iter().filter_map(|argument| argument.as_expression());
            for whole in arguments.filter(|argument| argument.is_identifier_reference()) {
                self.note(whole, true);
            }
        }
        walk::walk_call_expression(self, it);
    }
}
