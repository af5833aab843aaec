//! A change to module state, and the advice that fits what the variable starts as.

use oxc::ast::ast::Expression;
use oxc::span::Span;
use trefoil_core::Diagnostic;

use super::source::Source;

/// What a variable starts as.
#[derive(Clone, Copy)]
pub enum Start {
    /// A component, a resource or an event, which only names the data.
    Handle,
    /// A value that this field could hold.
    Value(&'static str),
    /// The same, and one whose methods change it.
    Collection(&'static str),
}

impl Start {
    pub const UNKNOWN: Self = Self::Value("f32()");

    pub fn of(value: &Expression) -> Self {
        match value.get_inner_expression() {
            Expression::BooleanLiteral(_) => Self::Value("bool()"),
            Expression::StringLiteral(_) => Self::Value("text()"),
            Expression::ObjectExpression(_) => Self::Value("record({ ... })"),
            Expression::ArrayExpression(_) => Self::Collection("list(f32())"),
            Expression::CallExpression(call) => match call.callee_name() {
                Some("defineComponent" | "defineResource" | "defineEvent") => Self::Handle,
                _ => Self::UNKNOWN,
            },
            Expression::NewExpression(new) => {
                match new.callee.get_identifier_reference().map_or("", |it| it.name.as_str()) {
                    "Vector3" => Self::Value("vec3()"),
                    "Map" | "Set" => Self::Collection("map(f32())"),
                    "Array" => Self::Collection("list(f32())"),
                    "Uint8Array" => Self::Collection("uint8Array()"),
                    class if class.starts_with("Float") => Self::Collection("float32Array()"),
                    class if class.ends_with("Array") => Self::Collection("int32Array()"),
                    _ => Self::UNKNOWN,
                }
            }
            _ => Self::UNKNOWN,
        }
    }
}

/// A change to a variable, or to something that it holds.
pub struct Write {
    pub name: String,
    pub start: Start,
    pub declared: Span,
    pub at: Span,
}

impl Write {
    pub fn diagnostic(&self, source: Source) -> Diagnostic {
        let name = &self.name;
        let (Start::Value(field) | Start::Collection(field)) = self.start else {
            let cause = format!("`{name}` is a declaration, and holds no data to change.");
            let remedy = format!(
                "In a system, change `world.resource({name})` or `world.get(entity, {name})`."
            );
            return source.error("T0304", self.at, cause, remedy);
        };
        let line = source.text[..self.at.start as usize].matches('\n').count() + 1;
        let cause = format!(
            "`{name}` is module state, and line {line} changes it: a snapshot or a reload would lose it."
        );
        let remedy = format!(
            "Keep it in a resource: `const State = defineResource(\"State\", {{ {name}: {field} }});` \
             (or another kind of field), then use `world.resource(State).{name}`."
        );
        source.error("T0304", self.declared, cause, remedy)
    }
}
