//! Refuses state that would outlast a system, since no snapshot, replay or swap could carry it.
//!
//! This pass finds the writes that can be seen in the text. The SDK freezes what the modules
//! hold once they have loaded, which catches writes through an alias when they happen.

use std::collections::BTreeMap;

use oxc::ast::ast::{
    ArrowFunctionExpression, CallExpression, Expression, Function, IdentifierReference, Program,
    PropertyDefinition, ReturnStatement, SimpleAssignmentTarget, Statement, VariableDeclarator,
};
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::{ScopeFlags, Scoping, SymbolId};
use oxc::span::{GetSpan, Span};
use trefoil_core::Diagnostic;

use super::module::DEFAULT;
use super::rules::is_allowed_global;
use super::scratch::Scratch;
use super::source::Source;
use super::write::{Start, Write};

/// Methods that change an array, whatever holds it.
const ARRAY_MUTATORS: [&str; 5] = ["push", "pop", "shift", "unshift", "splice"];

/// Methods that change a collection, but whose names also suit a pure helper.
const COLLECTION_MUTATORS: [&str; 7] = ["add", "set", "delete", "clear", "sort", "reverse", "fill"];

/// What only the linker can judge: one file may make a closure with state, and another keep it.
#[derive(Default)]
pub struct Closures {
    /// The top-level functions that return such a closure, each with the refusal of its variable.
    pub makers: Vec<(String, Diagnostic)>,
    /// The imports that module-level code calls: `name()`, or `name.member()`.
    pub calls: Vec<(String, Option<String>)>,
}

/// Lists the lasting variables that `program` changes, each at its declaration.
pub fn check<'a>(
    source: Source<'a>,
    program: &Program<'a>,
    scoping: &Scoping,
) -> (Vec<Diagnostic>, Closures) {
    let scratch = Scratch::find(program, scoping);
    let mut finder = Finder {
        scoping,
        scratch: &scratch,
        depth: 0,
        system: None,
        returned: None,
        starts: BTreeMap::new(),
        called_on_load: Vec::new(),
        calls: Vec::new(),
        captured: Vec::new(),
        lasting: Vec::new(),
    };
    finder.visit_program(program);
    let Finder { mut lasting, mut captured, called_on_load, calls, .. } = finder;

    // A returned closure's variables last when the function that made it ran during loading.
    captured.sort_by_key(|write| write.declared.start);
    captured.dedup_by_key(|write| write.declared);
    let mut makers = Vec::new();
    for write in captured {
        let mut statements = program.body.iter();
        let Some(maker) = statements.find(|it| it.span().contains_inclusive(write.declared)) else {
            continue;
        };
        if called_on_load.iter().any(|&callee| maker.span().contains_inclusive(callee)) {
            lasting.push(write);
        } else {
            makers.extend(names_in(maker, scoping).map(|name| (name, write.diagnostic(source))));
        }
    }
    lasting.sort_by_key(|write| write.declared.start);
    lasting.dedup_by_key(|write| write.declared);
    let problems = lasting.iter().map(|write| write.diagnostic(source));
    (problems.chain(scratch.misused(source)).collect(), Closures { makers, calls })
}

/// The top-level names that `statement` declares.
fn names_in(statement: &Statement, scoping: &Scoping) -> impl Iterator<Item = String> {
    let span = statement.span();
    let is_default = matches!(statement, Statement::ExportDefaultDeclaration(_));
    scoping
        .iter_bindings_in(scoping.root_scope_id())
        .filter(move |&symbol| span.contains_inclusive(scoping.symbol_span(symbol)))
        .map(|symbol| scoping.symbol_name(symbol).to_owned())
        .chain(is_default.then(|| DEFAULT.to_owned()))
}

struct Finder<'a> {
    scoping: &'a Scoping,
    scratch: &'a Scratch<'a>,
    /// How many functions enclose the visited node. At 0, code runs once, during loading.
    depth: u32,
    /// The enclosing `defineSystem(...)`.
    system: Option<Span>,
    /// The enclosing function or object literal that a `return` hands out, and its depth.
    returned: Option<(Span, u32)>,
    starts: BTreeMap<SymbolId, Start>,
    /// The functions, or their names, that module-level code calls.
    called_on_load: Vec<Span>,
    /// The imports among them.
    calls: Vec<(String, Option<String>)>,
    /// Writes by a returned closure to the variables of its maker.
    captured: Vec<Write>,
    lasting: Vec<Write>,
}

impl Finder<'_> {
    fn symbol(&self, name: &IdentifierReference) -> Option<SymbolId> {
        self.scoping.get_reference(name.reference_id()).symbol_id()
    }

    /// An import with a name like `Score`, and not like `scores` or `SCORES`, is taken for a handle.
    fn start(&self, name: &IdentifierReference) -> Start {
        let Some(symbol) = self.symbol(name) else { return Start::UNKNOWN };
        let is_titled =
            name.name.starts_with(char::is_uppercase) && name.name.contains(char::is_lowercase);
        if is_titled && self.scoping.symbol_flags(symbol).is_import() {
            return Start::Handle;
        }
        self.starts.get(&symbol).copied().unwrap_or(Start::UNKNOWN)
    }

    fn record_write(&mut self, name: &IdentifierReference) {
        let symbol = self.symbol(name);
        let declared = symbol.map_or(name.span, |symbol| self.scoping.symbol_span(symbol));
        let write =
            Write { name: name.name.to_string(), start: self.start(name), declared, at: name.span };
        // A change to a built-in, such as `Array.prototype`, is refused even during loading.
        // The rules have a better message for any other global.
        let Some(symbol) = symbol else {
            return self.lasting.extend(is_allowed_global(&name.name).then_some(write));
        };
        if self.depth == 0 {
            return;
        }
        let mut scopes = self.scoping.scope_ancestors(self.scoping.symbol_scope_id(symbol));
        let is_local = scopes.any(|scope| self.scoping.scope_flags(scope).is_function());
        if !is_local || self.system.is_some_and(|system| !system.contains_inclusive(declared)) {
            self.lasting.push(write);
        } else if self
            .returned
            .is_some_and(|(span, depth)| self.depth > depth && !span.contains_inclusive(declared))
        {
            self.captured.push(write);
        }
    }

    fn record_import_call(&mut self, callee: &Expression) {
        let member = callee.as_member_expression();
        let head = member.map_or(callee, |member| member.object());
        if let Some(name) = head.get_identifier_reference()
            && self.symbol(name).is_some_and(|it| self.scoping.symbol_flags(it).is_import())
        {
            let member = member.and_then(|member| member.static_property_name());
            self.calls.push((name.name.to_string(), member.map(str::to_owned)));
        }
    }

    fn record_method_call(&mut self, object: &Expression, method: &str) {
        let Some(name) = root_name(object) else { return };
        let is_collection = matches!(self.start(name), Start::Collection(_))
            && object.get_inner_expression().is_identifier_reference();
        if ARRAY_MUTATORS.contains(&method)
            || (is_collection && COLLECTION_MUTATORS.contains(&method))
        {
            self.record_write(name);
        }
    }
}

/// The `a` of `a.b[c].d`.
pub fn root_name<'e, 'a>(expression: &'e Expression<'a>) -> Option<&'e IdentifierReference<'a>> {
    match expression.get_inner_expression() {
        Expression::Identifier(name) => Some(name),
        other => root_name(other.as_member_expression()?.object()),
    }
}

impl<'a> Visit<'a> for Finder<'_> {
    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        self.depth += 1;
        walk::walk_function(self, it, flags);
        self.depth -= 1;
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        self.depth += 1;
        walk::walk_arrow_function_expression(self, it);
        self.depth -= 1;
    }

    /// A field of an instance gets its value on each `new`, as if in the constructor.
    fn visit_property_definition(&mut self, it: &PropertyDefinition<'a>) {
        let inner = u32::from(!it.r#static);
        self.visit_property_key(&it.key);
        self.depth += inner;
        it.value.iter().for_each(|value| self.visit_expression(value));
        self.depth -= inner;
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        if let Some(name) = it.id.get_binding_identifier()
            && let Some(value) = &it.init
        {
            self.starts.insert(name.symbol_id(), Start::of(value));
        }
        walk::walk_variable_declarator(self, it);
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        if self.symbol(it).is_some() && self.scoping.get_reference(it.reference_id()).is_write() {
            self.record_write(it);
        }
    }

    fn visit_simple_assignment_target(&mut self, it: &SimpleAssignmentTarget<'a>) {
        if let Some(name) = it.as_member_expression().and_then(|member| root_name(member.object()))
            && !self.scratch.has(name)
        {
            self.record_write(name);
        }
        walk::walk_simple_assignment_target(self, it);
    }

    fn visit_return_statement(&mut self, it: &ReturnStatement<'a>) {
        let outer = self.returned;
        if let Some(value) = it.argument.as_ref().map(Expression::get_inner_expression)
            && (value.is_function() || matches!(value, Expression::ObjectExpression(_)))
        {
            self.returned = Some((value.span(), self.depth));
        }
        walk::walk_return_statement(self, it);
        self.returned = outer;
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        let callee = it.callee.get_inner_expression();
        if self.depth == 0 {
            self.record_import_call(callee);
        }
        match callee {
            Expression::StaticMemberExpression(member) => {
                self.record_method_call(&member.object, &member.property.name);
            }
            Expression::Identifier(name) if self.depth == 0 => {
                let declared = self.symbol(name).map(|symbol| self.scoping.symbol_span(symbol));
                self.called_on_load.extend(declared);
            }
            _ if self.depth == 0 && callee.is_function() => self.called_on_load.push(callee.span()),
            _ => {}
        }
        let outer = self.system;
        if callee.is_specific_id("defineSystem") {
            self.system = Some(it.span);
        }
        walk::walk_call_expression(self, it);
        self.system = outer;
    }
}
