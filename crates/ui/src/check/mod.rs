//! Checking screens, string tables and themes, and their canonical form. A player's engine reaches
//! none of this.

mod faults;
mod form;
mod names;
mod screen;
mod strings;

use serde_json::{Map, Value};
use trefoil_core::{DefinitionKind, Finding, Invalid, Schema, Severity, Surroundings};

use crate::element::{MAX_DEPTH, members, source, text};
use crate::library::Library;
pub use form::forms;

/// What is wrong with the definition at `path`.
pub fn check(kind: DefinitionKind, path: &str, around: Surroundings) -> Vec<Finding> {
    let Some(body) = around.definitions.get(path) else { return Vec::new() };
    // Reading every other screen would make checking a project quadratic, and only names are needed.
    let files = around.definitions.iter().map(|(path, body)| (path.as_str(), body));
    let is_screen = |path: &str| DefinitionKind::of_path(path) == Some(DefinitionKind::Screen);
    let library = || Library::new(&mut files.clone().filter(|(path, _)| !is_screen(path)));
    match kind {
        DefinitionKind::Screen => screen::check(body, &library(), around),
        DefinitionKind::Strings => strings::check(path, body, &library(), around),
        _ => check_keys(&form::theme(), body, &[]),
    }
}

/// A definition in its canonical form: keys in their order, and defaults left out.
pub fn canonical(kind: DefinitionKind, body: Value) -> Value {
    match kind {
        DefinitionKind::Screen => tidy(Some(form::screen()), body, 0),
        DefinitionKind::Strings => tidy(Some(form::strings()), body, MAX_DEPTH),
        _ => tidy(Some(form::theme()), body, MAX_DEPTH),
    }
}

fn tidy(schema: Option<Schema>, body: Value, depth: usize) -> Value {
    let (Some(schema), Value::Object(given)) = (schema, &body) else { return body };
    let (mut given, mut tidied) = (given.clone(), Map::new());
    tidied.extend(given.shift_remove_entry("type"));
    for field in &schema.fields {
        if let Some(value) = given.shift_remove(&field.name) {
            let value = if field.accepts(&value) { field.kind.canonical(&value) } else { value };
            tidied.extend((value != field.default).then(|| (field.name.clone(), value)));
        }
        if field.name == "send" {
            let has_any = |(_, values): &(String, Value)| *values != Value::Object(Map::new());
            tidied.extend(given.shift_remove_entry("values").filter(has_any));
        }
    }
    let children = given.shift_remove("children");
    tidied.extend(given);
    let child = |it: Value| tidy(form::element(text(&it["type"])), it, depth + 1);
    tidied.extend(match children {
        Some(Value::Array(children)) if children.is_empty() => None,
        Some(Value::Array(children)) if depth < MAX_DEPTH => {
            Some(("children".to_owned(), children.into_iter().map(child).collect()))
        }
        other => other.map(|it| ("children".to_owned(), it)),
    });
    tidied.into()
}

/// The faults in all but the `others` of an object's keys, which are the caller's to check.
fn check_keys(schema: &Schema, body: &Value, others: &[&str]) -> Vec<Finding> {
    let as_text = |value: &Value| match value {
        Value::Number(_) | Value::Bool(_) => source(value).into(),
        other => other.clone(),
    };
    let own = members(body).filter(|(key, _)| !others.contains(&key.as_str()));
    let own = own.map(|(key, value)| match key.as_str() {
        "with" if value.is_object() => {
            (key.clone(), members(value).map(|(name, it)| (name.clone(), as_text(it))).collect())
        }
        key if form::EXPRESSIONS.contains(&key) => (key.to_owned(), as_text(value)),
        _ => (key.clone(), value.clone()),
    });
    // The others are known names too, for "Did you mean".
    let mut schema = schema.clone();
    let like = schema.fields[0].clone();
    let known =
        others.iter().map(|&name| trefoil_core::Field { name: name.into(), ..like.clone() });
    schema.fields.extend(known);
    schema.check(&own.collect()).into_iter().map(|fault| (Severity::Error, fault)).collect()
}

fn error(code: &'static str, cause: impl Into<String>, remedy: impl Into<String>) -> Finding {
    (Severity::Error, Invalid::new(code, cause, remedy))
}

fn warning(code: &'static str, cause: impl Into<String>, remedy: impl Into<String>) -> Finding {
    (Severity::Warning, Invalid::new(code, cause, remedy))
}

fn under(key: &str, (severity, fault): Finding) -> Finding {
    (severity, fault.under_key(key))
}

/// Text from a file, short enough to quote.
fn brief(text: &str) -> String {
    let end = text.floor_char_boundary(60);
    format!("\"{}{}\"", &text[..end], if end < text.len() { "…" } else { "" })
}
