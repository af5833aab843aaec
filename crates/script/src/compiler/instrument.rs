//! Rewrites JavaScript so that V8 and QuickJS compute, and give up, at exactly the same points.
//!
//! `$$` is the SDK's support object (web/sdk/src/runtime/support.ts) and `$$budget` its meter.

use oxc::ast::ast::{
    ArrowFunctionBody, AssignmentExpression, AssignmentOperator, AssignmentTarget,
    BinaryExpression, BinaryOperator, BindingPattern, CallExpression, Expression, ForOfStatement,
    ForStatementLeft, Function, FunctionBody, MemberExpression, Program, Statement, ThrowStatement,
    TryStatement, YieldExpression,
};
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::ScopeFlags;
use oxc::span::{GetSpan, Span};
use serde_json::json;

use super::edits::Edits;
use super::kept::kept_paths;

const STEP: &str = " if (--$$budget.steps < 0) $$budget.trip();";
const ENTER: &str = " if (--$$budget.steps < 0 || --$$budget.depth < 0) $$budget.trip(); try {";
const LEAVE: &str = " } finally { ++$$budget.depth; } ";

/// A generator gives its depth back at each `yield`, since it may never be resumed.
const ENTER_GENERATOR: &str = " const $$frame = $$budget.generator(); try { $$frame.enter();";
const LEAVE_GENERATOR: &str = " } finally { $$frame.leave(); } ";

/// Opens `catch` and `finally` blocks, so that neither runs once a limit has been reached.
const RETHROW: &str = " if ($$budget.steps < 0) $$budget.trip();";

/// Adds the edits for `program`, which was parsed from plain JavaScript.
pub fn instrument(program: &Program, edits: &mut Edits) {
    Instrumenter { text: program.source_text, edits, generators: Vec::new() }
        .visit_program(program);
}

struct Instrumenter<'a> {
    text: &'a str,
    edits: &'a mut Edits,
    /// The bodies of the generators whose heads are being visited.
    generators: Vec<Span>,
}

impl Instrumenter<'_> {
    /// Lets `for (const [a, b] of query(...))` reuse one row and read it as `{ $0: a, $1: b }`: an array
    /// pattern would allocate an iterator for each entity.
    fn reuse_query_rows(&mut self, it: &ForOfStatement) {
        let ForStatementLeft::VariableDeclaration(declaration) = &it.left else { return };
        let Some(BindingPattern::ArrayPattern(row)) =
            declaration.declarations.first().map(|first| &first.id)
        else {
            return;
        };
        let Expression::CallExpression(call) = &it.right else { return };
        if !is_query(call) || row.rest.is_some() {
            return;
        }
        let (mut gap, mut lead) = (row.span.start, "{");
        for (index, element) in row.elements.iter().enumerate() {
            let Some(element) = element else { continue };
            self.edits.replace(gap, element.span().start, format!("{lead} ${index}: "));
            (gap, lead) = (element.span().end, ",");
        }
        self.edits.replace(gap, row.span.end, if lead == "{" { "{}" } else { " }" });
        self.edits.insert(call.span.start, "$$.rows(");
        let kept = kept_paths(row, &it.body);
        let close = if kept.is_empty() { ")".to_owned() } else { format!(", {})", json!(kept)) };
        self.edits.insert(call.span.end, close);
    }
}

/// Whether a call is `query(...)`, with any number of `.without(...)` after it.
fn is_query(call: &CallExpression) -> bool {
    match (call.callee_name(), call.callee.as_member_expression().map(|it| it.object())) {
        (Some("without"), Some(Expression::CallExpression(inner))) => is_query(inner),
        (name, _) => name == Some("query"),
    }
}

fn loop_body<'s, 'a>(statement: &'s Statement<'a>) -> Option<&'s Statement<'a>> {
    match statement {
        Statement::ForStatement(it) => Some(&it.body),
        Statement::ForInStatement(it) => Some(&it.body),
        Statement::ForOfStatement(it) => Some(&it.body),
        Statement::WhileStatement(it) => Some(&it.body),
        Statement::DoWhileStatement(it) => Some(&it.body),
        _ => None,
    }
}

/// For a method that the SDK replaces: the callee, and the call that goes around its object.
fn wrapped_method<'c, 'a>(
    call: &'c CallExpression<'a>,
) -> Option<(&'c MemberExpression<'a>, &'static str)> {
    let member = call.callee.as_member_expression().filter(|member| !member.object().is_super())?;
    match member.static_property_name()? {
        "sort" | "toSorted" => Some((member, "$$.sorter(")),
        "toString" if !call.arguments.is_empty() => Some((member, "$$.numeral(")),
        _ => None,
    }
}

/// Whether a `?.` earlier in the chain can skip what follows `expression`.
fn may_short_circuit(expression: &Expression) -> bool {
    match (expression, expression.as_member_expression()) {
        (Expression::CallExpression(call), _) => call.optional || may_short_circuit(&call.callee),
        (_, Some(member)) => member.optional() || may_short_circuit(member.object()),
        _ => false,
    }
}

impl<'a> Visit<'a> for Instrumenter<'_> {
    fn visit_statement(&mut self, it: &Statement<'a>) {
        let Some(body) = loop_body(it).map(GetSpan::span) else {
            return walk::walk_statement(self, it);
        };
        self.edits.insert(body.start, format!("{{{STEP} "));
        walk::walk_statement(self, it);
        self.edits.insert(body.end, " }");
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        self.reuse_query_rows(it);
        walk::walk_for_of_statement(self, it);
    }

    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        self.generators.extend(it.body.as_ref().filter(|_| it.generator).map(|body| body.span));
        walk::walk_function(self, it, flags);
    }

    fn visit_function_body(&mut self, it: &FunctionBody<'a>) {
        let (enter, leave) = match self.generators.pop_if(|body| *body == it.span) {
            Some(_) => (ENTER_GENERATOR, LEAVE_GENERATOR),
            None => (ENTER, LEAVE),
        };
        self.edits.insert(it.span.start + 1, enter);
        walk::walk_function_body(self, it);
        self.edits.insert(it.span.end - 1, leave);
    }

    fn visit_yield_expression(&mut self, it: &YieldExpression<'a>) {
        self.edits.insert(it.span.start, "$$frame.enter(");
        let Some(operand) = &it.argument else {
            return self.edits.insert(it.span.end, " $$frame.leave())");
        };
        let wrapper = if it.delegate { " $$frame.delegate(" } else { " $$frame.leave(" };
        self.edits.insert(operand.span().start, wrapper);
        walk::walk_yield_expression(self, it);
        self.edits.insert(it.span.end, "))");
    }

    fn visit_arrow_function_body(&mut self, it: &ArrowFunctionBody<'a>) {
        if let ArrowFunctionBody::FunctionBody(body) = it {
            return self.visit_function_body(body);
        }
        self.edits.insert(it.span().start, format!("{{{ENTER} return "));
        walk::walk_arrow_function_body(self, it);
        self.edits.insert(it.span().end, format!(";{LEAVE}}}"));
    }

    fn visit_try_statement(&mut self, it: &TryStatement<'a>) {
        // The inner `catch` sees a host's own limits, such as memory, before the script can.
        self.edits.insert(it.block.span.start, "{ try ");
        for block in it.handler.iter().map(|handler| &handler.body).chain(&it.finalizer) {
            self.edits.insert(block.span.start + 1, RETHROW);
        }
        self.edits
            .insert(it.block.span.end, " catch ($$error) { throw $$budget.screen($$error); } }");
        walk::walk_try_statement(self, it);
    }

    fn visit_throw_statement(&mut self, it: &ThrowStatement<'a>) {
        self.edits.insert(it.argument.span().start, " $$.thrown((");
        walk::walk_throw_statement(self, it);
        self.edits.insert(it.argument.span().end, "))");
    }

    fn visit_binary_expression(&mut self, it: &BinaryExpression<'a>) {
        if it.operator != BinaryOperator::Exponential {
            return walk::walk_binary_expression(self, it);
        }
        self.edits.insert(it.span.start, "$$.power(");
        self.edits.replace(it.left.span().end, it.right.span().start, ", ");
        walk::walk_binary_expression(self, it);
        self.edits.insert(it.span.end, ")");
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        if it.operator != AssignmentOperator::Exponential {
            return walk::walk_assignment_expression(self, it);
        }
        let value = it.right.span().start;
        match &it.left {
            AssignmentTarget::StaticMemberExpression(member) if !member.object.is_super() => {
                self.edits.insert(it.span.start, "$$.raise(");
                self.edits.replace(
                    member.object.span().end,
                    value,
                    format!(", \"{}\", ", member.property.name),
                );
            }
            AssignmentTarget::ComputedMemberExpression(member) if !member.object.is_super() => {
                self.edits.insert(it.span.start, "$$.raise(");
                self.edits.replace(member.object.span().end, member.expression.span().start, ", (");
                self.edits.replace(member.expression.span().end, value, "), ");
            }
            target => {
                let name = target.span().source_text(self.text).replace('\n', " ");
                self.edits.replace(target.span().end, value, format!(" = $$.power({name}, "));
            }
        }
        walk::walk_assignment_expression(self, it);
        self.edits.insert(it.span.end, ")");
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        let Some((member, wrapper)) = wrapped_method(it) else {
            return walk::walk_call_expression(self, it);
        };
        let object = member.object();
        // The wrapper ends an optional chain, so the call must become optional itself.
        let close = match (may_short_circuit(object) && !member.optional(), member.is_computed()) {
            (false, _) => ")",
            (true, false) => ")?",
            (true, true) => ")?.",
        };
        self.edits.insert(object.span().start, wrapper);
        walk::walk_call_expression(self, it);
        self.edits.insert(object.span().end, close);
    }
}
