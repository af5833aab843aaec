//! Finds what the loop over a query keeps of its rows for a later turn.
//!
//! One set of views moves from row to row, so a view that is kept would silently show another
//! entity. Only the SDK knows which members are views and which are numbers; it is told the paths.
//! Names are matched without regard to scope: a false match costs speed and nothing else.

use std::collections::{BTreeMap, BTreeSet};

use oxc::ast::ast::{
    ArrayExpression, ArrayPattern, AssignmentExpression, BindingPattern, CallExpression,
    Expression, ObjectProperty, Statement, VariableDeclarator,
};
use oxc::ast_visit::{Visit, walk};

/// The paths, such as `0` and `1.position`, that `body` stores somewhere, with spaces between.
pub fn kept_paths(row: &ArrayPattern, body: &Statement) -> String {
    let mut finder = Finder::default();
    for (index, element) in row.elements.iter().enumerate() {
        element.iter().for_each(|pattern| finder.bind(pattern, index.to_string()));
    }
    finder.visit_statement(body);
    Vec::from_iter(finder.kept).join(" ")
}

#[derive(Default)]
struct Finder {
    /// The path that each variable stands for.
    names: BTreeMap<String, String>,
    kept: BTreeSet<String>,
}

impl Finder {
    fn bind(&mut self, pattern: &BindingPattern, path: String) {
        match pattern {
            BindingPattern::BindingIdentifier(it) => {
                _ = self.names.insert(it.name.to_string(), path)
            }
            BindingPattern::ObjectPattern(it) => {
                for property in &it.properties {
                    if let Some(key) = property.key.static_name() {
                        self.bind(&property.value, format!("{path}.{key}"));
                    }
                }
            }
            _ => {}
        }
    }

    fn path(&self, value: &Expression) -> Option<String> {
        match value.get_inner_expression() {
            Expression::Identifier(it) => self.names.get(it.name.as_str()).cloned(),
            Expression::StaticMemberExpression(it) => {
                Some(format!("{}.{}", self.path(&it.object)?, it.property.name))
            }
            _ => None,
        }
    }

    fn keep(&mut self, value: &Expression) {
        match value.get_inner_expression() {
            Expression::ConditionalExpression(it) => {
                [&it.consequent, &it.alternate].into_iter().for_each(|value| self.keep(value));
            }
            Expression::LogicalExpression(it) => {
                [&it.left, &it.right].into_iter().for_each(|value| self.keep(value));
            }
            _ => self.kept.extend(self.path(value)),
        }
    }
}

impl<'a> Visit<'a> for Finder {
    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        if let Some(path) = it.init.as_ref().and_then(|value| self.path(value)) {
            self.bind(&it.id, path);
        }
        walk::walk_variable_declarator(self, it);
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        // Assigning to a field of a row copies.
        let target = it.left.as_member_expression().and_then(|member| self.path(member.object()));
        if target.is_none() {
            self.keep(&it.right);
        }
        walk::walk_assignment_expression(self, it);
    }

    fn visit_array_expression(&mut self, it: &ArrayExpression<'a>) {
        it.elements.iter().filter_map(|item| item.as_expression()).for_each(|it| self.keep(it));
        walk::walk_array_expression(self, it);
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        self.keep(&it.value);
        walk::walk_object_property(self, it);
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        if matches!(it.callee_name(), Some("push" | "unshift" | "splice" | "set")) {
            it.arguments.iter().filter_map(|it| it.as_expression()).for_each(|it| self.keep(it));
        }
        walk::walk_call_expression(self, it);
    }
}
