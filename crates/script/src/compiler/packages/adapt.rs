//! Holds a package to the rules of the simulation as it runs, where a script is held as it compiles.
//!
//! A package has exports that a game never calls and branches for other platforms, and its user
//! cannot edit it. So what a script would be refused for is rewritten to throw when it is reached,
//! in both hosts alike. `$$.guests` is in web/sdk/src/runtime/guests.ts.

use std::collections::{BTreeMap, BTreeSet};

use oxc::allocator::Allocator;
use oxc::ast::ast::{
    ArrowFunctionBody, ArrowFunctionExpression, AssignmentExpression, AwaitExpression,
    BindingIdentifier, Class, Expression, ForInStatement, ForOfStatement, ForStatementLeft,
    Function, IdentifierReference, ImportExpression, ImportMeta, MethodDefinition, ObjectProperty,
    SimpleAssignmentTarget, Statement, StaticMemberExpression, TSType, UnaryExpression,
    UnaryOperator, UpdateExpression,
};
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::{ScopeFlags, ScopeId, Scoping, SymbolId};
use oxc::span::{GetSpan, Span};
use trefoil_core::Diagnostic;

use super::{NODE_ENV, expect_es_module, is_node_env};
use crate::compiler::edits::Edits;
use crate::compiler::map::Mapped;
use crate::compiler::rules::{RESERVED_PREFIX, is_allowed_global, is_locale_method};
use crate::compiler::source::{MAX_BYTES, Source};
use crate::compiler::state::root_name;
use crate::compiler::strip::analyse;

/// The text of a package's module, rewritten with every line in its place.
pub fn adapt(source: Source) -> Result<String, Vec<Diagnostic>> {
    source.check_limits(MAX_BYTES).map_err(|error| vec![error])?;
    let allocator = Allocator::default();
    let (program, scoping) = analyse(&allocator, source)?;
    expect_es_module(source, &program)?;
    let mut adapter = Adapter {
        source,
        scoping: &scoping,
        function: scoping.root_scope_id(),
        captured: BTreeMap::new(),
        written: None,
        edits: Edits::default(),
        problems: Vec::new(),
    };
    adapter.visit_program(&program);
    let Adapter { edits, problems, .. } = adapter;
    if problems.is_empty() {
        Ok(edits.apply(&Mapped::plain(source.text)).text)
    } else {
        Err(problems)
    }
}

/// An expression that throws, saying that the simulation does not have `what`. Added code starts
/// with a space, since minified code may have a keyword right before it.
fn absent(what: &str) -> String {
    format!(" $$.guests.absent[\"{what}\"]")
}

struct Adapter<'a> {
    source: Source<'a>,
    scoping: &'a Scoping,
    /// The scope of the function or the class that is being visited, or of the module.
    function: ScopeId,
    /// For each function, its variables that the functions inside it use.
    captured: BTreeMap<ScopeId, BTreeSet<SymbolId>>,
    /// The variable of an outer function that the assignment being visited writes.
    written: Option<SymbolId>,
    edits: Edits,
    problems: Vec<Diagnostic>,
}

impl Adapter<'_> {
    fn symbol(&self, name: &IdentifierReference) -> Option<SymbolId> {
        self.scoping.get_reference(name.reference_id()).symbol_id()
    }

    /// The function, or else the module, that declares `symbol`.
    fn home(&self, symbol: SymbolId) -> ScopeId {
        let mut scopes = self.scoping.scope_ancestors(self.scoping.symbol_scope_id(symbol));
        let function = scopes.find(|&scope| self.scoping.scope_flags(scope).is_function());
        function.unwrap_or(self.scoping.root_scope_id())
    }

    /// What stands for `name`, if it is a global that the simulation does not have.
    fn stand_in(&self, name: &IdentifierReference) -> Option<String> {
        match name.name.as_str() {
            known if self.symbol(name).is_some() || is_allowed_global(known) => None,
            "globalThis" | "self" => Some("$$.guests.globals".to_owned()),
            other => Some(absent(other)),
        }
    }

    fn replace(&mut self, span: Span, text: impl Into<String>) {
        self.edits.replace(span.start, span.end, text);
    }

    /// Makes an assignment throw if it changes a built-in, or a variable that outlasts a system.
    fn guard(
        &mut self,
        span: Span,
        target: Option<&SimpleAssignmentTarget>,
        walk: impl FnOnce(&mut Self),
    ) {
        let member = target.and_then(|target| target.as_member_expression());
        let owner = member.and_then(|member| root_name(member.object()));
        if let Some(owner) = owner.filter(|it| self.symbol(it).is_none() && it.name != "arguments")
        {
            return self.replace(span, absent(&format!("a change to {}", owner.name)));
        }
        let outer = self.written.take();
        walk(self);
        if let Some(symbol) = std::mem::replace(&mut self.written, outer) {
            let (home, name) = (self.home(symbol), self.scoping.symbol_name(symbol));
            let is_module = home == self.scoping.root_scope_id();
            let lasts =
                if is_module { "true".to_owned() } else { format!("$$lasts{}", home.index()) };
            self.edits.prepend(span.start, format!(" $$.guests.write({lasts}, \"{name}\")("));
            self.edits.insert(span.end, ")");
        }
    }

    /// Visits a loop that assigns each of `items` to `left`.
    fn guard_loop<'a>(
        &mut self,
        left: &ForStatementLeft<'a>,
        items: &Expression<'a>,
        body: &Statement<'a>,
    ) {
        self.visit_expression(items);
        self.guard(items.span(), None, |this| this.visit_for_statement_left(left));
        self.visit_statement(body);
    }

    /// Visits a function. Gives what it must do first, if other functions use its variables: those
    /// last, as a module's do, when it is called during loading.
    fn enter(&mut self, scope: ScopeId, walk: impl FnOnce(&mut Self)) -> Option<String> {
        let outer = std::mem::replace(&mut self.function, scope);
        walk(self);
        self.function = outer;
        let captured = self.captured.remove(&scope)?.into_iter();
        let own = captured.filter(|&symbol| self.scoping.symbol_scope_id(symbol) == scope);
        let getters: String =
            own.map(|it| format!("() => {}, ", self.scoping.symbol_name(it))).collect();
        Some(format!(
            "const $$lasts{} = $$.guests.isLoading && $$.guests.hold({getters});",
            scope.index()
        ))
    }

    /// Turns the `async` function at `span` into a plain one that throws.
    fn disarm(&mut self, span: Span, body: Span) {
        self.drop_async(span);
        self.replace(body, format!("{{ {}; }}", absent("async")));
    }

    fn drop_async(&mut self, head: Span) {
        if let Some(at) =
            head.source_text(self.source.text).split('(').next().and_then(|it| it.find("async"))
        {
            self.replace(Span::sized(head.start + at as u32, 5), "");
        }
    }
}

impl<'a> Visit<'a> for Adapter<'_> {
    fn visit_ts_type(&mut self, _: &TSType<'a>) {}

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        let reference = self.scoping.get_reference(it.reference_id());
        if let Some(text) = self.stand_in(it).filter(|_| !reference.is_type()) {
            self.replace(it.span, text);
        } else if let Some(symbol) = self.symbol(it).filter(|&it| self.home(it) != self.function) {
            self.captured.entry(self.home(symbol)).or_default().insert(symbol);
            self.written = reference.is_write().then_some(symbol).or(self.written);
        }
    }

    fn visit_binding_identifier(&mut self, it: &BindingIdentifier<'a>) {
        if it.name.starts_with(RESERVED_PREFIX) {
            let cause =
                format!("Names that start with `{RESERVED_PREFIX}` belong to the compiler.");
            self.problems.push(self.source.error("T0303", it.span, cause, "Use another package."));
        }
    }

    fn visit_unary_expression(&mut self, it: &UnaryExpression<'a>) {
        let tested = it.argument.get_identifier_reference().and_then(|name| self.stand_in(name));
        if it.operator == UnaryOperator::Typeof && tested.is_some_and(|it| it.contains("absent")) {
            return self.replace(it.span, "\"undefined\"");
        }
        walk::walk_unary_expression(self, it);
    }

    fn visit_static_member_expression(&mut self, it: &StaticMemberExpression<'a>) {
        let name = it.property.name.as_str();
        let global = it.object.get_identifier_reference().filter(|it| self.symbol(it).is_none());
        match (global.map(|global| global.name.as_str()), name) {
            (Some("Function"), "prototype") => {}
            (Some("Date"), "now") => self.replace(it.span, "$$.guests.now"),
            _ if is_node_env(it) => self.replace(it.span, NODE_ENV),
            _ if is_locale_method(name) || name == "fromAsync" => {
                self.replace(it.span, absent(name))
            }
            _ => walk::walk_static_member_expression(self, it),
        }
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        let target = it.left.as_simple_assignment_target();
        self.guard(it.span, target, |this| walk::walk_assignment_expression(this, it));
    }

    fn visit_update_expression(&mut self, it: &UpdateExpression<'a>) {
        self.guard(it.span, Some(&it.argument), |this| walk::walk_update_expression(this, it));
    }

    fn visit_for_in_statement(&mut self, it: &ForInStatement<'a>) {
        self.guard_loop(&it.left, &it.right, &it.body);
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        self.guard_loop(&it.left, &it.right, &it.body);
    }

    /// Its fields get their values on each `new`, which may be long after the code around it ran.
    fn visit_class(&mut self, it: &Class<'a>) {
        self.enter(it.scope_id(), |this| walk::walk_class(this, it));
    }

    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        let Some(body) = it.body.as_ref().map(|body| body.span) else { return };
        if it.r#async {
            self.disarm(it.span, body);
        } else if let Some(first) =
            self.enter(it.scope_id(), |this| walk::walk_function(this, it, flags))
        {
            self.edits.prepend(body.start + 1, first);
        }
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        let body = it.body.span();
        if it.r#async {
            return self.disarm(it.span, body);
        }
        let walk = |this: &mut Self| walk::walk_arrow_function_expression(this, it);
        let Some(first) = self.enter(it.scope_id(), walk) else { return };
        if let ArrowFunctionBody::FunctionBody(_) = it.body {
            self.edits.prepend(body.start + 1, first);
        } else {
            self.edits.prepend(body.start, format!("{{ {first} return "));
            self.edits.insert(body.end, " }");
        }
    }

    fn visit_method_definition(&mut self, it: &MethodDefinition<'a>) {
        self.drop_async(Span::new(it.span.start, it.key.span().start));
        walk::walk_method_definition(self, it);
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        self.drop_async(Span::new(it.span.start, it.key.span().start));
        if let Expression::Identifier(name) = &it.value
            && it.shorthand
            && self.stand_in(name).is_some()
        {
            self.edits.insert(it.span.start, format!("{}: ", name.name));
        }
        walk::walk_object_property(self, it);
    }

    fn visit_await_expression(&mut self, it: &AwaitExpression<'a>) {
        self.replace(it.span, absent("await"));
    }

    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        self.replace(it.span, absent("import()"));
    }

    fn visit_import_meta(&mut self, it: &ImportMeta) {
        self.replace(it.span, absent("import.meta"));
    }
}
